//! The pits and saddles of a *slab*: as many rows as stay in the processor's cache.

use std::ops::Range;

use bytemuck::Zeroable;

use super::pointers::{Pointers, void_node};
use super::rings::{Rank, Rings};
use super::terrain::{Extra, MOST_SLAB_CELLS, Terrain, Turn};
use crate::cells::bits;
use crate::grid::BitGrid;
use crate::kernels::{SIDES, arcs};
use crate::structures::{DisjointSets, radix_sort};
use crate::{Cell, Connectivity, Result, Task, try_collect, try_copy, try_push, zeroed};

const SLAB_CELLS: usize = 1 << 17;
/// With fewer rows, too many pointers would leave their slab.
const FEWEST_ROWS: usize = 48;
/// A slab with a saddle in fewer cells than this is rough enough for thinning them to pay.
const CELLS_A_SADDLE: usize = 16;

/// Two sides that a cell joins. A cell with more arcs than two makes several of these, one after another.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, packed(4))]
pub(super) struct Saddle {
    pub rank: u64,
    pub cell: u32,
    /// Places during the scan, then nodes, and in the end basins.
    pub sides: [u32; 2],
}

#[derive(Clone, Copy, Zeroable)]
#[repr(C, packed(4))]
pub(super) struct Pit {
    pub rank: u64,
    pub cell: u32,
    /// Its place among all pits in scan order, once the slabs are joined.
    pub place: u32,
}

/// In each list, those of one rank are in scan order. A cell is listed with its place during the scan, and then with its node.
#[derive(Default)]
pub(super) struct Slab {
    pub rows: Range<usize>,
    pub pits: Vec<Pit>,
    pub saddles: Vec<Saddle>,
    /// The marked cells that could be the first of their basin.
    pub marks: Vec<(Turn, u32)>,
    /// The ranks that could be the last of all that are connected.
    pub lasts: Vec<(u64, u32)>,
    /// The node of each cell of the first row, and of the last.
    pub edges: [Vec<u32>; 2],
}

pub(super) struct Scanner<'a, R> {
    terrain: &'a Terrain<'a>,
    marks: &'a BitGrid,
    extra: Extra,
    cursor: Rings<'a, R>,
    pointers: Pointers,
    /// Room for the saddles of the next slab.
    saddles: Vec<Saddle>,
}

impl<'a, R: Rank> Scanner<'a, R> {
    /// Scans a thread's rows. Each cell's node goes to `nodes`, unless that is empty.
    pub fn scan(
        terrain: &'a Terrain,
        marks: &'a BitGrid,
        extra: Extra,
        (rows, mut nodes): (Range<usize>, &mut [u32]),
        task: &Task,
    ) -> Result<Vec<Slab>> {
        let cols = terrain.grid.cols();
        let cursor = Rings::before(terrain, rows.start)?;
        let pointers = Pointers::new(cols, terrain.connectivity);
        let mut scanner = Self { terrain, marks, extra, cursor, pointers, saddles: Vec::new() };
        let slab_rows = terrain.execution.piece_len((SLAB_CELLS / cols).max(FEWEST_ROWS).min(MOST_SLAB_CELLS / cols));
        let mut slabs = Vec::new();
        for first in rows.clone().step_by(slab_rows) {
            let slab = scanner.scan_slab(first..rows.end.min(first + slab_rows), task)?;
            if let Some(nodes) = nodes.split_off_mut(..slab.rows.len() * cols) {
                scanner.pointers.copy_nodes(0, nodes);
            }
            try_push(&mut slabs, slab)?;
        }
        Ok(slabs)
    }

    fn scan_slab(&mut self, rows: Range<usize>, task: &Task) -> Result<Slab> {
        let cols = self.terrain.grid.cols();
        let mut slab = Slab { rows: rows.clone(), saddles: std::mem::take(&mut self.saddles), ..Slab::default() };
        let mut pace = task.pace();
        self.pointers.reset(rows.len())?;
        for row in rows.clone() {
            self.cursor.step_to(row);
            self.list_seam(row, [0, cols - 1], &mut slab)?;
            self.list_turning_points(row, &mut slab)?;
            self.list_seam(row, [cols - 1, 0], &mut slab)?;
            self.list_marks(row, &mut slab)?;
            let first = self.pointers.place(row - rows.start, 0);
            bits::for_each_clear(self.terrain.valid.row(row), cols, |col| self.pointers.add_void(first + col));
            self.pointers.sweep_down(row - rows.start, &self.cursor.rings);
            pace.advance(cols)?;
        }
        self.pointers.sweep_up(task)?;

        let node = |place: u32| self.pointers.node(place as usize);
        keep_saddles(&mut slab.saddles, |sides| {
            *sides = sides.map(node);
            sides[0] != sides[1]
        });
        if slab.saddles.len() > rows.len() * cols / CELLS_A_SADDLE {
            thin(&mut slab.saddles, void_node(cols) + 1 + slab.pits.len())?;
        }
        let kept = try_copy(&slab.saddles)?;
        self.saddles = std::mem::replace(&mut slab.saddles, kept);
        self.saddles.clear();
        slab.marks.iter_mut().for_each(|(_, place)| *place = node(*place));
        if !slab.lasts.is_empty() {
            let mut greatest: Vec<u64> = zeroed(void_node(cols) + 1 + slab.pits.len())?;
            for (rank, node) in slab.lasts.iter().map(|&(rank, place)| (rank, node(place) as usize)) {
                greatest[node] = rank.max(greatest[node]);
            }
            slab.lasts = try_collect(greatest.into_iter().zip(0..).filter(|&(rank, _)| rank > 0))?;
        }
        for (edge, row) in slab.edges.iter_mut().zip([0, rows.len() - 1]) {
            *edge = zeroed(cols)?;
            self.pointers.copy_nodes(row, edge);
        }
        Ok(slab)
    }

    fn list_turning_points(&mut self, row: usize, slab: &mut Slab) -> Result<()> {
        for col in bits::each_set(&self.cursor.turning_points) {
            let ring = self.cursor.rings[col];
            let Turn { rank, cell } = self.turn(row, col);
            let place = self.pointers.place(row - slab.rows.start, col);
            if self.pointers.step(ring) == (0, 0) {
                self.pointers.add_pit(place)?;
                try_push(&mut slab.pits, Pit { rank, cell, place: 0 })?;
            }
            let mut sides = bits::ones(arcs(ring, self.terrain.connectivity).into());
            if let Some(first) = sides.next() {
                for other in sides {
                    let sides = [first, other].map(|bit| self.pointers.beside(place, bit) as u32);
                    try_push(&mut slab.saddles, Saddle { rank, cell, sides })?;
                }
            }
            if self.extra == Extra::LastRanks && ring & SIDES == SIDES {
                try_push(&mut slab.lasts, (rank, place as u32))?;
            }
        }
        Ok(())
    }

    /// Joins a cell at one end of a row to its earlier neighbours at the other end, if a seam lies between them.
    fn list_seam(&self, row: usize, [col, far_col]: [usize; 2], slab: &mut Slab) -> Result<()> {
        let valid = &self.terrain.valid;
        if !valid.shape.wraps || !valid.get(Cell::new(row, col)) {
            return Ok(());
        }
        let turn = self.turn(row, col);
        let place = self.pointers.place(row - slab.rows.start, col);
        let far_place_above = self.pointers.place(row - slab.rows.start, far_col) - valid.shape.cols;
        for down in if self.terrain.connectivity == Connectivity::Four { 1..2 } else { 0..3 } {
            let far = Cell::new((row + down).wrapping_sub(1), far_col);
            if valid.shape.contains(far)
                && valid.get(far)
                && (Turn { rank: self.cursor.rank_in(down, far_col), cell: valid.shape.index(far) as u32 }) < turn
            {
                let sides = [place, far_place_above + down * valid.shape.cols].map(|place| place as u32);
                try_push(&mut slab.saddles, Saddle { rank: turn.rank, cell: turn.cell, sides })?;
            }
        }
        // Its ring lacks a side, so it would not be listed as a turning point.
        if self.extra == Extra::LastRanks {
            try_push(&mut slab.lasts, (turn.rank, place as u32))?;
        }
        Ok(())
    }

    fn list_marks(&self, row: usize, slab: &mut Slab) -> Result<()> {
        for col in bits::each_set(self.marks.row(row)) {
            let place = self.pointers.place(row - slab.rows.start, col) as u32;
            let (down, right) = self.pointers.step(self.cursor.rings[col]);
            let target = Cell::new(row.wrapping_add_signed(down), col.wrapping_add_signed(right));
            // A mark that points to another is not the first. Most of a marked sea is left out by this.
            if (down, right) == (0, 0) || !self.marks.get(target) {
                try_push(&mut slab.marks, (self.turn(row, col), place))?;
            }
            // Beside a void, the last cell is no turning point.
            if self.extra == Extra::LastRanks && self.cursor.is_last_among_its_sides(col) {
                try_push(&mut slab.lasts, (self.cursor.rank(col), place))?;
            }
        }
        Ok(())
    }

    fn turn(&self, row: usize, col: usize) -> Turn {
        Turn { rank: self.cursor.rank(col), cell: (row * self.terrain.grid.cols() + col) as u32 }
    }
}

/// As `retain_mut`, with no branch to foresee.
#[inline(always)]
pub(super) fn keep_saddles(saddles: &mut Vec<Saddle>, mut stays: impl FnMut(&mut [u32; 2]) -> bool) {
    let mut kept = 0;
    for place in 0..saddles.len() {
        let mut saddle = saddles[place];
        let is_kept = stays(&mut saddle.sides);
        saddles[kept] = saddle;
        kept += usize::from(is_kept);
    }
    saddles.truncate(kept);
}

/// Drops the saddles whose sides have met before within their slab, while that is in the cache.
fn thin(saddles: &mut Vec<Saddle>, nodes: usize) -> Result<()> {
    let least = saddles.iter().map(|saddle| saddle.rank).min().unwrap_or(0);
    radix_sort(saddles, |saddle| saddle.rank - least)?;
    let mut groups = DisjointSets::new(nodes)?;
    keep_saddles(saddles, |&mut [one, other]| groups.unite(one, other));
    Ok(())
}

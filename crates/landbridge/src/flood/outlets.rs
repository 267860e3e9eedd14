//! Where each depression spills.
//!
//! Not every cell at a lake's level that touches it is a way out: it may be an islet, or lead to a lake that drains
//! into this one. So the search starts where water leaves the level, and the first cell to touch the lake is its outlet.

use ndarray::Array2;

use super::result::Flood;
use crate::cells::{Element, bits};
use crate::grid::{BitGrid, MOVES};
use crate::kernels::{prefetch, with_simd};
use crate::regions::{Regions, Rule};
use crate::{
    Cell, Connectivity, Error, Result, Task, each_type, try_collect, try_filled, try_push, try_reserve, zeroed,
};

/// What is known of a cell, above a bit for each direction in which its neighbour has the same level.
const EXIT: u16 = 1 << 8;
const WET: u16 = 1 << 9;
/// It has been met by the first search, and by the second.
const SEEN: [u16; 2] = [1 << 10, 1 << 11];
const NOT_FOUND: (u32, u32) = (u32::MAX, u32::MAX);

/// The flats of the filled surface.
struct Flats<'a> {
    flood: &'a Flood,
    /// Each cell's lake, or 0.
    labels: &'a Array2<u32>,
    /// The level of a cell that water reaches.
    rank: &'a dyn Fn(Cell) -> Option<u64>,
}

pub(super) fn find(flood: &Flood, labels: &Array2<u32>, count: usize) -> Result<Vec<Cell>> {
    let _task = Task::begin("finding the outlets", 0);
    let outlets = each_type!(Values, &flood.levels, levels => {
        let rank = |cell: Cell| {
            let level = levels.get((cell.row, cell.col)).filter(|_| flood.reached.get(cell))?;
            Some(flood.order.rank(level.key()))
        };
        match &flood.open_voids {
            None => Flats { flood, labels, rank: &rank }.outlets(count)?,
            Some(voids) => through_voids(Flats { flood, labels, rank: &rank }, voids, count)?,
        }
    });
    if outlets.contains(&NOT_FOUND) {
        return Err(Error::OtherHeights);
    }
    try_collect(outlets.into_iter().map(|(_, index)| flood.reached.shape.cell(index as usize)))
}

/// The outlets where a lake is a connected set of raised cells and open voids. All of it has one level.
fn through_voids(depressions: Flats, voids: &BitGrid, count: usize) -> Result<Vec<(u32, u32)>> {
    let Flats { flood, labels, rank: rank_if_valid } = depressions;
    let (shape, connectivity) = (voids.shape, flood.options.connectivity);
    let task = Task::unnamed();
    let mut pace = task.pace();
    let mut wet = BitGrid::new(shape)?;
    let mut samples: Vec<usize> = zeroed(count)?;
    for (row, labels) in labels.rows().into_iter().enumerate() {
        wet.row_mut(row).copy_from_slice(voids.row(row));
        for (col, &label) in labels.iter().enumerate().filter(|(_, label)| **label != 0) {
            wet.set(Cell::new(row, col), true);
            *samples.get_mut(label as usize - 1).ok_or(Error::OtherHeights)? = shape.index(Cell::new(row, col));
        }
        pace.advance(shape.cols)?;
    }
    let lakes = Regions::find(Rule::Set(&wet), connectivity, &flood.options.execution)?;
    let lake_of_each = try_collect(samples.into_iter().map(|cell| lakes.labels[cell] as usize))?;

    // Water stands in a void at the lowest level of its shore.
    let mut void_levels = try_filled(u64::MAX, lakes.count + 1)?;
    for row in 0..shape.rows {
        for cell in bits::each_set(voids.row(row)).map(|col| Cell::new(row, col)) {
            let level = &mut void_levels[lakes.labels[shape.index(cell)] as usize];
            shape.for_neighbours(cell, connectivity, |_, beside| {
                *level = rank_if_valid(shape.cell(beside)).map_or(*level, |shore| shore.min(*level));
            });
        }
        pace.advance(shape.cols)?;
    }
    let labels = &shape.array(lakes.labels);
    let rank = |cell: Cell| match voids.get(cell) {
        true => Some(void_levels[labels[(cell.row, cell.col)] as usize]),
        false => rank_if_valid(cell),
    };
    let outlets = Flats { flood, labels, rank: &rank }.outlets(lakes.count)?;
    try_collect(lake_of_each.into_iter().map(|lake| outlets.get(lake.wrapping_sub(1)).copied().unwrap_or(NOT_FOUND)))
}

impl Flats<'_> {
    fn outlets(&self, count: usize) -> Result<Vec<(u32, u32)>> {
        let mut cells = self.survey()?;
        let exits = self.exits(&mut cells)?;
        self.walk_in(&mut cells, exits, count)
    }

    /// Compares the levels row by row, so that the searches read only one word of a cell.
    fn survey(&self) -> Result<Vec<u16>> {
        let (shape, options) = (self.flood.reached.shape, &self.flood.options);
        let moves = &MOVES[..if options.connectivity == Connectivity::Four { 4 } else { 8 }];
        // A row's ranks and whether it has them, with one more cell at each end.
        let read = |row: usize, (ranks, has_rank): &mut (Vec<u64>, Vec<bool>)| {
            for col in 0..shape.cols {
                let rank = (row < shape.rows).then(|| (self.rank)(Cell::new(row, col))).flatten();
                (ranks[col + 1], has_rank[col + 1]) = (rank.unwrap_or(u64::MAX), rank.is_some());
            }
            for (end, across) in [(0, shape.cols), (shape.cols + 1, 1)].into_iter().filter(|_| shape.wraps) {
                (ranks[end], has_rank[end]) = (ranks[across], has_rank[across]);
            }
        };
        let blank = || Ok::<_, Error>((try_filled(u64::MAX, shape.cols + 2)?, zeroed(shape.cols + 2)?));
        let (mut three, mut cells) = ([blank()?, blank()?, blank()?], zeroed::<u16>(shape.len())?);
        let task = Task::unnamed();
        let mut pace = task.pace();
        read(0, &mut three[2]);
        for (row, words) in cells.chunks_mut(shape.cols).enumerate() {
            three.rotate_left(1);
            read(row + 1, &mut three[2]);
            with_simd!(options.execution.instructions, _simd => for (direction, &(down, right)) in moves.iter().enumerate() {
                let ((ranks, has_rank), first) = (&three[(1 + down) as usize], (1 + right) as usize);
                let others = ranks[first..].iter().zip(&has_rank[first..]);
                for ((word, own), (other, &has_rank)) in words.iter_mut().zip(&three[1].0[1..]).zip(others) {
                    *word |= u16::from((other == own) & has_rank) << direction | (u16::from(other < own) * EXIT);
                }
            });
            bits::for_each_set(self.flood.starts.row(row), |col| words[col] |= EXIT);
            words.iter_mut().zip(self.labels.row(row)).for_each(|(word, &label)| *word |= u16::from(label != 0) * WET);
            pace.advance(shape.cols)?;
        }
        Ok(cells)
    }

    /// The cells at which water leaves the flats that hold a depression: starts, and cells beside lower water.
    fn exits(&self, cells: &mut [u16]) -> Result<Vec<u32>> {
        let task = Task::unnamed();
        let mut pace = task.pace();
        let (mut exits, mut waiting) = (Vec::new(), Vec::new());
        for seed in 0..cells.len() {
            pace.advance(1)?;
            if cells[seed] & WET == 0 {
                continue;
            }
            // Every wet cell has its turn as a seed, so the search is only for the dry ones, and stays near.
            let mut next = Some(seed as u32);
            while let Some(index) = next {
                pace.advance(1)?;
                self.step_over_flat(index, cells, SEEN[0], WET, &mut waiting)?;
                if cells[index as usize] & EXIT != 0 {
                    try_push(&mut exits, index)?;
                }
                next = waiting.pop();
            }
        }
        Ok(exits)
    }

    /// For each depression, the least number of moves from an exit to a cell beside it, and that cell's index.
    fn walk_in(&self, cells: &mut [u16], exits: Vec<u32>, count: usize) -> Result<Vec<(u32, u32)>> {
        const LOOK_AHEAD: usize = 16;
        let shape = self.flood.reached.shape;
        let task = Task::unnamed();
        let mut pace = task.pace();
        let mut outlets = try_filled(NOT_FOUND, count)?;
        exits.iter().for_each(|&exit| cells[exit as usize] |= SEEN[1]);
        let (mut front, mut next_front, mut moves) = (exits, Vec::new(), 0);
        while !front.is_empty() {
            for (place, &index) in front.iter().enumerate() {
                pace.advance(1)?;
                let coming = front.get(place + LOOK_AHEAD).map_or(0, |&coming| coming as usize);
                [coming.wrapping_sub(shape.cols), coming, coming + shape.cols]
                    .into_iter()
                    .for_each(|cell| prefetch(cells, cell));
                self.step_over_flat(index, cells, SEEN[1], 0, &mut next_front)?;
                let word = cells[index as usize];
                // A cell within a lake was reached from one beside that.
                if word & (WET | EXIT) == WET {
                    continue;
                }
                let level_with = bits::ones((word as u8).into()).map(|direction| shape.step(index as usize, direction));
                for beside in level_with.filter(|&beside| cells[beside] & WET != 0).map(|beside| shape.cell(beside)) {
                    if let Some(outlet) = outlets.get_mut(self.labels[(beside.row, beside.col)] as usize - 1) {
                        *outlet = (moves, index).min(*outlet);
                    }
                }
            }
            std::mem::swap(&mut front, &mut next_front);
            next_front.clear();
            moves += 1;
        }
        Ok(outlets)
    }

    /// Marks a cell's neighbours at its level as `seen`, and lists those that were neither that nor `passed_over`.
    #[inline(always)]
    fn step_over_flat(
        &self,
        index: u32,
        cells: &mut [u16],
        seen: u16,
        passed_over: u16,
        waiting: &mut Vec<u32>,
    ) -> Result<()> {
        try_reserve(waiting, MOVES.len())?;
        for direction in bits::ones((cells[index as usize] as u8).into()) {
            let (beside, listed) = (self.flood.reached.shape.step(index as usize, direction), waiting.len());
            waiting.push(beside as u32);
            waiting.truncate(listed + usize::from(cells[beside] & (seen | passed_over) == 0));
            cells[beside] |= seen;
        }
        Ok(())
    }
}

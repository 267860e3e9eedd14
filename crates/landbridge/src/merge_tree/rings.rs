//! Reading a grid as rings: for each cell, which of its neighbours are added before it.

use super::terrain::Terrain;
use crate::cells::{Order, bits};
use crate::grid::Rows;
use crate::kernels::{RING, earlier_neighbours, turning_points, with_widest_simd};
use crate::{Cell, Result, try_filled, zeroed};

/// A number type that holds ranks. The narrower it is, the more cells one instruction compares.
pub(super) trait Rank: Copy + Ord + Into<u64> {
    /// The rank of invalid cells and of those off the grid, so that they come before no other.
    const VOID: Self;
    const FIRST: Self;

    fn read(rows: &mut Rows, row: usize, order: Order, out: &mut [Self]);
}

impl Rank for u32 {
    const VOID: Self = Self::MAX;
    const FIRST: Self = 0;

    fn read(rows: &mut Rows, row: usize, order: Order, out: &mut [Self]) {
        rows.short_ranks(row, order, out);
    }
}

impl Rank for u64 {
    const VOID: Self = Self::MAX;
    const FIRST: Self = 0;

    fn read(rows: &mut Rows, row: usize, order: Order, out: &mut [Self]) {
        rows.ranks(row, order, out);
    }
}

/// A cursor that moves down a grid.
pub(super) struct Rings<'a, R> {
    terrain: &'a Terrain<'a>,
    rows: Rows<'a>,
    /// The row above, this row and the row below, with a void cell at each end.
    ranks: [Vec<R>; 3],
    /// Each cell's earlier neighbours, in whole words of 64. An invalid cell has none.
    pub rings: Vec<u8>,
    /// A bit for each valid cell that is not on a plain slope.
    pub turning_points: Vec<u64>,
}

impl<'a, R: Rank> Rings<'a, R> {
    /// A cursor whose first step will be to `row`.
    pub fn before(terrain: &'a Terrain, row: usize) -> Result<Self> {
        let cols = terrain.grid.cols();
        let void_row = || try_filled(R::VOID, cols + 2);
        let mut cursor = Self {
            terrain,
            rows: Rows::new(terrain.grid, terrain.execution.instructions)?,
            ranks: [void_row()?, void_row()?, void_row()?],
            rings: zeroed(64 * bits::words(cols))?,
            turning_points: zeroed(bits::words(cols))?,
        };
        for row in row.saturating_sub(1)..=row {
            cursor.take_in(row);
        }
        Ok(cursor)
    }

    /// Steps down to `row`, which must be the next.
    pub fn step_to(&mut self, row: usize) {
        let terrain = self.terrain;
        let cols = terrain.grid.cols();
        let valid = terrain.valid.row(row);
        self.take_in(row + 1);
        let [above, here, below] = &self.ranks;
        with_widest_simd!(terrain.execution.instructions, _simd => {
            earlier_neighbours([&above[..], here, below], &mut self.rings[..cols]);
        });
        bits::for_each_clear(valid, cols, |col| self.rings[col] = 0);
        if terrain.order.last_rank() == R::VOID.into() {
            self.forget_void_neighbours(row);
        }
        with_widest_simd!(terrain.execution.instructions, simd => {
            for ((word, rings), valid) in self.turning_points.iter_mut().zip(self.rings.as_chunks().0).zip(valid) {
                *word = turning_points(simd, rings, terrain.connectivity) & valid;
            }
        });
    }

    pub fn rank(&self, col: usize) -> u64 {
        self.ranks[1][col + 1].into()
    }

    /// The rank of a cell in the row above (0), this row (1) or the row below (2).
    pub fn rank_in(&self, row: usize, col: usize) -> u64 {
        self.ranks[row][col + 1].into()
    }

    /// Whether no valid cell that shares a side with this one has a later rank.
    pub fn is_last_among_its_sides(&self, col: usize) -> bool {
        let [above, here, below] = &self.ranks;
        let sides = [above[col + 1], here[col], here[col + 2], below[col + 1]];
        sides.iter().all(|&side| side <= here[col + 1] || side == R::VOID)
    }

    /// Makes `row` the row below.
    fn take_in(&mut self, row: usize) {
        self.ranks.rotate_left(1);
        let shape = self.terrain.valid.shape;
        let ranks = &mut self.ranks[2][1..=shape.cols];
        if row == shape.rows {
            return ranks.fill(R::VOID);
        }
        R::read(&mut self.rows, row, self.terrain.order, ranks);
        bits::for_each_clear(self.terrain.valid.row(row), shape.cols, |col| ranks[col] = R::VOID);
        if let Some(voids) = &self.terrain.open_voids {
            bits::for_each_set(voids.row(row), |col| ranks[col] = R::FIRST);
        }
    }

    /// Where the cell type has no rank to spare, a valid cell can tie with a void one, and take it for earlier.
    fn forget_void_neighbours(&mut self, row: usize) {
        let valid = &self.terrain.valid;
        let ranks = &self.ranks[1][1..=valid.shape.cols];
        if !ranks.contains(&R::VOID) {
            return;
        }
        for (col, ring) in self.rings.iter_mut().enumerate().take(ranks.len()) {
            if ranks[col] != R::VOID {
                continue;
            }
            for bit in bits::ones((*ring).into()) {
                let (down, right) = RING[bit];
                let neighbour = Cell::new(row.wrapping_add_signed(down), col.wrapping_add_signed(right));
                if !(valid.shape.contains(neighbour) && valid.get(neighbour)) {
                    *ring &= !(1 << bit);
                }
            }
        }
    }
}

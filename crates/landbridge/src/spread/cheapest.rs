//! Growing all sources at once by cost: Dijkstra's algorithm, on a whole grid or on a block of it.

use super::field::NO_WAY_BACK;
use crate::cells::bits;
use crate::grid::{MoveLengths, Shape};
use crate::kernels::{prefetch, with_simd};
use crate::landscape::{Ground, Order, move_cost};
use crate::progress::batches;
use crate::structures::RadixQueue;
use crate::{Cell, Result, Task};

pub(super) struct Search<'a> {
    /// Its shape is the whole grid's.
    pub ground: &'a Ground,
    pub moves: &'a MoveLengths,
    pub order: Order,
    pub shape: Shape,
    /// Where in the whole grid these cells start.
    pub origin: Cell,
    /// NaN where a cell blocks.
    pub costs: &'a [f64],
    /// 0 until a cell leaves the queue.
    pub owner: &'a mut [u32],
    pub totals: &'a mut [f64],
    pub back: &'a mut [u8],
    pub queue: RadixQueue,
}

impl Search<'_> {
    /// Grows the sources, which `owner` holds. Each cell that is reached is a step of the task.
    pub fn grow_sources(&mut self, task: &Task) -> Result<()> {
        Task::unnamed().in_batches(self.shape.len(), |batch| {
            self.back[batch.clone()].fill(NO_WAY_BACK);
            for (total, &source) in self.totals[batch.clone()].iter_mut().zip(&self.owner[batch]) {
                *total = if source == 0 { f64::INFINITY } else { 0.0 };
            }
        })?;
        let mut pace = task.pace();
        with_simd!(self.ground.execution.instructions, _simd => {
            for index in 0..self.shape.len() {
                if self.owner[index] != 0 {
                    self.grow::<false>(index)?;
                    pace.advance(1)?;
                }
            }
            self.empty_the_queue::<false>(task)
        })
    }

    /// Mends a finished search that could not move out of these cells.
    pub fn mend_from(&mut self, cells: impl Iterator<Item = usize>) -> Result<()> {
        let task = Task::unnamed();
        let mut pace = task.pace();
        with_simd!(self.ground.execution.instructions, _simd => {
            for index in cells {
                // One that has just been improved will grow when it leaves the queue.
                if self.owner[index] != 0 {
                    self.grow::<true>(index)?;
                }
                pace.advance(1)?;
            }
            self.empty_the_queue::<true>(&task)
        })
    }

    #[inline(always)]
    fn empty_the_queue<const IS_MENDING: bool>(&mut self, task: &Task) -> Result<()> {
        let mut pace = task.pace();
        let mut batch = Vec::new();
        while self.queue.pop_least(&mut batch, |cell| self.order.key(self.totals[cell as usize]))? {
            // A cell gets its owner the first time that it leaves the queue.
            let mut kept = 0;
            for places in batches(batch.len()) {
                let first_kept = kept;
                for place in places {
                    let index = batch[place] as usize;
                    batch[kept] = index as u32;
                    let is_new = self.owner[index] == 0;
                    kept += usize::from(is_new);
                    if is_new || !IS_MENDING {
                        self.owner[index] = self.owner[self.shape.step(index, self.back[index].into())];
                    }
                }
                pace.advance(kept - first_kept)?;
            }
            for places in batches(kept) {
                if places.start > 0 {
                    task.advance(0)?;
                }
                for place in places {
                    // The cells of a batch lie all over the map, so nearly each one is a cache miss.
                    self.prefetch_around(batch[(place + 8).min(kept - 1)] as usize);
                    self.grow::<IS_MENDING>(batch[place] as usize)?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn prefetch_around(&self, index: usize) {
        for direction in [4, 6, 0, 1, 7, 5] {
            let neighbour = self.shape.offset(index, direction);
            prefetch(self.costs, neighbour);
            prefetch(self.totals, neighbour);
        }
    }

    /// Offers each neighbour the way through a cell.
    #[inline(always)]
    fn grow<const IS_MENDING: bool>(&mut self, index: usize) -> Result<()> {
        let (shape, costs) = (self.shape, self.costs);
        let (cell, totals) = (shape.cell(index), &mut self.totals[..costs.len()]);
        let place = Cell::new(self.origin.row + cell.row, self.origin.col + cell.col);
        let (total, cost, lengths) = (totals[index], costs[index], self.moves.from(place));
        // Collecting the better offers first leaves one unpredictable branch instead of eight.
        let mut offers = [0.0; 8];
        let mut better = 0;
        shape.for_neighbours(
            cell,
            self.ground.connectivity,
            #[inline(always)]
            |direction, neighbour| {
                offers[direction] = total + move_cost(cost, costs[neighbour], lengths[direction]);
                let mut is_better = offers[direction] < totals[neighbour];
                if IS_MENDING {
                    // Rounding may swallow this cell's gain, but those that come through it must still get its owner.
                    is_better |=
                        (self.back[neighbour] == direction as u8 ^ 1) & (self.owner[neighbour] != self.owner[index]);
                }
                better |= u64::from(is_better) << direction;
            },
        );
        for direction in bits::ones(better & self.ground.open_moves(self.ground.shape.index(place))) {
            let neighbour = shape.step(index, direction);

            let offer = offers[direction];
            totals[neighbour] = offer;
            self.back[neighbour] = direction as u8 ^ 1;
            if IS_MENDING {
                self.owner[neighbour] = 0;
            }
            self.queue.push(self.order.key(offer), neighbour as u32)?;
        }
        Ok(())
    }
}

//! Growing all sources at once by cost: Dijkstra's algorithm, on a whole grid or on a block of it.

use std::hint::select_unpredictable;

use super::field::NO_WAY_BACK;
use crate::cells::bits;
use crate::grid::{MoveLengths, Shape};
use crate::kernels::{prefetch, with_simd};
use crate::landscape::{Ground, Order, move_cost};
use crate::progress::batches;
use crate::structures::RadixQueue;
use crate::{Cell, Result, Task};

/// So many cells make their offers before any is taken up.
const TOGETHER: usize = 64;

/// What some cells offer their neighbours. An offer is known by its cell's place among them, times 8, and its direction.
struct Offers {
    totals: [[f64; 8]; TOGETHER],
    /// Those that were better than the neighbour's total.
    better: [u32; 8 * TOGETHER],
    /// The neighbours that must wait in the queue.
    improved: [u32; 8 * TOGETHER],
}

impl Offers {
    fn new() -> Self {
        Self { totals: [[0.0; 8]; _], better: [0; _], improved: [0; _] }
    }
}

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
            let mut offers = Offers::new();
            let mut sources = [0; 64];
            for first in (0..self.shape.len()).step_by(64) {
                let owners = self.owner[first..self.shape.len().min(first + 64)].iter().enumerate();
                let are_sources = owners.fold(0, |word, (bit, &owner)| word | u64::from(owner != 0) << bit);
                let count = bits::list_few(are_sources, first, &mut sources);
                self.grow::<false>(&sources[..count], &mut offers)?;
                pace.advance(count)?;
            }
            self.empty_the_queue::<false>(task, &mut offers)
        })
    }

    /// Mends a finished search that could not move out of these cells.
    pub fn mend_from(&mut self, cells: impl Iterator<Item = usize>) -> Result<()> {
        let task = Task::unnamed();
        let mut pace = task.pace();
        with_simd!(self.ground.execution.instructions, _simd => {
            let mut offers = Offers::new();
            for index in cells {
                // One that has just been improved will grow when it leaves the queue.
                if self.owner[index] != 0 {
                    self.grow::<true>(&[index as u32], &mut offers)?;
                }
                pace.advance(1)?;
            }
            self.empty_the_queue::<true>(&task, &mut offers)
        })
    }

    #[inline(always)]
    fn empty_the_queue<const IS_MENDING: bool>(&mut self, task: &Task, offers: &mut Offers) -> Result<()> {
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
                // Where rounding swallows a move, mending one cell of a batch may take the owner from another.
                let together = if IS_MENDING && matches!(self.order, Order::Exact) { 1 } else { TOGETHER };
                for cells in batch[places].chunks(together) {
                    self.grow::<IS_MENDING>(cells, offers)?;
                }
            }
        }
        Ok(())
    }

    /// Offers each neighbour the way through each of some cells, none of which can improve another.
    /// Each step lists the work of the next, so that no branch depends on a total.
    #[inline(always)]
    fn grow<const IS_MENDING: bool>(&mut self, cells: &[u32], offers: &mut Offers) -> Result<()> {
        // The cells lie all over the map, so nearly each one is a cache miss.
        for &cell in cells {
            for direction in [4, 0, 7] {
                let neighbour = self.shape.offset(cell as usize, direction);
                prefetch(self.costs, neighbour);
                prefetch(self.totals, neighbour);
            }
        }
        let mut listed = 0;
        for (place, (&cell, totals)) in cells.iter().zip(&mut offers.totals).enumerate() {
            let better = self.offer::<IS_MENDING>(cell as usize, totals);
            listed += bits::list_byte(better, 8 * place, &mut offers.better[listed..]);
        }
        let (shape, order, len) = (self.shape, self.order, self.costs.len());
        let (owner, totals, back) = (&mut self.owner[..len], &mut self.totals[..len], &mut self.back[..len]);
        let mut improved = 0;
        for &offer in &offers.better[..listed] {
            let (place, direction) = (offer as usize / 8, offer as usize % 8);
            let (index, total) = (cells[place] as usize, offers.totals[place][direction]);
            let (neighbour, way_back) = (shape.step(index, direction), direction as u8 ^ 1);
            let known = totals[neighbour];
            // In mending, a listed offer to a cell that comes this way brings a better total or another owner.
            let is_better = (total < known) | (IS_MENDING && back[neighbour] == way_back);
            totals[neighbour] = if total < known { total } else { known };
            back[neighbour] = select_unpredictable(is_better, way_back, back[neighbour]);
            if IS_MENDING {
                owner[neighbour] = select_unpredictable(is_better, 0, owner[neighbour]);
            }
            offers.improved[improved] = neighbour as u32;
            improved += usize::from(is_better);
        }
        for &cell in &offers.improved[..improved] {
            self.queue.push(order.key(totals[cell as usize]), cell)?;
        }
        Ok(())
    }

    /// Writes each neighbour's total by way of a cell, and returns a bit for each direction in which that is better.
    #[inline(always)]
    fn offer<const IS_MENDING: bool>(&self, index: usize, offers: &mut [f64; 8]) -> u8 {
        let (shape, costs) = (self.shape, self.costs);
        let (cell, totals) = (shape.cell(index), &self.totals[..costs.len()]);
        let place = Cell::new(self.origin.row + cell.row, self.origin.col + cell.col);
        let (total, cost, lengths) = (totals[index], costs[index], self.moves.from(place));
        let connectivity = self.ground.connectivity;
        let costs = shape.around(cell, connectivity, costs, f64::NAN);
        let totals = shape.around(cell, connectivity, totals, 0.0);
        let mut better = 0;
        for direction in 0..8 {
            offers[direction] = total + move_cost(cost, costs[direction], lengths[direction]);
            better |= u8::from(offers[direction] < totals[direction]) << direction;
        }
        if IS_MENDING {
            // Rounding may swallow this cell's gain, but those that come through it must still get its owner.
            let back = shape.around(cell, connectivity, self.back, NO_WAY_BACK);
            let owners = shape.around(cell, connectivity, self.owner, 0);
            for direction in 0..8 {
                let comes_through = back[direction] == direction as u8 ^ 1;
                better |= u8::from(comes_through & (owners[direction] != self.owner[index])) << direction;
            }
        }
        better & self.ground.open_moves(self.ground.shape.index(place)) as u8
    }
}

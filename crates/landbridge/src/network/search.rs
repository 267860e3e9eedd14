//! Dijkstra's algorithm over the cells near a source. Its arrays are as large as the grid, but it clears only what it
//! touched, so a search costs no more than the ground that it covers.

use crate::cells::bits;
use crate::grid::MoveLengths;
use crate::kernels::with_simd;
use crate::landscape::{Ground, Order, move_cost};
use crate::structures::RadixQueue;
use crate::{Result, Task, try_filled, try_push, zeroed};

/// The way back from a cell at which the search started.
const START: u8 = 8;
/// Added to the way back once a cell's total is final.
const SETTLED: u8 = 16;

/// What a move costs.
#[derive(Clone, Debug)]
pub(super) struct Moves {
    pub ground: Ground,
    /// NaN where a cell blocks.
    pub costs: Vec<f64>,
    pub lengths: MoveLengths,
    pub order: Order,
}

/// What a search does about a cell whose total is final.
pub(super) enum Next {
    Grow,
    /// No path through it is wanted.
    Skip,
    /// End once the cells that may be as near have been visited.
    Finish,
}

pub(super) struct Search<'a> {
    moves: &'a Moves,
    /// Infinite where the search has not been.
    totals: Vec<f64>,
    back: Vec<u8>,
    touched: Vec<u32>,
    queue: RadixQueue,
    batch: Vec<u32>,
}

impl<'a> Search<'a> {
    pub fn new(moves: &'a Moves) -> Result<Self> {
        let cells = moves.costs.len();
        let totals = try_filled(f64::INFINITY, cells)?;
        Ok(Self {
            moves,
            totals,
            back: zeroed(cells)?,
            touched: Vec::new(),
            queue: RadixQueue::new(),
            batch: Vec::new(),
        })
    }

    pub fn clear(&mut self) {
        for cell in self.touched.drain(..) {
            self.totals[cell as usize] = f64::INFINITY;
        }
        self.queue.clear();
    }

    /// Adds cells to start from, which must be new to the search.
    pub fn start(&mut self, cells: &[u32], total: f64) -> Result<()> {
        for &cell in cells {
            self.totals[cell as usize] = total;
            self.back[cell as usize] = START;
            try_push(&mut self.touched, cell)?;
            self.queue.push(self.moves.order.key(total), cell)?;
        }
        Ok(())
    }

    /// Visits each cell whose total is at most `limit`, once. They come in order but for less than one move.
    #[inline(always)]
    pub fn run(&mut self, limit: f64, mut visit: impl FnMut(usize, f64) -> Result<Next>) -> Result<()> {
        let task = Task::unnamed();
        let mut pace = task.pace();
        let order = self.moves.order;
        let mut batch = std::mem::take(&mut self.batch);
        let mut is_finished = false;
        with_simd!(self.moves.ground.execution.instructions, _simd => {
            while !is_finished && self.queue.pop_least(&mut batch, |cell| order.key(self.totals[cell as usize]))? {
                for &cell in &batch {
                    let index = cell as usize;
                    if self.back[index] >= SETTLED {
                        continue;
                    }
                    self.back[index] += SETTLED;
                    pace.advance(1)?;
                    match visit(index, self.totals[index])? {
                        Next::Grow => self.grow(index, limit)?,
                        Next::Skip => {}
                        Next::Finish => is_finished = true,
                    }
                }
            }
            Ok::<(), crate::Error>(())
        })?;
        self.batch = batch;
        Ok(())
    }

    /// Offers each neighbour the way through a cell.
    #[inline(always)]
    fn grow(&mut self, index: usize, limit: f64) -> Result<()> {
        let Moves { ground, costs, lengths, order } = self.moves;
        let shape = ground.shape;
        let cell = shape.cell(index);
        let totals = &mut self.totals[..costs.len()];
        let (total, cost, lengths) = (totals[index], costs[index], lengths.from(cell));
        // Collecting the better offers first leaves one unpredictable branch instead of eight.
        let mut offers = [0.0; 8];
        let mut better = 0;
        shape.for_neighbours(
            cell,
            ground.connectivity,
            #[inline(always)]
            |direction, neighbour| {
                let offer = total + move_cost(cost, costs[neighbour], lengths[direction]);
                offers[direction] = offer;
                better |= u64::from((offer < totals[neighbour]) & (offer <= limit)) << direction;
            },
        );
        for direction in bits::ones(better) {
            let neighbour = shape.step(index, direction);
            if !ground.allows(index, neighbour) {
                continue;
            }
            if totals[neighbour] == f64::INFINITY {
                try_push(&mut self.touched, neighbour as u32)?;
            }
            totals[neighbour] = offers[direction];
            self.back[neighbour] = direction as u8 ^ 1;
            self.queue.push(order.key(offers[direction]), neighbour as u32)?;
        }
        Ok(())
    }

    /// The least total of a cell, or infinity if the search did not reach it.
    #[inline(always)]
    pub fn total(&self, index: usize) -> f64 {
        self.totals[index]
    }

    /// Each move of a shortest path from a visited cell back to a start, as the cell that it leaves and its direction.
    pub fn way_back(&self, from: usize) -> impl Iterator<Item = (usize, usize)> {
        let leaving = |index: usize| {
            Some((index, usize::from(self.back[index] % SETTLED))).filter(|&(_, back)| back != START.into())
        };
        std::iter::successors(leaving(from), move |&(index, direction)| {
            leaving(self.moves.ground.shape.step(index, direction))
        })
    }
}

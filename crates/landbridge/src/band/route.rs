//! Shortest paths inside a corridor, by A*.
//!
//! On open ground a great many paths are equally short. The search follows one of them to its end before it looks at
//! another, so it handles few more cells than the path has. Of equal moves it takes the one nearest the straight line.

use super::BandOptions;
use super::remaining::Remaining;
use crate::cells::bits;
use crate::grid::{BitGrid, MoveLengths};
use crate::kernels::with_simd;
use crate::structures::RadixQueue;
use crate::{
    Cell, Connectivity, Error, Grid, InstructionSet, Number, Result, Spacing, Task, try_push, try_reserve, zeroed,
};

const FINISHED: u8 = 0x80;
const MOST_NEIGHBOURS: usize = 8;

/// What a route pays for going up and down.
#[derive(Clone, Copy)]
pub struct Climb<'a> {
    /// Those that the band was found on.
    pub heights: &'a Grid<'a>,
    /// The length that one unit of height is worth, from 0 to 1e100.
    pub cost: f64,
}

/// What all legs of a route share.
pub(super) struct Roads<'a> {
    open: &'a BitGrid,
    connectivity: Connectivity,
    moves: MoveLengths,
    remaining: Remaining,
    climb: Option<Climb<'a>>,
    instructions: InstructionSet,
}

impl<'a> Roads<'a> {
    pub fn new(open: &'a BitGrid, options: &BandOptions, spacing: &Spacing, climb: Option<Climb<'a>>) -> Result<Self> {
        let (connectivity, instructions) = (options.connectivity, options.execution.instructions);
        let moves = spacing.move_lengths(open.shape.rows)?.rounded_up();
        let remaining = Remaining::new(&moves, connectivity, spacing, open.shape)?;
        Ok(Self { open, connectivity, moves, remaining, climb, instructions })
    }

    #[inline(always)]
    fn height(&self, cell: Cell) -> f64 {
        self.climb.and_then(|climb| climb.heights.get(cell)).map_or(0.0, Number::to_f64)
    }

    #[inline(always)]
    fn effort(&self, from_height: f64, to_height: f64) -> f64 {
        self.climb.map_or(0.0, |climb| climb.cost * (to_height - from_height).abs())
    }
}

/// One thread's search, which can be used for one leg after another.
pub(super) struct Router<'a> {
    roads: &'a Roads<'a>,
    /// The inverted bits of each cell's distance. The greater is the nearer, and fresh zeros are the furthest of all.
    nearness: Vec<u64>,
    /// The direction back toward the origin of the search, and the [`FINISHED`] bit.
    state: Vec<u8>,
    reached: Vec<u32>,
    /// The least estimate of a whole path's length, and the cells that have it. The last of them is taken next.
    least: f64,
    tied: Vec<u32>,
    /// The other cells. The bits of floats that are not negative are in the same order as the floats.
    queue: RadixQueue,
}

/// Where one search starts and ends.
struct Leg {
    origin: Cell,
    target: Cell,
    target_height: f64,
}

impl Leg {
    /// No path through a cell of this nearness is shorter.
    #[inline(always)]
    fn estimate(&self, roads: &Roads, cell: Cell, nearness: u64) -> f64 {
        let left = roads.remaining.between(cell, self.target) + roads.effort(roads.height(cell), self.target_height);
        f64::from_bits(!nearness) + left
    }

    /// A measure of how far a cell lies from the line through both ends.
    fn off_the_line(&self, cell: Cell) -> u64 {
        let offset = |cell: Cell| (cell.row as i64 - self.target.row as i64, cell.col as i64 - self.target.col as i64);
        let ((rows, cols), (line_rows, line_cols)) = (offset(cell), offset(self.origin));
        (rows * line_cols).abs_diff(cols * line_rows)
    }
}

impl<'a> Router<'a> {
    pub fn new(roads: &'a Roads) -> Result<Self> {
        let cells = roads.open.shape.len();
        Ok(Self {
            roads,
            nearness: zeroed(cells)?,
            state: zeroed(cells)?,
            reached: Vec::new(),
            least: 0.0,
            tied: Vec::new(),
            queue: RadixQueue::new(),
        })
    }

    /// A shortest path between two connected cells, without its first.
    pub fn path(&mut self, start: Cell, goal: Cell) -> Result<Vec<Cell>> {
        let task = Task::unnamed();
        let mut pace = task.pace();
        let shape = self.roads.open.shape;
        // Searching from the goal leaves directions that lead from the start to it.
        let leg = Leg { origin: goal, target: start, target_height: self.roads.height(start) };
        let (origin, target) = (shape.index(goal), shape.index(start));
        self.nearness[origin] = !0.0_f64.to_bits();
        self.state[origin] = 0;
        self.least = leg.estimate(self.roads, goal, self.nearness[origin]);
        try_push(&mut self.reached, origin as u32)?;
        try_push(&mut self.tied, origin as u32)?;
        with_simd!(self.roads.instructions, _simd => {
            while let Some(index) = self.next_cell(&leg)?.filter(|&index| index != target) {
                if self.state[index] & FINISHED == 0 {
                    self.state[index] |= FINISHED;
                    self.grow(index, &leg)?;
                    pace.advance(1)?;
                }
            }
            Ok::<(), Error>(())
        })?;

        let mut path = Vec::new();
        let mut index = target;
        while index != origin {
            index = shape.step(index, usize::from(self.state[index] & !FINISHED));
            try_push(&mut path, shape.cell(index))?;
            pace.advance(1)?;
        }
        task.in_batches(self.reached.len(), |batch| {
            for &index in &self.reached[batch] {
                self.nearness[index as usize] = 0;
            }
        })?;
        self.reached.clear();
        self.tied.clear();
        self.queue.clear();
        Ok(path)
    }

    #[inline(always)]
    fn next_cell(&mut self, leg: &Leg) -> Result<Option<usize>> {
        let Self { roads, nearness, state, tied, queue, .. } = self;
        if tied.is_empty() {
            // The queue drops a cell whose key is below any that it holds.
            let key = |index: u32| match state[index as usize] & FINISHED {
                0 => leg.estimate(roads, roads.open.shape.cell(index as usize), nearness[index as usize]).to_bits(),
                _ => 0,
            };
            queue.pop_least(tied, key)?;
            self.least = f64::from_bits(queue.last_key());
        }
        Ok(tied.pop().map(|index| index as usize))
    }

    /// Offers each neighbour the way through a cell.
    #[inline(always)]
    fn grow(&mut self, index: usize, leg: &Leg) -> Result<()> {
        try_reserve(&mut self.reached, MOST_NEIGHBOURS)?;
        let roads = self.roads;
        let shape = roads.open.shape;
        let cell = shape.cell(index);
        let (so_far, lengths) = (f64::from_bits(!self.nearness[index]), roads.moves.from(cell));
        // Collecting the offers that may be better first leaves one unpredictable branch instead of eight.
        let mut promising = 0;
        shape.for_neighbours(
            cell,
            roads.connectivity,
            #[inline(always)]
            |direction, next| {
                promising |= u64::from(!(so_far + lengths[direction]).to_bits() > self.nearness[next]) << direction;
            },
        );
        let own_height = roads.height(cell);
        let earlier_ties = self.tied.len();
        for direction in bits::ones(promising) {
            let (next, next_cell) = (shape.step(index, direction), shape.beside(cell, direction));
            let nearness = !(so_far + lengths[direction] + roads.effort(own_height, roads.height(next_cell))).to_bits();
            if nearness <= self.nearness[next] || !roads.open.get(next_cell) {
                continue;
            }
            if self.nearness[next] == 0 {
                self.reached.push(next as u32);
            } else if self.state[next] & FINISHED != 0 {
                // Only rounding can make it nearer.
                continue;
            }
            self.nearness[next] = nearness;
            self.state[next] = direction as u8 ^ 1;
            match leg.estimate(roads, next_cell, nearness) {
                estimate if estimate <= self.least => try_push(&mut self.tied, next as u32)?,
                estimate => self.queue.push(estimate.to_bits(), next as u32)?,
            }
        }
        if let [.., other, last] = &mut self.tied[earlier_ties..]
            && leg.off_the_line(shape.cell(*other as usize)) < leg.off_the_line(shape.cell(*last as usize))
        {
            std::mem::swap(other, last);
        }
        Ok(())
    }
}

//! The lowest way across each depression, after Cordonnier, Bovy and Braun (2019).
//!
//! Its cells already point down its bed, and those that lead to one pit are a *basin*. Basins join the outlet one by one, each
//! over the lowest saddle to those before it, and the way from that saddle down to its pit is reversed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use super::flats::{Outlet, Ruler};
use super::state::{DONE, LAKE, UNKNOWN, back, direction_in, with_direction};
use crate::cells::{Order, bits};
use crate::execution::share_out;
use crate::grid::{MoveLengths, Shape};
use crate::kernels::no_room_for;
use crate::{Error, Execution, Grid, Pace, Result, Task, try_push};

/// Threads take so many lakes at a time.
const LAKES_A_TURN: usize = 16;

/// A move from a cell of a basin that has not joined, in the order in which they are taken.
struct Saddle {
    /// The rank of its higher end. A void has 0.
    height: u64,
    /// How far it is across a flat of the bed, each of whose cells is a basin.
    length: u32,
    from: u32,
    direction: u8,
}

impl Saddle {
    const LONGEST: u32 = (1 << 29) - 1;

    /// One number is compared with no branch.
    #[inline(always)]
    fn packed(self) -> u128 {
        let rest =
            u64::from(self.length.min(Self::LONGEST)) << 35 | u64::from(self.from) << 3 | u64::from(self.direction);
        u128::from(self.height) << 64 | u128::from(rest)
    }

    #[inline(always)]
    fn unpacked(word: u128) -> Self {
        let (length, from) = ((word >> 35) as u32 & Self::LONGEST, (word >> 3) as u32);
        Self { height: (word >> 64) as u64, length, from, direction: word as u8 & 7 }
    }
}

/// What the search reads and writes of each cell of a lake.
pub(super) trait LakeCells {
    fn state(&self, index: usize) -> u8;
    fn set_state(&self, index: usize, state: u8);
    /// The states of its eight neighbours, all of which a lake's cell has.
    fn around(&self, index: usize) -> [u8; 8];
    /// The rank of its height. A void has 0.
    fn height(&self, index: usize) -> u64;
}

struct InMemory<'a> {
    shape: Shape,
    /// No two lakes touch, so each thread writes only to its own.
    states: &'a [AtomicU8],
    heights: &'a Grid<'a>,
    order: Order,
}

impl LakeCells for InMemory<'_> {
    #[inline(always)]
    fn state(&self, index: usize) -> u8 {
        self.states[index].load(Relaxed)
    }

    #[inline(always)]
    fn set_state(&self, index: usize, state: u8) {
        self.states[index].store(state, Relaxed);
    }

    #[inline(always)]
    fn around(&self, index: usize) -> [u8; 8] {
        std::array::from_fn(|direction| self.state(self.shape.step(index, direction)))
    }

    fn height(&self, index: usize) -> u64 {
        self.heights.key(self.shape.cell(index)).map_or(0, |key| self.order.rank(key))
    }
}

pub(super) struct Lake<'a, Cells> {
    shape: Shape,
    cells: &'a Cells,
    ruler: Ruler<'a>,
    saddles: BinaryHeap<Reverse<u128>>,
    basin: Vec<u32>,
    /// From this length, a list is rid of what it no longer needs.
    long_list: usize,
    /// The most saddles that may wait.
    most_saddles: usize,
}

/// Takes the cells' states, and gives their plain directions.
pub(super) fn cross(
    states: Vec<u8>,
    outlets: &[(Outlet, u8)],
    heights: &Grid,
    lengths: &MoveLengths,
    execution: &Execution,
) -> Result<Vec<u8>> {
    let (shape, ruler) = (heights.shape(), Ruler::new(lengths));
    let task = Task::begin("crossing the depressions", 0);
    let states: Vec<AtomicU8> = states.into_iter().map(AtomicU8::new).collect();
    let cells = InMemory { shape, states: &states, heights, order: Order::new(heights.value_type(), false) };
    let start = || Ok(Lake::new(shape, &cells, ruler, execution, usize::MAX));
    let turns = outlets.len().div_ceil(LAKES_A_TURN);
    share_out(turns, execution.threads_for(shape.len()), start, |lake, turn| {
        let mut pace = task.pace();
        task.advance(0)?;
        outlets[turn * LAKES_A_TURN..]
            .iter()
            .take(LAKES_A_TURN)
            .try_for_each(|&outlet| lake.drain_to(outlet, &mut pace))
    })?;
    Ok(states.into_iter().map(|state| direction_in(state.into_inner())).collect())
}

impl<'a, Cells: LakeCells> Lake<'a, Cells> {
    pub fn new(shape: Shape, cells: &'a Cells, ruler: Ruler<'a>, execution: &Execution, most_saddles: usize) -> Self {
        let long_list = execution.piece_len(1 << 18);
        Self { shape, cells, ruler, saddles: BinaryHeap::new(), basin: Vec::new(), long_list, most_saddles }
    }

    pub fn drain_to(&mut self, (outlet, into_the_lake): (Outlet, u8), pace: &mut Pace) -> Result<()> {
        let mut too_many = self.long_list;
        let from = self.shape.step(outlet as usize, into_the_lake.into()) as u32;
        let mut next = Some(Saddle { height: 0, length: 0, from, direction: back(into_the_lake.into()) });
        while let Some(saddle) = next {
            if self.cells.state(saddle.from as usize) & DONE == 0 {
                self.join(&saddle)?;
                pace.advance(self.basin.len())?;
            }
            if self.saddles.len() > too_many {
                self.saddles
                    .retain(|&Reverse(word)| self.cells.state(Saddle::unpacked(word).from as usize) & DONE == 0);
                too_many = too_many.max(self.saddles.len() / 2 * 3);
                if self.saddles.len() > self.most_saddles {
                    return Err(Error::PastTheWorkspace { what: "the edge of a very large depression" });
                }
            }
            next = self.saddles.pop().map(|Reverse(word)| Saddle::unpacked(word));
        }
        Ok(())
    }

    /// A bit for each direction whose neighbour's state passes a test.
    #[inline(always)]
    fn neighbours_where(&self, index: usize, holds: impl Fn(usize, u8) -> bool) -> u64 {
        let mut found = 0;
        for (direction, state) in self.cells.around(index).into_iter().enumerate() {
            found |= u64::from(holds(direction, state)) << direction;
        }
        found
    }

    #[inline(always)]
    fn waiting_beside(&self, index: u32) -> u64 {
        self.neighbours_where(index as usize, |_, state| state & (LAKE | DONE) == LAKE)
    }

    fn join(&mut self, saddle: &Saddle) -> Result<()> {
        let mut pit = saddle.from as usize;
        while direction_in(self.cells.state(pit)) != UNKNOWN {
            pit = self.shape.step(pit, direction_in(self.cells.state(pit)).into());
        }
        self.list_the_basin(pit)?;
        let (mut index, mut direction) = (saddle.from as usize, saddle.direction);
        loop {
            let state = self.cells.state(index);
            self.cells.set_state(index, with_direction(state, direction));
            if index == pit {
                break;
            }
            (index, direction) = (self.shape.step(index, direction_in(state).into()), back(direction_in(state).into()));
        }
        for &index in &self.basin {
            let others = self.waiting_beside(index);
            if others == 0 {
                continue;
            }
            self.saddles.try_reserve(8).map_err(|_| no_room_for::<u128>(2 * self.saddles.len()))?;
            let (own, moves) =
                (self.cells.height(index as usize), self.ruler.moves_from(self.shape.cell(index as usize)));
            let so_far = if index == saddle.from && index as usize == pit { saddle.length } else { 0 };
            for direction in bits::ones(others) {
                let from = self.shape.step(index as usize, direction);
                let (height, length) = (own.max(self.cells.height(from)), so_far.saturating_add(moves[direction]));
                self.saddles
                    .push(Reverse(Saddle { height, length, from: from as u32, direction: back(direction) }.packed()));
            }
        }
        Ok(())
    }

    /// Marks the cells that lead down to a pit as done, and lists at least those beside another basin.
    fn list_the_basin(&mut self, pit: usize) -> Result<()> {
        self.basin.clear();
        try_push(&mut self.basin, pit as u32)?;
        let (mut next, mut too_many) = (0, self.long_list);
        while let Some(index) = self.basin.get(next).map(|&index| index as usize) {
            self.cells.set_state(index, self.cells.state(index) | DONE);
            for direction in
                bits::ones(self.neighbours_where(index, |direction, state| state == LAKE | back(direction)))
            {
                try_push(&mut self.basin, self.shape.step(index, direction) as u32)?;
            }
            next += 1;
            if next > too_many {
                let (mut cells, mut place) = (std::mem::take(&mut self.basin), 0);
                let unvisited = cells.len() - next;
                cells.retain(|&index| {
                    place += 1;
                    place > next || self.waiting_beside(index) != 0
                });
                next = cells.len() - unvisited;
                (self.basin, too_many) = (cells, 2 * next + self.long_list);
            }
        }
        Ok(())
    }
}

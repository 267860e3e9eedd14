//! The shortest way across each flat. A lake at the flat's level is crossed for nothing, so streams go from hollow to hollow.
//!
//! On a grid many ways are equally short. Of those, water takes the one that keeps farthest from higher ground, so it gathers
//! in the middle of a valley and does not run in parallel lines.

use super::slopes::Downhill;
use super::state::{DONE, LAKE, SHORE, UNKNOWN, back, direction_in, with_direction};
use crate::cells::bits;
use crate::grid::{BitGrid, MoveLengths, Shape};
use crate::regions::{Regions, Rule};
use crate::structures::{Groups, RadixQueue};
use crate::{Connectivity, Execution, Result, Task, try_filled, try_push, zeroed};

/// Lengths are whole numbers, so that equal ones tie. The longest move has this many units.
const UNITS_IN_A_MOVE: f64 = 2048.0;

/// The cell of dry ground by which a lake drains.
pub(super) type Outlet = u32;

/// Turns the lengths of moves into whole units.
#[derive(Clone, Copy)]
pub(super) struct Ruler<'a> {
    lengths: &'a MoveLengths,
    units_per_length: f64,
    shortest: u32,
}

impl<'a> Ruler<'a> {
    pub fn new(lengths: &'a MoveLengths) -> Self {
        let (shortest, longest) = lengths.limits(0..8);
        let units_per_length = UNITS_IN_A_MOVE / longest;
        Self { lengths, units_per_length, shortest: ((shortest * units_per_length) as u32).max(1) }
    }

    #[inline(always)]
    pub fn moves_from(self, cell: crate::Cell) -> [u32; 8] {
        self.lengths.from(cell).map(|length| ((length * self.units_per_length + 0.5) as u32).max(self.shortest))
    }
}

/// What the search reads and writes of each cell.
pub(super) trait FlatCells {
    fn state(&self, index: usize) -> u8;
    fn set_state(&mut self, index: usize, state: u8);
    fn level_with(&self, index: usize) -> u8;
    /// For a lake's cell beside dry ground of its level, its lake. For a flat's cell its length from where the flat drains,
    /// or 0 until it is reached.
    fn mark(&self, index: usize) -> u32;
    fn set_mark(&mut self, index: usize, mark: u32);
    /// How many moves a flat's cell is from higher ground.
    fn inward(&self, index: usize) -> u8;
    fn set_inward(&mut self, index: usize, moves: u8);
}

struct InMemory<'a> {
    states: &'a mut [u8],
    level_with: &'a [u8],
    marks: Vec<u32>,
    inward: Vec<u8>,
}

impl FlatCells for InMemory<'_> {
    #[inline(always)]
    fn state(&self, index: usize) -> u8 {
        self.states[index]
    }

    #[inline(always)]
    fn set_state(&mut self, index: usize, state: u8) {
        self.states[index] = state;
    }

    #[inline(always)]
    fn level_with(&self, index: usize) -> u8 {
        self.level_with[index]
    }

    #[inline(always)]
    fn mark(&self, index: usize) -> u32 {
        self.marks[index]
    }

    #[inline(always)]
    fn set_mark(&mut self, index: usize, mark: u32) {
        self.marks[index] = mark;
    }

    #[inline(always)]
    fn inward(&self, index: usize) -> u8 {
        self.inward[index]
    }

    #[inline(always)]
    fn set_inward(&mut self, index: usize, moves: u8) {
        self.inward[index] = moves;
    }
}

/// Some flats and lakes, with all that touch them at their level. Their ways do not depend on what else is searched with them.
#[derive(Default)]
pub(super) struct Level {
    /// In order, the flat cells, or at least those that are not surrounded by others.
    pub flat: Vec<u32>,
    /// In order, the cells beside a lake of their own level that drain.
    pub exits: Vec<u32>,
    pub lakes: usize,
}

struct Flats<'a, Cells> {
    shape: Shape,
    cells: &'a mut Cells,
    /// The flat cells beside each lake, each with its direction into it.
    shores: Groups<(u32, u8)>,
    /// By lake: its outlet, and the direction from there into it.
    outlets: Vec<Option<(Outlet, u8)>>,
    ruler: Ruler<'a>,
    queue: RadixQueue,
}

/// Gives every dry cell its direction, and each lake its outlet.
pub(super) fn cross(
    found: &mut Downhill,
    shape: Shape,
    lengths: &MoveLengths,
    execution: &Execution,
) -> Result<Vec<(Outlet, u8)>> {
    let (mut in_lakes, mut flat, mut exits) = (BitGrid::new(shape)?, Vec::new(), Vec::new());
    let task = Task::unnamed();
    let mut pace = task.pace();
    for (row, states) in found.states.chunks(shape.cols).enumerate() {
        for (word, states) in states.chunks(64).enumerate() {
            let first = row * shape.cols + 64 * word;
            let dry_flats = bits_where(states, is_flat);
            in_lakes.row_mut(row)[word] = bits_where(states, |state| state & LAKE != 0);
            bits::ones(dry_flats).try_for_each(|bit| try_push(&mut flat, (first + bit) as u32))?;
            let draining_shores = bits_where(states, |state| state & SHORE != 0) & !dry_flats;
            bits::ones(draining_shores).try_for_each(|bit| try_push(&mut exits, (first + bit) as u32))?;
        }
        pace.advance(shape.cols)?;
    }
    let Regions { labels: marks, count: lakes, .. } =
        Regions::find(Rule::Set(&in_lakes), Connectivity::Eight, execution)?;
    let mut cells =
        InMemory { states: &mut found.states, level_with: &found.level_with, marks, inward: zeroed(shape.len())? };
    Level { flat, exits, lakes }.cross(&mut cells, shape, Ruler::new(lengths))
}

impl Level {
    /// Gives its flat cells their directions, and returns the outlet of each lake.
    pub fn cross(self, cells: &mut impl FlatCells, shape: Shape, ruler: Ruler) -> Result<Vec<(Outlet, u8)>> {
        let shores = Groups::new(self.lakes + 1, (0, 0), |add| {
            for &index in self.flat.iter().filter(|&&index| cells.state(index as usize) & SHORE != 0) {
                for (direction, next) in
                    level_neighbours(shape, cells, index).filter(|&(_, next)| cells.state(next) & LAKE != 0)
                {
                    add(cells.mark(next) as usize, (index, direction as u8));
                }
            }
            Ok(())
        })?;
        count_moves_inward(shape, cells, &self.flat)?;
        let outlets = try_filled(None, self.lakes + 1)?;
        let mut flats = Flats { shape, cells, shores, outlets, ruler, queue: RadixQueue::new() };
        flats.start(&self.flat, &self.exits)?;
        drop(self);
        flats.search()?;
        crate::try_collect(flats.outlets.into_iter().flatten())
    }
}

/// A bit for each of up to 64 states.
#[inline(always)]
fn bits_where(states: &[u8], holds: impl Fn(u8) -> bool) -> u64 {
    let mut flags = [0; 64];
    flags.iter_mut().zip(states).for_each(|(flag, &state)| *flag = u8::from(holds(state)));
    // The product gathers the lowest bit of each of eight bytes in its top byte.
    let gathered = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().enumerate().fold(0, |word, (place, eight)| word | gathered(eight) << (8 * place))
}

#[inline(always)]
fn level_neighbours<Cells: FlatCells>(
    shape: Shape,
    cells: &Cells,
    index: u32,
) -> impl Iterator<Item = (usize, usize)> + use<Cells> {
    bits::ones(cells.level_with(index as usize).into())
        .map(move |direction| (direction, shape.step(index as usize, direction)))
}

#[inline(always)]
pub(super) fn is_flat(state: u8) -> bool {
    state & !SHORE == UNKNOWN
}

/// A breadth-first search from the flat cells that have a higher neighbour. It counts from 1, up to 255.
fn count_moves_inward(shape: Shape, cells: &mut impl FlatCells, flat: &[u32]) -> Result<()> {
    let mut ring =
        crate::try_collect(flat.iter().copied().filter(|&index| cells.level_with(index as usize) != u8::MAX))?;
    ring.iter().for_each(|&index| cells.set_inward(index as usize, 1));
    let task = Task::unnamed();
    let (mut moves, mut pace) = (1_u8, task.pace());
    while !ring.is_empty() {
        moves = moves.saturating_add(1);
        for index in std::mem::take(&mut ring) {
            for (_, next) in level_neighbours(shape, cells, index) {
                if cells.inward(next) == 0 && is_flat(cells.state(next)) {
                    cells.set_inward(next, moves);
                    try_push(&mut ring, next as u32)?;
                }
            }
            pace.advance(1)?;
        }
    }
    Ok(())
}

impl<Cells: FlatCells> Flats<'_, Cells> {
    /// Offers each flat cell and each lake the way to a neighbour of its level that drains. Lengths start at 1.
    fn start(&mut self, flat: &[u32], exits: &[u32]) -> Result<()> {
        let task = Task::unnamed();
        let mut pace = task.pace();
        for &index in flat {
            for (direction, next) in level_neighbours(self.shape, self.cells, index) {
                if self.cells.state(next) & LAKE == 0
                    && direction_in(self.cells.state(next)) != UNKNOWN
                    && self.cells.mark(next) == 0
                {
                    let length = self.ruler.moves_from(self.shape.cell(index as usize))[direction];
                    self.offer(index as usize, direction as u8, 1 + length)?;
                }
            }
            pace.advance(1)?;
        }
        exits.iter().try_for_each(|&index| self.open_lakes(index, 1).and_then(|()| pace.advance(1)))
    }

    fn search(&mut self) -> Result<()> {
        let task = Task::unnamed();
        let (mut batch, mut pace) = (Vec::new(), task.pace());
        while self
            .queue
            .pop_least(&mut batch, |index| (self.cells.mark(index as usize) / self.ruler.shortest).into())?
        {
            // The queue's own order depends on what else waits in it.
            batch.sort_unstable();
            for &index in &batch {
                let (state, length) = (self.cells.state(index as usize), self.cells.mark(index as usize));
                if state & DONE != 0 {
                    continue;
                }
                self.cells.set_state(index as usize, state | DONE);
                let moves = self.ruler.moves_from(self.shape.cell(index as usize));
                for (direction, next) in level_neighbours(self.shape, self.cells, index) {
                    if self.is_open(next) {
                        self.offer(next, back(direction), length.saturating_add(moves[direction]))?;
                    }
                }
                if state & SHORE != 0 {
                    self.open_lakes(index, length)?;
                }
                pace.advance(1)?;
            }
        }
        Ok(())
    }

    /// Whether it is a flat's cell whose way may still change.
    #[inline(always)]
    fn is_open(&self, index: usize) -> bool {
        let state = self.cells.state(index);
        state & (LAKE | DONE) == 0 && (direction_in(state) == UNKNOWN || self.cells.mark(index) != 0)
    }

    #[inline(always)]
    fn offer(&mut self, index: usize, direction: u8, length: u32) -> Result<()> {
        let (known, state) = (self.cells.mark(index), self.cells.state(index));
        // One move may not tell which way leads away from a bank that runs between a row and a diagonal.
        let inward = |direction: u8| {
            let next = self.shape.step(index, direction.into());
            let goes_on = self.cells.inward(next) != 0 && self.cells.level_with(next) >> direction & 1 == 1;
            let beyond = if goes_on { self.cells.inward(self.shape.step(next, direction.into())) } else { 0 };
            (self.cells.inward(next), beyond)
        };
        if known == 0 || length < known {
            self.cells.set_mark(index, length);
            self.cells.set_state(index, with_direction(state, direction));
            self.queue.push((length / self.ruler.shortest).into(), index as u32)?;
        } else if length == known && inward(direction) > inward(direction_in(state)) {
            self.cells.set_state(index, with_direction(state, direction));
        }
        Ok(())
    }

    /// Makes a cell the outlet of each lake beside it that has none, and offers their shores the way through them.
    fn open_lakes(&mut self, index: u32, length: u32) -> Result<()> {
        for (direction, next) in level_neighbours(self.shape, self.cells, index) {
            let lake = self.cells.mark(next) as usize;
            if self.cells.state(next) & LAKE == 0 || self.outlets[lake].is_some() {
                continue;
            }
            self.outlets[lake] = Some((index, direction as u8));
            for place in 0..self.shores.of(lake).len() {
                let (shore, into_the_lake) = self.shores.of(lake)[place];
                if self.is_open(shore as usize) {
                    let step = self.ruler.moves_from(self.shape.cell(shore as usize))[usize::from(into_the_lake)];
                    self.offer(shore as usize, into_the_lake, length.saturating_add(step))?;
                }
            }
        }
        Ok(())
    }
}

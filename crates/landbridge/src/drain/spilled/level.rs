//! The slopes of every cell in paged grids, and crossing their flats and lakes a few at a time.

use std::cell::RefCell;
use std::collections::VecDeque;

use super::ON_THE_RIM;
use super::ground::{Ground, SEA};
use crate::cells::{Order, bits};
use crate::drain::flats::{FlatCells, Level, Ruler, is_flat};
use crate::drain::lakes::{Lake, LakeCells};
use crate::drain::state::{DONE, END, LAKE, OUTSIDE, SHORE, UNKNOWN, back, direction_in, with_direction};
use crate::drain::{sea, slopes};
use crate::flood::{Filled, fill_spilled};
use crate::grid::{BitGrid, MoveLengths, Rows, Shape};
use crate::spill::Tiled;
use crate::{
    Cell, Connectivity, Error, Execution, Result, SpilledGrid, Task, Workspace, try_collect, try_push, zeroed,
};

/// Beside a state: the cell has been gathered into a [`Level`].
const GATHERED: u8 = 128;
/// What a listed cell of a level takes while it is searched.
const BYTES_A_LISTED_CELL: usize = 24;
/// Levels are searched together until they have so many cells, since each search has some cost of its own.
const CELLS_A_SEARCH: usize = 1 << 16;

pub(super) struct Slopes {
    shape: Shape,
    /// Each cell's state, and its level neighbours. Every search ends at a blank one.
    states: RefCell<Tiled<[u8; 2]>>,
    /// The low and the high half of the rank of each height in a lake.
    heights: [RefCell<Tiled<u32>>; 2],
    marks: RefCell<Tiled<u32>>,
    inward: RefCell<Tiled<u8>>,
}

/// Some rows, and those with one more on each side.
fn with_rows_around(shape: Shape, workspace: &Workspace) -> impl Iterator<Item = [std::ops::Range<usize>; 2]> + use<> {
    workspace.strips(shape).map(move |rows| [rows.clone(), rows.start.saturating_sub(1)..shape.rows.min(rows.end + 1)])
}

impl Slopes {
    pub fn of(
        heights: SpilledGrid,
        ground: &mut Ground,
        lengths: &MoveLengths,
        execution: Execution,
        workspace: &Workspace,
    ) -> Result<Self> {
        let shape = heights.shape;
        let levels = fill_spilled(&heights, execution, workspace, |extent| ground.inside(extent, false))?;
        let order = Order::new(heights.value_type(), false);
        let shares = if u32::try_from(order.last_rank()).is_ok() { [30, 0] } else { [15, 15] };
        let half_of_heights = |share| Tiled::new(shape, 0, &workspace.share(share)).map(RefCell::new);
        let mut found = Self {
            shape,
            states: RefCell::new(Tiled::new(shape, [UNKNOWN | DONE | GATHERED, 0], &workspace.share(20))?),
            heights: [half_of_heights(shares[0])?, half_of_heights(shares[1])?],
            marks: RefCell::new(Tiled::new(shape, 0, &workspace.share(12))?),
            inward: RefCell::new(Tiled::new(shape, 0, &workspace.share(3))?),
        };
        let task = Task::begin("finding the slopes", shape.rows as u64);
        for [rows, around] in with_rows_around(shape, workspace) {
            let (heights, levels) = (heights.rows(around.clone())?, levels.rows(around.clone())?);
            let (heights, own) = (heights.grid(), [rows.clone(), 0..shape.cols]);
            let inside = BitGrid::valid(&levels.grid(), execution.instructions)?;
            let voids = Some(inside.clone().without(&BitGrid::valid(&heights, execution.instructions)?));
            let filled = Filled {
                levels: levels.values,
                rim: inside.rim(Connectivity::Eight)?,
                inside,
                voids,
                sinks: Vec::new(),
            };
            let mut downhill = slopes::point_downhill(&heights, &filled, (lengths, around.start), &execution)?;
            downhill.end_at_the_rim(&filled.rim)?;
            let cells = (rows.start - around.start) * shape.cols..(rows.end - around.start) * shape.cols;
            let states = &mut downhill.states[cells.clone()];
            for (state, kind) in states.iter_mut().zip(ground.kinds(&own)?) {
                *state = if kind == SEA { with_direction(*state, END) } else { *state };
            }
            let both = states.iter().zip(&downhill.level_with[cells]).map(|(&state, &level_with)| [state, level_with]);
            found.states.get_mut().write(&own, &try_collect(both)?)?;

            let (mut reader, mut ranks) = (Rows::new(&heights, execution.instructions)?, zeroed::<u64>(states.len())?);
            for (row, ranks) in (rows.start - around.start..).zip(ranks.chunks_mut(shape.cols)) {
                let valid = reader.keys(row, ranks);
                ranks.iter_mut().for_each(|key| *key = order.rank(*key));
                bits::for_each_clear(valid, shape.cols, |col| ranks[col] = 0);
            }
            for (half, shift) in found.heights.iter_mut().zip([0, 32]).take(if shares[1] == 0 { 1 } else { 2 }) {
                let in_lakes = ranks
                    .iter()
                    .zip(&*states)
                    .map(|(rank, state)| if state & LAKE == 0 { 0 } else { (rank >> shift) as u32 });
                half.get_mut().write(&own, &try_collect(in_lakes)?)?;
            }
            task.advance(rows.len() as u64)?;
        }
        Ok(found)
    }

    pub fn cross_flats_and_lakes(
        &mut self,
        lengths: &MoveLengths,
        execution: &Execution,
        workspace: &Workspace,
    ) -> Result<()> {
        let task = Task::begin("crossing the flats and depressions", self.shape.len() as u64);
        let (ruler, most_listed) = (Ruler::new(lengths), workspace.share(25).bytes / BYTES_A_LISTED_CELL);
        let mut gathering = Gathering { most_listed, ..Gathering::default() };
        for square @ [rows, cols] in &try_collect(self.states.get_mut().squares())? {
            for (place, [state, _]) in self.states.get_mut().read(square)?.into_iter().enumerate() {
                if is_flat(state) || state & (LAKE | GATHERED) == LAKE {
                    let seed = Cell::new(rows.start + place / cols.len(), cols.start + place % cols.len());
                    gathering.gather(self, self.shape.index(seed))?;
                    if gathering.cells >= execution.piece_len(CELLS_A_SEARCH) {
                        self.cross(gathering.take(), ruler, execution, most_listed)?;
                    }
                }
            }
            task.advance((rows.len() * cols.len()) as u64)?;
        }
        self.cross(gathering.take(), ruler, execution, most_listed)
    }

    fn cross(&mut self, level: Level, ruler: Ruler, execution: &Execution, most_listed: usize) -> Result<()> {
        let (shape, task) = (self.shape, Task::unnamed());
        self.check()?;
        let outlets = level.cross(self, shape, ruler)?;
        self.check()?;
        self.marks.get_mut().pages.clear();
        self.inward.get_mut().pages.clear();
        let (mut lake, mut pace) = (Lake::new(shape, &*self, ruler, execution, most_listed / 2), task.pace());
        outlets.into_iter().try_for_each(|outlet| lake.drain_to(outlet, &mut pace).and(self.check()))
    }

    fn check(&self) -> Result<()> {
        self.heights.iter().chain([&self.marks]).try_for_each(|cells| cells.borrow().pages.check())?;
        self.states.borrow().pages.check().and(self.inward.borrow().pages.check())
    }

    /// Each cell's direction without the sea, and whether it is on the rim.
    pub fn into_ways(self, ground: &mut Ground, workspace: &Workspace) -> Result<Tiled<u8>> {
        let Self { shape, states, heights, marks, inward } = self;
        drop((heights, marks, inward));
        let (mut states, mut ways) = (states.into_inner(), Tiled::new(shape, OUTSIDE, &workspace.share(8))?);
        for [rows, around] in with_rows_around(shape, workspace) {
            let extent = [around.clone(), 0..shape.cols];
            let mut directions = try_collect(states.read(&extent)?.into_iter().map(|[state, _]| direction_in(state)))?;
            let rim = ground.inside(&extent, shape.wraps)?.rim(Connectivity::Eight)?;
            let kinds = ground.kinds(&extent)?;
            if kinds.contains(&SEA) {
                let mut in_the_sea = BitGrid::new(rim.shape)?;
                for (index, _) in kinds.into_iter().enumerate().filter(|&(_, kind)| kind == SEA) {
                    in_the_sea.set(rim.shape.cell(index), true);
                }
                sea::leave_out(&in_the_sea, &mut directions)?;
            }
            rim.for_each_set(|index| directions[index] |= ON_THE_RIM)?;
            ways.write(&[rows.clone(), 0..shape.cols], &directions[(rows.start - around.start) * shape.cols..])?;
            Task::unnamed().advance(0)?;
        }
        Ok(ways)
    }
}

/// Finds all the flats and lakes that touch one at its level.
#[derive(Default)]
struct Gathering {
    level: Level,
    cells: usize,
    most_listed: usize,
    dry: VecDeque<u32>,
    wet: VecDeque<u32>,
}

impl Gathering {
    fn take(&mut self) -> Level {
        self.cells = 0;
        self.level.flat.sort_unstable();
        self.level.exits.sort_unstable();
        std::mem::take(&mut self.level)
    }

    fn gather(&mut self, slopes: &mut Slopes, seed: usize) -> Result<()> {
        let task = Task::unnamed();
        let mut pace = task.pace();
        self.take_in(slopes, seed)?;
        while let Some(index) = self.dry.pop_front() {
            let states = slopes.states.get_mut();
            let ([state, level_with], around) = (states.get(index as usize), states.around(index as usize));
            let is_on_a_flat = is_flat(state & !GATHERED);
            let mut flat_neighbours = 0;
            for direction in bits::ones(level_with.into()) {
                let [other, _] = around[direction];
                let is_on_the_flat_too = is_on_a_flat && is_flat(other & !GATHERED);
                flat_neighbours += u32::from(is_on_the_flat_too);
                if other & GATHERED == 0 && (is_on_the_flat_too || other & LAKE != 0) {
                    self.take_in(slopes, slopes.shape.step(index as usize, direction))?;
                }
            }
            if flat_neighbours < 8 {
                try_push(if is_on_a_flat { &mut self.level.flat } else { &mut self.level.exits }, index)?;
            }
            if self.level.flat.len() + self.level.exits.len() + self.dry.len() > self.most_listed {
                return Err(Error::PastTheWorkspace { what: "the edge of a very large flat" });
            }
            self.cells += 1;
            pace.advance(1)?;
        }
        Ok(())
    }

    /// A dry cell waits its turn, and a lake's brings the whole lake.
    fn take_in(&mut self, slopes: &mut Slopes, start: usize) -> Result<()> {
        let (shape, states) = (slopes.shape, slopes.states.get_mut());
        let [state, _] = states.get(start);
        if state & GATHERED != 0 {
            return Ok(());
        }
        states.get_mut(start)[0] |= GATHERED;
        if state & LAKE == 0 {
            self.dry.push_back(start as u32);
            return Ok(());
        }
        self.level.lakes += 1;
        self.wet.push_back(start as u32);
        let task = Task::unnamed();
        let mut pace = task.pace();
        while let Some(index) = self.wet.pop_front().map(|index| index as usize) {
            let (mut new, mut shores) = (0, 0);
            let around = states.around(index);
            for (direction, [other, level_with]) in around.into_iter().enumerate() {
                let is_shore = (other & SHORE != 0) & (level_with >> back(direction) & 1 == 1);
                shores |= u64::from(is_shore) << direction;
                new |= u64::from((other & GATHERED == 0) & ((other & LAKE != 0) | is_shore)) << direction;
            }
            if shores != 0 {
                *slopes.marks.get_mut().get_mut(index) = self.level.lakes as u32;
            }
            for direction in bits::ones(new) {
                let next = shape.step(index, direction);
                states.get_mut(next)[0] |= GATHERED;
                (if shores >> direction & 1 == 1 { &mut self.dry } else { &mut self.wet }).push_back(next as u32);
            }
            self.cells += 1;
            pace.advance(1)?;
        }
        Ok(())
    }
}

impl FlatCells for Slopes {
    #[inline(always)]
    fn state(&self, index: usize) -> u8 {
        LakeCells::state(self, index)
    }

    #[inline(always)]
    fn set_state(&mut self, index: usize, state: u8) {
        LakeCells::set_state(self, index, state);
    }

    #[inline(always)]
    fn level_with(&self, index: usize) -> u8 {
        self.states.borrow_mut().get(index)[1]
    }

    #[inline(always)]
    fn mark(&self, index: usize) -> u32 {
        self.marks.borrow_mut().get(index)
    }

    #[inline(always)]
    fn set_mark(&mut self, index: usize, mark: u32) {
        *self.marks.get_mut().get_mut(index) = mark;
    }

    #[inline(always)]
    fn inward(&self, index: usize) -> u8 {
        self.inward.borrow_mut().get(index)
    }

    #[inline(always)]
    fn set_inward(&mut self, index: usize, moves: u8) {
        *self.inward.get_mut().get_mut(index) = moves;
    }
}

impl LakeCells for Slopes {
    #[inline(always)]
    fn state(&self, index: usize) -> u8 {
        self.states.borrow_mut().get(index)[0] & !GATHERED
    }

    #[inline(always)]
    fn set_state(&self, index: usize, state: u8) {
        self.states.borrow_mut().get_mut(index)[0] = state | GATHERED;
    }

    #[inline(always)]
    fn around(&self, index: usize) -> [u8; 8] {
        let around = self.states.borrow_mut().around(index);
        std::array::from_fn(|direction| around[direction][0] & !GATHERED)
    }

    #[inline(always)]
    fn height(&self, index: usize) -> u64 {
        let cell = self.shape.cell(index);
        u64::from(self.heights[1].borrow_mut().at(cell)) << 32 | u64::from(self.heights[0].borrow_mut().at(cell))
    }
}

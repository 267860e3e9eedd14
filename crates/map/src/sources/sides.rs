//! The sides into which a burn cuts sources. Left as one, a source would carry paths across the burn for nothing.
//!
//! A source's cells are joined up twice, before the burn and after it. Where a part falls into several sides, all but
//! the largest leave it. That is done first for the whole outline, so that an island or a river's far bank goes with
//! the side that it lies on. Then it is done for the open cells alone, since a fence that ends at a lake cuts too.

use landbridge::{Cell, DisjointSets, Spacing, Task, try_collect, try_filled, try_push};
use landbridge_formats::Result;
use ndarray::{Array2, s};

use crate::runs::Run;

/// What a cell of a source is.
#[derive(Clone, Copy, PartialEq, Eq)]
struct State {
    is_burned: bool,
    /// Whether it could be crossed before the burn.
    was_open: bool,
}

impl State {
    fn is_open(self) -> bool {
        self.was_open && !self.is_burned
    }
}

/// Cells of one row, one source and one state.
struct Stretch {
    run: Run,
    source: u32,
    state: State,
}

/// Which stretches are joined.
struct Joins {
    before: DisjointSets,
    after: DisjointSets,
}

/// Gives each side but the largest a new number in `cells`, from `sources + 1` on, and returns the source that each
/// was cut from. They are in the order of those sources, and then of their first cells.
pub(super) fn cut(
    cells: &mut Array2<u32>,
    sources: usize,
    is_burned: impl Fn(Cell) -> bool,
    was_open: impl Fn(Cell) -> bool,
    spacing: &Spacing,
    wraps: bool,
) -> Result<Vec<u32>> {
    let stretches = burned_sources(cells, sources, &is_burned, was_open)?;
    let count = stretches.len();
    let apart =
        || -> Result<Joins> { Ok(Joins { before: DisjointSets::new(count)?, after: DisjointSets::new(count)? }) };
    let (mut outline, mut open) = (apart()?, apart()?);
    for_each_touching(&stretches, cells.ncols(), wraps, is_burned, |one, other, is_pinched| {
        let states = [one, other].map(|index| stretches[index as usize].state);
        let stay_joined = !is_pinched && states.iter().all(|state| !state.is_burned);
        let were_open = states.iter().all(|state| state.was_open);
        for joins in [Some(&mut outline), were_open.then_some(&mut open)].into_iter().flatten() {
            joins.before.unite(one, other);
            if stay_joined {
                joins.after.unite(one, other);
            }
        }
    })?;

    let left = try_collect((0..count as u32).filter(|&index| stretches[index as usize].state.is_open()))?;
    let area = |run: Run| spacing.area_of(run.row, run.cols());
    let areas: Vec<f64> = try_collect(left.iter().map(|&index| area(stretches[index as usize].run)))?;
    // For each stretch that is left, the side that it has gone to, if it has.
    let mut sides: Vec<Option<Side>> = try_filled(None, left.len())?;
    for (round, mut joins) in [outline, open].into_iter().enumerate() {
        let placing = |(at, &index): (usize, &u32)| Placing {
            part: (joins.before.find(index), sides[at]),
            side: (round, joins.after.find(index)),
            at,
        };
        let mut placings = try_collect(left.iter().enumerate().map(placing))?;
        move_smaller_sides(&mut placings, &areas, &mut sides);
    }

    let gone = left.iter().zip(sides).filter_map(|(&index, side)| Some((side?, index as usize)));
    let mut gone = try_collect(gone)?;
    gone.sort_unstable();
    let mut new_sources = try_collect(gone.chunk_by(|a, b| a.0 == b.0))?;
    new_sources.sort_unstable_by_key(|side| (stretches[side[0].1].source, side[0].1));
    for (number, side) in (sources as u32 + 1..).zip(&new_sources) {
        for run in side.iter().map(|&(_, index)| stretches[index].run) {
            cells.slice_mut(s![run.row, run.cols()]).fill(number);
        }
    }
    Ok(try_collect(new_sources.iter().map(|side| stretches[side[0].1].source))?)
}

/// The round in which a side was found, and its first stretch.
type Side = (usize, u32);

/// Where a stretch lies, before the burn and after it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Placing {
    part: (u32, Option<Side>),
    side: Side,
    at: usize,
}

fn move_smaller_sides(placings: &mut [Placing], areas: &[f64], sides: &mut [Option<Side>]) {
    placings.sort_unstable();
    for part in placings.chunk_by(|a, b| a.part == b.part) {
        let mut largest = (0.0, part[0].side);
        for side in part.chunk_by(|a, b| a.side == b.side) {
            let area: f64 = side.iter().map(|placing| areas[placing.at]).sum();
            // Of sides that differ only by rounding, the first stays.
            if area > largest.0 * (1.0 + 1e-9) {
                largest = (area, side[0].side);
            }
        }
        for placing in part.iter().filter(|placing| placing.side != largest.1) {
            sides[placing.at] = Some(placing.side);
        }
    }
}

/// In row order, the stretches of the sources that have a burned cell, or one beside a cell of theirs.
fn burned_sources(
    cells: &Array2<u32>,
    sources: usize,
    is_burned: impl Fn(Cell) -> bool,
    was_open: impl Fn(Cell) -> bool,
) -> Result<Vec<Stretch>> {
    let task = Task::begin("cutting the sources", 2 * cells.len() as u64);
    let mut pace = task.pace();
    let mut is_hit = try_filled(false, sources + 1)?;
    for ((row, col), &source) in cells.indexed_iter() {
        pace.advance(1)?;
        if source != 0 && !is_hit[source as usize] {
            // Two cells that meet at a corner can be parted with neither of them burned.
            is_hit[source as usize] = is_burned(Cell::new(row, col)) || row > 0 && is_burned(Cell::new(row - 1, col));
        }
    }
    let mut stretches: Vec<Stretch> = Vec::new();
    for ((row, col), &source) in cells.indexed_iter() {
        pace.advance(1)?;
        if is_hit[source as usize] {
            let cell = Cell::new(row, col);
            let state = State { is_burned: is_burned(cell), was_open: was_open(cell) };
            match stretches.last_mut() {
                Some(last) if (last.run.row, last.run.end, last.source, last.state) == (row, col, source, state) => {
                    last.run.end += 1;
                }
                _ => try_push(&mut stretches, Stretch { run: Run::new(row, col..col + 1), source, state })?,
            }
        }
    }
    Ok(stretches)
}

/// Visits the pairs of stretches of one source that touch, and tells whether that is between two burned cells.
fn for_each_touching(
    stretches: &[Stretch],
    cols: usize,
    wraps: bool,
    is_burned: impl Fn(Cell) -> bool,
    mut visit: impl FnMut(u32, u32, bool),
) -> Result<()> {
    let task = Task::unnamed();
    let mut pace = task.pace();
    // For each column, the latest stretch in an even row, and in an odd one.
    let mut latest = [try_filled(0_u32, cols)?, try_filled(0_u32, cols)?];
    for (index, &Stretch { run, source, .. }) in (0..).zip(stretches) {
        latest[run.row % 2][run.cols()].fill(index);
        let mut touch = |row: usize, col: usize, is_pinched: bool| {
            let other = latest[row % 2][col];
            let Stretch { run: theirs, source: their_source, .. } = stretches[other as usize];
            if their_source == source && theirs.row == row && theirs.cols().contains(&col) {
                visit(index, other, is_pinched);
            }
        };
        let left = run.start.checked_sub(1).or(wraps.then_some(cols - 1));
        let right = if run.end < cols { Some(run.end) } else { wraps.then_some(0) };
        for (own, beside) in [(run.start, left), (run.end - 1, right)] {
            let Some(beside) = beside else { continue };
            touch(run.row, beside, false);
            if let Some(above) = run.row.checked_sub(1) {
                touch(above, beside, is_burned(Cell::new(above, own)) && is_burned(Cell::new(run.row, beside)));
            }
        }
        if let Some(above) = run.row.checked_sub(1) {
            run.cols().for_each(|col| touch(above, col, false));
        }
        pace.advance(run.cols().len())?;
    }
    Ok(())
}

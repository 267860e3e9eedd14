//! Growing many sources by cost, block by block.
//!
//! Among many sources, most cells are reached from one in their own block. So each block is searched by itself, in the
//! cache and on any thread, and one last search from the seams mends the rest. At worst that is the work twice.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::cheapest::Search;
use super::field::{Field, Lengths};
use crate::execution::share_out;
use crate::grid::Shape;
use crate::landscape::{Ground, Moves};
use crate::structures::RadixQueue;
use crate::{Cell, Result, Task, try_collect, zeroed};

/// The most rows and columns of a block. The blocks never depend on the threads, so neither does the way that ties go.
const LONGEST_SIDE: usize = 320;
/// With fewer sources than one for this many cells of the blocks, most cells would have to be mended.
const MOST_CELLS_A_SOURCE: usize = 6400;

struct Cells {
    owner: Vec<u32>,
    totals: Vec<f64>,
    back: Vec<u8>,
}

impl Cells {
    fn around(owner: Vec<u32>) -> Result<Self> {
        Ok(Self { totals: zeroed(owner.len())?, back: zeroed(owner.len())?, owner })
    }
}

/// A search of the cells of one shape, the first of which is at `origin` in the whole grid.
fn search<'a>(moves: &'a Moves, shape: Shape, origin: Cell, costs: &'a [f64], cells: &'a mut Cells) -> Search<'a> {
    let (Moves { ground, lengths, order, .. }, len) = (moves, shape.len());
    let (owner, totals, back) = (&mut cells.owner[..len], &mut cells.totals[..len], &mut cells.back[..len]);
    let (costs, queue) = (&costs[..len], RadixQueue::new());
    Search { ground, moves: lengths, order: *order, shape, origin, costs, owner, totals, back, queue }
}

/// `owner` holds the `sources`.
pub(super) fn by_cost(owner: Vec<u32>, sources: usize, moves: &Moves) -> Result<Field> {
    let Ground { shape, execution, .. } = moves.ground;
    let side = execution.piece_len(LONGEST_SIDE);
    let cells = shape.rows.next_multiple_of(side) * shape.cols.next_multiple_of(side);
    in_blocks_of(if sources >= cells / MOST_CELLS_A_SOURCE { side } else { usize::MAX }, owner, moves)
}

fn in_blocks_of(longest_side: usize, owner: Vec<u32>, moves: &Moves) -> Result<Field> {
    let shape = moves.ground.shape;
    let task = moves.ground.begin_growing();
    let mut cells = Cells::around(owner)?;
    let (all_rows, all_cols) = (cut(shape.rows, longest_side)?, cut(shape.cols, longest_side)?);
    if all_rows.len() * all_cols.len() == 1 {
        search(moves, shape, Cell::default(), &moves.costs, &mut cells).grow_sources(&task)?;
    } else {
        search_blocks(moves, [&all_rows, &all_cols], &mut cells, &task)?;
        let seam_rows =
            all_rows[1..].iter().flat_map(|rows| (rows.start - 1) * shape.cols..(rows.start + 1) * shape.cols);
        let round_the_world = shape.wraps.then_some([shape.cols - 1, 0]);
        let seam_cols = all_cols[1..].iter().map(|cols| [cols.start - 1, cols.start]).chain(round_the_world).flatten();
        let seams = seam_rows.chain(seam_cols.flat_map(|col| (col..shape.len()).step_by(shape.cols)));
        search(moves, shape, Cell::default(), &moves.costs, &mut cells).mend_from(seams)?;
    }
    Ok(Field { owner: cells.owner, lengths: Lengths::Costs { totals: cells.totals, back: cells.back } })
}

/// Nearly equal parts of a side.
fn cut(len: usize, longest: usize) -> Result<Vec<Range<usize>>> {
    let count = len.div_ceil(longest);
    try_collect((0..count).map(|part| part * len / count..(part + 1) * len / count))
}

/// Each thread copies a block out, searches it, and copies it back.
fn search_blocks(
    moves: &Moves,
    [all_rows, all_cols]: [&[Range<usize>]; 2],
    cells: &mut Cells,
    task: &Task,
) -> Result<()> {
    let Ground { shape: whole, execution, .. } = moves.ground;
    let room = whole.rows.div_ceil(all_rows.len()) * whole.cols.div_ceil(all_cols.len());
    let cells = Mutex::new(cells);
    let lock = || cells.lock().unwrap_or_else(PoisonError::into_inner);
    let start = || Ok((zeroed::<f64>(room)?, Cells::around(zeroed(room)?)?));
    let search_block = |(own_costs, own): &mut (Vec<f64>, Cells), block: usize| {
        let (rows, cols) = (&all_rows[block / all_cols.len()], &all_cols[block % all_cols.len()]);
        let shape = Shape::new(rows.len(), cols.len());
        // Each row's cells in the block, and in the whole grid.
        let lines = || {
            let line = |start: usize| start..start + shape.cols;
            (0..shape.rows).map(move |row| (line(row * shape.cols), line((rows.start + row) * whole.cols + cols.start)))
        };
        for (here, there) in lines() {
            own_costs[here.clone()].copy_from_slice(&moves.costs[there.clone()]);
            own.owner[here].copy_from_slice(&lock().owner[there]);
        }
        search(moves, shape, Cell::new(rows.start, cols.start), own_costs, own).grow_sources(task)?;
        let mut cells = lock();
        for (here, there) in lines() {
            cells.owner[there.clone()].copy_from_slice(&own.owner[here.clone()]);
            cells.totals[there.clone()].copy_from_slice(&own.totals[here.clone()]);
            cells.back[there].copy_from_slice(&own.back[here]);
        }
        Ok(())
    };
    share_out(all_rows.len() * all_cols.len(), execution.threads_for(whole.len()), start, search_block).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::landscape::{move_cost, prepare};
    use crate::{Connectivity, Costs, Grid, Metric, Sources, Spacing, SpreadOptions};

    /// The reference allows for rounding, but these totals must agree to the bit.
    #[test]
    fn blocks_give_the_totals_of_one_search_and_true_ways_back() {
        for seed in 0..2000 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let shape = Shape::new(rng.usize(1..20), rng.usize(1..20));
            let choices: [&[f64]; 4] = [&[1.0, 2.0, 5.0], &[1.0, 1.0, 99.0], &[1e-12, 1.0, 1e9], &[0.3, f64::NAN, 4.0]];
            let choices = choices[rng.usize(..4)];
            let costs: Vec<f64> = (0..shape.len()).map(|_| choices[rng.usize(..3)]).collect();
            let source = |(source, cost): (u32, &f64)| if rng.u8(..25) == 0 && !cost.is_nan() { source } else { 0 };
            let sources: Vec<u32> = (1..).zip(&costs).map(source).collect();
            let array = shape.array(costs.clone());
            let grid = Grid::new(array.view()).with_seam(rng.bool());
            let Some(site) = costs.iter().position(|cost| !cost.is_nan()).map(|index| shape.cell(index)) else {
                continue;
            };
            let connectivity = Some(if rng.bool() { Connectivity::Four } else { Connectivity::Eight });
            let spacing = Spacing::Globe { first_latitude: 80.0, latitude_step: -3.0, longitude_step: 2.0 };
            let mut options = SpreadOptions { metric: Metric::Cost, connectivity, spacing, ..SpreadOptions::default() };
            options.costs = Some(Costs::Own(grid.clone()));
            options.execution.min_cells_per_thread = 100;
            let prepared = prepare(&grid, Sources::Sites(&[site]), &options).unwrap();
            let moves = Moves::by_cost(&prepared.ground, prepared.costs.unwrap()).unwrap();
            let shape = moves.ground.shape;
            let grow = |side| in_blocks_of(side, sources.clone(), &moves).unwrap();
            let (whole, found) = (grow(usize::MAX), grow(rng.usize(1..8)));
            let Lengths::Costs { totals, back } = &found.lengths else { unreachable!() };
            for index in 0..shape.len() {
                assert_eq!(found.length(index), whole.length(index), "seed {seed}");
                if sources[index] != 0 || found.owner[index] == 0 {
                    assert_eq!(found.owner[index], sources[index], "seed {seed}");
                    continue;
                }
                let direction = usize::from(back[index]);
                let before = shape.step(index, direction);
                let step = move_cost(costs[before], costs[index], moves.lengths.one_from(shape.cell(index), direction));
                assert_eq!(
                    (found.owner[index], totals[index]),
                    (found.owner[before], totals[before] + step),
                    "seed {seed}"
                );
            }
        }
    }
}

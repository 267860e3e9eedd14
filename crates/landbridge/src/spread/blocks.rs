//! Growing many sources by cost, block by block.
//!
//! Among many sources, most cells are reached from one in their own block. So each block is searched by itself, in the
//! cache and on any thread, and one last search from the seams mends the rest. At worst that is the work twice.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::cheapest::Search;
use super::field::{Field, Lengths};
use crate::execution::share_out;
use crate::grid::{MoveLengths, Shape};
use crate::landscape::{Ground, Order};
use crate::structures::RadixQueue;
use crate::{Result, Task, try_collect, zeroed};

/// The most rows and columns of a block. The blocks never depend on the threads, so neither does the way that ties go.
const LONGEST_SIDE: usize = 320;
/// With fewer sources for each block, most cells would have to be mended.
const LEAST_SOURCES_A_BLOCK: usize = 16;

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

/// What all searches of one grid share.
#[derive(Clone, Copy)]
struct Terms<'a> {
    ground: &'a Ground,
    moves: &'a MoveLengths,
    order: Order,
}

impl<'a> Terms<'a> {
    fn search(self, shape: Shape, first_row: usize, costs: &'a [f64], cells: &'a mut Cells) -> Search<'a> {
        let (Self { ground, moves, order }, len) = (self, shape.len());
        let (owner, totals, back) = (&mut cells.owner[..len], &mut cells.totals[..len], &mut cells.back[..len]);
        Search {
            ground,
            moves,
            order,
            shape,
            first_row,
            costs: &costs[..len],
            owner,
            totals,
            back,
            queue: RadixQueue::new(),
        }
    }
}

/// `owner` holds the `sources`, and `costs` has NaN where a cell blocks.
pub(super) fn by_cost(
    owner: Vec<u32>,
    sources: usize,
    costs: &[f64],
    moves: &MoveLengths,
    ground: &Ground,
) -> Result<Field> {
    let blocks = ground.shape.rows.div_ceil(LONGEST_SIDE) * ground.shape.cols.div_ceil(LONGEST_SIDE);
    let has_blocks = sources >= blocks * LEAST_SOURCES_A_BLOCK && ground.allows_all();
    in_blocks_of(if has_blocks { LONGEST_SIDE } else { usize::MAX }, owner, costs, moves, ground)
}

fn in_blocks_of(
    longest_side: usize,
    owner: Vec<u32>,
    costs: &[f64],
    moves: &MoveLengths,
    ground: &Ground,
) -> Result<Field> {
    let shape = ground.shape;
    let task = ground.begin_growing();
    let terms = Terms { ground, moves, order: Order::new(costs, moves)? };
    let mut cells = Cells::around(owner)?;
    let (all_rows, all_cols) = (cut(shape.rows, longest_side)?, cut(shape.cols, longest_side)?);
    if all_rows.len() * all_cols.len() == 1 {
        terms.search(shape, 0, costs, &mut cells).grow_sources(&task)?;
    } else {
        search_blocks(terms, [&all_rows, &all_cols], costs, &mut cells, &task)?;
        let seam_rows =
            all_rows[1..].iter().flat_map(|rows| (rows.start - 1) * shape.cols..(rows.start + 1) * shape.cols);
        let seam_cols = all_cols[1..].iter().flat_map(|cols| [cols.start - 1, cols.start]);
        let seams = seam_rows.chain(seam_cols.flat_map(|col| (col..shape.len()).step_by(shape.cols)));
        terms.search(shape, 0, costs, &mut cells).mend_from(seams)?;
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
    terms: Terms,
    [all_rows, all_cols]: [&[Range<usize>]; 2],
    costs: &[f64],
    cells: &mut Cells,
    task: &Task,
) -> Result<()> {
    let Ground { shape: whole, execution, .. } = *terms.ground;
    let room = whole.rows.div_ceil(all_rows.len()) * whole.cols.div_ceil(all_cols.len());
    let cells = Mutex::new(cells);
    let lock = || cells.lock().unwrap_or_else(PoisonError::into_inner);
    let start = || Ok((zeroed::<f64>(room)?, Cells::around(zeroed(room)?)?));
    let search = |(own_costs, own): &mut (Vec<f64>, Cells), block: usize| {
        let (rows, cols) = (&all_rows[block / all_cols.len()], &all_cols[block % all_cols.len()]);
        let shape = Shape::new(rows.len(), cols.len());
        // Each row's cells in the block, and in the whole grid.
        let lines = || {
            let line = |start: usize| start..start + shape.cols;
            (0..shape.rows).map(move |row| (line(row * shape.cols), line((rows.start + row) * whole.cols + cols.start)))
        };
        for (here, there) in lines() {
            own_costs[here.clone()].copy_from_slice(&costs[there.clone()]);
            own.owner[here].copy_from_slice(&lock().owner[there]);
        }
        terms.search(shape, rows.start, own_costs, own).grow_sources(task)?;
        let mut cells = lock();
        for (here, there) in lines() {
            cells.owner[there.clone()].copy_from_slice(&own.owner[here.clone()]);
            cells.totals[there.clone()].copy_from_slice(&own.totals[here.clone()]);
            cells.back[there].copy_from_slice(&own.back[here]);
        }
        Ok(())
    };
    share_out(all_rows.len() * all_cols.len(), execution.threads_for(whole.len()), start, search).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::landscape::move_cost;
    use crate::{Connectivity, Metric, Spacing, SpreadOptions};

    /// The search of a whole grid is held to the reference, whose grids are too small to have blocks.
    #[test]
    fn blocks_give_the_totals_of_one_search_and_true_ways_back() {
        for seed in 0..2000 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let shape = Shape::new(rng.usize(1..20), rng.usize(1..20));
            let choices: [&[f64]; 4] = [&[1.0, 2.0, 5.0], &[0.0, 0.0, 1.0], &[1e-12, 1.0, 1e9], &[0.3, f64::NAN, 4.0]];
            let choices = choices[rng.usize(..4)];
            let costs: Vec<f64> = (0..shape.len()).map(|_| choices[rng.usize(..3)]).collect();
            let source = |(source, cost): (u32, &f64)| if rng.u8(..25) == 0 && !cost.is_nan() { source } else { 0 };
            let sources: Vec<u32> = (1..).zip(&costs).map(source).collect();
            let connectivity = Some(if rng.bool() { Connectivity::Four } else { Connectivity::Eight });
            let spacing = Spacing::Globe { first_latitude: 80.0, latitude_step: -3.0, longitude_step: 2.0 };
            let mut options = SpreadOptions {
                metric: Metric::Cost,
                connectivity,
                spacing: spacing.clone(),
                ..SpreadOptions::default()
            };
            options.execution.min_cells_per_thread = 100;
            let ground = Ground::new(shape, None, &options);
            let moves = spacing.move_lengths(shape.rows).unwrap();

            let grow = |side| in_blocks_of(side, sources.clone(), &costs, &moves, &ground).unwrap();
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
                let step = move_cost(costs[before], costs[index], moves.from(shape.cell(index))[direction]);
                assert_eq!(
                    (found.owner[index], totals[index]),
                    (found.owner[before], totals[before] + step),
                    "seed {seed}"
                );
            }
        }
    }
}

//! The steepest way down from every cell, three rows at a time.

use std::ops::Range;

use super::state::{END, LAKE, OUTSIDE, SHORE, UNKNOWN, direction_in, with_direction};
use crate::cells::bits;
use crate::execution::{in_parallel, split_rows};
use crate::flood::Filled;
use crate::grid::{BitGrid, MOVES, MoveLengths, Rows};
use crate::kernels::with_simd;
use crate::{Cell, Execution, Grid, Result, Task, try_filled, zeroed};

pub(super) struct Downhill {
    pub states: Vec<u8>,
    /// For each cell, a bit for each direction in which its neighbour has the same level.
    pub level_with: Vec<u8>,
}

impl Downhill {
    /// A cell of the rim that has no lower neighbour drains off the map.
    pub fn end_at_the_rim(&mut self, rim: &BitGrid) -> Result<()> {
        rim.for_each_set(|index| {
            if direction_in(self.states[index]) == UNKNOWN {
                self.states[index] = with_direction(self.states[index], END);
            }
        })
    }
}

/// A row with one more cell at each end. Outside the map both are NaN, and a void is a lake with no bed.
#[derive(Clone)]
struct Row {
    heights: Vec<f64>,
    levels: Vec<f64>,
}

struct Reader<'a> {
    heights: Rows<'a>,
    levels: Rows<'a>,
    filled: &'a Filled,
}

impl Reader<'_> {
    fn read(&mut self, row: usize, out: &mut Row) {
        let shape = self.filled.rim.shape;
        if row >= shape.rows {
            out.heights.fill(f64::NAN);
            return out.levels.fill(f64::NAN);
        }
        let (heights, levels) = (&mut out.heights[1..=shape.cols], &mut out.levels[1..=shape.cols]);
        self.heights.floats(row, heights);
        self.levels.floats(row, levels);
        bits::for_each_clear(self.filled.inside.row(row), shape.cols, |col| levels[col] = f64::NAN);
        if let Some(voids) = &self.filled.voids {
            bits::for_each_set(voids.row(row), |col| heights[col] = f64::NEG_INFINITY);
        }
        if shape.wraps {
            for cells in [&mut out.heights, &mut out.levels] {
                (cells[0], cells[shape.cols + 1]) = (cells[shape.cols], cells[1]);
            }
        }
    }
}

/// The heights start at `first_row` of the grid that the lengths are of.
pub(super) fn point_downhill(
    heights: &Grid,
    filled: &Filled,
    (lengths, first_row): (&MoveLengths, usize),
    execution: &Execution,
) -> Result<Downhill> {
    let (shape, levels) = (heights.shape(), Grid::new(filled.levels.view()));
    let task = Task::begin("finding the slopes", shape.len() as u64);
    let (mut states, mut level_with) = (zeroed::<u8>(shape.len())?, zeroed::<u8>(shape.len())?);
    let strips = execution.strips(shape);
    let jobs =
        split_rows(&strips, &mut states, shape.cols).into_iter().zip(split_rows(&strips, &mut level_with, shape.cols));
    let done = in_parallel(jobs.collect(), |((rows, states), (_, level_with))| -> Result<()> {
        let [heights, levels] = [heights, &levels].map(|grid| Rows::new(grid, execution.instructions));
        let mut reader = Reader { heights: heights?, levels: levels?, filled };
        let blank = || -> Result<Row> {
            Ok(Row { heights: try_filled(f64::NAN, shape.cols + 2)?, levels: try_filled(f64::NAN, shape.cols + 2)? })
        };
        let (mut three, mut words, mut pace) =
            ([blank()?, blank()?, blank()?], zeroed::<u64>(shape.cols)?, task.pace());
        reader.read(rows.start.wrapping_sub(1), &mut three[1]);
        reader.read(rows.start, &mut three[2]);
        for (row, (states, level_with)) in
            rows.zip(states.chunks_mut(shape.cols).zip(level_with.chunks_mut(shape.cols)))
        {
            three.rotate_left(1);
            reader.read(row + 1, &mut three[2]);
            with_simd!(execution.instructions, _simd => {
                // So many cells of a row have moves of the same lengths.
                let alike = if matches!(lengths, MoveLengths::ByRow(_)) { shape.cols } else { 1 };
                for col in (0..shape.cols).step_by(alike) {
                    point_a_run(&three, col..col + alike, lengths.from(Cell::new(first_row + row, col)), &mut words);
                }
                for ((state, level_with), word) in states.iter_mut().zip(level_with).zip(&words) {
                    (*state, *level_with) = (*word as u8, (word >> 8) as u8);
                }
            });
            pace.advance(shape.cols)?;
        }
        Ok(())
    });
    done.into_iter().collect::<Result<()>>()?;
    Ok(Downhill { states, level_with })
}

/// Writes each cell's state and, above it, its level neighbours. Words as wide as floats let the loop be vectorised.
#[inline(always)]
fn point_a_run(three: &[Row; 3], cols: Range<usize>, lengths: [f64; 8], words: &mut [u64]) {
    let (per_length, words) = (lengths.map(f64::recip), &mut words[cols.clone()]);
    let count = words.len();
    let shifted = |(down, right): (isize, isize)| {
        let (row, first) = (&three[(1 + down) as usize], cols.start + (1 + right) as usize);
        (&row.heights[first..][..count], &row.levels[first..][..count])
    };
    let own = shifted((0, 0));
    let around = [
        shifted(MOVES[0]),
        shifted(MOVES[1]),
        shifted(MOVES[2]),
        shifted(MOVES[3]),
        shifted(MOVES[4]),
        shifted(MOVES[5]),
        shifted(MOVES[6]),
        shifted(MOVES[7]),
    ];
    for (col, word) in words.iter_mut().enumerate() {
        let (height, level) = (own.0[col], own.1[col]);
        let (is_lake, mut steepest, mut way, mut flags) = (level > height, -1.0, u64::from(UNKNOWN), 0);
        for direction in 0..8 {
            let (their_height, their_level) = (around[direction].0[col], around[direction].1[col]);
            let theirs = if is_lake { their_height } else { their_level };
            let slope = (height - theirs) * per_length[direction];
            let is_steeper = (theirs < height) & (slope > steepest);
            steepest = if is_steeper { slope } else { steepest };
            way = if is_steeper { direction as u64 } else { way };
            flags |= if their_level == level { 256 << direction } else { 0 };
            flags |= if (their_level == level) & (their_height < level) { u64::from(SHORE) } else { 0 };
        }
        let state = if is_lake { way | u64::from(LAKE) } else { way | flags };
        *word = if level.is_nan() { u64::from(OUTSIDE) } else { state };
    }
}

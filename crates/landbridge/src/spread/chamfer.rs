//! Steps from the nearest source when nothing is in the way: one sweep down and one up, and no queue.

use super::field::{Field, Lengths};
use crate::execution::{in_parallel, split_rows};
use crate::grid::Shape;
use crate::kernels::with_simd;
use crate::{Connectivity, Execution, InstructionSet, Result, Task, try_filled, zeroed};

/// A cell's steps in the high half and its owner in the low half, so that one `min` picks the nearer source,
/// and of equally near ones the first.
type Reach = i64;
const STEP: Reach = 1 << 32;
const FAR: Reach = 1 << 62;

/// Whether steps across this grid stay below [`FAR`].
pub(super) fn fits(shape: Shape) -> bool {
    shape.rows.max(shape.cols) < 1 << 29
}

/// `owner` holds the sources. The shape must be one that [`fits`].
pub(super) fn sweep(
    mut owner: Vec<u32>,
    shape: Shape,
    connectivity: Connectivity,
    execution: &Execution,
) -> Result<Field> {
    let mut steps: Vec<u32> = zeroed(shape.len())?;
    let strips = execution.strips(shape);
    let task = Task::begin("growing the sources", 2 * shape.len() as u64);
    let start = |downward| -> Result<_> {
        Ok(Sweep {
            row: try_filled(FAR, shape.cols + 2)?,
            last_row: try_filled(FAR, shape.cols + 2)?,
            connectivity,
            downward,
            wraps: shape.wraps,
            instructions: execution.instructions,
        })
    };
    for downward in [true, false] {
        let parts =
            split_rows(&strips, &mut owner, shape.cols).into_iter().zip(split_rows(&strips, &mut steps, shape.cols));
        let swept = in_parallel(parts.collect(), |((_, owner), (_, steps))| {
            let mut sweep = start(downward)?;
            sweep.cross(owner, steps, false, &task)?;
            Ok((sweep, owner, steps))
        });
        let mut swept = swept.into_iter().collect::<Result<Vec<_>>>()?;
        // Each strip's sweep goes on into the next, for as long as it changes anything there.
        if !downward {
            swept.reverse();
        }
        let mut arriving: Option<Sweep> = None;
        for (own, owner, steps) in swept {
            let crossed = match &mut arriving {
                Some(sweep) => sweep.cross(owner, steps, true, &Task::unnamed())?,
                None => false,
            };
            if !crossed {
                arriving = Some(own);
            }
        }
    }
    Ok(Field { owner, lengths: Lengths::Steps(steps) })
}

struct Sweep {
    /// With one more cell at each end: a far one, or the one across the seam.
    row: Vec<Reach>,
    last_row: Vec<Reach>,
    connectivity: Connectivity,
    downward: bool,
    wraps: bool,
    instructions: InstructionSet,
}

#[inline(always)]
fn reach(owner: u32, steps: u32) -> Reach {
    if owner == 0 { FAR } else { Reach::from(steps) << 32 | Reach::from(owner) }
}

impl Sweep {
    /// Sweeps a strip, and tells whether it got to the end. Over a strip that was swept `before`,
    /// it stops at the first row that it cannot improve.
    fn cross(&mut self, owner: &mut [u32], steps: &mut [u32], before: bool, task: &Task) -> Result<bool> {
        let mut pace = task.pace();
        let cols = self.row.len() - 2;
        let mut rows = owner.chunks_exact_mut(cols).zip(steps.chunks_exact_mut(cols));
        with_simd!(self.instructions, _simd => {
            while let Some((owner, steps)) = if self.downward { rows.next() } else { rows.next_back() } {
                self.next_row(owner, steps);
                if self.wraps {
                    self.go_round();
                }
                let cells = owner.iter_mut().zip(steps).zip(&self.row[1..]);
                let mut improved = !before;
                for ((owner, steps), &reach) in cells {
                    improved |= (*owner != reach as u32) | (*steps != (reach >> 32) as u32);
                    *owner = reach as u32;
                    *steps = (reach >> 32) as u32;
                }
                if !improved {
                    return Ok(false);
                }
                pace.advance(cols)?;
            }
            Ok(true)
        })
    }

    /// Carries the latest row on across the seam, for as long as that brings cells nearer.
    fn go_round(&mut self) {
        let cols = self.row.len() - 2;
        let (mut carried, downward) = (self.row[if self.downward { cols } else { 1 }], self.downward);
        for place in (1..=cols).map(|step| if downward { step } else { cols + 1 - step }) {
            carried += STEP;
            if carried >= self.row[place] {
                break;
            }
            self.row[place] = carried;
        }
        (self.row[0], self.row[cols + 1]) = (self.row[cols], self.row[1]);
    }

    #[inline(always)]
    fn next_row(&mut self, owner: &[u32], steps: &[u32]) {
        std::mem::swap(&mut self.row, &mut self.last_row);
        let (row, last) = (&mut self.row[1..=owner.len()], &self.last_row);
        for (((own, &owner), &steps), &straight) in row.iter_mut().zip(owner).zip(steps).zip(&last[1..]) {
            *own = reach(owner, steps).min(straight + STEP);
        }
        if self.connectivity == Connectivity::Eight {
            for ((reach, &left), &right) in row.iter_mut().zip(last).zip(&last[2..]) {
                *reach = (*reach).min(left.min(right) + STEP);
            }
        }
        // Two cells at a time, which halves the chain of instructions that must wait for each other.
        let mut carried = FAR;
        if self.downward {
            let (pairs, rest) = row.as_chunks_mut();
            for [first, second] in pairs {
                carried = carry(carried, first, second);
            }
            if let [last] = rest {
                *last = (carried + STEP).min(*last);
            }
        } else {
            let (rest, pairs) = row.as_rchunks_mut();
            for [second, first] in pairs.iter_mut().rev() {
                carried = carry(carried, first, second);
            }
            if let [last] = rest {
                *last = (carried + STEP).min(*last);
            }
        }
    }
}

/// Lets two cells in a row be reached from the one `before` them. Returns the reach of the second.
#[inline(always)]
fn carry(before: Reach, first: &mut Reach, second: &mut Reach) -> Reach {
    let second_within_pair = (*first + STEP).min(*second);
    *first = (before + STEP).min(*first);
    *second = (before + 2 * STEP).min(second_within_pair);
    *second
}

//! Steps from the nearest source when nothing is in the way: one sweep down and one up, and no queue.

use std::ops::{Add, Shl, Shr};

use super::field::{Field, Lengths};
use crate::execution::{in_parallel, split_rows};
use crate::grid::Shape;
use crate::kernels::with_simd;
use crate::{Connectivity, Execution, InstructionSet, Result, Task, try_filled, zeroed};

/// A cell's steps in the high bits and its owner in the low ones, so that one `min` picks the nearer source,
/// and of equally near ones the first. The narrower it is, the more cells one instruction takes.
trait Reach: Copy + Ord + Send + Add<Output = Self> + Shl<u32, Output = Self> + Shr<u32, Output = Self> {
    /// It has no owner.
    const FAR: Self;

    fn of(number: u32) -> Self;
    fn low_bits(self) -> u32;
}

macro_rules! reaches {
    ($($type:ty),*) => {$(
        impl Reach for $type {
            const FAR: Self = 1 << (Self::BITS - 2);

            #[inline(always)]
            fn of(number: u32) -> Self {
                number as Self
            }

            #[inline(always)]
            fn low_bits(self) -> u32 {
                self as u32
            }
        }
    )*};
}

reaches!(i32, i64);

/// How many cells of a row are carried on together.
const LANES: usize = 8;

/// Whether steps across this grid stay below [`Reach::FAR`].
pub(super) fn fits(shape: Shape) -> bool {
    shape.rows.max(shape.cols) < 1 << 29
}

/// `owner` holds the sources. The shape must be one that [`fits`].
pub(super) fn sweep(owner: Vec<u32>, shape: Shape, connectivity: Connectivity, execution: &Execution) -> Result<Field> {
    let all_owners = with_simd!(execution.instructions, _simd => owner.iter().fold(1, |all, source| all | source));
    let owner_bits = u32::BITS - all_owners.leading_zeros();
    // A test's small pieces reach the wide form too.
    let most = execution.piece_len(i32::FAR as usize).saturating_mul(1 << 8).min(i32::FAR as usize);
    match ((shape.rows + shape.cols + 2 * LANES) as u64) << owner_bits < most as u64 {
        true => sweep_as::<i32>(owner, owner_bits, shape, connectivity, execution),
        false => sweep_as::<i64>(owner, owner_bits, shape, connectivity, execution),
    }
}

fn sweep_as<R: Reach>(
    mut owner: Vec<u32>,
    owner_bits: u32,
    shape: Shape,
    connectivity: Connectivity,
    execution: &Execution,
) -> Result<Field> {
    let mut steps: Vec<u32> = zeroed(shape.len())?;
    let strips = execution.strips(shape);
    let task = Task::begin("growing the sources", 2 * shape.len() as u64);
    let start = |downward| -> Result<_> {
        Ok(Sweep {
            row: try_filled(R::FAR, shape.cols + 2)?,
            last_row: try_filled(R::FAR, shape.cols + 2)?,
            spare: try_filled(R::FAR, shape.cols)?,
            owner_bits,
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
        let mut arriving: Option<Sweep<R>> = None;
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

struct Sweep<R> {
    /// With one more cell at each end: a far one, or the one across the seam.
    row: Vec<R>,
    last_row: Vec<R>,
    spare: Vec<R>,
    owner_bits: u32,
    connectivity: Connectivity,
    downward: bool,
    wraps: bool,
    instructions: InstructionSet,
}

impl<R: Reach> Sweep<R> {
    /// Sweeps a strip, and tells whether it got to the end. Over a strip that was swept `before`,
    /// it stops at the first row that it cannot improve.
    fn cross(&mut self, owner: &mut [u32], steps: &mut [u32], before: bool, task: &Task) -> Result<bool> {
        let mut pace = task.pace();
        let cols = self.row.len() - 2;
        let mut rows = owner.chunks_exact_mut(cols).zip(steps.chunks_exact_mut(cols));
        with_simd!(self.instructions, _simd => {
            while let Some((owner, steps)) = if self.downward { rows.next() } else { rows.next_back() } {
                // Reading the steps before they are written would fault their pages in twice.
                self.next_row(owner, (before || !self.downward).then_some(steps));
                if self.wraps {
                    self.go_round();
                }
                let found = self.row[1..=cols].iter().map(parts(self.owner_bits));
                if before && found.clone().eq(owner.iter().copied().zip(steps.iter().copied())) {
                    return Ok(false);
                }
                for ((owner, steps), found) in owner.iter_mut().zip(steps).zip(found) {
                    (*owner, *steps) = found;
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
            carried = carried + (R::of(1) << self.owner_bits);
            if carried >= self.row[place] {
                break;
            }
            self.row[place] = carried;
        }
        (self.row[0], self.row[cols + 1]) = (self.row[cols], self.row[1]);
    }

    #[inline(always)]
    fn next_row(&mut self, owner: &[u32], steps: Option<&[u32]>) {
        std::mem::swap(&mut self.row, &mut self.last_row);
        let (row, spare, last) = (&mut self.row[1..=owner.len()], &mut self.spare[..], &self.last_row);
        let owner_bits = self.owner_bits;
        let length = |cells: usize| R::of(cells as u32) << owner_bits;
        // With no steps yet, every cell that has an owner is a source.
        let (steps, kept_bits) = steps.map_or((owner, 0), |steps| (steps, u32::MAX));
        for (((own, &owner), &steps), &straight) in spare.iter_mut().zip(owner).zip(steps).zip(&last[1..]) {
            let known = if owner == 0 { R::FAR } else { (R::of(steps & kept_bits) << owner_bits) + R::of(owner) };
            *own = known.min(straight + length(1));
        }
        if self.connectivity == Connectivity::Eight {
            for ((reach, &left), &right) in spare.iter_mut().zip(last).zip(&last[2..]) {
                *reach = (*reach).min(left.min(right) + length(1));
            }
        }
        // Along the row, each pass doubles how far a cell has looked back, until whole vectors can follow each other.
        look_back(spare, row, 1, length(1), self.downward);
        look_back(row, spare, 2, length(2), self.downward);
        look_back(spare, row, 4, length(4), self.downward);
        let mut carried = [R::FAR; LANES];
        let mut carry = |cells: &mut [R; LANES]| {
            carried = std::array::from_fn(|lane| cells[lane].min(carried[lane] + length(LANES)));
            *cells = carried;
        };
        let mut last_lanes = [R::FAR; LANES];
        let (rest, lanes) = if self.downward {
            let (whole, rest) = row.as_chunks_mut();
            whole.iter_mut().for_each(&mut carry);
            let len = rest.len();
            (rest, 0..len)
        } else {
            let (rest, whole) = row.as_rchunks_mut();
            whole.iter_mut().rev().for_each(&mut carry);
            let len = rest.len();
            (rest, LANES - len..LANES)
        };
        last_lanes[lanes.clone()].copy_from_slice(rest);
        carry(&mut last_lanes);
        rest.copy_from_slice(&last_lanes[lanes]);
    }
}

/// Takes a reach apart into its owner and its steps.
#[inline(always)]
fn parts<R: Reach>(owner_bits: u32) -> impl Fn(&R) -> (u32, u32) + Copy {
    let owner_mask = u32::MAX >> (u32::BITS - owner_bits);
    move |&reach| (reach.low_bits() & owner_mask, (reach >> owner_bits).low_bits())
}

/// Lets each cell be reached from the one so many `cells` to its left, or else to its right.
#[inline(always)]
fn look_back<R: Reach>(from: &[R], to: &mut [R], cells: usize, length: R, is_left: bool) {
    let (cells, len) = (cells.min(from.len()), from.len());
    let (first, own, behind) =
        if is_left { (0..cells, cells..len, 0..len - cells) } else { (len - cells..len, 0..len - cells, cells..len) };
    to[first.clone()].copy_from_slice(&from[first]);
    for ((to, &own), &behind) in to[own.clone()].iter_mut().zip(&from[own]).zip(&from[behind]) {
        *to = own.min(behind + length);
    }
}

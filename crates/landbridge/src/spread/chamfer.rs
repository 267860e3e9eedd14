//! Steps from the nearest source when nothing is in the way: two sweeps, and no queue.

use super::field::{Field, Lengths};
use crate::grid::Shape;
use crate::kernels::with_simd;
use crate::{Connectivity, InstructionSet, Result, zeroed};

/// A cell's steps in the high half and its owner in the low half, so that one `min` picks the nearer source,
/// and of equally near ones the first.
type Reach = i64;
const STEP: Reach = 1 << 32;
const FAR: Reach = 1 << 62;

/// `owner` holds the sources. The shape must be one that [`fits`].
pub(super) fn sweep(
    mut owner: Vec<u32>,
    shape: Shape,
    connectivity: Connectivity,
    instructions: InstructionSet,
) -> Result<Field> {
    let mut steps: Vec<u32> = zeroed(shape.len())?;
    let mut sweep = Sweep { row: vec![FAR; shape.cols + 2], last_row: vec![FAR; shape.cols + 2], connectivity };
    with_simd!(instructions, _simd => {
        for (owner, steps) in owner.chunks_exact_mut(shape.cols).zip(steps.chunks_exact_mut(shape.cols)) {
            let own = owner.iter().map(|&source| if source == 0 { FAR } else { source.into() });
            carry_along(sweep.next_row(own).iter_mut());
            sweep.store(owner, steps);
        }
        sweep.row.fill(FAR);
        for (owner, steps) in owner.chunks_exact_mut(shape.cols).zip(steps.chunks_exact_mut(shape.cols)).rev() {
            let own = owner.iter().zip(&*steps).map(|(&source, &steps)| Reach::from(steps) << 32 | Reach::from(source));
            carry_along(sweep.next_row(own).iter_mut().rev());
            sweep.store(owner, steps);
        }
    });
    Ok(Field { owner, lengths: Lengths::Steps(steps) })
}

/// Whether steps across this grid stay below [`FAR`].
pub(super) fn fits(shape: Shape) -> bool {
    shape.rows.max(shape.cols) < 1 << 29
}

struct Sweep {
    /// With a far cell at each end.
    row: Vec<Reach>,
    last_row: Vec<Reach>,
    connectivity: Connectivity,
}

impl Sweep {
    /// Starts a row from its `own` reaches and those of the row before it.
    #[inline(always)]
    fn next_row(&mut self, own: impl Iterator<Item = Reach>) -> &mut [Reach] {
        std::mem::swap(&mut self.row, &mut self.last_row);
        let end = self.row.len() - 1;
        let (row, last) = (&mut self.row[1..end], &self.last_row);
        for ((reach, own), &straight) in row.iter_mut().zip(own).zip(&last[1..]) {
            *reach = own.min(straight + STEP);
        }
        if self.connectivity == Connectivity::Eight {
            for ((reach, &left), &right) in row.iter_mut().zip(last).zip(&last[2..]) {
                *reach = (*reach).min(left.min(right) + STEP);
            }
        }
        row
    }

    #[inline(always)]
    fn store(&self, owner: &mut [u32], steps: &mut [u32]) {
        for ((owner, steps), &reach) in owner.iter_mut().zip(steps).zip(&self.row[1..]) {
            (*owner, *steps) = (reach as u32, (reach >> 32) as u32);
        }
    }
}

/// Lets each cell be reached from the one before it. Taking off the steps walked so far leaves a running minimum,
/// which is a shorter chain of dependent instructions.
#[inline(always)]
fn carry_along<'a>(row: impl Iterator<Item = &'a mut Reach>) {
    let (mut least, mut walked) = (FAR, 0);
    for reach in row {
        least = least.min(*reach - walked);
        *reach = least + walked;
        walked += STEP;
    }
}

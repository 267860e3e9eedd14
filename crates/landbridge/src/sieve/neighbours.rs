//! Which regions meet, and each one's largest neighbour.
//!
//! Ties go to the neighbour that is met first. As in GDAL, each cell in scan order meets the cell above it, those above
//! to the left and to the right, and then the one to its left. Only the columns at which a new pair of runs comes into
//! touch are visited.

use crate::cells::bits;
use crate::kernels::with_simd;
use crate::regions::RegionRuns;
use crate::{Connectivity, InstructionSet, Result, Task, zeroed};

/// The largest neighbour of each region, or 0 if it has none. The size of number 0 must be 0.
pub(super) fn largest_neighbours<Size: Copy + Ord>(
    runs: &RegionRuns,
    sizes: &[Size],
    connectivity: Connectivity,
    instructions: InstructionSet,
    task: &Task,
) -> Result<Vec<u32>> {
    let mut largest: Vec<u32> = zeroed(sizes.len())?;
    let so_far = &mut largest[..sizes.len()];
    for_each_meeting(
        runs,
        connectivity,
        instructions,
        task,
        #[inline(always)]
        move |a, b| keep_larger(a, b, sizes, so_far),
    )?;
    Ok(largest)
}

/// Calls `meet` for each two regions that touch, at least once and in the order that decides ties. It is also called with
/// one region twice, and with 0 for none.
pub(super) fn for_each_meeting(
    runs: &RegionRuns,
    connectivity: Connectivity,
    instructions: InstructionSet,
    task: &Task,
    mut meet: impl FnMut(u32, u32),
) -> Result<()> {
    let cols = runs.shape.cols;
    let diagonal = connectivity == Connectivity::Eight;
    // The regions of two rows, with a cell at each end: of no region, or from across the seam.
    let mut here = zeroed(cols + 2)?;
    let mut above = zeroed(cols + 2)?;
    let mut new_touches: Vec<u64> = zeroed(bits::words(cols))?;
    let mut columns = zeroed(cols + 64)?;
    let mut starts_above: &[u64] = &[];
    let mut pace = task.pace();

    for row in runs.rows() {
        std::mem::swap(&mut here, &mut above);
        row.paint(instructions, &mut here[1..=cols]);
        new_touches.copy_from_slice(row.starts);
        for (word, &starts) in starts_above.iter().enumerate() {
            // By a corner, a run above comes into touch one column before it starts.
            let next_starts = starts_above.get(word + 1).copied().unwrap_or(0);
            new_touches[word] |= if diagonal { starts >> 1 | next_starts << 63 } else { starts };
        }
        if runs.shape.wraps {
            (here[0], here[cols + 1]) = (here[cols], here[1]);
            new_touches[(cols - 1) / 64] |= 1 << ((cols - 1) % 64);
        }
        with_simd!(instructions, _simd => {
            for &col in bits::list_set(&new_touches, &mut columns) {
                let [left, region, _] = window(&here, col);
                let [up_left, up, up_right] = window(&above, col);
                meet(region, up);
                if diagonal {
                    meet(region, up_left);
                    meet(region, up_right);
                }
                meet(region, left);
            }
        });
        starts_above = row.starts;
        pace.advance(cols)?;
    }
    Ok(())
}

/// The regions of a column and of the two beside it.
#[inline(always)]
fn window(padded_row: &[u32], col: u32) -> [u32; 3] {
    *padded_row[col as usize..].first_chunk().expect("the row is padded")
}

#[inline(always)]
fn keep_larger<Size: Copy + Ord>(a: u32, b: u32, sizes: &[Size], largest: &mut [u32]) {
    for (region, neighbour) in [(a, b), (b, a)] {
        // A region that meets itself meets nothing. Choosing a number is faster than a branch that is hard to predict.
        let neighbour = std::hint::select_unpredictable(a == b, 0, neighbour);
        let so_far = &mut largest[region as usize];
        if sizes[neighbour as usize] > sizes[*so_far as usize] {
            *so_far = neighbour;
        }
    }
}

//! Steps from the nearest source: by two sweeps in the open, and breadth first around obstacles.

use super::field::Field;
use super::{breadth_first, chamfer};
use crate::Result;
use crate::landscape::Ground;

/// `sources` has each cell's source, or 0.
pub(super) fn grow(sources: Vec<u32>, ground: &Ground) -> Result<Field> {
    if ground.is_open() && chamfer::fits(ground.shape) {
        chamfer::sweep(sources, ground.shape, ground.connectivity, &ground.execution)
    } else {
        breadth_first::search(sources, ground)
    }
}

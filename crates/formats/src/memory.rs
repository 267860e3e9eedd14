//! Running out of memory as an error, where the allocation is another library's.

use ndarray::Array2;

use crate::{Result, cells};

/// Checks that this much memory is to be had, just before a library that would abort without it asks for it.
pub(crate) fn check_room(bytes: usize) -> Result<()> {
    Ok(landbridge::expect_room(bytes)?)
}

/// A mask in which no cell is valid yet.
pub(crate) fn empty_mask(dim: (usize, usize)) -> Result<Array2<bool>> {
    Ok(cells::array(dim, landbridge::zeroed(dim.0 * dim.1)?))
}

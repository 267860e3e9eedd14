//! Which cells belong together?

mod options;
mod result;
mod runs;
mod strips;
mod tally;

pub use options::LabelOptions;
pub use result::Labels;
pub use runs::{RunLabels, label_runs};
pub use strips::{StripLabels, StripRegions, StripSurvey};
pub use tally::RegionStats;

use crate::{Grid, Result};

/// Finds the regions: sets of cells connected by neighbours with `min_diff <= |a - b| <= max_diff`.
///
/// Takes near-linear time, and 4 bytes a cell for the result, up to 4 more, and a few rows of scratch.
///
/// # Errors
/// [`Error::BadDifferences`](crate::Error::BadDifferences) unless `0 <= min_diff <= max_diff`;
/// [`Error::BadArea`](crate::Error::BadArea); [`Error::BadSpacing`](crate::Error::BadSpacing) if `min_area` is given.
///
/// # Examples
/// ```
/// use landbridge::{Grid, LabelOptions, label};
/// use ndarray::array;
///
/// let heights = array![[1, 2, 9],
///                      [7, 3, 8]];
/// let options = LabelOptions { max_diff: 1.into(), ..Default::default() };
/// let found = label(&Grid::new(heights.view()), &options)?;
/// assert_eq!(found.labels, array![[1, 1, 2],
///                                 [3, 1, 2]]);
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn label(grid: &Grid, options: &LabelOptions) -> Result<Labels> {
    let mut regions = options.all_regions(grid)?;
    regions.drop_smaller(options.min_cells, options.min_area, &options.spacing)?;
    Ok(Labels { labels: grid.shape().array(regions.labels), count: regions.count })
}

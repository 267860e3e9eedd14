//! Which cells belong together?

mod measure;

pub use measure::RegionStats;
use ndarray::Array2;

use crate::grid::Differences;
use crate::regions::{Regions, Rule};
use crate::{Connectivity, Execution, Grid, Number, Result, Selection};

/// The options of [`label`]. By default, equal values that share a side join.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LabelOptions {
    /// The least difference at which neighbours join.
    pub min_diff: Number,
    /// The greatest difference at which neighbours join.
    pub max_diff: Number,
    /// If set, all neighbours with these values join, whatever their difference, and other cells are background.
    pub select: Option<Selection>,
    /// Regions of fewer cells than this become background.
    pub min_cells: usize,
    /// Which cells are neighbours.
    pub connectivity: Connectivity,
    /// Threads and instructions.
    pub execution: Execution,
}

impl Default for LabelOptions {
    fn default() -> Self {
        Self {
            min_diff: 0.into(),
            max_diff: 0.into(),
            select: None,
            min_cells: 1,
            connectivity: Connectivity::Four,
            execution: Execution::default(),
        }
    }
}

/// The regions of a grid.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Labels {
    /// Each cell's region, from 1 in the order in which a row-by-row scan meets them.
    /// Invalid and background cells have 0.
    pub labels: Array2<u32>,
    /// The number of regions.
    pub count: usize,
}

/// Finds the regions: sets of cells connected by neighbours with `min_diff <= |a - b| <= max_diff`.
///
/// Takes near-linear time, and 4 bytes a cell for the result, up to 4 more, and a few rows of scratch.
///
/// # Errors
/// [`Error::BadDifferences`](crate::Error::BadDifferences) unless `0 <= min_diff <= max_diff`.
///
/// # Examples
/// ```
/// use landbridge::{Grid, LabelOptions, label};
/// use ndarray::array;
///
/// let heights = array![[1, 2, 9],
///                      [7, 3, 8]];
/// let mut options = LabelOptions::default();
/// options.max_diff = 1.into();
/// let found = label(&Grid::new(heights.view()), &options)?;
/// assert_eq!(found.labels, array![[1, 1, 2],
///                                 [3, 1, 2]]);
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn label(grid: &Grid, options: &LabelOptions) -> Result<Labels> {
    let differences = Differences::new(options.min_diff, options.max_diff)?;
    // A single column has the same regions, in the same order, as the row that it transposes to.
    let mut cells = if grid.cols() == 1 { grid.clone().transposed() } else { grid.clone() };
    let rule = match &options.select {
        Some(selection) => {
            cells = cells.only(selection);
            Rule::Valid(&cells)
        }
        None => Rule::Differences(&cells, differences),
    };
    let mut regions = Regions::find(rule, options.connectivity, &options.execution)?;
    regions.drop_smaller_than(options.min_cells)?;
    Ok(Labels { labels: grid.shape().array(regions.labels), count: regions.count })
}

//! How long until neighbours stop evening out?

mod level;
mod marks;
mod merge;
mod options;
mod rounds;
mod settling;
mod survey;
mod sweep;

pub use options::{Rounding, SettleOptions};
pub use settling::{Settled, Settling};

use crate::{Grid, Result};

/// Repeats rounds until one changes no cell. In a round, every region (as in [`label`](crate::label))
/// of the grid as it stands takes its mean.
///
/// After the first few, a round takes time in proportion to the cells that it or the last round changed.
///
/// # Errors
/// [`Error::BadDifferences`](crate::Error::BadDifferences) unless `0 <= min_diff <= max_diff`;
/// [`Error::NotWhole`](crate::Error::NotWhole) for [`Rounding::Floor`] on fractions.
///
/// # Examples
/// ```
/// use landbridge::{Grid, SettleOptions, settle};
/// use ndarray::array;
///
/// let people = array![[50, 30],
///                     [30, 40]];
/// let found = settle(&Grid::new(people.view()), &SettleOptions::new(20, 50))?;
/// assert_eq!(found.rounds, 1);
/// assert_eq!(found.values, array![[36, 36],
///                                 [36, 40]].into());
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn settle(grid: &Grid, options: &SettleOptions) -> Result<Settled> {
    Settling::new(grid, options)?.finish()
}

//! Labelling a grid that is seen only a strip at a time, twice over, in memory that does not grow with its height.
//!
//! Each strip is labelled by itself. The regions that reach its last row are the *frontier*, in scan order, and
//! only they are remembered. Two of them may still turn out to be one:
//!
//! ```text
//! strip 1    a . b . c       the frontier is a, b and c
//! strip 2    x x x . .       a and b meet, so a is b's leader; c is closed, and its size is known
//! ```
//!
//! 1. The first pass spills what became of each region of each frontier, and counts the regions as they close.
//! 2. A walk back through the spill gives each of them its *leader*: the first of its frontier that ends in the
//!    same region.
//! 3. The second pass numbers the leaders, and the regions within one strip, in the order in which it meets them.

mod frontier;
mod ledger;
mod numbering;
mod survey;

pub use ledger::StripRegions;
pub use numbering::StripLabels;
pub use survey::StripSurvey;

//! Sites: the cells that they lie on, and their names.

mod given;
mod pieces;
mod placing;
mod snap;

pub use given::{ListedSites, PlacedSites, Sites};
pub use pieces::Joins;
pub use placing::{PlaceOptions, Placed, place};

//! The places that an analysis links: sites, patches, or areas with the user's own IDs.

mod diagnosis;
mod given;
mod identified;
mod ids;
mod painted;
mod placed;
mod roster;
mod sides;
mod sizes;
mod weights;

pub(crate) use diagnosis::Diagnosis;
pub use given::Sources;
pub(crate) use placed::{PlacedSources, joins_of_paths};
pub(crate) use roster::Roster;

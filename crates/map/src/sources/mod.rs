//! The places that an analysis links: sites, patches, or areas with the user's own IDs.

mod diagnosis;
mod given;
mod identified;
mod placed;
mod roster;
mod weights;

pub(crate) use diagnosis::Diagnosis;
pub use given::Sources;
pub(crate) use placed::PlacedSources;
pub(crate) use roster::Roster;

//! What all analyses stand on: how one is declared and run, and the options that several have.

mod analysis;
mod job;
mod keywords;
mod masking;
mod neighbours;
pub mod parsers;
mod problem;
mod reading;
mod sites;
mod size;
mod sources;
mod spelling;
mod surface;
mod zonal;

pub use analysis::{About, Analysis, Entry};
pub use job::{Answer, Input, Job, Printing};
pub use keywords::{Keyword, Kind, keywords_of, parse_for_python};
pub use masking::MASK;
pub(crate) use neighbours::Neighbours;
pub use problem::{Contest, ContestText, FOR_RASTERS, Problem};
pub use reading::Reading;
pub(crate) use sites::SiteOptions;
pub(crate) use size::SizeOptions;
pub(crate) use sources::SourceOptions;
pub use spelling::with_flags;
pub(crate) use surface::{SurfaceOptions, cost_out};
pub use zonal::ZONES;
pub(crate) use zonal::ZonalOptions;

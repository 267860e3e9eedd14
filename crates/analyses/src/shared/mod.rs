//! What all analyses stand on: how one is declared and run, and the options that several have.

mod analysis;
mod burns;
mod job;
mod keywords;
pub(crate) mod large;
mod linking;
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
mod weights;
mod zonal;

pub use analysis::{About, Analysis, Entry};
pub use job::{Answer, Input, Job, Printing};
pub use keywords::{Keyword, Kind, keywords_of, parse_for_python};
pub(crate) use linking::{LinkOptions, expect_paths_to_stay};
pub use masking::MASK;
pub(crate) use neighbours::Neighbours;
pub use problem::{Contest, ContestText, FOR_RASTERS, Problem};
pub use reading::Reading;
pub(crate) use sites::SiteOptions;
pub(crate) use size::SizeOptions;
pub(crate) use sources::{SourceOptions, source_polygons};
pub use spelling::with_flags;
pub(crate) use surface::{CostOptions, SurfaceOptions, cost_out};
pub(crate) use weights::Weights;
pub use zonal::ZONES;
pub(crate) use zonal::ZonalOptions;

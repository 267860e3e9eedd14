//! A map in real units, with sites, sources and costs on it; tables, features and grids, and writing them. The analyses
//! are built from these.
//!
//! | To | use |
//! | --- | --- |
//! | read a raster, or make a map of an array | [`Map::open`], [`Map::new`], [`Map::borrowing`] |
//! | read only the part that a search reaches | [`WholeMap`] |
//! | read what else the options name | [`Inputs`] |
//! | bring a mask or a raster on another grid onto it | [`Map::masked`], [`Inputs::raster`], [`ZonalLayers`] |
//! | describe a file or a map | [`info`] |
//! | say what to link, and over what | [`Sources`], [`sites`], [`CostSurface`], [`Costs`] |
//! | declare what a result offers | [`AnalysisResult`], [`Outputs`] |
//! | write it, all or none | [`Files`] |
//!
//! Messages name an option in backticks, such as `` `max_cells` ``, for each front end to spell in its own way.
#![allow(missing_docs, reason = "only the workspace uses this crate, and most of its names say all")]

mod area;
mod burns;
mod candidates;
mod cells;
mod context;
mod costs;
mod covering;
mod heights;
pub mod info;
mod inputs;
mod json;
mod layers;
mod lazy;
mod least_size;
mod length;
mod map;
pub mod memory;
mod opening;
mod parts;
pub mod phrases;
mod results;
mod runs;
pub mod sites;
mod slope;
mod sources;
mod surface;
pub mod values;

pub use area::{Area, LEAST_SEA};
pub use burns::Burn;
pub use candidates::{Addition, Candidate};
pub use cells::{Cells, converted, copied, validity, zeros};
pub use context::{Context, Listener, Stage};
pub use costs::Costs;
pub use inputs::{Content, InputFile, Inputs, Remarks};
pub use json::Json;
pub use landbridge_formats::{Error, ErrorKind, Result};
pub use landbridge_messages::Wording;
pub use layers::{Mask, Measure, Quantity, ZonalColumns, ZonalFigures, ZonalLayers, ZonalTotals};
pub use lazy::Lazy;
pub use least_size::LeastSize;
pub use length::{Length, Reach};
pub use map::{Borrowing, Map};
pub use memory::Need;
pub use parts::WholeMap;
pub use results::*;
pub use slope::SlopeCosts;
pub use sources::{Diagnosis, PlacedSources, SourceNaming, Sources, marked_cells, weight_of};
pub use surface::{CostSurface, FittedSurface};

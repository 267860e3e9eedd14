//! The analyses on real maps, in real units. The command and the Python package both call this crate, so they agree.
//!
//! | To | call |
//! | --- | --- |
//! | read a raster, or make a map of an array | [`Map::open`], [`Map::open_mosaic`], [`Map::new`] |
//! | describe a file or a map | [`info`] |
//! | say what to link, and over what | [`Sources`], [`Sites`], [`Ground`], [`Costs`] |
//! | analyse | [`label::run`], [`sieve::run`], [`settle::run`], [`spread::run`], [`network::run`], [`band::run`], [`flood::run`], [`peaks::run`] |
//! | label a raster that does not fit in memory | [`label::FileJob`] |
//! | get a result's summary, tables, features and grids | its own methods, or [`Findings`] for any result |
//! | write them, all or none | [`Files`] |
//!
//! Messages name an option in backticks, such as `` `max_cells` ``, for each front end to spell in its own way.
//!
//! ```
//! use landbridge_formats::raster::Raster;
//! use landbridge_geo::Georeference;
//! use landbridge_map::{Context, Map, Sources, spread};
//!
//! let cover = ndarray::array![[41, 11, 11, 41]];
//! let cells_of_30_m = Georeference::new(1, 4, [0.0, 30.0, 0.0, 0.0, 0.0, -30.0], None)?;
//! let map = Map::new("cover", Raster::new(cover.into(), cells_of_30_m))?;
//! let mut request = spread::Request::new(Sources::Patches(landbridge::Selection::new().value(41)));
//! request.metric = Some(landbridge::Metric::Straight);
//! assert_eq!(spread::run(&map, &request, Context::default())?.summary().total_length, 90);
//! # Ok::<(), landbridge_map::Error>(())
//! ```

mod analyses;
mod area;
mod cells;
mod context;
mod costs;
mod covering;
mod ground;
mod heights;
pub mod info;
mod least_size;
mod map;
mod memory;
mod results;
mod runs;
mod sites;
mod sources;
mod words;

pub use analyses::{band, flood, label, network, peaks, settle, sieve, spread};
pub use area::Area;
pub use cells::zeros;
pub use context::{Context, Listener, Stage};
pub use costs::Costs;
pub use covering::read_layer;
pub use ground::Ground;
pub use heights::in_length_units;
pub use landbridge_geo::{Error, ErrorKind, Result};
pub use landbridge_words::Wording;
pub use least_size::LeastSize;
pub use map::Map;
pub use memory::Need;
pub use results::{
    Cells, Column, ColumnType, Features, Files, Findings, Json, Layer, Output, Product, Table, explain, picture,
};
pub use sites::{ListedSites, Sites};
pub use sources::Sources;

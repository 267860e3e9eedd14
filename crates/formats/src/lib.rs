//! The files that landbridge reads and writes.
//!
//! | task | where |
//! | --- | --- |
//! | parse the input of a contest problem | [`contest`] |
//! | read a raster, or a window of one | [`raster`] |
//! | go between cells, map coordinates and WGS 84 | [`Georeference`] |
//! | read sites and find their cells | [`sites`] |
//! | read a cost table, or a list of values | [`costs`], [`values`] |
//! | write a grid, a table or GeoJSON | [`write`](mod@write) |
//! | replace a file whole or not at all | [`output`] |

mod cells;
pub mod contest;
pub mod costs;
mod delimited;
mod error;
mod georeference;
mod numerals;
pub mod output;
pub mod raster;
pub mod sites;
mod text;
mod units;
pub mod values;
pub mod write;

pub use error::{Error, ErrorKind, Place, Result};
pub use georeference::{Georeference, Wgs84};
pub use units::{Units, significant};

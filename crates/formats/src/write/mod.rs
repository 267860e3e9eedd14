//! Writers of grids, tables, GeoJSON and GeoPackages. Most make many small writes, so give them a buffered writer such as
//! [`StagedFile`](crate::output::StagedFile), and add the file's name to an error with [`in_file`](crate::Error::in_file).

mod antimeridian;
mod geojson;
mod geopackage;
mod grid_format;
mod npy;
mod outlines;
mod shape;
mod strips;
mod table;
mod text_grid;

pub use crate::model::GridOutput;
pub use geojson::{GeoJsonWriter, geojson_conversion};
pub use geopackage::GeoPackageWriter;
pub use grid_format::{GridFormat, write_label_runs};
pub use shape::{Shape, ShapeKind};
pub use strips::StripWriter;
pub use table::{ColumnType, Field, TableWriter};

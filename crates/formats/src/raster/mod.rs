//! Reading rasters: GeoTIFF, SRTM .hgt, NumPy .npy, Esri ASCII, PNG, and a matrix in CSV or TSV.
//! One may be zipped, and several, or a VRT of them, make a mosaic.

mod any;
mod asc;
mod beside;
mod canvas;
mod hgt;
mod lattice;
mod matrix;
mod matrix_coordinates;
mod matrix_frame;
mod mosaic;
mod npy;
mod png;
mod single;
mod strips;
mod text_cells;
mod vrt;
mod zipped;

pub use crate::cells::{type_name, type_size};
pub use crate::foreign::foreign_format;
pub use crate::model::{DEFAULT_MAX_CELLS, DEFAULT_MAX_CELLS_IN_STRIPS, Header, Palette, Raster, ReadOptions};
pub use any::{is_raster, read};
pub use canvas::MAX_TILES;
pub use mosaic::{mosaic_name, read_header, read_mosaic};
pub use strips::{StripCost, StripReader, must_be_read_whole};
pub use vrt::files_behind;

//! GDAL's virtual rasters, as far as they only place other rasters.

mod band;
mod document;
mod files;
mod masks;
mod read;
mod tiles;

pub use files::files_behind;
pub(super) use read::format_of;

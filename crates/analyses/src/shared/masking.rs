//! The option that every analysis has: a mask.

use clap::Args;
use landbridge_map::InputFile;

use super::parsers::FileToRead;
use super::problem::FOR_RASTERS;

/// The heading of this option.
pub const MASK: &str = "Mask";

#[derive(Args)]
pub struct Masking {
    /// Keep only the cells whose centres lie in these polygons, or where this raster, on any grid, is valid and not 0;
    /// the map is cut to its extent
    #[arg(long, value_name = "VECTOR|RASTER", value_parser = FileToRead, group = FOR_RASTERS, help_heading = MASK)]
    pub mask: Option<InputFile>,
}

//! The options that leave out small patches.

use clap::Args;
use landbridge_map::{Area, LeastSize};

use super::parsers::count;

#[derive(Args)]
pub struct SizeOptions {
    /// Drop the patches of fewer cells than this
    #[arg(long, value_name = "N", value_parser = count::<usize>, default_value = "1")]
    min_cells: usize,
    /// Drop the patches of less area than this, such as 5ha, 2km2 or 900 in map units squared
    #[arg(long, value_name = "AREA")]
    min_area: Option<Area>,
}

impl SizeOptions {
    pub fn least(&self) -> LeastSize {
        LeastSize { cells: self.min_cells, area: self.min_area }
    }
}

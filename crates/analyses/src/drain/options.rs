//! Where water may end, what it carries, and how much of it makes a stream.

use clap::Args;
use landbridge_map::{Area, Error, InputFile, Result};

use crate::shared::large::MemoryOption;
use crate::shared::parsers::{FileToRead, amount};
use crate::shared::{Job, SiteOptions, ZonalOptions};

#[derive(Args)]
#[command(mut_arg("snap", |snap| snap.help("Move each site to the cell within this many cells through which most land drains")))]
pub struct Options {
    /// A stream starts where this much land drains, such as 5ha, 2km2 or 900 in map units squared; without sites, so does a
    /// catchment. By default it is that of 1,000 cells
    #[arg(long, value_name = "AREA")]
    pub min_area: Option<Area>,
    /// A depression that is deeper than this stays a sink; by default water crosses them all
    #[arg(long, value_name = "D", value_parser = amount)]
    pub keep_depth: Option<f64>,
    /// For `accumulation`, add up this raster in place of the area, such as each cell's runoff; it may be on any grid
    #[arg(long, value_name = "RASTER", value_parser = FileToRead)]
    pub weight: Option<InputFile>,
    #[command(flatten)]
    pub sites: SiteOptions,
    #[command(flatten)]
    pub memory: MemoryOption,
    #[command(flatten)]
    pub zonal: ZonalOptions,
}

impl Options {
    pub fn expect_a_use_for_the_weight(&self, job: &Job) -> Result<()> {
        if self.weight.is_some() && !job.may_want(&["accumulation"]) {
            return Err(Error::invalid(
                "`weight` changes only the `accumulation`, so it needs that; for a column, give `sum`",
            ));
        }
        Ok(())
    }
}

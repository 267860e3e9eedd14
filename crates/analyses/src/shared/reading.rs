//! The options that say how a raster is read.

use clap::{Args, Command};
use landbridge::Number;
use landbridge_formats::raster::{DEFAULT_MAX_CELLS, DEFAULT_MAX_CELLS_IN_STRIPS, ReadOptions};
use landbridge_geo::System;
use landbridge_map::Result;

use super::parsers::{OrNone, count, count_from_one, list, or_none};

#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    /// The stored value that marks a cell as invalid, instead of the file's own; with none, that value is data
    #[arg(long, value_name = "V|none", value_parser = nodata, allow_hyphen_values = true)]
    nodata: Option<OrNone<Number>>,
    /// The coordinate system, as EPSG:N or WKT, instead of the file's own; with none, lengths are in the unit of the
    /// coordinates
    #[arg(long, value_name = "EPSG:N|none", value_parser = system)]
    crs: Option<OrNone<System>>,
    /// The layer of a raster that has several, from 1
    #[arg(long, value_name = "N", value_parser = count_from_one)]
    layer: Option<usize>,
    /// Read only this window, in the raster's own coordinates
    #[arg(long, value_name = "XMIN,YMIN,XMAX,YMAX", value_parser = list::<f64, 4>, allow_hyphen_values = true)]
    bounds: Option<[f64; 4]>,
    /// Refuse a grid of more cells than this
    #[arg(long, value_name = "N", value_parser = count::<usize>)]
    #[arg(default_value = DEFAULT_MAX_CELLS.to_string())]
    max_cells: usize,
}

impl Reading {
    /// The options that only a raster's file can answer to.
    pub const OF_FILES: [&str; 3] = ["layer", "bounds", "crs"];

    pub fn add_options(command: Command, runs_in_strips: bool) -> Command {
        let command = Self::augment_args(command);
        if !runs_in_strips {
            return command;
        }
        command.mut_arg("max_cells", |limit| limit.default_value(DEFAULT_MAX_CELLS_IN_STRIPS.to_string()))
    }

    pub fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.layer = self.layer;
        options.nodata = self.nodata.as_ref().map(|nodata| nodata.0);
        options.crs = self.crs.clone().map(|OrNone(system)| system);
        options.bounds = self.bounds;
        options.max_cells = self.max_cells;
        options
    }
}

fn nodata(text: &str) -> std::result::Result<OrNone<Number>, &'static str> {
    or_none(text, |text| text.parse().map_err(|_| "expected a number, or none"))
}

fn system(text: &str) -> Result<OrNone<System>> {
    or_none(text, |text| Ok(System::parse(text)?))
}

//! `landbridge sieve`

use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Args};
use landbridge_map::{Area, LeastSize, Need, sieve};

use crate::arguments::Common;
use crate::input::Rasters;
use crate::job::Job;

#[derive(Args)]
#[command(long_about = "Remove the specks from a map of classes, and print the number of cells that changed.\n\n\
    Each region that is too small takes the class of its largest neighbour, until nothing changes. Use it to give \
    a land cover map a minimum mapping unit. By default a cell has 4 neighbours.")]
#[command(after_help = "Examples:\n  \
    landbridge sieve cover.tif --min-area 1ha --out clean.tif --polygons clean.gpkg\n  \
    landbridge sieve cover.tif --min-cells 11 --connectivity 8 --out clean.tif")]
#[command(group = ArgGroup::new("size").required(true))]
pub(crate) struct Sieve {
    #[command(flatten)]
    input: Rasters,
    /// A region of fewer cells than this is a speck
    #[arg(long, value_name = "N", group = "size")]
    min_cells: Option<usize>,
    /// A region of less area than this is a speck: 1ha, 2km2, or 900 in map units squared
    #[arg(long, value_name = "AREA", group = "size")]
    min_area: Option<Area>,
    /// Stop after one pass, which gives the result of gdal_sieve and may leave specks
    #[arg(long)]
    once: bool,
    /// Write the sieved map, with INPUT's type and colour table (.tif .npy .asc .csv)
    #[arg(long, value_name = "GRID", help_heading = "Writing")]
    out: Option<PathBuf>,
    /// Write the size and class of each region that is left
    #[arg(long, value_name = "CSV", help_heading = "Writing")]
    table: Option<PathBuf>,
    /// Write those regions' outlines, with the table's columns
    #[arg(long, value_name = "GPKG|GEOJSON", help_heading = "Writing")]
    polygons: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl Sieve {
    pub fn run(&self) -> Result<u8> {
        let mut request = sieve::Request::new(LeastSize::new(self.min_cells.unwrap_or(0), self.min_area));
        request.once = self.once;
        request.connectivity = self.common.connectivity;

        let outputs = [("out", &self.out), ("table", &self.table), ("polygons", &self.polygons)];
        let job = Job::plan(&self.common, &outputs, &self.input.paths_and(&[]))?;
        let map = self.input.open(Need::SIEVE, &self.common, job.context())?;
        job.run(&map, |context| sieve::run(&map, &request, context))
    }
}

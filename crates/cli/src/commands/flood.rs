//! `landbridge flood`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use landbridge::Number;
use landbridge_map::{Need, flood};

use crate::arguments::{Common, finite};
use crate::input::Rasters;
use crate::job::Job;
use crate::sources::SourceArguments;

#[derive(Args)]
#[command(long_about = "Find the level at which water reaches each cell: fill depressions, or raise the sea.\n\n\
    Water starts at the sources or sites. Without any it starts at the map's edge and beside the nodata that reaches \
    it, so the levels are the heights with every depression filled. It prints the area reached at the furthest --level \
    or, without one, the number of depressions. By default a cell has 8 neighbours.")]
#[command(after_help = "Examples:\n  \
    landbridge flood dem.tif --out filled.tif --table depressions.csv\n  \
    landbridge flood N43E007.hgt --site 7.5,43.2 --level 0,1,2,5 --polygons flooded.gpkg\n  \
    landbridge flood N43E007.hgt --select 400.. --falling --out bridges.tif")]
pub(crate) struct Flood {
    #[command(flatten)]
    input: Rasters,
    /// Measure what is reached at these levels, which are taken in order; it needs starts or --from-rim
    #[arg(long, value_name = "H,H...", value_delimiter = ',', value_parser = finite, allow_hyphen_values = true)]
    level: Vec<Number>,
    /// Follow land instead of water: a cell is joined to a start while the sea is below its level
    #[arg(long)]
    falling: bool,
    /// Start from the whole edge of the map, even with --level
    #[arg(long)]
    from_rim: bool,
    /// From the rim, let every void be an outlet; by default water passes through those that do not reach the edge
    #[arg(long)]
    drain_voids: bool,
    #[command(flatten)]
    starts: SourceArguments,
    /// Write the levels, in the heights' type, with nodata where water never comes (.tif .npy .asc .csv)
    #[arg(long, value_name = "GRID", help_heading = "Writing")]
    out: Option<PathBuf>,
    /// Write the depth of the cells reached at the last --level or, without one, of the depressions
    #[arg(long, value_name = "GRID", help_heading = "Writing")]
    depth: Option<PathBuf>,
    /// Write the cells, area and volume at each --level or, without one, at every level
    #[arg(long, value_name = "CSV", help_heading = "Writing")]
    curve: Option<PathBuf>,
    /// Write the land that each --level adds or, without one, each depression's size, volume, level and outlet
    #[arg(long, value_name = "CSV", help_heading = "Writing")]
    table: Option<PathBuf>,
    /// Write the outlines of the table's rows, with its columns
    #[arg(long, value_name = "GPKG|GEOJSON", help_heading = "Writing")]
    polygons: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl Flood {
    pub fn run(&self) -> Result<u8> {
        let outputs = [
            ("out", &self.out),
            ("depth", &self.depth),
            ("curve", &self.curve),
            ("table", &self.table),
            ("polygons", &self.polygons),
        ];
        let job = Job::plan(&self.common, &outputs, &self.input.paths_and(&self.starts.paths()))?;
        let open = || self.input.open(Need::FLOOD, &self.common, job.context());
        let mut request = flood::Request::default();
        let map = if self.starts.are_given()? {
            let (map, starts) = self.starts.read_with(open, job.context())?;
            request.starts = Some(starts);
            map
        } else {
            open()?
        };
        request.least_size = self.starts.least_size();
        request.falling = self.falling;
        request.from_rim = self.from_rim;
        request.drain_voids = self.drain_voids;
        request.levels.clone_from(&self.level);
        request.connectivity = self.common.connectivity;
        job.run(&map, |context| flood::run(&map, &request, context))
    }
}

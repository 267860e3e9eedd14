//! `landbridge spread`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use landbridge::{Metric, Number};
use landbridge_formats::contest;
use landbridge_map::{Context, Map, Need, Sites, Sources, spread};

use crate::arguments::{Common, not_negative};
use crate::input::InputArguments;
use crate::job::Job;
use crate::sources::{GroundArguments, SourceArguments};

#[derive(Args)]
#[command(long_about = "Find when growing sources become one, and by which links (Baekjoon 14868).\n\n\
    Use it to link habitat patches or towns by least-cost paths, or to give each cell its nearest source. It prints the \
longest link. Contest text and grids with no georeferencing default to steps, under which it prints the year in which all \
are one. By default a cell has 4 neighbours under \
    steps, and otherwise 8. Contest text is `N K`, then K lines `x y`, with (1, 1) at the bottom left.")]
#[command(after_help = "Examples:\n  \
    landbridge spread < in.txt\n  \
    landbridge spread cover.tif --select 41 --barrier 11,21..24 --json\n  \
    landbridge spread cover.tif --select 41 --cost-table costs.csv --links links.geojson\n  \
    landbridge spread --cost resistance.tif --sources cores.shp --id core_id --links out.gpkg --polygons out.gpkg\n  \
    landbridge spread cover.tif --select 41 --within 360 --out groups.tif")]
pub(crate) struct Spread {
    #[command(flatten)]
    input: InputArguments,
    /// Count the groups that links up to this length form, and write those to --out and --table
    #[arg(long, value_name = "LENGTH", value_parser = not_negative, allow_hyphen_values = true)]
    within: Option<Number>,
    #[command(flatten)]
    sources: SourceArguments,
    #[command(flatten)]
    ground: GroundArguments,
    /// Write the links in the order in which groups merge
    #[arg(long, value_name = "CSV|GPKG|GEOJSON", help_heading = "Writing")]
    links: Option<PathBuf>,
    /// Write each source's name, size, place and group
    #[arg(long, value_name = "CSV", help_heading = "Writing")]
    table: Option<PathBuf>,
    /// Write each source's outline, with the table's columns; one .gpkg may take the links too
    #[arg(long, value_name = "GPKG|GEOJSON", help_heading = "Writing")]
    polygons: Option<PathBuf>,
    /// Write each cell's nearest source, 0 for none (.tif .npy .asc .csv)
    #[arg(long, value_name = "OWNER", help_heading = "Writing")]
    out: Option<PathBuf>,
    /// Write each cell's length from its nearest source (.tif .npy .asc .csv)
    #[arg(long, value_name = "GRID", help_heading = "Writing")]
    distance: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
    /// In the picture and the page, colour each cell by its nearest source
    #[arg(long, help_heading = "Seeing")]
    show_owners: bool,
}

impl Spread {
    pub fn run(&self) -> Result<u8> {
        let outputs = [
            ("links", &self.links),
            ("table", &self.table),
            ("polygons", &self.polygons),
            ("out", &self.out),
            ("distance", &self.distance),
        ];
        let inputs = self.input.rasters.paths_and(&[&self.sources.paths()[..], &self.ground.paths()].concat());
        let job = Job::plan(&self.common, &outputs, &inputs)?;
        let (map, sources) = self.read(job.context())?;
        let mut request = spread::Request::new(sources);
        request.least_size = self.sources.least_size();
        request.ground = self.ground.read(&map, job.context())?;
        request.metric = self.ground.metric;
        request.within = self.within.map(Number::to_f64);
        request.connectivity = self.common.connectivity;
        request.shows_owners = self.show_owners;
        job.run(&map, |context| spread::run(&map, &request, context))
    }

    fn read(&self, context: Context) -> Result<(Map, Sources)> {
        let need = Need::spread(self.sources.are_patches(), self.ground.is_by_cost());
        let costs_are_the_map = self.input.rasters.is_empty() && self.sources.has_file();
        match (self.input.raster(context)?, &self.ground.cost) {
            (Some(rasters), _) => self.sources.read_with(|| rasters.open(need, &self.common, context), context),
            (None, Some(cost)) if costs_are_the_map => self.sources.read_with(
                || Ok(Map::open_for(need, std::slice::from_ref(cost), &self.common.read_options(), context)?),
                context,
            ),
            (None, Some(_))
                if self.input.rasters.is_empty() && self.sources.flags().iter().any(|&(_, given)| given) =>
            {
                anyhow::bail!("INPUT may be left out only with --sources; give the cost raster as INPUT too")
            }
            (None, _) => self.read_contest_text(),
        }
    }

    fn read_contest_text(&self) -> Result<(Map, Sources)> {
        let nodata = [("--nodata", self.common.reading.nodata.is_some())];
        let repeated = [&self.sources.flags()[..], &self.ground.flags(), &nodata].concat();
        let (name, problem) = self.input.contest(&self.common, &repeated, contest::spread_in)?;
        if self.needs_a_grid() {
            self.input.check_cells(&name, problem.size, &self.common)?;
        }
        Ok((self.input.open_ground(name, problem.size), Sources::Sites(Sites::Points(problem.points))))
    }

    /// Steps between points in the open need none, so `--max-cells` does not bind them.
    fn needs_a_grid(&self) -> bool {
        let Common { picture, report, .. } = &self.common;
        let grids = [&self.ground.cost, &self.polygons, &self.out, &self.distance, picture, report];
        self.ground.metric.is_some_and(|metric| metric != Metric::Steps) || grids.iter().any(|path| path.is_some())
    }
}

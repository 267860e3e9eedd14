//! `landbridge band`

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use landbridge::{BandOptions, Cell, Error, Goal, Number};
use landbridge_formats::contest;
use landbridge_formats::raster::Scaling;
use landbridge_formats::write::Field;
use landbridge_render::{Analysis, counted, rounded};
use ndarray::Array2;

use crate::answer::{Answer, Json, some_of};
use crate::arguments::{Common, InputArguments, choice};
use crate::input::{Map, to_floats};
use crate::outputs::{Kind, Outputs};
use crate::sites::{SiteArguments, Sites};
use crate::terminal::{Stage, Terminal};
use crate::views::scene;

const GOALS: &[(&str, Goal)] = &[("narrowest", Goal::Narrowest), ("lowest", Goal::Lowest), ("highest", Goal::Highest)];

#[derive(Args)]
#[command(after_help = "Prints high - low. By default a cell has 8 neighbours.\n\
    Contest text is N, then N rows of N letters (P, K or .), then N rows of N heights.\n\nExamples:\n  \
    landbridge band < in.txt\n  \
    landbridge band N42E001.hgt --site 1.9283,42.4317 --site 1.8386,42.7203 --goal lowest --json\n  \
    landbridge band N42E001.hgt --sites towns.csv --out corridor.tif --route route.geojson")]
pub(crate) struct Band {
    #[command(flatten)]
    input: InputArguments,
    /// The band to find: the least range, the lowest pass, or the best ridge route
    #[arg(long, default_value = "narrowest", value_parser = choice(GOALS), ignore_case = true)]
    goal: Goal,
    #[command(flatten)]
    sites: SiteArguments,
    /// Write the corridor: 1 inside, 0 outside (.tif .npy .asc .csv)
    #[arg(long, value_name = "CORRIDOR", help_heading = "Writing")]
    out: Option<PathBuf>,
    /// Write a walk inside the corridor that visits the sites in order and returns
    #[arg(long, value_name = "CSV|GEOJSON", help_heading = "Writing")]
    route: Option<PathBuf>,
    /// End the route at the last site
    #[arg(long, help_heading = "Writing")]
    one_way: bool,
    #[command(flatten)]
    pub common: Common,
}

impl Band {
    pub fn run(&self, terminal: &mut Terminal) -> Result<Answer> {
        let planned = [(&self.out, Kind::Grid), (&self.route, Kind::Lines)];
        let mut outputs = Outputs::plan(&planned, &[self.input.path(), self.sites.path()], &self.common)?;
        let (map, sites) = self.read(terminal)?;
        outputs.place(&map.georeference, terminal)?;

        terminal.stage(Stage::Analysing);
        let mut options = BandOptions::default();
        options.connectivity = self.common.connectivity.unwrap_or(options.connectivity);
        (options.goal, options.execution) = (self.goal, self.common.execution());
        let found = match landbridge::band(&map.grid(), &sites.cells, &options) {
            Err(Error::NotConnected { cut_off }) => Err(cut_off),
            other => Ok(map.blame(other)?),
        };
        let band = found.as_ref().ok();

        terminal.stage(Stage::Writing);
        if let Some(path) = &self.out {
            let corridor = band.map(|band| map.blame(band.corridor.cells())).transpose()?;
            let corridor = corridor.map_or_else(|| Array2::zeros(map.georeference.dim()), |cells| cells.mapv(u8::from));
            outputs.numbers(path, corridor.view().into())?;
        }
        let route = match band.filter(|_| self.route.is_some() || self.common.views.are_wanted()) {
            Some(band) => map.blame(band.corridor.route(&map.blame(map.georeference.spacing())?, self.one_way))?,
            None => Vec::new(),
        };
        if let Some(path) = &self.route {
            Self::write_route(&route, &mut outputs, path, band, &map)?;
        }

        let [low, high, width] = band.map_or([None; 3], |band| real_ends(band, &map).map(Some));
        let mut json = Json::default()
            .number("low", low)
            .number("high", high)
            .number("width", width)
            .with("sites", sites.cells.len());
        if self.goal != Goal::Narrowest {
            json = json.or_null("pass", band.and_then(|band| band.pass).map(|pass| place(pass, &map)));
        }
        let summary =
            found.as_ref().map_or_else(|cut_off| why_not(cut_off, &sites), |band| summary(band, &sites, &map));
        let mut answer = Answer::new(width, json, summary);
        let analysis = Analysis::Band { options: &options, band, route: &route };
        self.common.views.show(|| scene(&map, Some(&sites), analysis), &mut answer, &mut outputs)?;
        outputs.commit().map(|()| answer)
    }

    fn read(&self, terminal: &mut Terminal) -> Result<(Map, Sites)> {
        let Some(path) = self.input.raster()? else {
            let (name, problem) = self.input.contest(&self.common, &self.sites.flags(), contest::band)?;
            let (map, sites) = (Map::plain(name, problem.heights, &self.common)?, Sites::village(problem.sites));
            if let Some(site) = sites.cells.iter().position(|&cell| map.grid().get(cell).is_none()) {
                bail!("{}: {} ({}) has the height given to --nodata", map.name, sites.name(site), sites.cells[site]);
            }
            return Ok((map, sites));
        };
        let listed = self.sites.read("band on a raster needs sites: --sites, --site or --cell")?;
        let mut map = Map::read(path, &self.common, terminal)?;
        if let Some(scaling) = map.units.0.filter(|_| map.units.is_reversed()) {
            // The goals speak of real heights, so the stored ones must rise with them.
            map.values = Some(map.blame(to_floats(&map.grid(), |stored| -stored))?.into());
            (map.nodata, map.units.0) = (None, Some(Scaling { scale: -scaling.scale, ..scaling }));
        }
        let grid = map.grid();
        let sites = self.sites.place(listed, &map, |cell| grid.get(cell).is_some(), terminal)?;
        Ok((map, sites))
    }

    fn write_route(
        route: &[Cell],
        outputs: &mut Outputs,
        path: &Path,
        band: Option<&landbridge::Band>,
        map: &Map,
    ) -> Result<()> {
        let (grid, spacing) = (map.grid(), map.blame(map.georeference.spacing())?);
        let mut walked = 0.0;
        let lengths = route.iter().enumerate().map(|(index, &cell)| {
            walked += spacing.distance(route[index.saturating_sub(1)], cell);
            walked
        });
        if outputs.is_geojson(path)? {
            let length = lengths.last().unwrap_or(0.0);
            let line = band.map(|band| {
                let [low, high, width] = real_ends(band, map).map(Field::from);
                ([low, high, width, length.into()], route.to_vec())
            });
            return outputs.lines(path, ["low", "high", "width", "length"], line);
        }
        let rows = route.iter().zip(lengths).map(|(&cell, length)| {
            let [x, y] = map.georeference.centre(cell);
            let height = map.units.real(grid.get(cell).expect("a route crosses only valid cells"));
            [cell.row.into(), cell.col.into(), x.into(), y.into(), height.into(), length.into()]
        });
        outputs.table(path, ["row", "col", "x", "y", "height", "distance"], rows)
    }
}

/// The low, the high and the width.
fn real_ends(band: &landbridge::Band, map: &Map) -> [Number; 3] {
    [map.units.real(band.low), map.units.real(band.high), map.units.real_difference(band.width)]
}

fn place(cell: Cell, map: &Map) -> Json {
    let [x, y] = map.georeference.centre(cell).map(Number::from);
    Json::default().with("row", cell.row).with("col", cell.col).number("x", x).number("y", y)
}

fn summary(band: &landbridge::Band, sites: &Sites, map: &Map) -> String {
    let [low, high, width] = real_ends(band, map).map(rounded);
    let mut summary = match sites.cells.len() {
        1 => format!("There is only one site, at a height of {low}."),
        count => format!("Heights from {low} to {high}, a range of {width}, connect the {}.", counted(count, "site")),
    };
    if let Some(pass) = band.pass {
        let [x, y] = map.georeference.centre(pass).map(|coordinate| landbridge_formats::significant(coordinate, 8));
        summary += &format!(" The pass is at {pass} (x {x}, y {y}).");
    }
    summary
}

fn why_not(cut_off: &[usize], sites: &Sites) -> String {
    let names = some_of(cut_off.iter().map(|&site| sites.describe(site)), cut_off.len());
    format!("invalid cells keep the sites apart at every height. Cut off from {}: {names}", sites.describe(0))
}

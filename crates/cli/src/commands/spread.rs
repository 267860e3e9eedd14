//! `landbridge spread`

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use clap::Args;
use landbridge::{Cell, Connectivity, Costs, Error, Grid, Metric, Number, Selection, Sources, SpreadOptions};
use landbridge_formats::{contest, costs, output, values};
use landbridge_render::{Analysis, counted, rounded};

use super::spread_files::{FileArguments, Found};
use crate::answer::{Answer, Json, some_of};
use crate::arguments::{Common, InputArguments, choice, not_negative};
use crate::input::{Map, check_cells, to_floats};
use crate::outputs::{Outputs, has_extension};
use crate::sites::{SiteArguments, Sites};
use crate::terminal::{Stage, Terminal};
use crate::views::scene;

const METRICS: &[(&str, Metric)] = &[("steps", Metric::Steps), ("straight", Metric::Straight), ("cost", Metric::Cost)];

#[derive(Args)]
#[command(after_help = "Prints the year in which all sources are one under steps, and otherwise the longest link.\n\
    By default a cell has 4 neighbours under steps, and otherwise 8.\n\
    Contest text is `N K`, then K lines `x y`, with (1, 1) at the bottom left.\n\nExamples:\n  \
    landbridge spread < in.txt\n  \
    landbridge spread cover.tif --select 41 --barrier 11,21..24 --json\n  \
    landbridge spread cover.tif --select 41 --cost-table costs.csv --links links.geojson\n  \
    landbridge spread cover.tif --select 41 --metric straight --within 360 --out groups.tif")]
pub(crate) struct Spread {
    #[command(flatten)]
    input: InputArguments,
    /// Grow from the patches of these values, such as 41,42 or 21..24 or 300.., instead of from sites
    #[arg(long, value_name = "VALUES", value_parser = values::parse, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["sites", "site", "cell", "snap", "skip_invalid"])]
    select: Option<Selection>,
    /// Treat the cells of these values as invalid
    #[arg(long, value_name = "VALUES", value_parser = values::parse, allow_hyphen_values = true)]
    barrier: Option<Selection>,
    /// How length is measured: in moves, in a straight line, or by cost [default: steps]
    #[arg(long, value_parser = choice(METRICS), ignore_case = true)]
    metric: Option<Metric>,
    /// A raster of costs, aligned with INPUT; implies --metric cost
    #[arg(long, value_name = "RASTER", conflicts_with = "cost_table")]
    cost: Option<PathBuf>,
    /// A table with the columns value,cost for every value of INPUT; implies --metric cost
    #[arg(long, value_name = "CSV")]
    cost_table: Option<PathBuf>,
    /// Drop the patches of fewer cells than this
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_cells: usize,
    /// Count the groups that links up to this length form, and write those to --out and --table
    #[arg(long, value_name = "LENGTH", value_parser = not_negative, allow_hyphen_values = true)]
    within: Option<Number>,
    #[command(flatten)]
    sites: SiteArguments,
    #[command(flatten)]
    files: FileArguments,
    #[command(flatten)]
    pub common: Common,
}

/// Costs as they were read: by stored value, or for each cell in real units.
enum CostData {
    Table(Vec<(Number, f64)>),
    Raster(Box<Map>),
}

impl CostData {
    fn costs(&self) -> Costs<'_> {
        match self {
            Self::Table(table) => Costs::Table(table),
            Self::Raster(map) => Costs::Grid(map.grid()),
        }
    }

    fn blocks(&self, cell: Cell, value: Number) -> bool {
        match self {
            Self::Table(table) => table.iter().any(|&(class, cost)| class == value && !cost.is_finite()),
            Self::Raster(map) => map.grid().get(cell).is_none(),
        }
    }
}

impl Spread {
    pub fn run(&self, terminal: &mut Terminal) -> Result<Answer> {
        let has_costs = self.cost_path().is_some();
        let metric = self.metric.unwrap_or(if has_costs { Metric::Cost } else { Metric::Steps });
        ensure!(metric == Metric::Cost || !has_costs, "--cost and --cost-table need --metric cost");
        ensure!(self.min_cells <= 1 || self.select.is_some(), "--min-cells drops patches, so it needs --select");
        let inputs = [self.input.path(), self.sites.path(), self.cost_path()];
        let mut outputs = Outputs::plan(&self.files.planned(), &inputs, &self.common)?;
        let found = match self.input.raster()? {
            Some(path) => self.on_raster(path, metric, &mut outputs, terminal)?,
            None => self.on_contest_text(metric, &mut outputs, terminal)?,
        };

        terminal.stage(Stage::Writing);
        let within = self.within.map(Number::to_f64);
        self.files.write(&found, within, &mut outputs)?;
        let (mut answer, unit) = (answer(&found, within), found.length_unit());
        let scene = || {
            let mut scene = scene(
                &found.map,
                found.sites.as_ref(),
                Analysis::Spread { spread: &found.spread, within, unit: &unit },
            );
            scene.grid = self.ground(&found.map);
            scene
        };
        self.common.views.show(scene, &mut answer, &mut outputs)?;
        outputs.commit().map(|()| answer)
    }

    /// The map without its barriers.
    fn ground<'a>(&self, map: &'a Map) -> Grid<'a> {
        self.barrier.iter().fold(map.grid(), |grid, barrier| grid.without(&map.units.stored_selection(barrier)))
    }

    fn cost_path(&self) -> Option<&Path> {
        self.cost.as_deref().or(self.cost_table.as_deref())
    }

    fn on_contest_text(&self, metric: Metric, outputs: &mut Outputs, terminal: &mut Terminal) -> Result<Found> {
        let of_values = [
            ("--select", self.select.is_some()),
            ("--barrier", self.barrier.is_some()),
            ("--cost-table", self.cost_table.is_some()),
            ("--nodata", self.common.nodata.is_some()),
        ];
        let (name, problem) =
            self.input.contest(&self.common, &[&self.sites.flags()[..], &of_values].concat(), contest::spread)?;
        let (side, sites) = (problem.size, Sites::points(problem.points, problem.size));
        if metric != Metric::Steps || self.files.needs_grid() || self.common.views.draw_the_grid() {
            check_cells(&name, side, &self.common)?;
        }
        let map = Map::open_ground(name, side);
        outputs.place(&map.georeference, terminal)?;
        let costs = self.read_costs(&map, terminal)?;
        terminal.stage(Stage::Analysing);
        let spread = if metric == Metric::Steps {
            let connectivity = self.common.connectivity.unwrap_or(Connectivity::Four);
            map.blame(landbridge::spread_in_the_open(
                (side, side),
                &sites.cells,
                connectivity,
                self.common.execution(),
            ))?
        } else {
            self.solve(&map, &map.grid(), Sources::Sites(&sites.cells), metric, costs)?
        };
        Ok(Found::new(spread, Some(sites), map))
    }

    fn on_raster(&self, path: &Path, metric: Metric, outputs: &mut Outputs, terminal: &mut Terminal) -> Result<Found> {
        let missing = "spread on a raster needs sources: --select, --sites, --site or --cell";
        let listed = self.select.is_none().then(|| self.sites.read(missing)).transpose()?;
        let map = Map::read(path, &self.common, terminal)?;
        outputs.place(&map.georeference, terminal)?;
        let costs = self.read_costs(&map, terminal)?;
        let (select, grid) = (map.units.stored_selection(&self.select.clone().unwrap_or_default()), self.ground(&map));
        let is_valid =
            |cell| grid.get(cell).is_some_and(|value| !costs.as_ref().is_some_and(|costs| costs.blocks(cell, value)));
        let sites = listed.map(|listed| self.sites.place(listed, &map, is_valid, terminal)).transpose()?;

        terminal.stage(Stage::Analysing);
        let sources = sites.as_ref().map_or(Sources::Patches(&select), |sites| Sources::Sites(&sites.cells));
        let spread = self.solve(&map, &grid, sources, metric, costs)?;
        Ok(Found::new(spread, sites, map))
    }

    fn read_costs(&self, map: &Map, terminal: &mut Terminal) -> Result<Option<CostData>> {
        if let Some(path) = &self.cost_table {
            let stored = |(value, cost)| (map.units.stored(value), cost);
            return Ok(Some(CostData::Table(costs::read(path)?.into_iter().map(stored).collect())));
        }
        let Some(path) = &self.cost else { return Ok(None) };
        ensure!(
            !has_extension(path, &["csv", "tsv"]) || costs::read(path).is_err(),
            "{} is a table of costs, not a raster; give it to --cost-table",
            path.display()
        );
        let is_input = self.input.path().is_some_and(|input| output::is_same_file(input, path));
        let mut costs = if is_input { Map::read } else { Map::read_companion }(path, &self.common, terminal)?;
        costs.blame(map.georeference.check_aligned(&costs.georeference))?;
        if let Some(scaling) = costs.units.0 {
            costs.values = Some(costs.blame(to_floats(&costs.grid(), |stored| scaling.real(stored.into())))?.into());
            costs.nodata = None;
        }
        Ok(Some(CostData::Raster(Box::new(costs))))
    }

    fn solve(
        &self,
        map: &Map,
        grid: &Grid,
        sources: Sources,
        metric: Metric,
        costs: Option<CostData>,
    ) -> Result<landbridge::Spread> {
        let mut options = SpreadOptions::default();
        (options.metric, options.costs, options.connectivity) =
            (metric, costs.as_ref().map(CostData::costs), self.common.connectivity);
        (options.min_cells, options.execution) = (self.min_cells, self.common.execution());
        if metric != Metric::Steps || self.files.needs_areas() {
            options.spacing = map.blame(map.georeference.spacing())?;
        }
        let error = match landbridge::spread(grid, sources, &options) {
            Ok(spread) => return Ok(spread),
            Err(error) => error,
        };
        let cost_file = self.cost_path().unwrap_or(Path::new("")).display();
        match error {
            Error::NoSites if self.min_cells > 1 => {
                bail!("{}: --select matches no patch of {} or more", map.name, counted(self.min_cells, "cell"))
            }
            Error::NoSites => bail!("{}: --select matches no valid cell", map.name),
            Error::MissingCost { cell, value } => {
                bail!("{cost_file}: {}", Error::MissingCost { cell, value: map.units.real(value) })
            }
            Error::NegativeCost { .. } | Error::CostTooLarge { .. } => bail!("{cost_file}: {error}"),
            _ => Err(anyhow!("{}: {error}", map.name)),
        }
    }
}

fn answer(found: &Found, within: Option<f64>) -> Answer {
    let spread = &found.spread;
    let (is_one, is_steps) = (spread.groups() == 1, spread.metric() == Metric::Steps);
    let longest = (is_one || !spread.links.is_empty()).then(|| found.length(spread.longest_link()));
    let mut json = Json::default().with("sources", spread.sources).with("groups", spread.groups());
    if is_steps {
        json = json.or_null("years", spread.years());
    }
    json = json.number("longest_link", longest).number("total_length", found.length(spread.total_length()));

    let unit = found.length_unit();
    let mut summary = if spread.sources == 1 {
        "There is only one source, so there is nothing to link.".into()
    } else if is_one {
        let when = spread.years().map_or(String::new(), |years| format!(" in year {years}"));
        let [longest, total] =
            [spread.longest_link(), spread.total_length()].map(|length| rounded(found.length(length)));
        format!(
            "{} become one{when}. The longest link is {longest} {unit}, and all links add up to {total} {unit}.",
            counted(spread.sources, "source")
        )
    } else {
        why_not(found)
    };
    if let Some(within) = within {
        let groups = spread.sources - spread.links.partition_point(|link| link.length <= within);
        json = json.with("groups_within", groups);
        summary += &format!(" Links of up to {within} {unit} form {}.", counted(groups, "group"));
    }
    let value = if is_steps { spread.years().map(Number::from) } else { longest.filter(|_| is_one) };
    Answer::new(value, json, summary)
}

fn why_not(found: &Found) -> String {
    let spread = &found.spread;
    let groups = spread.groups_within(f64::INFINITY);
    let mut sizes = vec![0; spread.groups() + 1];
    groups.iter().for_each(|&group| sizes[group as usize] += 1);
    let largest = (1..sizes.len()).rev().max_by_key(|&group| sizes[group]).expect("there are groups");
    let stats = spread.measure_sources();
    let cut_off = (1..).zip(&groups).filter(|&(_, &group)| group as usize != largest);
    let names = cut_off.map(|(source, _)| found.describe(source, stats[source as usize - 1].middle));
    format!(
        "the {} stay in {}. Cut off from the largest: {}.",
        counted(spread.sources, "source"),
        counted(spread.groups(), "group"),
        some_of(names, spread.sources - sizes[largest])
    )
}

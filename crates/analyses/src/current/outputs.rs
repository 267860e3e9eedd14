//! A current as grids, tables and features.

use std::cell::RefCell;

use landbridge::{Metric, Number, try_collect, try_copy};
use landbridge_map::phrases::{opened_in_words, place};
use landbridge_map::{
    AnalysisResult, Features, GridCells, Json, Map, Output, OutputGrid, Outputs, Plain, PlainParts, Product, Result,
    Table, copied, no_such_part,
};
use landbridge_render::Scene;
use ndarray::Array2;

use super::result::{CurrentResult, Flow, SourcesFlow, ToGround, WindowsFlow};
use crate::shared::{cost_out, source_polygons};

impl Outputs for CurrentResult {
    const OUTPUTS: &[Output<Self>] = &[
        Output {
            option: "out",
            attribute: "current",
            what: "each cell's current, in amperes",
            details: "It is the sum over pairs or windows, or the greatest over corridors. A cell that blocks is nodata.",
            product: Product::Grid(|result| result.current().map(OutputGrid::of_measures)),
        },
        Output {
            option: "voltage",
            attribute: "voltage",
            what: "each cell's voltage, with `to`",
            details: "A cell that is cut off from the ground is nodata.",
            product: Product::Grid(|result| result.voltage().map(OutputGrid::of_measures)),
        },
        Output {
            option: "potential",
            attribute: "potential",
            what: "the current that a resistance of 1 everywhere would give, with `radius`",
            details: "",
            product: Product::Grid(|result| result.windows_for("potential")?.potential().map(OutputGrid::of_measures)),
        },
        Output {
            option: "normalised",
            attribute: "normalised",
            what: "the current divided by the potential, with `radius`",
            details: "Above 1 flow is channelled, and below 1 it is impeded. A cell with no potential is nodata.",
            product: Product::Grid(|result| {
                Ok(OutputGrid::Measures(GridCells::Owned(result.windows_for("normalised")?.normalised()?.into())))
            }),
        },
        Output {
            option: "links",
            attribute: "links",
            what: "the effective resistance of each pair, on a straight line, or of each link, along its path",
            details: "Columns: `from`, `to`, `resistance` (empty if they are not connected); with corridors, `length`; \
                `from_name`, `to_name`.",
            product: Product::TableOrFeatures(Self::links_table, Self::links),
        },
        Output {
            option: "table",
            attribute: "table",
            what: "each source's name, size, place, group and current",
            details: "Columns: those of `spread`'s table; `current`; with a ground, `weight` and `voltage`.",
            product: Product::Table(Self::table),
        },
        source_polygons(Self::table, Self::polygons),
        cost_out(|result| result.surface.cell_costs(Metric::Cost)),
    ];
}

fn known(value: f64) -> Option<f64> {
    Some(value).filter(|value| !value.is_nan())
}

impl CurrentResult {
    fn sources_for(&self, output: &str) -> Result<&SourcesFlow> {
        self.mode().expect_output(output)?;
        self.of_sources().ok_or_else(|| no_such_part(output))
    }

    fn windows_for(&self, output: &str) -> Result<&WindowsFlow> {
        self.mode().expect_output(output)?;
        self.in_windows().ok_or_else(|| no_such_part(output))
    }

    fn voltage(&self) -> Result<&Array2<f64>> {
        let ground = self.sources_for("voltage")?.to_ground();
        ground.map(|ground| &ground.voltages).ok_or_else(|| no_such_part("voltage"))
    }

    fn table(&self) -> Result<Table<'_>> {
        let flow = self.sources_for("table")?;
        let currents = &self.map().with_file_name(flow.currents())?.sources;
        let mut table = flow
            .naming
            .table(self.map(), try_collect(flow.stats.iter().cloned())?, try_copy(&flow.groups)?)
            .real("current", |&(source, _)| currents[source as usize - 1]);
        if let Some(ground) = flow.to_ground() {
            table = table
                .real("weight", |&(source, _)| ground.amperes[source as usize - 1])
                .real("voltage", |&(source, _)| known(ground.source_voltages[source as usize - 1]));
        }
        Ok(flow.zonal.add_to(table, |&(source, _)| source as usize - 1).finish())
    }

    fn polygons(&self) -> Result<Features<'_>> {
        let flow = self.sources_for("polygons")?;
        flow.naming.polygons(|| self.table(), &flow.sources.cells()?, flow.sources.count, flow.sources.execution)
    }

    fn links_table(&self) -> Result<Table<'_>> {
        let flow = self.sources_for("links")?;
        let mut table = Table::of(flow.pairs().enumerate())
            .whole("from", |&(_, [from, _])| flow.naming.number(from))
            .whole("to", |&(_, [_, to])| flow.naming.number(to))
            .real("resistance", |&(index, _)| known(flow.resistances[index]));
        if let Some(network) = flow.network() {
            table = table.real("length", |&(index, _)| network.links()[index].length);
        }
        Ok(table
            .text("from_name", |&(_, [from, _])| flow.naming.name(from))
            .text("to_name", |&(_, [_, to])| flow.naming.name(to))
            .finish())
    }

    fn links(&self) -> Result<Features<'_>> {
        let (flow, table) = (self.sources_for("links")?, self.links_table()?);
        if let Some(network) = flow.network() {
            let paths = RefCell::new(network.paths());
            return Ok(Features::lines(table, move |link| paths.borrow_mut().of(link)));
        }
        let pairs = try_collect(flow.pairs())?;
        Ok(Features::lines(table, move |pair| Ok(pairs[pair].map(|source| flow.middle(source)).to_vec())))
    }
}

impl AnalysisResult for CurrentResult {
    fn map(&self) -> &Map {
        &self.surface.map
    }

    fn answer(&self) -> Result<Option<Number>> {
        Ok(match &self.flow {
            Flow::OfSources(flow) => flow.to_ground().map_or(flow.mean_resistance(), ToGround::total).map(Number::from),
            Flow::InWindows(flow) => Some((flow.windows.count() as u64).into()),
        })
    }

    fn json(&self) -> Result<Json> {
        let (sources, windows) = (self.of_sources(), self.in_windows().map(|flow| &flow.windows));
        let paired = sources.filter(|flow| flow.to_ground().is_none());
        let mut json = Json::default()
            .or_null("sources", sources.map(|flow| flow.sources.count))
            .or_null("pairs", paired.map(SourcesFlow::connected_pairs))
            .or_null("groups", sources.map(SourcesFlow::count_groups))
            .number("mean_resistance", paired.and_then(SourcesFlow::mean_resistance).map(Number::from))
            .or_null("windows", windows.map(|windows| windows.count()));
        if let Some(ground) = sources.and_then(SourcesFlow::to_ground) {
            json = json.number("total_current", ground.total().map(Number::from));
        }
        if let Some(windows) = windows {
            json = json.with("block", windows.block);
        }
        Ok(self.surface.with_opened_cells(json, self.opened_cells()))
    }

    fn summary(&self) -> Result<String> {
        Ok(self.overview() + &opened_in_words(self.opened_cells()))
    }

    /// The map is drawn to show where the flow is pinched, so that comes first.
    fn sentence(&self) -> Result<String> {
        let summary = self.summary()?;
        Ok(match (self.answer()?, self.pinch_points(1)?.first()) {
            (None, _) => format!("No answer: {summary}"),
            (_, None) => summary,
            (_, Some(point)) => {
                format!("Movement is most concentrated at {}. {summary}", place(point.cell, self.map()))
            }
        })
    }

    fn afterword(&self) -> Option<String> {
        self.is_current_known().then(|| self.pinch_points_in_words().ok()).flatten().flatten()
    }

    fn scene(&self) -> Result<Scene<'_>> {
        let mut scene = self.map().scene();
        self.surface.add_to_scene(&mut scene, Metric::Cost)?;
        self.of_sources().iter().for_each(|flow| flow.naming.add_to_scene(&mut scene));
        Ok(scene)
    }
}

impl PlainParts for CurrentResult {
    /// The pairs count their sources from 0.
    fn part(&self, name: &str, _argument: f64) -> Result<Plain> {
        let copy = |grid: &Array2<f64>| Ok(Plain::grid(copied(grid.view())?));
        let sources = || self.sources_for("table");
        match name {
            "answer" => self.answer().map(Plain::or_nothing),
            "current" => copy(self.current()?),
            "voltage" => copy(self.voltage()?),
            "potential" => copy(self.windows_for(name)?.potential()?),
            "normalised" => self.windows_for(name)?.normalised().map(Plain::grid),
            "groups" => Plain::list(sources()?.groups.iter().copied()),
            "numbers" => sources()?.naming.numbers(sources()?.sources.count)?.map_or(Ok(Plain::Nothing), Plain::list),
            "source_currents" => Plain::list(sources()?.currents()?.sources.iter().copied()),
            "links" => Plain::pairs(self.sources_for(name)?.pairs().map(|ends| ends.map(|end| i64::from(end) - 1))),
            "resistances" => Plain::list(self.sources_for("links")?.resistances.iter().copied()),
            _ => Err(no_such_part(name)),
        }
    }
}

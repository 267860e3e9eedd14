//! A network as a summary, tables, features and a grid.

use std::cell::RefCell;

use landbridge::{Metric, Number, try_collect, try_copy, try_filled};
use landbridge_formats::write::ColumnType;
use landbridge_map::phrases::opened_in_words;
use landbridge_map::{
    AnalysisResult, Error, Features, Json, Map, Output, OutputGrid, Outputs, Plain, PlainParts, Product, Result, Table,
};
use landbridge_render::Scene;

use super::options::NO_CANDIDATES;
use super::run::{NetworkResult, restoring};
use super::scenario::Scenario;
use super::what_if::Candidates;
use crate::shared::{cost_out, source_polygons};

impl Outputs for NetworkResult {
    const OUTPUTS: &[Output<Self>] = &[
        Output {
            option: "links",
            attribute: "links",
            what: "the links along their paths, in the order of their sources",
            details: "Columns: `from`, `to`, `length`, `ground_length`, `probability` (empty with no dispersal), \
                `critical`; if importance is asked for, `dpc` (with a dispersal) and `diic`; `from_name`, \
                `to_name`, `straight_length`.",
            product: Product::TableOrFeatures(Self::links_table, Self::links),
        },
        Output {
            option: "table",
            attribute: "table",
            what: "each source's name, size, place, group and links",
            details: "Columns: those of `spread`'s table; `links`, `critical`; if importance is asked for, `dpc`, \
                `dpc_intra`, `dpc_flux` and `dpc_connector` (with a dispersal) and `diic`; with weights, \
                `weight`. A comparison lists the sources as they were before, and adds `area_before`, `area_after`, \
                `parts`, `connected_before` and `connected_after`.",
            product: Product::Table(Self::table),
        },
        source_polygons(Self::table, Self::polygons),
        cost_out(|result| result.now.surface.cell_costs(result.now.network.metric())),
        Output {
            option: "corridors",
            attribute: "corridors",
            what: "the least detour by which a link could pass through each cell, up to `corridor_width`",
            details: "A cell outside every corridor is nodata.",
            product: Product::Grid(|result| result.corridors().map(OutputGrid::of_measures)),
        },
        Output {
            option: "gains",
            attribute: "gains",
            what: "what each area of `add` would gain by itself, in their order",
            details: "Columns: `candidate`, `name`, `area` (of new habitat), `eca_gain`, `dpc`, `rank`, `x`, `y`, `note`.",
            product: Product::TableOrFeatures(
                |result| result.candidates()?.table(result.map()),
                |result| result.candidates()?.features(result.map()),
            ),
        },
        Output {
            option: "restore",
            attribute: "restore",
            what: "the most by which restoring a disc of `radius` around each cell would shorten a link",
            details: "It is 0 where no link would be shorter.",
            product: Product::Grid(|result| result.restoring().map(OutputGrid::of_measures)),
        },
    ];
}

impl NetworkResult {
    /// Each source's name, size, place, group and links, and its importance if that was asked for.
    fn table(&self) -> Result<Table<'_>> {
        let listed = self.listed();
        let (groups, critical) = (listed.indices.groups()?, listed.indices.critical()?);
        let mut link_counts = try_filled(0_u32, listed.network.sources)?;
        for source in listed.network.links().iter().flat_map(|link| [link.from, link.to]) {
            link_counts[source as usize - 1] += 1;
        }
        let mut table = listed
            .naming
            .table(self.map(), try_collect(listed.stats.iter().cloned())?, try_copy(groups)?)
            .whole("links", move |&(source, _)| link_counts[source as usize - 1])
            .whole("critical", |&(source, _)| u32::from(critical.nodes[source as usize - 1]));
        let mut measures: Vec<(&str, &[f64])> = Vec::new();
        if let Some(dpc) = listed.dpc()? {
            measures.push(("dpc", &dpc.nodes));
            measures.push(("dpc_intra", &dpc.intra));
            measures.push(("dpc_flux", &dpc.flux));
            measures.push(("dpc_connector", &dpc.connector));
        }
        if let Some(diic) = listed.diic()? {
            measures.push(("diic", &diic.nodes));
        }
        if listed.has_weights {
            measures.push(("weight", listed.indices.graph.weights()));
        }
        for (name, values) in measures {
            table = table.real(name, |&(source, _)| values[source as usize - 1]);
        }
        if let Some(comparison) = &self.comparison {
            table = comparison.add_to(table, &self.now)?;
        }
        Ok(self.zonal.add_to(table, |&(source, _)| source as usize - 1).finish())
    }

    /// The outlines of the sources, with the columns of [`table`](Self::table).
    fn polygons(&self) -> Result<Features<'_>> {
        let Scenario { naming, network, .. } = self.listed();
        naming.polygons(|| self.table(), &network.source_cells()?, network.sources, network.execution())
    }

    /// The links, in the order of their sources, with their importance if that was asked for.
    fn links_table(&self) -> Result<Table<'_>> {
        let (critical, dispersal) = (self.now.indices.critical()?, self.now.indices.dispersal);
        let straight_lengths = self.map().with_file_name(self.now.network.straight_lengths())?;
        let in_steps = self.now.network.metric() == Metric::Steps;
        let length_type = if in_steps { ColumnType::Whole } else { ColumnType::Real };
        let length = move |length: f64| if in_steps { Number::Int(length as i128) } else { length.into() };
        let mut table = Table::of(self.now.network.links().iter().enumerate())
            .whole("from", |(_, link)| self.now.naming.number(link.from))
            .whole("to", |(_, link)| self.now.naming.number(link.to))
            .column("length", length_type, move |(_, link)| length(link.length))
            .real("ground_length", |(_, link)| link.ground_length)
            .real("probability", move |(_, link)| dispersal.map(|dispersal| dispersal.probability(link.length)))
            .whole("critical", |&(index, _)| u32::from(critical.links[index]));
        for (name, importance) in [("dpc", self.now.dpc()?), ("diic", self.now.diic()?)] {
            if let Some(importance) = importance {
                table = table.real(name, |&(index, _)| importance.links[index]);
            }
        }
        Ok(table
            .text("from_name", |(_, link)| self.now.naming.name(link.from))
            .text("to_name", |(_, link)| self.now.naming.name(link.to))
            .real("straight_length", move |&(index, _)| straight_lengths[index])
            .finish())
    }

    /// The links along their shortest paths.
    fn links(&self) -> Result<Features<'_>> {
        let paths = RefCell::new(self.now.network.paths());
        Ok(Features::lines(self.links_table()?, move |link| paths.borrow_mut().of(link)))
    }

    fn candidates(&self) -> Result<&Candidates> {
        self.candidates.as_ref().ok_or_else(|| Error::invalid(NO_CANDIDATES))
    }
}

impl Scenario {
    fn json(&self) -> Result<Json> {
        let mut json = Json::default()
            .with("sources", self.network.sources)
            .with("links", self.network.links().len())
            .with("groups", self.indices.count_groups()?)
            .number("area", Number::from(self.total_weight()))
            .number("landscape_area", Number::from(self.landscape_area))
            .number("iic", self.iic()?.map(Number::from));
        if self.indices.dispersal.is_some() {
            json = json.number("pc", self.pc()?.map(Number::from)).number("eca", Number::from(self.indices.eca()?));
        }
        Ok(self.surface.with_opened_cells(json, self.network.opened_cells))
    }
}

impl AnalysisResult for NetworkResult {
    fn map(&self) -> &Map {
        &self.now.surface.map
    }

    fn answer(&self) -> Result<Option<Number>> {
        Ok(Some((self.now.indices.count_groups()? as u64).into()))
    }

    fn json(&self) -> Result<Json> {
        let mut json = self.now.json()?;
        if let Some(comparison) = &self.comparison {
            json = json.with("before", comparison.before.json()?).with("after", self.now.json()?);
        }
        if let Some(candidates) = &self.candidates {
            json = json.with("candidates", candidates.all.len());
        }
        Ok(json)
    }

    fn summary(&self) -> Result<String> {
        let Scenario { network, .. } = &self.now;
        let changes = self.changes_in_words()?.map_or(String::new(), |words| format!("\n{words}"));
        let overview = self.now.overview(self.within, &self.unit)? + &opened_in_words(network.opened_cells);
        Ok(overview + &self.now.rankings(&self.unit)? + &changes + &self.change_rankings()?)
    }

    fn afterword(&self) -> Option<String> {
        self.is_restoring_known().then(|| self.best_places_in_words().ok()).flatten()
    }

    fn sentence(&self) -> Result<String> {
        let changes = self.changes_in_words()?.into_iter().chain(self.restoring_in_words()?);
        changes.reduce(|first, second| first + " " + &second).map_or_else(|| self.now.headline(), Ok)
    }

    fn scene(&self) -> Result<Scene<'_>> {
        let mut scene = self.map().scene();
        self.now.surface.add_to_scene(&mut scene, self.now.network.metric())?;
        self.listed().naming.add_to_scene(&mut scene);
        Ok(scene)
    }
}

impl PlainParts for NetworkResult {
    /// The links count their sources from 0.
    fn part(&self, name: &str, argument: f64) -> Result<Plain> {
        let (network, links) = (&self.now.network, self.now.network.links());
        match name {
            "numbers" => self.now.naming.numbers(network.sources)?.map_or(Ok(Plain::Nothing), Plain::list),
            "weights" => Plain::list(self.now.indices.graph.weights().iter().copied()),
            "links" => Plain::pairs(links.iter().map(|link| [link.from, link.to].map(|end| i64::from(end) - 1))),
            "lengths" => Plain::list(links.iter().map(|link| link.length)),
            "landscape_area" => Ok(Plain::number(self.now.landscape_area)),
            "iic" => self.now.iic().map(Plain::or_nothing),
            "pc" => self.now.pc().map(Plain::or_nothing),
            "eca" => self.now.indices.eca().map(Plain::number),
            "path" if (argument as usize) < links.len() => Plain::cells(network.paths().of(argument as usize)?),
            "straight_lengths" => Plain::list(network.straight_lengths()?),
            "restore" => restoring(&self.now, argument).map(Plain::grid),
            "corridors" => Ok(Plain::grid(network.corridors(argument)?)),
            _ => self.now.indices.part(name, argument),
        }
    }
}

//! A flood as a summary, grids, tables and polygons.

use landbridge::{Flood, Grid, Number, Reach};
use landbridge_formats::write::ColumnType;
use landbridge_map::{
    AnalysisResult, Features, GridCells, Json, Map, Output, OutputGrid, Outputs, Plain, PlainParts, Product, Result,
    Table, difference_column, value_column,
};
use landbridge_render::Scene;

use super::run::FloodResult;
use super::summary::{Level, Overview};

impl Outputs for FloodResult {
    const OUTPUTS: &[Output<Self>] = &[
        Output {
            option: "out",
            attribute: "level",
            what: "each cell's level, in the map's own type",
            details: "A cell that water never reaches is nodata.",
            product: Product::Grid(Self::level_grid),
        },
        Output {
            option: "reached",
            attribute: "reached",
            what: "the cells that have a level",
            details: "A file has 0 for the invalid cells, and for those that they cut off from every start.",
            product: Product::Grid(Self::reached),
        },
        Output {
            option: "depth",
            attribute: "depth",
            what: "the depth of the cells reached at the last `level` or, without one, of the depressions",
            details: "A cell that is not reached is nodata.",
            product: Product::Grid(Self::depth),
        },
        Output {
            option: "curve",
            attribute: "curve",
            what: "the cells, area and volume at each `level` or, without one, at every level",
            details: "Columns: `level`, and the `cells`, `area` and `volume` reached at it.",
            product: Product::Table(Self::curve),
        },
        Output {
            option: "table",
            attribute: "table",
            what: "the land that each `level` adds or, without one, each depression's size, volume, level and \
                outlet",
            details: "Columns for levels: `level`; the `cells` and `area` of the land that it adds; `added_area`, \
                which equals `area`; the `total_cells` and `total_area` reached. Columns for depressions, in the \
                order in which a scan meets them: `depression`, `cells`, `area`, `volume`; the `level` at which \
                it spills; its greatest `depth`, which is at `x`, `y`; `outlet_x`, `outlet_y`.",
            product: Product::Table(Self::table),
        },
        Output {
            option: "polygons",
            attribute: "polygons",
            what: "the outlines of the table's rows, with its columns",
            details: "A level that adds no land has an empty feature.",
            product: Product::Polygons(Self::table, Self::polygons),
        },
    ];
}

/// For all of a map, or for a strip of it.
pub(super) fn depth_grid(overview: &Overview, heights: &Grid, flood: &Flood) -> Result<OutputGrid<'static>> {
    let level = overview.reaches.last().map(|reach| reach.level);
    let mut depths = overview.map.with_file_name(flood.depths(heights, level))?;
    // Seven steps of 0.1 are 0.7 if they are divided by 10, but not if they are multiplied.
    depths /= overview.map.units().step().recip();
    Ok(OutputGrid::Measures(GridCells::Owned(depths.into())))
}

impl FloodResult {
    /// Each cell's level, in the map's own type.
    fn level_grid(&self) -> Result<OutputGrid<'_>> {
        Ok(OutputGrid::SomeMapValues(
            GridCells::Borrowed(self.flood.levels.view()),
            self.map.with_file_name(self.flood.reached())?,
        ))
    }

    /// True for the cells that have a level.
    fn reached(&self) -> Result<OutputGrid<'_>> {
        Ok(OutputGrid::Flags(self.map.with_file_name(self.flood.reached())?))
    }

    /// The depth of the cells reached at the last level or, without one, how far each cell's level is from its height.
    fn depth(&self) -> Result<OutputGrid<'_>> {
        depth_grid(&self.overview(), &self.map.grid(), &self.flood)
    }

    /// What is reached at each of the levels given or, without any, at each level that a cell has.
    fn curve(&self) -> Result<Table<'_>> {
        let (map, step) = (&self.map, self.map.length_of_a_step());
        let rows = if self.reaches.is_empty() {
            let curve = map.with_file_name(self.flood.curve(&map.grid(), &map.spacing()?))?;
            Table::of(curve.map(|reach| (map.units().real(reach.level), reach)))
        } else {
            Table::of(self.levels.iter().copied().zip(self.reaches.iter().copied()))
        };
        Ok(rows
            .column("level", self.level_column(), |&(level, _): &(Number, Reach)| level)
            .whole("cells", |(_, reach)| reach.cells)
            .real("area", |(_, reach)| reach.area)
            .real("volume", move |(_, reach)| reach.volume * step)
            .finish())
    }

    /// Each depression's size, level, deepest cell and outlet or, if levels were given, the land that each adds.
    fn table(&self) -> Result<Table<'_>> {
        self.map.spacing()?;
        if self.reaches.is_empty() { self.depression_table() } else { Ok(self.level_table()) }
    }

    fn depression_table(&self) -> Result<Table<'_>> {
        let (map, units, step) = (&self.map, self.map.units(), self.map.length_of_a_step());
        let outlets = self.outlets()?;
        let table = Table::of(self.depressions()?.iter().zip(outlets).enumerate())
            .whole("depression", |(index, _)| index + 1)
            .whole("cells", |(_, (depression, _))| depression.cells)
            .real("area", |(_, (depression, _))| depression.area)
            .real("volume", move |(_, (depression, _))| depression.volume * step)
            .column("level", value_column(map), move |(_, (depression, _))| units.real(depression.level))
            .column("depth", difference_column(map), move |(_, (depression, _))| {
                units.real_difference(depression.depth)
            })
            .centre("", map.georeference(), |(_, (depression, _))| depression.deepest)
            .centre("outlet_", map.georeference(), |&(_, (_, outlet))| outlet);
        Ok(self.zonal.add_to(table, |&(place, _)| place).finish())
    }

    /// The outlines of the depressions or, if levels were given, of the land that each adds.
    fn polygons(&self) -> Result<Features<'_>> {
        let (cells, count) = self.areas()?;
        Features::polygons(|| self.table(), cells.view(), count, self.flood.options().execution)
    }

    fn level_table(&self) -> Table<'_> {
        let table = Table::of(self.overview().reached_at_levels().enumerate())
            .column("level", self.level_column(), |(_, level)| level.level)
            .whole("cells", |(_, level)| level.added_cells)
            .real("area", |(_, level)| level.added_area)
            .real("added_area", |(_, level)| level.added_area)
            .whole("total_cells", |(_, level)| level.cells)
            .real("total_area", |(_, level)| level.area);
        self.zonal.add_to(table, |&(place, _)| place).finish()
    }

    fn level_column(&self) -> ColumnType {
        let is_whole = |level: &Number| matches!(level, Number::Int(whole) if i64::try_from(*whole).is_ok());
        match &self.levels[..] {
            [] => value_column(&self.map),
            levels if levels.iter().all(is_whole) => ColumnType::Whole,
            _ => ColumnType::Real,
        }
    }
}

impl AnalysisResult for FloodResult {
    fn map(&self) -> &Map {
        &self.map
    }

    fn answer(&self) -> Result<Option<Number>> {
        self.overview().answer(|| self.count_depressions()).map(Some)
    }

    fn json(&self) -> Result<Json> {
        Ok(self.overview().json(&self.raised()?))
    }

    fn summary(&self) -> Result<String> {
        self.overview().in_words(|| self.raised(), || self.standing())
    }

    /// A newcomer takes one site for the outlet of a catchment.
    fn afterword(&self) -> Option<String> {
        let may_mean_drain = self.sites.len() == 1 && self.levels.is_empty() && !self.flood.options().falling;
        may_mean_drain.then(|| "For the land that drains to a site, use drain.".into())
    }

    fn scene(&self) -> Result<Scene<'_>> {
        Ok(Scene { sites: self.sites.clone(), ..self.map.scene() })
    }
}

impl PlainParts for FloodResult {
    /// The levels, which cells are reached, and each level that was asked for with its area.
    fn into_plain(self: Box<Self>) -> Result<Plain> {
        let reached = Plain::grid(self.flood.reached()?);
        let area = |level: Level| Plain::Several(vec![Plain::Number(level.level), Plain::number(level.area)]);
        let areas = self.overview().reached_at_levels().map(area).collect();
        Ok(Plain::Several(vec![Plain::Grid(self.flood.levels), reached, Plain::Several(areas)]))
    }
}

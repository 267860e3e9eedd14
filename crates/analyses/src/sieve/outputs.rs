//! The sieved map as a grid, a table, polygons and steps.

use landbridge::Number;
use landbridge_map::{
    AnalysisResult, Features, GridCells, Json, Map, Output, OutputGrid, Outputs, PlainParts, Product, Result, Table,
    value_column,
};
use landbridge_render::steps::{Explain, Steps};
use landbridge_render::{counted, percent};

use super::run::SieveResult;

impl Outputs for SieveResult {
    const OUTPUTS: &[Output<Self>] = &[
        Output {
            option: "out",
            attribute: "values",
            what: "the sieved map, in the map's own type and with its colour table",
            details: "Cells that are invalid in the map stay so.",
            product: Product::Grid(Self::values),
        },
        Output {
            option: "table",
            attribute: "table",
            what: "the size and class of each region that is left",
            details: "Columns: those of `label`'s table, and `class`.",
            product: Product::Table(Self::table),
        },
        Output {
            option: "polygons",
            attribute: "polygons",
            what: "those regions' outlines, with the table's columns",
            details: "",
            product: Product::Polygons(Self::table, Self::polygons),
        },
    ];
}

impl SieveResult {
    fn values(&self) -> Result<OutputGrid<'_>> {
        Ok(OutputGrid::MapClasses(GridCells::Borrowed(self.after.values())))
    }

    fn table(&self) -> Result<Table<'_>> {
        let (map, columns) = (&self.after, self.regions()?.columns()?);
        let columns = columns.column("class", value_column(map), |(_, region)| map.units().real(region.min));
        Ok(self.zonal.add_to(columns, |&(place, _)| place).finish())
    }

    fn polygons(&self) -> Result<Features<'_>> {
        self.regions()?.outlines(self.table()?)
    }
}

impl AnalysisResult for SieveResult {
    fn map(&self) -> &Map {
        &self.after
    }

    fn answer(&self) -> Result<Option<Number>> {
        Ok(Some((self.changed_cells as u64).into()))
    }

    fn json(&self) -> Result<Json> {
        let json = Json::default().with("changed_cells", self.changed_cells);
        Ok(json.with("regions", self.regions()?.labels.count).with("specks_left", self.specks_left()?))
    }

    fn summary(&self) -> Result<String> {
        let (changed, regions) = (counted(self.changed_cells, "cell"), counted(self.regions()?.labels.count, "region"));
        let share = percent(100.0 * self.changed_cells as f64 / self.before.grid().count_valid()?.max(1) as f64);
        let summary = format!("The sieve changed {changed}, which is {share} of the map, and leaves {regions}.");
        Ok(match self.specks_left()? {
            0 => summary,
            left if self.options.once => format!("{summary} One pass leaves {}.", counted(left, "speck")),
            left => format!("{summary} That includes {} with no large region to join.", counted(left, "speck")),
        })
    }
}

impl Explain for SieveResult {
    fn explain(&self, steps: &mut Steps) -> Result<()> {
        self.regions()?.explain(steps)
    }
}

impl PlainParts for SieveResult {}

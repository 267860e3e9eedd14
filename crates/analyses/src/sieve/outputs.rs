//! The sieved map as a grid, a table, polygons and steps.

use landbridge::Number;
use landbridge_map::{
    AnalysisResult, Features, GridCells, Json, Map, Output, OutputGrid, Outputs, PlainParts, Product, Result, Table,
    value_column,
};
use landbridge_render::steps::{Explain, Steps};

use super::run::SieveResult;
use super::summary::Counts;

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
    fn counts(&self) -> Result<Counts> {
        let (regions, specks_left) = (self.regions()?.labels.count, self.specks_left()?);
        Ok(Counts { changed_cells: self.changed_cells, regions, specks_left })
    }

    fn values(&self) -> Result<OutputGrid<'_>> {
        Ok(OutputGrid::MapClasses(GridCells::Borrowed(self.after.values())))
    }

    fn table(&self) -> Result<Table<'_>> {
        let (map, columns) = (&self.after, self.regions()?.columns()?);
        let columns = columns.column("class", value_column(map), |(_, region)| map.units().real(region.min));
        Ok(self.zonal.add_to(columns, |&(place, _)| place).finish())
    }

    fn polygons(&self) -> Result<Features<'_>> {
        self.regions()?.outlines(|| self.table())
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
        Ok(self.counts()?.json())
    }

    fn summary(&self) -> Result<String> {
        Ok(self.counts()?.in_words(self.before.grid().count_valid()?, self.options.once))
    }
}

impl Explain for SieveResult {
    fn explain(&self, steps: &mut Steps) -> Result<()> {
        self.regions()?.explain(steps)
    }
}

impl PlainParts for SieveResult {}

//! The regions as a grid, a table and polygons.

use landbridge::{Number, RegionStats};
use landbridge_map::{
    AnalysisResult, Features, GridCells, Json, Map, Output, OutputGrid, Outputs, Plain, PlainParts, Product, Result,
    Table, TableBuilder,
};

use super::run::{LabelResult, PatchFigures};
use super::summary::{Count, region_columns};

impl Outputs for LabelResult {
    const OUTPUTS: &[Output<Self>] = &[
        Output {
            option: "out",
            attribute: "labels",
            what: "each cell's region",
            details: "A cell in no region has 0.",
            product: Product::Grid(Self::grid),
        },
        Output {
            option: "table",
            attribute: "table",
            what: "each region's size, values, box and perimeter",
            details: "Columns: `region`, `cells`, `area`; `min`, `max` and `mean` of its values; its bounding box, \
                ends included: `row_min`, `col_min`, `row_max`, `col_max`; `perimeter`; `x` and `y` of a cell in \
                it.",
            product: Product::Table(Self::table),
        },
        Output {
            option: "polygons",
            attribute: "polygons",
            what: "each region's outline, with the table's columns",
            details: "",
            product: Product::Polygons(Self::table, |result| result.outlines(|| result.table())),
        },
        Output {
            option: "class_table",
            attribute: "class_table",
            what: "each class' area, patches, edge, core and isolation, as FRAGSTATS has them",
            details: "Columns: `class`, `area`, `share` (%), `patches`, `largest` (an area), `edge`, `core_area`, \
                `mesh`, `mean_nearest`.",
            product: Product::Table(Self::class_table),
        },
    ];
}

impl LabelResult {
    fn grid(&self) -> Result<OutputGrid<'_>> {
        Ok(OutputGrid::Numbers(GridCells::Borrowed(self.labels.labels.view().into())))
    }

    fn table(&self) -> Result<Table<'_>> {
        let mut columns = self.columns()?;
        if self.shows_patches {
            let PatchFigures { core_areas, nearest } = self.patch_figures()?;
            columns = columns
                .real("core_area", |&(place, _)| core_areas[place])
                .real("nearest", |&(place, _)| Some(nearest[place]).filter(|length| !length.is_nan()));
        }
        Ok(self.zonal.add_to(columns, |&(place, _)| place).finish())
    }

    pub fn columns(&self) -> Result<TableBuilder<'_, (usize, RegionStats)>> {
        let map = &self.map;
        Ok(region_columns(map, map.with_file_name(self.labels.measure(&map.grid(), &map.spacing()?))?))
    }

    pub fn outlines<'a>(&self, table: impl FnOnce() -> Result<Table<'a>>) -> Result<Features<'a>> {
        Features::polygons(table, self.labels.labels.view(), self.labels.count, self.options.execution)
    }

    fn count(&self) -> Count {
        Count { regions: self.labels.count, dim: self.labels.labels.dim() }
    }
}

impl AnalysisResult for LabelResult {
    fn map(&self) -> &Map {
        &self.map
    }

    fn answer(&self) -> Result<Option<Number>> {
        Ok(Some((self.labels.count as u64).into()))
    }

    fn json(&self) -> Result<Json> {
        Ok(self.count().json())
    }

    fn summary(&self) -> Result<String> {
        let read_row = |row, labels: &mut [u32]| self.labels.labels.row(row).assign_to(labels);
        self.count().summary_with_areas(&self.map, &self.options, read_row)
    }
}

impl PlainParts for LabelResult {
    fn into_plain(self: Box<Self>) -> Result<Plain> {
        Ok(Plain::Several(vec![Plain::grid(self.labels.labels), Plain::count(self.labels.count)]))
    }
}

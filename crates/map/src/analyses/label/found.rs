//! Labelling a map that is in memory.

use landbridge::{LabelOptions, Labels, Number, RegionStats};
use landbridge_geo::Result;
use landbridge_render::{Analysis, Scene};

use super::request::{Request, expect_a_selected_cell};
use super::summary::{Summary, region_columns};
use crate::context::{Context, Stage};
use crate::map::Map;
use crate::memory::Need;
use crate::results::{Cells, Features, Findings, Json, Layer, Output, Product, Table, TableBuilder};

/// The regions of a map.
#[derive(Debug)]
pub struct Found {
    map: Map,
    options: LabelOptions,
    labels: Labels,
}

/// Finds the regions of a map.
///
/// # Errors
/// Those of [`Request::check`], or if the selection matches no valid cell.
pub fn run(map: &Map, request: &Request, context: Context) -> Result<Found> {
    request.check()?;
    map.expect_room_for(Need::LABEL)?;
    context.stage(Stage::Analysing);
    let options = request.options_on(map, context)?;
    let labels = map.blame(landbridge::label(&map.grid(), &options))?;
    expect_a_selected_cell(map, &options, labels.count)?;
    Ok(Found { map: map.clone(), options, labels })
}

impl Found {
    /// The headline figures.
    pub fn summary(&self) -> Summary {
        let (rows, cols) = self.labels.labels.dim();
        Summary { regions: self.labels.count, rows, cols }
    }

    /// Each cell's region.
    pub fn labels(&self) -> Layer<'_> {
        Layer::Numbers(Cells::Borrowed(self.labels.labels.view().into()))
    }

    /// Each region's size, values and box.
    ///
    /// # Errors
    /// If areas cannot be measured on this map.
    pub fn table(&self) -> Result<Table<'_>> {
        Ok(self.columns()?.finish())
    }

    /// The outlines of the regions, with the columns of [`table`](Self::table).
    ///
    /// # Errors
    /// If areas cannot be measured on this map.
    pub fn polygons(&self) -> Result<Features<'_>> {
        self.outlines(self.table()?)
    }

    pub(in crate::analyses) fn outlines<'a>(&self, properties: Table<'a>) -> Result<Features<'a>> {
        Features::polygons(properties, self.labels.labels.view(), self.labels.count)
    }

    pub(in crate::analyses) fn columns(&self) -> Result<TableBuilder<'_, (usize, RegionStats)>> {
        let map = &self.map;
        Ok(region_columns(map, map.blame(self.labels.measure(&map.grid(), &map.spacing()?))?))
    }
}

impl Findings for Found {
    const OUTPUTS: &'static [Output<Self>] = &[
        Output { option: "out", product: Product::Grid(|found| Ok(found.labels())) },
        Output { option: "table", product: Product::Table(Self::table) },
        Output { option: "polygons", product: Product::Polygons(Self::table, Self::polygons) },
    ];

    fn map(&self) -> &Map {
        &self.map
    }

    fn answer(&self) -> Option<Number> {
        Some((self.labels.count as u64).into())
    }

    fn json(&self) -> Json {
        self.summary().json()
    }

    fn words(&self) -> String {
        self.summary().words()
    }

    fn scene(&self) -> Result<Scene<'_>> {
        Ok(self.map.scene(Analysis::Label(&self.options, &self.labels)))
    }
}

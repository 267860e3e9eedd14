//! The sums, means and classes of other rasters in each area of a map.

use std::borrow::Borrow;

use landbridge::try_collect;
use landbridge_formats::{Error, Result};
use ndarray::Array2;

use super::tiles::CELLS_AT_A_TIME;
use super::zonal_layer::{Layer, Measure};
use super::zonal_totals::ZonalTotals;
use crate::context::Context;
use crate::inputs::{InputFile, Inputs};
use crate::map::Map;
use crate::results::TableBuilder;

/// The rasters that are to be added up over a map's areas. They have been found on it, but not read.
#[derive(Default)]
pub struct ZonalLayers(Vec<Layer>);

impl ZonalLayers {
    pub fn open<'a>(
        files: impl IntoIterator<Item = (&'a InputFile, Measure)>,
        map: &Map,
        inputs: &Inputs,
        context: Context,
    ) -> Result<Self> {
        let mut layers: Vec<Layer> = Vec::new();
        for (file, measure) in files {
            let layer = Layer::open(file, measure, map, inputs, context)?;
            if layers.iter().any(|other| other.heading().eq_ignore_ascii_case(&layer.heading())) {
                let cause =
                    format!("another raster gives the column {} too; give one of them another name", layer.heading());
                return Err(Error::invalid(cause).in_file(&file.path));
            }
            layers.push(layer);
        }
        Ok(Self(layers))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Starts to add up so many zones. It reads so many cells of a layer at a time, and holds so many bytes of sums.
    pub fn totals<'a>(
        &'a self,
        map: &'a Map,
        zones: usize,
        cells_at_a_time: usize,
        most_bytes: usize,
    ) -> Result<ZonalTotals<'a>> {
        ZonalTotals::new(&self.0, map, zones, cells_at_a_time, most_bytes)
    }

    /// The columns of the areas that `zones` numbers from 1 to `count`. It is called only if there is a layer.
    pub fn measure<Zones: Borrow<Array2<u32>>>(
        &self,
        map: &Map,
        zones: impl FnOnce() -> Result<(Zones, usize)>,
        context: Context,
    ) -> Result<ZonalColumns> {
        if self.is_empty() {
            return Ok(ZonalColumns::default());
        }
        let (zones, count) = zones()?;
        let zones = zones.borrow().view();
        let mut totals = self.totals(map, count, CELLS_AT_A_TIME, usize::MAX)?;
        totals.add_map_rows(&map.grid(), 0)?;
        context.in_thread_pool(|| totals.add_zones(zones.into(), 0))?;
        totals.finish(context)?.into_columns().map(ZonalColumns)
    }
}

/// Headings, each with a figure for each zone. NaN is the mean of nothing.
#[derive(Debug, Default)]
pub struct ZonalColumns(Vec<(String, Vec<f64>)>);

impl ZonalColumns {
    /// Adds them to a table, of whose rows `place` gives the zones, counted from 0.
    pub fn add_to<'a, Row: 'a>(
        &'a self,
        table: TableBuilder<'a, Row>,
        place: impl Fn(&Row) -> usize + Copy + 'a,
    ) -> TableBuilder<'a, Row> {
        self.0.iter().fold(table, |table, (heading, figures)| {
            table.real(heading, move |row| Some(figures[place(row)]).filter(|figure| !figure.is_nan()))
        })
    }

    /// Gives each zone the figures that the one at that place had.
    pub fn with_figures_of(mut self, places: &[usize]) -> Result<Self> {
        for (_, figures) in &mut self.0 {
            *figures = try_collect(places.iter().map(|&place| figures[place]))?;
        }
        Ok(self)
    }

    /// The figures of the first column.
    pub fn into_first(self) -> Vec<f64> {
        self.0.into_iter().next().unwrap_or_default().1
    }
}

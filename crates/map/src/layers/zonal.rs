//! The sums, means and classes of other rasters in each area of a map.

use std::collections::HashMap;

use landbridge::{FloatSum, Grid, Spacing, ValueType, View, try_collect, try_filled, try_push};
use landbridge_formats::{Error, Result};
use landbridge_geo::Window;
use landbridge_render::{Measures, counted};
use ndarray::{Array2, ArrayView2, s};

use super::coverage::Coverage;
use super::overlap::Shares;
use super::second::SecondRaster;
use super::tiles::{CELLS_AT_A_TIME, Pass, Points, Tile};
use crate::context::Context;
use crate::inputs::{InputFile, Inputs};
use crate::map::Map;
use crate::memory::megabytes;
use crate::results::TableBuilder;

/// A GeoPackage's table has at most 2,000 columns.
const MAX_CLASSES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Sum,
    /// The sum of values that are for each km².
    Density,
    Mean,
    /// The area of each value.
    Classes,
}

/// The rasters that are to be added up over a map's areas. They have been found on it, but not read.
#[derive(Default)]
pub struct ZonalLayers(Vec<Layer>);

struct Layer {
    second: SecondRaster,
    measure: Measure,
    stem: String,
    /// For densities, the size of the raster's own cells, and the km² in the square of its unit.
    own_areas: Option<(Spacing, f64)>,
}

impl ZonalLayers {
    pub fn open<'a>(
        files: impl IntoIterator<Item = (&'a InputFile, Measure)>,
        map: &Map,
        inputs: &Inputs,
        context: Context,
    ) -> Result<Self> {
        let mut layers: Vec<Layer> = Vec::new();
        for (file, measure) in files {
            let second = SecondRaster::open(file, map, inputs, context)?;
            let own_areas = (measure == Measure::Density).then(|| own_areas(&second.raster, map)).transpose()?;
            // What is in memory has no file, and its name is all stem.
            let stem = file.path.file_stem().filter(|_| inputs.held_raster(file).is_none());
            let stem = stem.unwrap_or(file.path.as_os_str()).to_string_lossy().into_owned();
            let layer = Layer { second, measure, stem, own_areas };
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

    /// The columns of the areas that `zones` numbers from 1 to `count`. It is called only if there is a layer.
    pub fn measure<Zones: std::borrow::Borrow<Array2<u32>>>(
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
        let mut totals = ZonalTotals::new(self, map, count, CELLS_AT_A_TIME, usize::MAX)?;
        totals.add_map_rows(&map.grid(), 0)?;
        context.in_thread_pool(|| totals.add_zones(zones.into(), 0))?;
        totals.finish(context)
    }
}

/// A raster with no system of its own lies on the map's lattice.
fn own_areas(raster: &Map, map: &Map) -> Result<(Spacing, f64)> {
    let placed = raster.clone().with_system(raster.georeference().system().or(map.georeference().system()));
    let Some(metres) = Measures::of(placed.georeference()).metres_in_a_unit() else {
        return Err(raster.fault("its unit of length is not known, so a `density` for each km² cannot be added up"));
    };
    Ok((placed.spacing()?, metres * metres / 1e6))
}

/// What some cells of one area hold.
struct Piece {
    zone: usize,
    /// The class, or else the sum of the values times their weights.
    value: f64,
    weight: f64,
}

impl Layer {
    fn heading(&self) -> String {
        let ending = match self.measure {
            Measure::Sum | Measure::Density => "sum",
            Measure::Mean => "mean",
            Measure::Classes => "CLASS",
        };
        format!("{}_{ending}", self.stem)
    }

    /// `zones` are those of the tile.
    fn pieces<Zone: Copy + Eq + Into<u64>>(
        &self,
        tile: &Tile,
        zones: ArrayView2<Zone>,
        spacing: &Spacing,
    ) -> Result<Vec<Piece>> {
        let (mut pieces, mut shares, Window { origin, .. }) = (Vec::new(), Shares::default(), tile.window);
        let own_sizes =
            self.own_areas.as_ref().map(|(own, _)| try_collect(tile.under.row_range().map(|row| own.row_sizes(row))));
        let own_sizes = own_sizes.transpose()?.unwrap_or_default();
        let takes_runs = tile.is_upright && !matches!(spacing, Spacing::Curved(_));
        for (row, zones) in zones.rows().into_iter().enumerate() {
            let (sizes, zones, mut end) = (spacing.row_sizes(origin.row + row), zones.as_standard_layout(), 0);
            for run in
                zones.as_slice().expect("the layout is standard").chunk_by(|one, other| takes_runs && one == other)
            {
                let cols = end..end + run.len();
                end = cols.end;
                let Some(zone) = (run[0].into() as usize).checked_sub(1) else { continue };
                let area = sizes.area_of(origin.col + cols.start..origin.col + cols.end);
                let mut piece = Piece { zone, value: 0.0, weight: 0.0 };
                let mut outcome = Ok(());
                let mut add = |value: f64, weight: f64| {
                    if !value.is_nan() {
                        piece.value += value * weight;
                        piece.weight += weight;
                    }
                };
                match self.measure {
                    Measure::Sum => {
                        tile.overlaps(row, cols, &mut shares, |cell, share, _| add(tile.value(cell), share))
                    }
                    Measure::Mean => {
                        tile.overlaps(row, cols, &mut shares, |cell, _, part| add(tile.value(cell), part * area))
                    }
                    Measure::Density => tile.overlaps(row, cols, &mut shares, |cell, share, _| {
                        add(tile.value(cell), share * own_sizes[cell.row - tile.under.origin.row].area(cell.col));
                    }),
                    Measure::Classes => tile.overlaps(row, cols, &mut shares, |cell, _, part| {
                        let value = tile.value(cell);
                        if value != piece.value && !value.is_nan() {
                            let full = std::mem::replace(&mut piece, Piece { zone, value, weight: 0.0 });
                            if outcome.is_ok() && full.weight > 0.0 {
                                outcome = try_push(&mut pieces, full);
                            }
                        }
                        piece.weight += if value.is_nan() { 0.0 } else { part * area };
                    }),
                }?;
                outcome?;
                if piece.weight > 0.0 {
                    try_push(&mut pieces, piece)?;
                }
            }
        }
        Ok(pieces)
    }
}

/// The figures so far, which may be added up strip by strip.
pub struct ZonalTotals<'a> {
    layers: &'a [Layer],
    map: &'a Map,
    spacing: Spacing,
    coverages: Vec<Coverage>,
    sums: Sums,
    cells_at_a_time: usize,
}

/// Lists with a sum for each zone.
struct Sums {
    lists: Vec<Vec<FloatSum>>,
    /// By the layer's place and a class' bits. A layer without classes has its values under 0 and its weights under 1.
    places: HashMap<(usize, u64), usize>,
    zones: usize,
    most_bytes: usize,
}

impl Sums {
    fn place(&mut self, layer: usize, key: u64) -> Result<usize> {
        if let Some(&place) = self.places.get(&(layer, key)) {
            return Ok(place);
        }
        let bytes = (self.lists.len() + 1) * self.zones * ZonalTotals::BYTES_A_SUM;
        if bytes > self.most_bytes {
            let (zones, bytes, most) = (counted(self.zones, "region"), megabytes(bytes), megabytes(self.most_bytes));
            return Err(Error::too_large(format!(
                "the zonal columns of {zones} take at least {bytes}, but `memory` leaves them {most}; \
                 raise it, or drop the small regions with `min_cells`"
            )));
        }
        self.lists.push(try_filled(FloatSum::ZERO, self.zones)?);
        self.places.insert((layer, key), self.lists.len() - 1);
        Ok(self.lists.len() - 1)
    }

    fn take(&mut self, layer: usize, key: u64) -> Result<Vec<FloatSum>> {
        let place = self.place(layer, key)?;
        Ok(std::mem::take(&mut self.lists[place]))
    }
}

impl<'a> ZonalTotals<'a> {
    /// A class takes one sum for each zone, and any other layer two.
    pub const BYTES_A_SUM: usize = size_of::<FloatSum>() + size_of::<f64>();

    /// It reads so many cells of a layer at a time, and fails before its sums take more than `most_bytes`.
    pub fn new(
        layers: &'a ZonalLayers,
        map: &'a Map,
        zones: usize,
        cells_at_a_time: usize,
        most_bytes: usize,
    ) -> Result<Self> {
        let coverages = layers.0.iter().map(|layer| Coverage::new(&layer.second, map)).collect();
        let sums = Sums { lists: Vec::new(), places: HashMap::new(), zones, most_bytes };
        Ok(Self { layers: &layers.0, map, spacing: map.spacing()?, coverages, sums, cells_at_a_time })
    }

    /// Takes the map's own rows from `first_row` on, to tell how many valid cells each layer leaves uncovered.
    pub fn add_map_rows(&mut self, rows: &Grid, first_row: usize) -> Result<()> {
        let mut layers = self.layers.iter().zip(&mut self.coverages);
        layers.try_for_each(|(layer, coverage)| coverage.add(&layer.second, rows, first_row))
    }

    /// Takes the zones of the rows from `first_row` on. It runs on rayon's current pool.
    pub fn add_zones(&mut self, zones: View, first_row: usize) -> Result<()> {
        (0..self.layers.len()).try_for_each(|layer| match zones {
            View::U32(zones) => self.add_layer(layer, zones, first_row),
            View::U64(zones) => self.add_layer(layer, zones, first_row),
            _ => unreachable!("labels have 32 or 64 bits"),
        })
    }

    fn add_layer<Zone: Copy + Eq + Into<u64> + Sync>(
        &mut self,
        place: usize,
        zones: ArrayView2<Zone>,
        first_row: usize,
    ) -> Result<()> {
        let Self { layers, spacing, sums, cells_at_a_time, .. } = self;
        let (layer, part) = (&layers[place], Window::of(first_row..first_row + zones.nrows(), 0..zones.ncols()));
        let zones_of = |tile: Window| zones.slice(s![tile.counted_from(part).row_range(), tile.col_range()]);
        let is_wanted = |tile| zones_of(tile).rows().into_iter().any(|row| row.iter().any(|&zone| zone.into() > 0));
        let pass = Pass {
            second: &layer.second,
            points: Points::Corners,
            cells_at_a_time: *cells_at_a_time,
            is_wanted: &is_wanted,
        };
        let work = |tile: Tile| layer.pieces(&tile, zones_of(tile.window), spacing);
        if layer.measure != Measure::Classes {
            let (values, weights) = (sums.place(place, 0)?, sums.place(place, 1)?);
            return pass.run(part, work, |_, pieces| {
                for Piece { zone, value, weight } in pieces {
                    sums.lists[values][zone].add(value);
                    sums.lists[weights][zone].add(weight);
                }
                Ok(())
            });
        }
        // Land cover has few classes, so nearly every piece finds its own among the latest with the same low byte.
        let mut latest = [(f64::NAN, 0); 256];
        pass.run(part, work, |_, pieces| {
            for Piece { zone, value, weight } in pieces {
                let (class, list) = &mut latest[usize::from(value as i64 as u8)];
                if *class != value {
                    // Adding zero turns -0 into 0.
                    (*class, *list) = (value, sums.place(place, (value + 0.0).to_bits())?);
                    if sums.lists.len() > MAX_CLASSES {
                        let cause = format!(
                            "`classes` would add over {MAX_CLASSES} columns; for measurements, give `mean` or `sum`"
                        );
                        return Err(layer.second.raster.fault(cause));
                    }
                }
                sums.lists[*list][zone].add(weight);
            }
            Ok(())
        })
    }

    pub fn finish(mut self, context: Context) -> Result<ZonalColumns> {
        let mut columns = Vec::new();
        for (place, (layer, coverage)) in self.layers.iter().zip(&self.coverages).enumerate() {
            coverage.report(&layer.second, self.map, context)?;
            let raster = &layer.second.raster;
            if layer.measure == Measure::Classes {
                let classes = self.sums.places.keys().filter(|key| key.0 == place).map(|key| f64::from_bits(key.1));
                let mut classes: Vec<(f64, f64)> =
                    classes.map(|class| (raster.units().real(class.into()).to_f64(), class)).collect();
                classes.sort_by(|one, other| one.0.total_cmp(&other.0));
                for (real, stored) in classes {
                    let name = if raster.value_type() == ValueType::F32 {
                        (real as f32).to_string()
                    } else {
                        real.to_string()
                    };
                    let areas = self.sums.take(place, stored.to_bits())?.into_iter().map(FloatSum::total);
                    columns.push((format!("{}_{name}", layer.stem), try_collect(areas)?));
                }
                continue;
            }
            let (scale, offset) = raster.units().0.map_or((1.0, 0.0), |scaling| (scaling.scale, scaling.offset));
            let unit = layer.own_areas.as_ref().map_or(1.0, |&(_, square_kilometres)| square_kilometres);
            let figure = |(values, weights): (FloatSum, FloatSum)| match layer.measure {
                Measure::Mean => values.divided_by(weights.total()) * scale + offset,
                _ => (values.total() * scale + weights.total() * offset) * unit,
            };
            let sums = self.sums.take(place, 0)?.into_iter().zip(self.sums.take(place, 1)?);
            columns.push((layer.heading(), try_collect(sums.map(figure))?));
        }
        Ok(ZonalColumns(columns))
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

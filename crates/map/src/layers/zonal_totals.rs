//! Adding some rasters up over the areas of a map, all at once or strip by strip.

use std::cell::RefCell;
use std::collections::HashMap;

use landbridge::{FloatSum, Grid, Spacing, Task, ValueType, View, try_filled};
use landbridge_formats::{Error, Result};
use landbridge_geo::Window;
use ndarray::{ArrayView2, s};

use super::coverage::Coverage;
use super::paged_sums::PagedSums;
use super::tiles::{Pass, Points, Tile};
use super::zonal_layer::{Layer, Measure, Piece};
use crate::context::Context;
use crate::map::Map;
use crate::results::TableBuilder;

/// A GeoPackage's table has at most 2,000 columns.
const MAX_CLASSES: usize = 1000;

pub struct ZonalTotals<'a> {
    layers: &'a [Layer],
    map: &'a Map,
    spacing: Spacing,
    coverages: Vec<Coverage>,
    zones: usize,
    sums: PagedSums,
    /// For each layer, its lists of values and of weights. One of classes leaves them empty.
    lists: Vec<[usize; 2]>,
    /// The list of each class' areas, by the layer's place and the class' bits.
    class_lists: HashMap<(usize, u64), usize>,
    cells_at_a_time: usize,
}

impl<'a> ZonalTotals<'a> {
    /// What a layer without classes takes for each zone, with its column.
    pub const BYTES_A_ZONE: usize = 2 * size_of::<FloatSum>() + size_of::<f64>();

    pub(super) fn new(
        layers: &'a [Layer],
        map: &'a Map,
        zones: usize,
        cells_at_a_time: usize,
        most_bytes: usize,
    ) -> Result<Self> {
        let coverages = layers.iter().map(|layer| Coverage::new(&layer.second, map)).collect();
        let (mut sums, class_lists) = (PagedSums::new(zones, most_bytes), HashMap::new());
        let lists = layers.iter().map(|_| Ok([sums.add_list()?, sums.add_list()?])).collect::<Result<_>>()?;
        Ok(Self { layers, map, spacing: map.spacing()?, coverages, zones, sums, lists, class_lists, cells_at_a_time })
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
        let Self { layers, spacing, sums, lists, class_lists, cells_at_a_time, .. } = self;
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
            let [values, weights] = lists[place];
            return pass.run(part, work, |_, pieces| {
                for Piece { zone, value, weight } in pieces {
                    sums.at(values, zone)?.add(value);
                    sums.at(weights, zone)?.add(weight);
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
                    let key = (place, (value + 0.0).to_bits());
                    if !class_lists.contains_key(&key) {
                        if class_lists.len() == MAX_CLASSES {
                            let cause = format!(
                                "`classes` would add over {MAX_CLASSES} columns; for measurements, give `mean` or `sum`"
                            );
                            return Err(layer.second.raster.fault(cause));
                        }
                        class_lists.insert(key, sums.add_list()?);
                    }
                    (*class, *list) = (value, class_lists[&key]);
                }
                sums.at(*list, zone)?.add(weight);
            }
            Ok(())
        })
    }

    pub fn finish(self, context: Context) -> Result<ZonalFigures> {
        let mut columns = Vec::new();
        for (place, (layer, coverage)) in self.layers.iter().zip(&self.coverages).enumerate() {
            coverage.report(&layer.second, self.map, context)?;
            let (raster, lists) = (&layer.second.raster, self.lists[place]);
            let [scale, offset] = raster.units().0.map_or([1.0, 0.0], |scaling| [scaling.scale, scaling.offset]);
            let unit = layer.own_areas.as_ref().map_or(1.0, |&(_, square_kilometres)| square_kilometres);
            match layer.measure {
                Measure::Sum | Measure::Density => {
                    columns.push((layer.heading(), Figure::Sum(lists, [scale * unit, offset * unit])))
                }
                Measure::Mean => columns.push((layer.heading(), Figure::Mean(lists, [scale, offset]))),
                Measure::Classes => {
                    let real = |bits| raster.units().real(f64::from_bits(bits).into()).to_f64();
                    let own = self.class_lists.iter().filter(|(key, _)| key.0 == place);
                    let mut classes: Vec<(f64, usize)> = own.map(|(key, &list)| (real(key.1), list)).collect();
                    classes.sort_by(|one, other| one.0.total_cmp(&other.0));
                    for (class, list) in classes {
                        let name = if raster.value_type() == ValueType::F32 {
                            (class as f32).to_string()
                        } else {
                            class.to_string()
                        };
                        columns.push((format!("{}_{name}", layer.stem), Figure::Area(list)));
                    }
                }
            }
        }
        Ok(ZonalFigures { columns, zones: self.zones, sums: self.sums.into(), failure: RefCell::default() })
    }
}

/// How a column comes from the lists of values and of weights, with a scale and an offset, or from a class' list.
#[derive(Clone, Copy)]
enum Figure {
    Sum([usize; 2], [f64; 2]),
    Mean([usize; 2], [f64; 2]),
    Area(usize),
}

/// The finished columns, which may not all be in memory.
pub struct ZonalFigures {
    columns: Vec<(String, Figure)>,
    zones: usize,
    sums: RefCell<PagedSums>,
    /// A table's fields cannot fail, so the first error waits here.
    failure: RefCell<Option<Error>>,
}

impl ZonalFigures {
    /// NaN is the mean of nothing.
    fn figure(&self, figure: Figure, zone: usize) -> Result<f64> {
        let mut sums = self.sums.borrow_mut();
        let mut sum = |list| sums.at(list, zone).copied();
        Ok(match figure {
            Figure::Sum([values, weights], [scale, offset]) => {
                sum(values)?.total() * scale + sum(weights)?.total() * offset
            }
            Figure::Mean([values, weights], [scale, offset]) => {
                sum(values)?.divided_by(sum(weights)?.total()) * scale + offset
            }
            Figure::Area(list) => sum(list)?.total(),
        })
    }

    pub(super) fn into_columns(self) -> Result<Vec<(String, Vec<f64>)>> {
        let task = Task::unnamed();
        let column = |(heading, figure): &(String, Figure)| {
            let mut figures = try_filled(0.0, self.zones)?;
            for (zone, place) in figures.iter_mut().enumerate() {
                *place = self.figure(*figure, zone)?;
            }
            task.advance(self.zones as u64)?;
            Ok((heading.clone(), figures))
        };
        self.columns.iter().map(column).collect()
    }

    /// Adds them to a table whose rows are the zones, counted from 0. Once that is written, ask for the [`Self::outcome`].
    pub fn add_to<'a, Row: 'a>(&'a self, table: TableBuilder<'a, (usize, Row)>) -> TableBuilder<'a, (usize, Row)> {
        self.columns.iter().fold(table, |table, (heading, figure)| {
            table.real(heading, move |&(zone, _)| {
                let figure =
                    self.figure(*figure, zone).map_err(|error| _ = self.failure.borrow_mut().get_or_insert(error));
                figure.ok().filter(|figure| !figure.is_nan())
            })
        })
    }

    pub fn outcome(self) -> Result<()> {
        self.failure.into_inner().map_or(Ok(()), Err)
    }
}

//! What one raster holds in the areas of one tile of a map.

use landbridge::{Spacing, try_collect, try_push};
use landbridge_formats::Result;
use landbridge_geo::Window;
use ndarray::ArrayView2;

use super::overlap::Shares;
use super::second::SecondRaster;
use super::tiles::Tile;
use crate::context::Context;
use crate::inputs::{InputFile, Inputs};
use crate::map::Map;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Sum,
    /// The sum of values that are for each km².
    Density,
    Mean,
    /// The area of each value.
    Classes,
}

pub struct Layer {
    pub second: SecondRaster,
    pub measure: Measure,
    pub stem: String,
    /// For densities, the size of the raster's own cells, and the km² in the square of its unit.
    pub own_areas: Option<(Spacing, f64)>,
}

/// A raster with no system of its own lies on the map's lattice.
fn own_areas(raster: &Map, map: &Map) -> Result<(Spacing, f64)> {
    let placed = match raster.georeference().system() {
        Some(_) => raster.clone(),
        None if map.georeference().is_aligned_with(raster.georeference()) => raster.placed_as(map),
        None => raster.clone().with_system(map.georeference().system()),
    };
    let Some(metres) = placed.metres_in_a_unit() else {
        return Err(raster.fault("its unit of length is not known, so a `density` for each km² cannot be added up"));
    };
    Ok((placed.spacing()?, metres * metres / 1e6))
}

/// What some cells of one area hold.
pub struct Piece {
    pub zone: usize,
    /// The class, or else the sum of the values times their weights.
    pub value: f64,
    pub weight: f64,
}

impl Layer {
    pub fn open(file: &InputFile, measure: Measure, map: &Map, inputs: &Inputs, context: Context) -> Result<Self> {
        let second = SecondRaster::open(file, map, inputs, context)?;
        let own_areas = (measure == Measure::Density).then(|| own_areas(&second.raster, map)).transpose()?;
        // What is in memory has no file, and its name is all stem.
        let stem = file.path.file_stem().filter(|_| inputs.held_raster(file).is_none());
        let stem = stem.unwrap_or(file.path.as_os_str()).to_string_lossy().into_owned();
        Ok(Self { second, measure, stem, own_areas })
    }

    pub fn heading(&self) -> String {
        let ending = match self.measure {
            Measure::Sum | Measure::Density => "sum",
            Measure::Mean => "mean",
            Measure::Classes => "CLASS",
        };
        format!("{}_{ending}", self.stem)
    }

    /// `zones` are those of the tile.
    pub fn pieces<Zone: Copy + Eq + Into<u64>>(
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

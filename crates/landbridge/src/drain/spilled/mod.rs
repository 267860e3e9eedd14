//! Draining a grid in temporary storage.
//!
//! 1. Searches over paged grids find the voids that reach the border, and the sea.
//! 2. The levels come from the tiles of [`flood`](crate::flood), and the slopes from strips.
//! 3. Flats and lakes that touch at one level are crossed together, by the searches of a run in memory.
//! 4. The accumulation comes from [tiles](super::tiles), and the catchments and streams from walks upstream.

mod ground;
mod level;
mod upstream;

use std::ops::Range;

use ndarray::Array2;

use super::codes::Compass;
use super::options::DrainOptions;
use super::state::{END, OUTSIDE, direction_in};
use super::tiles::{DrainedTile, join_drained_tiles};
use crate::grid::Shape;
use crate::spill::{Extent, Tiled};
use crate::{Cell, Error, Result, Spacing, SpilledGrid, Task, Workspace, try_collect, try_push};
use ground::Ground;
use level::Slopes;

/// Beside a cell's direction: it is on the rim, or a stream runs through it.
const ON_THE_RIM: u8 = 16;
const STREAM: u8 = 32;

/// The result of [`drain_spilled`].
pub struct SpilledDrainage {
    /// How many cells were left out as the sea.
    pub sea_cells: usize,
    /// The outlets at which a stream ends, each with its area.
    pub large_ends: Vec<(Cell, f64)>,
    /// The area that drains to all outlets.
    pub land: f64,
    /// The most that drains to one.
    pub greatest_area: f64,
    shape: Shape,
    ways: Tiled<u8>,
    areas: Tiled<f64>,
    labels: Tiled<u32>,
    spacing: Spacing,
    workspace: Workspace,
}

/// The directions of [`drain`](crate::drain) and their [areas](crate::Drainage::areas), which differ by rounding where cells
/// differ in size. A stream starts where `least_area` drains. The workspace must [suit tiles](Workspace::suits_tiles_of).
///
/// Takes near-linear time, and at most 16 bytes of storage a cell beside the heights.
///
/// # Errors
/// Those of [`drain`](crate::drain); [`Error::OutOfRange`] with a `keep_depth`; [`Error::PastTheWorkspace`];
/// [`Error::Spill`].
pub fn drain_spilled(
    heights: SpilledGrid,
    options: &DrainOptions,
    least_area: f64,
    workspace: &Workspace,
) -> Result<SpilledDrainage> {
    if let Some(value) = options.keep_depth {
        return Err(Error::OutOfRange { what: "the depth to keep", range: "absent for a spilled grid", value });
    }
    let shape = heights.shape.checked()?;
    options.spacing.validate(shape.rows)?;
    let lengths = options.spacing.move_lengths(shape.rows)?;
    let mut ground = Ground::of(&heights, options, workspace)?;
    let mut slopes = Slopes::of(heights, &mut ground, &lengths, options.execution, workspace)?;
    slopes.cross_flats_and_lakes(&lengths, &options.execution, workspace)?;
    let ways = slopes.into_ways(&mut ground, workspace)?;
    let mut found = SpilledDrainage {
        sea_cells: ground.into_sea_cells(),
        large_ends: Vec::new(),
        land: 0.0,
        greatest_area: 0.0,
        shape,
        ways,
        areas: Tiled::new(shape, f64::NAN, &workspace.share(8))?,
        labels: Tiled::new(shape, 0, &workspace.share(16))?,
        spacing: options.spacing.clone(),
        workspace: *workspace,
    };
    found.accumulate(options, least_area)?;
    Ok(found)
}

impl SpilledDrainage {
    fn accumulate(&mut self, options: &DrainOptions, least_area: f64) -> Result<()> {
        let (tiles, across) = self.workspace.share(80).tiles(self.shape)?;
        let task = Task::begin("adding up the tiles", 2 * tiles.len() as u64);
        let prepare = |ways: &[u8], [rows, cols]: &Extent| -> Result<_> {
            let directions = try_collect(ways.iter().copied().map(direction_in))?;
            let tile = DrainedTile::of_directions(Shape::new(rows.len(), cols.len()), directions, options.execution)?;
            Ok((tile, options.spacing.areas_of_a_tile(Cell::new(rows.start, cols.start), (rows.len(), cols.len()))?))
        };
        let mut surveys = Vec::new();
        for extent in &tiles {
            let (tile, (weights, _)) = prepare(&self.ways.read(extent)?, extent)?;
            try_push(&mut surveys, tile.survey(weights)?)?;
            task.advance(1)?;
        }
        let inflows = join_drained_tiles(&try_collect(surveys.iter().map(Vec::as_slice))?, across, self.shape.wraps)?;
        drop(surveys);
        for (extent @ [rows, cols], inflows) in tiles.iter().zip(inflows) {
            let mut ways = self.ways.read(extent)?;
            let (tile, (weights, unit)) = prepare(&ways, extent)?;
            let areas = (tile.accumulate(weights, &inflows)? * unit).into_raw_vec_and_offset().0;
            for (place, (way, &area)) in ways.iter_mut().zip(&areas).enumerate() {
                *way |= if area >= least_area { STREAM } else { 0 };
                if direction_in(*way) == END {
                    (self.land, self.greatest_area) = (self.land + area, self.greatest_area.max(area));
                    if area >= least_area {
                        let end = Cell::new(rows.start + place / cols.len(), cols.start + place % cols.len());
                        try_push(&mut self.large_ends, (end, area))?;
                    }
                }
            }
            self.ways.write(extent, &ways)?;
            self.areas.write(extent, &areas)?;
            task.advance(1)?;
        }
        Ok(())
    }

    /// The strips in which to read its grids.
    pub fn strips(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        self.workspace.strips(self.shape)
    }

    /// The area that drains through a cell, if it is on the grid and water passes it. A failure shows at the next read of rows.
    pub fn area_at(&mut self, cell: Cell) -> Option<f64> {
        self.shape.contains(cell).then(|| self.areas.at(cell)).filter(|area| !area.is_nan())
    }

    /// Some rows of [`Drainage::codes`](crate::Drainage::codes).
    ///
    /// # Errors
    /// [`Error::Spill`].
    pub fn codes(&mut self, rows: Range<usize>, compass: Compass) -> Result<Array2<u8>> {
        let codes = compass.codes();
        Ok(read_rows(&mut self.ways, self.shape, rows)?
            .mapv_into(|way| codes[usize::from(direction_in(way).min(OUTSIDE))]))
    }

    /// Some rows of [`Drainage::areas`](crate::Drainage::areas).
    ///
    /// # Errors
    /// [`Error::Spill`].
    pub fn areas(&mut self, rows: Range<usize>) -> Result<Array2<f64>> {
        read_rows(&mut self.areas, self.shape, rows)
    }

    /// Some rows of the labels that [`catchments`](Self::catchments) last gave the cells.
    ///
    /// # Errors
    /// [`Error::Spill`].
    pub fn labels(&mut self, rows: Range<usize>) -> Result<Array2<u32>> {
        read_rows(&mut self.labels, self.shape, rows)
    }
}

fn read_rows<T: bytemuck::Pod>(cells: &mut Tiled<T>, shape: Shape, rows: Range<usize>) -> Result<Array2<T>> {
    Ok(Shape::new(rows.len(), shape.cols).array(cells.read(&[rows, 0..shape.cols])?))
}

//! Flooding a grid in temporary storage, by the two passes over [tiles](super::tiles).

use ndarray::Array2;

use super::filling::levels_with_voids;
use super::options::{FloodOptions, Starts};
use super::result::Flood;
use super::seams::join_tiles;
use super::tiles::{flood_tile, survey_tile, tree_with_borders};
use crate::cells::Order;
use crate::grid::{BitGrid, Shape};
use crate::spill::Extent;
use crate::{
    Cell, Connectivity, Error, Execution, Grid, LabelOptions, Number, Reach, Result, Selection, Spacing, SpilledGrid,
    StripSurvey, Task, Values, Workspace, try_collect, try_push, zeroed,
};

/// [`Starts`] for a [`SpilledGrid`].
#[derive(Clone, Copy, Debug)]
pub enum SpilledStarts<'a> {
    /// As [`Starts::Rim`].
    Rim,
    /// These cells, if they are valid.
    Sites(&'a [Cell]),
    /// The valid cells with these heights.
    Selected(&'a Selection),
}

/// The result of [`flood_spilled`].
pub struct SpilledFlood {
    /// Its valid cells are those that water reaches.
    pub levels: SpilledGrid,
    /// How many valid cells are cut off from every start by invalid ones.
    pub unreached: usize,
    heights: SpilledGrid,
    options: FloodOptions,
    workspace: Workspace,
}

/// The levels of [`flood`](crate::flood), for a workspace that [suits tiles](Workspace::suits_tiles_of) of the heights.
///
/// Takes near-linear time, and as much storage again as the heights.
///
/// # Errors
/// Those of [`flood`](crate::flood); [`Error::Spill`].
pub fn flood_spilled(
    heights: SpilledGrid,
    starts: SpilledStarts,
    options: &FloodOptions,
    workspace: &Workspace,
) -> Result<SpilledFlood> {
    let mut unreached = 0;
    let levels = level_each_tile(&heights, starts, options, workspace, |_, tile, starts, border| {
        let flood = flood_tile(tile, starts, border, options)?;
        unreached += flood.unreached;
        Ok((flood.levels, flood.reached))
    })?;
    Ok(SpilledFlood { levels, unreached, heights, options: options.clone(), workspace: *workspace })
}

/// The levels of [`fill`](super::fill). Their valid cells are those that `inside` gives for each tile.
pub(crate) fn fill_spilled(
    heights: &SpilledGrid,
    execution: Execution,
    workspace: &Workspace,
    mut inside: impl FnMut(&Extent) -> Result<BitGrid>,
) -> Result<SpilledGrid> {
    let options = FloodOptions { connectivity: Connectivity::Eight, execution, ..FloodOptions::default() };
    level_each_tile(heights, SpilledStarts::Rim, &options, workspace, |extent, tile, starts, border| {
        let task = Task::unnamed();
        let (tree, terrain, _) = tree_with_borders(tile, starts, border, &options, &task)?;
        Ok((levels_with_voids(tree.expect("voids are open, so it has cells"), &terrain, &task)?, inside(extent)?))
    })
}

/// `finish` is the second pass over a tile, and gives its levels and the cells that have one.
fn level_each_tile(
    heights: &SpilledGrid,
    starts: SpilledStarts,
    options: &FloodOptions,
    workspace: &Workspace,
    mut finish: impl FnMut(&Extent, &Grid, Starts, &[u64]) -> Result<(Values, BitGrid)>,
) -> Result<SpilledGrid> {
    let shape = heights.shape;
    let (tiles, across) = workspace.tiles(shape)?;
    let task = Task::begin("flooding the tiles", 2 * tiles.len() as u64);
    let mut surveys = Vec::new();
    for extent in &tiles {
        try_push(&mut surveys, with_tile(heights, starts, extent, |tile, starts| survey_tile(tile, starts, options))?)?;
        task.advance(1)?;
    }
    let borders =
        join_tiles(&try_collect(surveys.iter().map(Vec::as_slice))?, across, options.connectivity, shape.wraps)?;
    drop(surveys);

    let mut levels = SpilledGrid::new((shape.rows, shape.cols), heights.value_type(), shape.wraps, workspace)?;
    for (extent, border) in tiles.iter().zip(borders) {
        let (own, valid) = with_tile(heights, starts, extent, |tile, starts| finish(extent, tile, starts, &border))?;
        levels.write_with(Cell::new(extent[0].start, extent[1].start), own.view(), &valid)?;
        task.advance(1)?;
    }
    Ok(levels)
}

fn with_tile<T>(
    heights: &SpilledGrid,
    starts: SpilledStarts,
    extent @ [rows, cols]: &Extent,
    work: impl FnOnce(&Grid, Starts) -> Result<T>,
) -> Result<T> {
    let piece = heights.read(extent)?;
    let tile = piece.grid();
    match starts {
        SpilledStarts::Rim => work(&tile, Starts::Rim),
        SpilledStarts::Selected(select) => work(&tile, Starts::Cells(&tile.clone().only(select))),
        SpilledStarts::Sites(sites) => {
            let mut marks: Array2<u8> = Shape::new(rows.len(), cols.len()).array(zeroed(rows.len() * cols.len())?);
            for site in sites.iter().filter(|site| rows.contains(&site.row) && cols.contains(&site.col)) {
                marks[(site.row - rows.start, site.col - cols.start)] = 1;
            }
            work(&tile, Starts::Cells(&Grid::new(marks.view()).with_nodata(0)))
        }
    }
}

impl SpilledFlood {
    /// Visits the heights and the flood of each strip, from the top. Such a flood takes the spacing of the whole grid, and
    /// every reached cell for a start.
    ///
    /// # Errors
    /// Those of `visit`; [`Error::Spill`].
    pub fn for_each_strip<E: From<Error>>(
        &self,
        mut visit: impl FnMut(&Grid, &Flood) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        let options = &self.options;
        self.levels.for_each_strip(|first_row, levels| {
            let reached = BitGrid::valid(&levels.grid(), options.execution.instructions)?;
            let heights = self.heights.rows(first_row..first_row + reached.shape.rows)?;
            let order = Order::new(self.levels.value_type(), options.is_descending());
            let (levels, starts, options) = (levels.values, reached.clone(), options.clone());
            visit(
                &heights.grid(),
                &Flood { levels, unreached: 0, reached, starts, open_voids: None, order, first_row, options },
            )
        })
    }

    /// As [`Flood::reach`]. Where cells differ in size, the areas differ from those by rounding.
    ///
    /// # Errors
    /// Those of that method; [`Error::Spill`].
    pub fn reach(&self, spacing: &Spacing, levels: &[Number]) -> Result<Vec<Reach>> {
        let mut totals = try_collect(levels.iter().map(|&level| Reach { level, cells: 0, area: 0.0, volume: 0.0 }))?;
        self.for_each_strip(|heights, flood| {
            for (total, own) in totals.iter_mut().zip(flood.reach(heights, spacing, levels)?) {
                total.cells += own.cells;
                total.area = spacing.common_area().map_or(total.area + own.area, |unit| total.cells as f64 * unit);
                total.volume += own.volume;
            }
            Ok::<_, Error>(())
        })?;
        Ok(totals)
    }

    /// As [`Flood::count_depressions`].
    ///
    /// # Errors
    /// [`Error::Spill`].
    pub fn count_depressions(&self) -> Result<usize> {
        let (shape, &FloodOptions { connectivity, execution, .. }) = (self.levels.shape, &self.options);
        let options = LabelOptions { connectivity, execution, ..LabelOptions::default() };
        let (cells, spill) = (self.workspace.cells_at_a_time() / 2, self.workspace.spill()?);
        let mut survey = StripSurvey::new((shape.rows, shape.cols), &options, cells, spill)?;
        self.for_each_strip(|heights, flood| {
            let raised = flood.raised(heights)?.to_array()?;
            survey.add(&Grid::new(raised.view()).with_nodata(0).with_seam(shape.wraps))
        })?;
        Ok(survey.finish()?.count() as usize)
    }
}

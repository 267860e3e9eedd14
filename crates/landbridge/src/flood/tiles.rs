//! The two passes over one tile of a grid that is flooded in pieces, after Barnes (2016).

use super::levels::let_water_through;
use super::options::{FloodOptions, Starts};
use super::result::Flood;
use super::tile_rim::{NO_NODE, SEA, TileRim};
use super::voids::complement;
use crate::grid::{BitGrid, Shape, border, border_len};
use crate::merge_tree::{Extra, MergeTree, NO_BASIN, Terrain, Turn};
use crate::{Error, Grid, Result, Task, Values, each_type, try_filled, try_push, zeroed};

/// The first pass over a tile: which of its basins reach its border, and at what levels they join each other and the
/// starts. The result is for [`join_tiles`](crate::join_tiles), and has at most 8 words for each cell of the border.
///
/// [`Starts::Rim`] means the rim of the whole grid. Takes near-linear time.
///
/// # Errors
/// Those of [`flood`](crate::flood), but a tile needs no valid cell and no start; [`Error::OtherRows`] if it is
/// empty or has a seam of its own.
///
/// # Examples
/// ```
/// use landbridge::{FloodOptions, Grid, Starts, flood_tile, join_tiles, survey_tile};
/// use ndarray::array;
///
/// let (west, east) = (array![[9, 9], [9, 1], [9, 9]], array![[9, 9], [2, 5], [9, 9]]);
/// let options = FloodOptions::default();
/// let survey = |tile: &ndarray::Array2<i32>| survey_tile(&Grid::new(tile.view()), Starts::Rim, &options);
/// let borders = join_tiles(&[&survey(&west)?, &survey(&east)?], 2, options.connectivity, false)?;
/// let filled = flood_tile(&Grid::new(west.view()), Starts::Rim, &borders[0], &options)?;
/// assert_eq!(filled.levels, array![[9, 9], [9, 5], [9, 9]].into());
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn survey_tile(heights: &Grid, starts: Starts, options: &FloodOptions) -> Result<Vec<u64>> {
    let shape = checked_shape(heights)?;
    let task = Task::begin("flooding", 2 * shape.len() as u64);
    let mut cells = try_filled([NO_NODE, 0], border_len(shape))?;
    let starts_on_rim = matches!(starts, Starts::Rim);
    let terrain = terrain_of(heights, starts, options)?;
    let has_valid_cell = terrain.valid.count() > terrain.open_voids.as_ref().map_or(0, BitGrid::count);
    let void = TileRim { shape, nodes: 1, starts_on_rim, has_valid_cell, has_start: false, cells: &[], passes: &[] };
    if terrain.valid.count() == 0 {
        return TileRim { cells: &cells, ..void }.to_words();
    }
    let starts = own_starts(starts, &terrain, options)?;
    let mut tree = MergeTree::build(&terrain, &starts, Extra::CellBasins, &task)?;
    let_water_through(&tree.merges, &mut tree.first_marks)?;

    let mut passes = Vec::new();
    let mut node_of = try_filled(NO_NODE, tree.basins.pits.len())?;
    let mut nodes = 1;
    for (cell, entry) in border(shape).zip(&mut cells) {
        let basin = tree.basin_at(cell, shape.cols);
        if basin == NO_BASIN {
            continue;
        }
        let (node, level) = (&mut node_of[basin as usize], tree.first_marks[basin as usize]);
        if *node == NO_NODE {
            *node = nodes as u64;
            nodes += 1;
            if level != Turn::NEVER {
                try_push(&mut passes, [SEA, *node, level.rank])?;
            }
        }
        *entry = [*node, heights.key(cell).map_or(0, |key| terrain.order.rank(key))];
    }
    // From here on, a group of basins is known by any one node that it holds.
    for merge in &tree.merges {
        match [merge.ended, merge.survivor].map(|basin| node_of[basin as usize]) {
            [NO_NODE, _] => {}
            [ended, NO_NODE] => node_of[merge.survivor as usize] = ended,
            [ended, survivor] => try_push(&mut passes, [ended, survivor, merge.saddle.rank])?,
        }
    }
    let has_start = starts_on_rim || starts.count() > 0;
    TileRim { nodes, has_start, cells: &cells, passes: &passes, ..void }.to_words()
}

/// The second pass over a tile, with its share of what [`join_tiles`](crate::join_tiles) gave.
///
/// The levels, and which cells are reached, are those of a [`flood`](crate::flood) of the whole grid. Its starts take in
/// every reached cell of the border.
///
/// # Errors
/// Those of [`survey_tile`]; [`Error::OtherRows`] if the border is another tile's.
pub fn flood_tile(heights: &Grid, starts: Starts, border_levels: &[u64], options: &FloodOptions) -> Result<Flood> {
    let task = Task::begin("flooding", 3 * checked_shape(heights)?.len() as u64);
    let (tree, terrain, starts) = tree_with_borders(heights, starts, border_levels, options, &task)?;
    let Some(tree) = tree else {
        let levels: Values = each_type!(View, heights.view(), array => {
            let mut copy = heights.shape().array(zeroed(array.len())?);
            copy.assign(&array);
            copy.into()
        });
        let Terrain { valid: reached, open_voids, order, .. } = terrain;
        return Ok(Flood {
            levels,
            unreached: 0,
            reached,
            starts,
            open_voids,
            order,
            first_row: 0,
            options: options.clone(),
        });
    };
    Flood::of_tree(tree, terrain, starts, options, &task)
}

/// A tile's tree with the water that comes over its border, unless it has no cell; its terrain; and its starts.
pub(super) fn tree_with_borders<'a>(
    heights: &'a Grid,
    starts: Starts,
    border_levels: &[u64],
    options: &FloodOptions,
    task: &Task,
) -> Result<(Option<MergeTree>, Terrain<'a>, BitGrid)> {
    let shape = checked_shape(heights)?;
    let border_levels: &[[u64; 2]] = border_levels.as_chunks().0;
    let reached = || border(shape).zip(border_levels).filter(|(_, [is_reached, _])| *is_reached != 0);
    let terrain = terrain_of(heights, starts, options)?;
    if border_levels.len() != border_len(shape) || reached().any(|(cell, _)| !terrain.valid.get(cell)) {
        return Err(Error::OtherRows);
    }
    let mut starts = own_starts(starts, &terrain, options)?;
    if terrain.valid.count() == 0 {
        return Ok((None, terrain, starts));
    }
    let mut tree = MergeTree::build(&terrain, &starts, Extra::CellBasins, task)?;
    // Water that comes from outside runs down from the border to a pit.
    for (cell, &[_, rank]) in reached() {
        let basin = tree.basin_at(cell, shape.cols) as usize;
        tree.first_marks[basin] = tree.first_marks[basin].min(Turn { rank, cell: 0 });
        starts.set(cell, heights.key(cell).is_some());
    }
    Ok((Some(tree), terrain, starts))
}

fn checked_shape(heights: &Grid) -> Result<Shape> {
    Some(heights.checked_shape()?).filter(|shape| shape.len() > 0 && !shape.wraps).ok_or(Error::OtherRows)
}

/// A tile cannot tell which of its voids reach the whole grid's border, so it opens all. Water then runs off through
/// those that do.
fn terrain_of<'a>(heights: &'a Grid, starts: Starts, options: &FloodOptions) -> Result<Terrain<'a>> {
    let mut terrain =
        Terrain::perhaps_empty(heights, options.is_descending(), options.connectivity, options.execution)?;
    if starts.passes_through_voids(options) {
        let voids = complement(&terrain.valid)?;
        terrain = terrain.opening(voids);
    }
    Ok(terrain)
}

/// The starts that a tile can tell by itself. Its border is not the whole grid's.
fn own_starts(starts: Starts, terrain: &Terrain, options: &FloodOptions) -> Result<BitGrid> {
    if starts.passes_through_voids(options) {
        return BitGrid::new(terrain.valid.shape);
    }
    let mut own = starts.on(terrain)?;
    if matches!(starts, Starts::Rim) {
        let (valid, shape) = (&terrain.valid, terrain.valid.shape);
        for cell in border(shape).filter(|&cell| valid.get(cell)) {
            let mut touches_a_void = false;
            shape
                .for_neighbours(cell, terrain.connectivity, |_, other| touches_a_void |= !valid.get(shape.cell(other)));
            own.set(cell, touches_a_void);
        }
    }
    Ok(own)
}

//! The accumulation of a grid that comes in pieces, after Barnes (2017).
//!
//! Each tile tells how much of its own water leaves by each cell of its border, and where water that enters will leave. One
//! small graph of all borders then gives what enters each tile.

use ndarray::Array2;

use super::codes::Compass;
use super::result::Drainage;
use crate::grid::{MOVES, Shape, border, border_len, place_on_border};
use crate::{
    Cell, Error, Execution, Grid, Result, Spacing, Task, try_collect, try_extend, try_filled, try_push, zeroed,
};

/// In a survey, the exit of a cell whose water ends within the tile.
const NO_EXIT: u64 = u64::MAX;

/// The directions of one tile.
///
/// # Examples
/// ```
/// use landbridge::{Compass, DrainedTile, Execution, Grid, join_drained_tiles};
/// use ndarray::array;
///
/// let eastward = array![[1, 1]];
/// let tile = DrainedTile::new(&Grid::new(eastward.view()), Compass::default(), Execution::default())?;
/// let survey = tile.survey(array![[1.0, 1.0]])?;
/// let inflows = join_drained_tiles(&[&survey, &survey], 2, false)?;
/// assert_eq!(tile.accumulate(array![[1.0, 1.0]], &inflows[1])?, array![[3.0, 4.0]]);
/// # Ok::<(), landbridge::Error>(())
/// ```
pub struct DrainedTile {
    drainage: Drainage,
    /// The cells that point off the tile, each with its step.
    exits: Vec<(Cell, (isize, isize))>,
}

impl DrainedTile {
    /// # Errors
    /// Those of [`Drainage::of_codes`]; [`Error::OtherRows`] if it is empty or has a seam of its own.
    pub fn new(codes: &Grid, compass: Compass, execution: Execution) -> Result<Self> {
        Self::of_directions(codes.checked_shape()?, compass.directions(codes)?, execution)
    }

    pub(super) fn of_directions(shape: Shape, directions: Vec<u8>, execution: Execution) -> Result<Self> {
        if shape.len() == 0 || shape.wraps {
            return Err(Error::OtherRows);
        }
        let exit = |(place, cell): (usize, Cell)| {
            let direction = usize::from(directions[shape.index(cell)]);
            let step = *MOVES.get(direction)?;
            (place == place_on_border(shape, cell) && !shape.contains(shape.beside(cell, direction)))
                .then_some((cell, step))
        };
        let exits = try_collect(border(shape).enumerate().filter_map(exit))?;
        Ok(Self { drainage: Drainage::of_directions(shape, directions, Spacing::default(), execution)?, exits })
    }

    /// The exit of each cell of the border. Ways soon join, so following them down visits few of the cells.
    fn exits_of_the_border(&self) -> Result<Vec<u64>> {
        const ENDS_HERE: u32 = u32::MAX;
        let (drainage, shape) = (&self.drainage, self.drainage.shape);
        // For each cell its exit from 1, or 0 until that is known.
        let mut known = zeroed::<u32>(shape.len())?;
        (1..).zip(&self.exits).for_each(|(number, &(cell, _))| known[shape.index(cell)] = number);
        try_collect(border(shape).map(|cell| {
            let way = || std::iter::successors(Some(shape.index(cell)), |&index| drainage.next_index(index));
            let exit = way().map(|index| known[index]).find(|&exit| exit != 0).unwrap_or(ENDS_HERE);
            way().take_while(|&index| std::mem::replace(&mut known[index], exit) == 0).for_each(drop);
            if exit == ENDS_HERE { NO_EXIT } else { u64::from(exit - 1) }
        }))
    }

    /// The first pass, for [`join_drained_tiles`]: the tile's shape, the exit of each cell of its border, and where each exit
    /// leads, with its sum.
    ///
    /// # Errors
    /// Those of [`Drainage::accumulate`].
    pub fn survey(&self, weights: Array2<f64>) -> Result<Vec<u64>> {
        let (shape, sums) = (self.drainage.shape, self.drainage.accumulate(weights)?);
        let mut words = vec![shape.rows as u64, shape.cols as u64];
        try_extend(&mut words, self.exits_of_the_border()?)?;
        for &(Cell { row, col }, (down, right)) in &self.exits {
            let target = [row as isize + down, col as isize + right].map(|place| place as i64 as u64);
            try_extend(&mut words, [target[0], target[1], sums[(row, col)].to_bits()])?;
        }
        Ok(words)
    }

    /// The second pass, with what [`join_drained_tiles`] gave for this tile.
    ///
    /// # Errors
    /// Those of [`Drainage::accumulate`]; [`Error::OtherRows`] if the inflows are another tile's.
    pub fn accumulate(&self, mut weights: Array2<f64>, inflows: &[f64]) -> Result<Array2<f64>> {
        let shape = self.drainage.shape;
        if inflows.len() != border_len(shape) || weights.dim() != (shape.rows, shape.cols) {
            return Err(Error::OtherRows);
        }
        for (Cell { row, col }, inflow) in border(shape).zip(inflows) {
            let weight = &mut weights[(row, col)];
            *weight = if weight.is_nan() { *inflow } else { *weight + inflow };
        }
        self.drainage.accumulate(weights)
    }
}

impl Spacing {
    /// The areas of the cells of a tile from `first` on, and their unit. Equal cells are counted, which is exact.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn areas_of_a_tile(&self, first: Cell, (rows, cols): (usize, usize)) -> Result<(Array2<f64>, f64)> {
        let mut areas = Shape::new(rows, cols).array(try_filled(1.0, rows * cols)?);
        for (row, mut areas) in (first.row..).zip(areas.rows_mut()).filter(|_| self.common_area().is_none()) {
            let sizes = self.row_sizes(row);
            (first.col..).zip(&mut areas).for_each(|(col, area)| *area = sizes.area(col));
        }
        Ok((areas, self.common_area().unwrap_or(1.0)))
    }
}

struct Survey<'a> {
    shape: Shape,
    exit_of: &'a [u64],
    /// The row and the column that each points to, which may be -1, and its sum.
    exits: &'a [[u64; 3]],
    /// The number of its first exit among those of all tiles.
    first: usize,
}

impl<'a> Survey<'a> {
    fn read(words: &'a [u64], first: usize) -> Result<Self> {
        let (&[rows, cols], lists) = words.split_first_chunk().ok_or(Error::OtherRows)?;
        let shape = Shape::new(rows as usize, cols as usize).checked()?;
        let (exit_of, exits) = lists.split_at_checked(border_len(shape)).ok_or(Error::OtherRows)?;
        let exits = exits.as_chunks().0;
        let is_near = |place: u64, count: u64| place.wrapping_add(1) <= count + 1;
        let is_whole = shape.len() > 0
            && exit_of.iter().all(|&exit| exit == NO_EXIT || exit < exits.len() as u64)
            && exits.iter().all(|&[row, col, _]| is_near(row, rows) && is_near(col, cols));
        if is_whole { Ok(Self { shape, exit_of, exits, first }) } else { Err(Error::OtherRows) }
    }
}

/// The tile that a row and column beside another tile fall in, and their place on its border.
fn entry(tiles: &[Survey], across: usize, wraps: bool, from: usize, [row, col]: [u64; 2]) -> Option<(usize, usize)> {
    let own = tiles[from].shape;
    let side = |place: u64, count: usize| isize::from(place == count as u64) - isize::from(place == u64::MAX);
    let (down, right) = (side(row, own.rows), side(col, own.cols));
    let tile_col = (from % across) as isize + right;
    let tile_col = if wraps { tile_col.rem_euclid(across as isize) } else { tile_col };
    let tile_col = usize::try_from(tile_col).ok().filter(|&col| col < across)?;
    let tile = (from / across).checked_add_signed(down)? * across + tile_col;
    let shape = tiles.get(tile)?.shape;
    let within = |place: u64, side: isize, count: usize| [count - 1, place as usize, 0][(side + 1) as usize];
    Some((tile, place_on_border(shape, Cell::new(within(row, down, shape.rows), within(col, right, shape.cols)))))
}

/// What enters each cell of each tile's border. The surveys come row by row, `across` in each. Takes linear time.
///
/// # Errors
/// [`Error::OtherRows`] if they do not make up a grid; [`Error::Cycle`].
pub fn join_drained_tiles(surveys: &[&[u64]], across: usize, wraps: bool) -> Result<Vec<Vec<f64>>> {
    let (mut tiles, mut count) = (Vec::new(), 0);
    for words in surveys {
        try_push(&mut tiles, Survey::read(words, count)?)?;
        count += tiles[tiles.len() - 1].exits.len();
    }
    let fits = |(place, tile): (usize, &Survey)| {
        tile.shape.rows == tiles[place - place % across].shape.rows
            && tile.shape.cols == tiles[place % across].shape.cols
    };
    if across == 0 || !tiles.len().is_multiple_of(across) || !tiles.iter().enumerate().all(fits) {
        return Err(Error::OtherRows);
    }
    let all = || tiles.iter().enumerate().flat_map(|(place, tile)| tile.exits.iter().map(move |exit| (place, exit)));
    let entries = try_collect(all().map(|(tile, &[row, col, _])| entry(&tiles, across, wraps, tile, [row, col])))?;
    let mut sums = try_collect(all().map(|(_, &[.., sum])| f64::from_bits(sum)))?;
    let next = |exit: usize| {
        let (tile, place) = entries[exit]?;
        Some(tiles[tile].exit_of[place]).filter(|&own| own != NO_EXIT).map(|own| tiles[tile].first + own as usize)
    };
    let mut waiting = zeroed::<u32>(count)?;
    (0..count).filter_map(next).for_each(|below| waiting[below] += 1);
    let mut inflows = tiles.iter().map(|tile| try_filled(0.0, tile.exit_of.len())).collect::<Result<Vec<_>>>()?;
    let mut ready = try_collect((0..count).filter(|&exit| waiting[exit] == 0))?;
    let task = Task::begin("joining the tiles", count as u64);
    let mut pace = task.pace();
    while let Some(exit) = ready.pop() {
        entries[exit].into_iter().for_each(|(tile, place)| inflows[tile][place] += sums[exit]);
        if let Some(below) = next(exit) {
            (sums[below], waiting[below]) = (sums[below] + sums[exit], waiting[below] - 1);
            if waiting[below] == 0 {
                try_push(&mut ready, below)?;
            }
        }
        pace.advance(1)?;
    }
    if waiting.iter().any(|&donors| donors > 0) { Err(Error::Cycle) } else { Ok(inflows) }
}

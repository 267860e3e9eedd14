//! How large the connected piece of valid cells is that a cell lies in.

use landbridge::{Cell, Connectivity, Task, try_push, zeroed};

use landbridge_formats::Result;
use landbridge_geo::Georeference;

/// A piece is counted up to this many cells. All that have more are alike.
const MOST_COUNTED: u32 = 1_000_000;

const UNSEEN: u32 = 0;
const INVALID: u32 = u32::MAX;
const BEING_COUNTED: u32 = u32::MAX - 1;

/// The diagonal ones come last, so that the cells which they pass between have been seen.
const STEPS: [(isize, isize); 8] = [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)];

/// Which valid cells are connected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Joins {
    /// Those that share a side.
    #[default]
    Sides,
    /// Those that share a side or a corner.
    Corners,
    /// The same, except through a thin wall of invalid cells, as under [`landbridge::Corners::Walls`].
    OpenCorners,
}

impl From<Connectivity> for Joins {
    fn from(connectivity: Connectivity) -> Self {
        if connectivity == Connectivity::Four { Self::Sides } else { Self::Corners }
    }
}

/// Counts pieces as they are asked for. No cell is counted twice, however many are asked for.
pub(super) struct Pieces<'a> {
    rows: usize,
    cols: usize,
    wraps: bool,
    joins: Joins,
    is_valid: &'a dyn Fn(Cell) -> bool,
    /// For each cell, the size of its piece. Pages that are never written take no memory.
    sizes: Vec<u32>,
    unseen: usize,
    largest: u32,
}

impl<'a> Pieces<'a> {
    pub fn new(map: &Georeference, joins: Joins, is_valid: &'a dyn Fn(Cell) -> bool) -> Result<Self> {
        let (rows, cols) = map.dim();
        let sizes = zeroed(rows * cols)?;
        Ok(Self { rows, cols, wraps: map.wraps(), joins, is_valid, sizes, unseen: rows * cols, largest: 0 })
    }

    /// No piece is larger than this, counted or not.
    pub fn greatest_possible(&self) -> u32 {
        self.largest.max(self.unseen.min(MOST_COUNTED as usize) as u32)
    }

    /// The number of cells in a cell's piece, or `None` if the cell is invalid.
    pub fn size_at(&mut self, cell: Cell) -> Result<Option<u32>> {
        let index = cell.row * self.cols + cell.col;
        if self.sizes[index] == UNSEEN && self.enter(cell) {
            self.count_from(cell)?;
        }
        Ok(Some(self.sizes[index]).filter(|&size| size != INVALID))
    }

    /// Marks a cell that was unseen, and tells whether it is valid.
    fn enter(&mut self, cell: Cell) -> bool {
        let is_valid = (self.is_valid)(cell);
        self.sizes[cell.row * self.cols + cell.col] = if is_valid { BEING_COUNTED } else { INVALID };
        self.unseen -= 1;
        is_valid
    }

    fn count_from(&mut self, start: Cell) -> Result<()> {
        let task = Task::unnamed();
        let mut pace = task.pace();
        let steps = if self.joins == Joins::Sides { &STEPS[..4] } else { &STEPS[..] };
        let mut piece = vec![start];
        let (mut next, mut is_large) = (0, false);
        while next < piece.len() && !is_large {
            for &step in steps {
                let Some(cell) = self.neighbour(piece[next], step) else { continue };
                let known = self.sizes[cell.row * self.cols + cell.col];
                match known {
                    UNSEEN | MOST_COUNTED if self.is_walled(piece[next], step) => {}
                    UNSEEN if self.enter(cell) => try_push(&mut piece, cell)?,
                    // An earlier count of this piece stopped short.
                    MOST_COUNTED => is_large = true,
                    _ => {}
                }
            }
            is_large |= piece.len() >= MOST_COUNTED as usize;
            next += 1;
            pace.advance(1)?;
        }
        let size = if is_large { MOST_COUNTED } else { piece.len() as u32 };
        for cell in piece {
            self.sizes[cell.row * self.cols + cell.col] = size;
        }
        self.largest = self.largest.max(size);
        Ok(())
    }

    /// Whether a step passes between two invalid cells, and those are fewer than half of the 4 × 4 around it.
    fn is_walled(&self, from: Cell, (down, right): (isize, isize)) -> bool {
        let is_invalid = |step| {
            self.neighbour(from, step).is_some_and(|side| self.sizes[side.row * self.cols + side.col] == INVALID)
        };
        if self.joins != Joins::OpenCorners || !is_invalid((down, 0)) || !is_invalid((0, right)) {
            return false;
        }
        let around = (-1..3).flat_map(|rows| (-1..3).map(move |cols| (rows * down, cols * right)));
        let votes =
            around.filter_map(|step| self.neighbour(from, step)).map(|cell| if (self.is_valid)(cell) { 1 } else { -1 });
        votes.sum::<i32>() > 0
    }

    fn neighbour(&self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let row = cell.row.checked_add_signed(down).filter(|&row| row < self.rows)?;
        let col = cell.col.checked_add_signed(right).filter(|&col| col < self.cols);
        let across_the_seam =
            || self.wraps.then(|| (cell.col as isize + right).rem_euclid(self.cols as isize) as usize);
        Some(Cell::new(row, col.or_else(across_the_seam)?))
    }
}

//! Grids, neighbours and the flood that the analyses are built on.

/// Rows of equal length, the top one first.
pub type Grid<T> = Vec<Vec<T>>;

/// `(row, col)`, counted from 0 at the top left.
pub type Cell = (usize, usize);

/// Which cells are neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connectivity {
    /// Those that share a side.
    Four,
    /// Those that share a side or a corner.
    Eight,
    /// Those that share a side, where the first column lies beside the last.
    FourAround,
    /// Those that share a side or a corner, where the first column lies beside the last.
    EightAround,
}

impl Connectivity {
    /// The same on a map of the whole world, if `wraps`.
    pub fn around_if(self, wraps: bool) -> Self {
        match self {
            Self::Four if wraps => Self::FourAround,
            Self::Eight if wraps => Self::EightAround,
            other => other,
        }
    }

    /// Whether the first column lies beside the last.
    pub fn wraps(self) -> bool {
        matches!(self, Self::FourAround | Self::EightAround)
    }
}

/// The straight line between cell centres on a flat map whose cells are `height` by `width`.
pub fn planar_distance(height: f64, width: f64) -> impl Fn(Cell, Cell) -> f64 + Copy {
    move |a, b| (a.0.abs_diff(b.0) as f64 * height).hypot(a.1.abs_diff(b.1) as f64 * width)
}

/// A grid of the same shape that holds `convert` of each value.
pub(crate) fn map<T, U>(grid: &Grid<T>, convert: impl Fn(&T) -> U) -> Grid<U> {
    grid.iter().map(|row| row.iter().map(&convert).collect()).collect()
}

/// Every cell, row by row.
pub(crate) fn cells<T>(grid: &Grid<T>) -> impl Iterator<Item = Cell> {
    grid.iter().enumerate().flat_map(|(row, values)| (0..values.len()).map(move |col| (row, col)))
}

/// The neighbours of a cell that lie on the grid.
pub(crate) fn neighbours<T>(grid: &Grid<T>, cell: Cell, connectivity: Connectivity) -> impl Iterator<Item = Cell> {
    const SIDES_THEN_CORNERS: [(isize, isize); 8] =
        [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)];
    let count = match connectivity {
        Connectivity::Four | Connectivity::FourAround => 4,
        Connectivity::Eight | Connectivity::EightAround => 8,
    };
    SIDES_THEN_CORNERS[..count].iter().filter_map(move |&(down, right)| {
        let (row, mut col) = (cell.0.checked_add_signed(down)?, cell.1 as isize + right);
        if connectivity.wraps() {
            col = col.rem_euclid(grid[cell.0].len() as isize);
        }
        let col = usize::try_from(col).ok()?;
        (row < grid.len() && col < grid[row].len()).then_some((row, col))
    })
}

/// Marks in `seen`, and returns, `start` and all the unseen cells that moves allowed by `joins` lead to.
pub(crate) fn flood(
    seen: &mut Grid<bool>,
    start: Cell,
    connectivity: Connectivity,
    joins: impl Fn(Cell, Cell) -> bool,
) -> Vec<Cell> {
    seen[start.0][start.1] = true;
    let mut reached = Vec::new();
    let mut waiting = vec![start];
    while let Some(cell) = waiting.pop() {
        reached.push(cell);
        let first_new = waiting.len();
        waiting.extend(neighbours(seen, cell, connectivity).filter(|&next| !seen[next.0][next.1] && joins(cell, next)));
        // Only a neighbour that joins is marked: one that does not may still join from another side.
        for &(row, col) in &waiting[first_new..] {
            seen[row][col] = true;
        }
    }
    reached
}

//! What a merge tree is built from.

use crate::cells::Order;
use crate::grid::BitGrid;
use crate::{Connectivity, Error, Execution, Grid, Result};

/// With wider rows, the pointers of a slab would not fit in 32 bits.
pub(super) const MOST_SLAB_CELLS: usize = 1 << 29;

/// When a cell is added: by rank, and then row by row. It has no padding, as noise has millions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, packed(4))]
pub(crate) struct Turn {
    pub rank: u64,
    pub cell: u32,
}

impl Turn {
    /// After every cell's.
    pub const NEVER: Self = Self { rank: u64::MAX, cell: u32::MAX };
}

/// What is found besides the tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extra {
    /// The basin of every cell, at 4 bytes each.
    CellBasins,
    /// The last rank in each connected set of valid cells. The marks must include the rim.
    LastRanks,
}

/// Heights, and how they are read.
pub(crate) struct Terrain<'a> {
    pub grid: &'a Grid<'a>,
    /// The cells of the tree: the valid ones, and the open voids.
    pub valid: BitGrid,
    /// The invalid cells that are added all the same, with the first rank.
    pub open_voids: Option<BitGrid>,
    pub order: Order,
    pub connectivity: Connectivity,
    pub execution: Execution,
}

impl<'a> Terrain<'a> {
    pub fn new(grid: &'a Grid, is_descending: bool, connectivity: Connectivity, execution: Execution) -> Result<Self> {
        let terrain = Self::perhaps_empty(grid, is_descending, connectivity, execution)?;
        if terrain.valid.count() == 0 {
            return Err(Error::NoValidCell);
        }
        Ok(terrain)
    }

    /// A terrain that need have no valid cell, though a tree needs one.
    pub fn perhaps_empty(
        grid: &'a Grid,
        is_descending: bool,
        connectivity: Connectivity,
        execution: Execution,
    ) -> Result<Self> {
        let shape = grid.checked_shape()?;
        if shape.cols > MOST_SLAB_CELLS {
            let value = shape.cols as f64;
            return Err(Error::OutOfRange { what: "the number of columns", range: "at most 536870912", value });
        }
        let valid = BitGrid::valid(grid, execution.instructions)?;
        let order = Order::new(grid.value_type(), is_descending);
        Ok(Self { grid, valid, open_voids: None, order, connectivity, execution })
    }

    /// Lets groups join through these invalid cells.
    pub fn opening(self, voids: BitGrid) -> Self {
        if voids.count() == 0 {
            return self;
        }
        Self { valid: self.valid.or(&voids), open_voids: Some(voids), ..self }
    }
}

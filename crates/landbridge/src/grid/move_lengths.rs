//! The length of a move from a cell to a neighbour.

use std::ops::Range;
use std::sync::Arc;

use super::curved::CurvedCells;
use crate::Cell;

/// The length of each of [`MOVES`](super::MOVES) from each cell.
#[derive(Clone, Debug)]
pub(crate) enum MoveLengths {
    /// The last row stands for all below it.
    ByRow(Vec<[f64; 8]>),
    ByCell(Arc<CurvedCells>),
}

impl MoveLengths {
    /// Every move counts 1.
    pub fn steps() -> Self {
        Self::ByRow(vec![[1.0; 8]])
    }

    #[inline(always)]
    pub fn from(&self, cell: Cell) -> [f64; 8] {
        match self {
            Self::ByRow(rows) => rows[cell.row.min(rows.len() - 1)],
            Self::ByCell(cells) => cells.moves(cell),
        }
    }

    #[inline(always)]
    pub fn one_from(&self, cell: Cell, direction: usize) -> f64 {
        match self {
            Self::ByRow(rows) => rows[cell.row.min(rows.len() - 1)][direction],
            Self::ByCell(cells) => cells.moves(cell)[direction],
        }
    }

    /// Each length rounded up to 34 significant bits. Sums of them are then exact, so that equal paths tie exactly.
    /// Where every cell differs, no paths tie.
    pub fn rounded_up(mut self) -> Self {
        const DROPPED_BITS: u64 = (1 << 19) - 1;
        if let Self::ByRow(rows) = &mut self {
            for length in rows.as_flattened_mut() {
                *length = f64::from_bits((length.to_bits() + DROPPED_BITS) & !DROPPED_BITS);
            }
        }
        self
    }

    /// No move in these directions is shorter than the first length, or longer than the second.
    pub fn limits(&self, directions: Range<usize>) -> (f64, f64) {
        let widen = |all: (f64, f64), one: (f64, f64)| (all.0.min(one.0), all.1.max(one.1));
        let none = (f64::INFINITY, 0.0);
        match self {
            Self::ByRow(rows) => {
                let lengths = rows.iter().flat_map(|lengths| &lengths[directions.clone()]);
                lengths.map(|&length| (length, length)).fold(none, widen)
            }
            Self::ByCell(cells) => directions.map(|direction| cells.limits(direction)).fold(none, widen),
        }
    }
}

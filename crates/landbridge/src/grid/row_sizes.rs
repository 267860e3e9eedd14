//! The areas and edges of the cells of one row.

use std::ops::Range;

use super::curved::CurvedCells;
use crate::Cell;

/// The sizes of the cells of one row, from [`Spacing::row_sizes`](crate::Spacing::row_sizes).
#[derive(Clone, Copy, Debug)]
pub struct RowSizes<'a>(pub(super) Sizes<'a>);

#[derive(Clone, Copy, Debug)]
pub(super) enum Sizes<'a> {
    /// The edges are in the order of the first four of [`MOVES`](super::MOVES): left, right, top, bottom.
    Equal {
        area: f64,
        edges: [f64; 4],
    },
    Curved {
        cells: &'a CurvedCells,
        row: usize,
    },
}

impl RowSizes<'_> {
    /// The area of one cell.
    #[inline]
    pub fn area(&self, col: usize) -> f64 {
        self.area_of(col..col + 1)
    }

    /// The area of a run of cells, in far less time than adding them up.
    #[inline]
    pub fn area_of(&self, cols: Range<usize>) -> f64 {
        match self.0 {
            Sizes::Equal { area, .. } => area * cols.len() as f64,
            Sizes::Curved { cells, row } => cells.area_of(row, cols),
        }
    }

    /// The total length of the edges that face one of the first four of [`MOVES`](super::MOVES), of the cells from
    /// column `first` on that count.
    #[inline(always)]
    pub(crate) fn edges(&self, first: usize, counts: impl Iterator<Item = bool>, direction: usize) -> f64 {
        match self.0 {
            Sizes::Equal { edges, .. } => f64::from(counts.map(u32::from).sum::<u32>()) * edges[direction],
            Sizes::Curved { cells, row } => {
                let counted = (first..).zip(counts).filter(|&(_, counts)| counts);
                counted.map(|(col, _)| cells.edge(Cell::new(row, col), direction)).sum()
            }
        }
    }
}

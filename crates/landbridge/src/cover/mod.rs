//! Which cells does a line or a polygon cover?
//!
//! A point is a fractional `[row, col]` from the top left corner of the grid, so the centre of the cell (0, 0) is at
//! `[0.5, 0.5]`. Covered cells are given as a row and a range of columns, and only those on the grid.

mod line;
mod polygon;
mod shares;

pub use line::cover_line;
pub use polygon::{cover_overlap, cover_polygon, polygon_area};
pub use shares::cover_shares;

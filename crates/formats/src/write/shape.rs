//! Shapes on the lattice of a map's cells.

use landbridge::Cell;

/// The geometry of a feature to be written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// The centre of a cell.
    Point(Cell),
    /// A line through the centres of cells.
    Line(Vec<Cell>),
    /// Polygons, each an outer ring and then its holes. A ring lists top left corners of cells, in rows `0..=rows` and
    /// columns `0..=cols`, and does not repeat its first. Its sides follow cell edges. With row 0 at the top, outer
    /// rings run counter-clockwise and holes clockwise.
    Polygons(Vec<Vec<Vec<Cell>>>),
}

/// The sort of [`Shape`] that a layer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShapeKind {
    /// [`Shape::Point`].
    Point,
    /// [`Shape::Line`].
    Line,
    /// [`Shape::Polygons`].
    Polygons,
}

impl Shape {
    /// Its sort.
    pub fn kind(&self) -> ShapeKind {
        match self {
            Self::Point(_) => ShapeKind::Point,
            Self::Line(_) => ShapeKind::Line,
            Self::Polygons(_) => ShapeKind::Polygons,
        }
    }
}

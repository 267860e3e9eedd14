//! Points, lines or polygons on a map, each with a row of properties.

use landbridge::{Cell, Execution, Task, outlines};
use landbridge_formats::Result;
use landbridge_formats::write::{Field, Shape, ShapeKind};
use ndarray::ArrayView2;

use super::table::Table;

/// A layer of a vector file, made a feature at a time.
pub struct Features<'a> {
    properties: Table<'a>,
    kind: ShapeKind,
    /// The shape of the feature with this index.
    shape: Box<dyn Fn(usize) -> landbridge::Result<Shape> + 'a>,
}

impl<'a> Features<'a> {
    /// Points at the centres of cells.
    pub fn points(properties: Table<'a>, cell: impl Fn(usize) -> Cell + 'a) -> Self {
        Self { properties, kind: ShapeKind::Point, shape: Box::new(move |index| Ok(Shape::Point(cell(index)))) }
    }

    /// Lines through the centres of cells.
    pub fn lines(properties: Table<'a>, path: impl Fn(usize) -> landbridge::Result<Vec<Cell>> + 'a) -> Self {
        Self { properties, kind: ShapeKind::Line, shape: Box::new(move |index| path(index).map(Shape::Line)) }
    }

    /// The outlines of the cells numbered 1 to `count`, one for each row of a table that is made meanwhile.
    pub fn polygons(
        table: impl FnOnce() -> Result<Table<'a>>,
        numbers: ArrayView2<u32>,
        count: usize,
        execution: Execution,
    ) -> Result<Self> {
        // One stage for both, or whichever began first would end it.
        let _task = Task::begin("measuring and tracing the outlines", 0);
        let trace = |execution| outlines(numbers, count, &execution);
        let (outlines, properties) = execution.both(numbers.len(), trace, table);
        let (properties, outlines) = (properties?, outlines?);
        Ok(Self::outlined(properties, move |index| outlines.polygons(index as u32 + 1)))
    }

    /// Polygons, as [`Shape::Polygons`] has them.
    pub fn outlined(
        properties: Table<'a>,
        polygons: impl Fn(usize) -> landbridge::Result<Vec<Vec<Vec<Cell>>>> + 'a,
    ) -> Self {
        Self {
            properties,
            kind: ShapeKind::Polygons,
            shape: Box::new(move |index| polygons(index).map(Shape::Polygons)),
        }
    }

    /// Gives each feature the shape that the one with that index had.
    pub fn with_shapes_of(self, indices: Vec<usize>) -> Self {
        let Self { properties, kind, shape } = self;
        Self { properties, kind, shape: Box::new(move |index| shape(indices[index])) }
    }

    /// For shapes whose cells are counted from this one.
    pub fn moved_by(self, origin: Cell) -> Self {
        let Self { properties, kind, shape } = self;
        let shift = move |cell: &mut Cell| *cell = Cell::new(origin.row + cell.row, origin.col + cell.col);
        let moved = move |index| {
            let mut shape = shape(index)?;
            match &mut shape {
                Shape::Point(cell) => shift(cell),
                Shape::Line(cells) => cells.iter_mut().for_each(shift),
                Shape::Polygons(polygons) => polygons.iter_mut().flatten().flatten().for_each(shift),
            }
            Ok(shape)
        };
        Self { properties, kind, shape: Box::new(moved) }
    }

    /// The table of properties.
    pub fn properties(&self) -> &Table<'a> {
        &self.properties
    }

    /// What all the shapes are.
    pub fn kind(&self) -> ShapeKind {
        self.kind
    }

    /// Visits each feature's properties and shape.
    pub fn for_each(self, mut visit: impl FnMut(&[Field<'a>], &Shape) -> Result<()>) -> Result<()> {
        let mut next = 0;
        self.properties.for_each_row(|fields| {
            let shape = (self.shape)(next)?;
            next += 1;
            visit(fields, &shape)
        })
    }
}

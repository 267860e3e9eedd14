//! What landscape ecologists measure of patches: their edges, their cores, and the way to the next of their class.

use std::collections::HashMap;
use std::iter::once;

use crate::cells::bits;
use crate::execution::{in_parallel, share_out};
use crate::grid::{Rows, Shape};
use crate::landscape::{Found, Point, Tree, squared_distance};
use crate::structures::FloatSum;
use crate::{
    Cell, Execution, Grid, Labels, Result, Spacing, Task, expect_room, try_collect, try_filled, try_push, zeroed,
};

/// A cell that lies just the edge's depth away is within it, whatever rounding does.
const ROUNDING: f64 = 1e-9;
/// A search for another class looks this many cells past the depth, which clears as many cells at once.
const CELLS_AHEAD: usize = 16;
/// What a hash map takes for each class while it grows.
const BYTES_A_CLASS: usize = 64;

/// Regions on a grid whose values are classes. All cells of a region must have one class.
///
/// # Examples
/// ```
/// use landbridge::{Execution, Grid, LabelOptions, Patches, Spacing, label};
/// let cover = ndarray::array![[41, 11, 11, 41]];
/// let (grid, spacing) = (Grid::new(cover.view()), Spacing::rectangle(30.0, 30.0));
/// let labels = label(&grid, &LabelOptions::default())?;
/// let patches = Patches::new(&grid, &labels, &spacing, Execution::default())?;
/// assert_eq!(patches.edges()?, [30.0, 60.0, 30.0]);
/// assert_eq!(patches.nearest()?[0], 90.0);
/// # Ok::<(), landbridge::Error>(())
/// ```
pub struct Patches<'a> {
    labels: &'a Labels,
    /// Each cell's class from 1, or 0 if it is invalid.
    classes: Vec<u32>,
    class_count: usize,
    shape: Shape,
    spacing: &'a Spacing,
    execution: Execution,
}

impl<'a> Patches<'a> {
    /// Numbers the classes.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`](crate::Error::ShapeMismatch); [`Error::BadSpacing`](crate::Error::BadSpacing).
    pub fn new(grid: &Grid, labels: &'a Labels, spacing: &'a Spacing, execution: Execution) -> Result<Self> {
        let shape = grid.checked_shape()?;
        grid.expect_shape("the array of labels", labels.labels.dim())?;
        spacing.validate(shape.rows)?;
        let (mut classes, mut keys) = (zeroed(shape.len())?, zeroed(shape.cols)?);
        let (mut rows, mut numbers) = (Rows::new(grid, execution.instructions)?, HashMap::new());
        let mut latest = [None; 256];
        let task = Task::begin("finding the classes", shape.len() as u64);
        let mut pace = task.pace();
        for (row, classes) in classes.chunks_mut(shape.cols.max(1)).enumerate() {
            for col in bits::each_set(rows.keys(row, &mut keys)) {
                let key = keys[col];
                let slot = &mut latest[usize::from(key as u8)];
                classes[col] = match *slot {
                    Some((known, class)) if known == key => class,
                    _ => {
                        if numbers.len() == numbers.capacity() {
                            expect_room(numbers.len() * BYTES_A_CLASS)?;
                        }
                        let next = numbers.len() as u32 + 1;
                        slot.insert((key, *numbers.entry(key).or_insert(next))).1
                    }
                };
            }
            pace.advance(shape.cols)?;
        }
        Ok(Self { labels, classes, class_count: numbers.len(), shape, spacing, execution })
    }

    /// The length that each region shares with valid cells of other classes.
    pub fn edges(&self) -> Result<Vec<f64>> {
        let mut lengths = try_filled(FloatSum::ZERO, self.labels.count)?;
        let task = Task::begin("measuring the edges", self.shape.len() as u64);
        let mut pace = task.pace();
        for row in 0..self.shape.rows {
            let sizes = self.spacing.row_sizes(row);
            for (cell, region) in self.labelled(row) {
                let edge = |(direction, _)| sizes.edges(cell.col, once(true), direction);
                let length: f64 = self.sides_of_other_classes(cell).map(edge).sum();
                if length > 0.0 {
                    lengths[region].add(length);
                }
            }
            pace.advance(self.shape.cols)?;
        }
        try_collect(lengths.into_iter().map(FloatSum::total))
    }

    /// The area of each region's cells whose centres are more than `depth` from those of all valid cells of other classes.
    pub fn core_areas(&self, depth: f64) -> Result<Vec<f64>> {
        let mut rims = Vec::new();
        if depth > 0.0 {
            self.for_each_rim_cell(|cell, class| try_push(&mut rims, self.point(cell, class)))?;
        }
        let tree = if rims.is_empty() { None } else { Some(Tree::new(rims, &self.execution)?) };
        let task = Task::begin("finding the cores", self.shape.len() as u64);
        let strips = in_parallel(self.execution.strips(self.shape), |rows| {
            let (mut cores, mut pace) = (Vec::new(), task.pace());
            let mut search = tree.as_ref().map(|tree| CoreSearch::new(self, tree, depth));
            for row in rows {
                let (sizes, first) = (self.spacing.row_sizes(row), cores.len());
                for (cell, region) in self.labelled(row) {
                    if !search.as_mut().is_none_or(|search| search.is_core(cell)) {
                        continue;
                    }
                    match cores[first..].last_mut() {
                        Some((latest, area)) if *latest == region => *area += sizes.area(cell.col),
                        _ => try_push(&mut cores, (region, sizes.area(cell.col)))?,
                    }
                }
                pace.advance(self.shape.cols)?;
            }
            Ok(cores)
        });
        let mut areas = try_filled(0.0, self.labels.count)?;
        for (region, area) in strips.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten() {
            areas[region] += area;
        }
        // Where all cells have one area, a product is more exact than the sum, and equals that of a whole region.
        if let Some(cell_area) = self.spacing.common_area() {
            areas.iter_mut().for_each(|area| *area = (*area / cell_area).round() * cell_area);
        }
        Ok(areas)
    }

    /// The least distance between the centres of each region's cells and those of another of its class, or NaN if it is
    /// the only one.
    pub fn nearest(&self) -> Result<Vec<f64>> {
        let mut rims = try_filled(Vec::new(), self.class_count)?;
        self.for_each_rim_cell(|cell, class| match self.labels.labels[(cell.row, cell.col)] {
            0 => Ok(()),
            region => try_push(&mut rims[class as usize - 1], self.point(cell, region)),
        })?;
        rims.retain(|points| points.iter().any(|point| point.source != points[0].source));
        let task = Task::begin("finding the nearest patches", rims.iter().map(|points| points.len() as u64).sum());
        let threads = self.execution.threads_for(self.shape.len());
        let alone = Execution { threads: Some(1), ..self.execution };
        let start = || try_filled(f64::INFINITY, self.labels.count);
        let found = share_out(rims.len(), threads, start, |squares, class| {
            let (tree, mut pace) = (Tree::new(crate::try_copy(&rims[class])?, &alone)?, task.pace());
            for (leaf, around) in tree.leaves() {
                let points = &tree.points[leaf];
                let is_of_use = |around| {
                    let region = points[0].source;
                    tree.has_a_point_near(around, region, squares[region as usize - 1])
                };
                for point in if points.is_empty() || around.is_none_or(is_of_use) { points } else { &[] } {
                    let mut best = Found { squared: squares[point.source as usize - 1], point: 0 };
                    tree.improve(point.position, point.source, &mut best);
                    squares[point.source as usize - 1] = best.squared;
                }
                pace.advance(points.len())?;
            }
            Ok(())
        })?;
        let length = |region: usize| match found.iter().map(|squares| squares[region]).fold(f64::INFINITY, f64::min) {
            f64::INFINITY => f64::NAN,
            squared => self.spacing.lengths_over([squared])[0],
        };
        try_collect((0..self.labels.count).map(length))
    }

    /// The cells of a row that are in a region, and its place.
    fn labelled(&self, row: usize) -> impl Iterator<Item = (Cell, usize)> {
        let labels = self.labels.labels.row(row).into_iter().enumerate();
        labels.filter(|&(_, &label)| label > 0).map(move |(col, &label)| (Cell::new(row, col), label as usize - 1))
    }

    fn class(&self, cell: Cell) -> u32 {
        self.classes[self.shape.index(cell)]
    }

    /// The valid neighbours of another class, with their directions.
    #[inline]
    fn sides_of_other_classes(&self, cell: Cell) -> impl Iterator<Item = (usize, Cell)> {
        let own = self.class(cell);
        let sides = (0..4).map(move |direction| (direction, self.shape.beside(cell, direction)));
        sides.filter(move |&(_, side)| self.shape.contains(side) && ![0, own].contains(&self.class(side)))
    }

    /// Visits the valid cells that can be the nearest of their class to some other cell.
    fn for_each_rim_cell(&self, mut visit: impl FnMut(Cell, u32) -> Result<()>) -> Result<()> {
        let task = Task::unnamed();
        let mut pace = task.pace();
        for (row, classes) in self.classes.chunks(self.shape.cols.max(1)).enumerate() {
            for (col, &class) in classes.iter().enumerate().filter(|&(_, &class)| class > 0) {
                let cell = Cell::new(row, col);
                let region = |cell: Cell| self.labels.labels[(cell.row, cell.col)];
                let is_alike = |other| self.class(other) == class && region(other) == region(cell);
                if !self.spacing.is_enclosed(self.shape, cell, is_alike) {
                    visit(cell, class)?;
                }
            }
            pace.advance(self.shape.cols)?;
        }
        Ok(())
    }

    fn point(&self, cell: Cell, group: u32) -> Point {
        Point { position: self.spacing.position(cell), cell: self.shape.index(cell) as u32, source: group }
    }
}

/// Tells core cells. What it finds for one cell mostly decides the next too, so few need the tree.
struct CoreSearch<'a> {
    patches: &'a Patches<'a>,
    /// The rim cells, grouped by class.
    tree: &'a Tree,
    /// As distances between positions: the depth, and how far a search looks.
    depth: f64,
    horizon: f64,
    /// The latest cell that was found within the depth of another, with its class.
    witness: Option<([f64; 3], u32)>,
    /// A ball in which the cells of one class are all core: its centre, the square of its radius, and the class.
    clear: Option<([f64; 3], f64, u32)>,
}

impl<'a> CoreSearch<'a> {
    fn new(patches: &'a Patches, tree: &'a Tree, depth: f64) -> Self {
        let (spacing, middle) = (patches.spacing, Cell::new(patches.shape.rows / 2, patches.shape.cols / 2));
        let ahead = spacing.between_positions(CELLS_AHEAD as f64 * spacing.cell_area(middle).sqrt());
        let depth = spacing.chord_of(depth) * (1.0 + ROUNDING);
        Self { patches, tree, depth, horizon: depth * 2.0 + ahead, witness: None, clear: None }
    }

    fn is_core(&mut self, cell: Cell) -> bool {
        let (class, spacing) = (self.patches.class(cell), self.patches.spacing);
        let here = spacing.position(cell);
        let is_within_depth = |there| squared_distance(here, there) <= self.depth * self.depth;
        if self.clear.is_some_and(|(centre, squared, own)| own == class && squared_distance(here, centre) < squared) {
            return true;
        }
        if self.witness.is_some_and(|(there, other)| other != class && is_within_depth(there)) {
            return false;
        }
        if self.patches.sides_of_other_classes(cell).any(|(_, side)| is_within_depth(spacing.position(side))) {
            return false;
        }
        let mut found = Found { squared: self.horizon * self.horizon, point: usize::MAX };
        self.tree.improve(here, class, &mut found);
        match self.tree.points.get(found.point).filter(|point| is_within_depth(point.position)) {
            Some(point) => {
                self.witness = Some((point.position, point.source));
                false
            }
            None => {
                let radius = (found.squared.sqrt() - self.depth) * (1.0 - ROUNDING);
                self.clear = Some((here, radius * radius, class));
                true
            }
        }
    }
}

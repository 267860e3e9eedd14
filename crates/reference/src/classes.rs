//! How exposed and how lonely is a patch? Look from each of its cells at every other cell.

use crate::grid::{Cell, Connectivity, Grid, cells, neighbours};

/// The pairs of a cell of the patch and a valid cell of another class that share a side.
pub fn edge_sides<V: PartialEq>(classes: &Grid<Option<V>>, patch: &[Cell], wraps: bool) -> Vec<(Cell, Cell)> {
    let sides = |cell| neighbours(classes, cell, Connectivity::Four.around_if(wraps)).map(move |side| (cell, side));
    patch.iter().copied().flat_map(sides).filter(|&(cell, side)| is_of_another_class(classes, cell, side)).collect()
}

/// The cells of the patch that are more than `depth` from every valid cell of another class.
pub fn core<V: PartialEq>(
    classes: &Grid<Option<V>>,
    patch: &[Cell],
    depth: f64,
    distance: impl Fn(Cell, Cell) -> f64,
) -> Vec<Cell> {
    let is_exposed =
        |cell| cells(classes).any(|other| is_of_another_class(classes, cell, other) && distance(cell, other) <= depth);
    patch.iter().copied().filter(|&cell| !is_exposed(cell)).collect()
}

/// The least distance from a cell of the patch at `place` to a cell of another patch of its class.
pub fn nearest_patch<V: PartialEq>(
    classes: &Grid<Option<V>>,
    patches: &[Vec<Cell>],
    place: usize,
    distance: impl Fn(Cell, Cell) -> f64,
) -> Option<f64> {
    let own = &patches[place];
    let others = patches.iter().filter(|other| *other != own && !is_of_another_class(classes, own[0], other[0]));
    let pairs = others.flatten().flat_map(|&there| own.iter().map(move |&here| (here, there)));
    pairs.map(|(here, there)| distance(here, there)).reduce(f64::min)
}

fn is_of_another_class<V: PartialEq>(classes: &Grid<Option<V>>, cell: Cell, other: Cell) -> bool {
    classes[other.0][other.1].is_some() && classes[other.0][other.1] != classes[cell.0][cell.1]
}

//! Measuring a route as it is walked.

use landbridge::{Cell, Number};
use landbridge_map::{Map, Result};

/// How far a route has come.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Walked {
    pub length: f64,
    pub ascent: f64,
    pub descent: f64,
}

/// Each cell of a route, and how far that has come.
pub(super) fn walk(map: &Map, route: &[Cell]) -> Result<impl Iterator<Item = (Cell, Walked)>> {
    let (grid, units, spacing) = (map.grid(), map.units(), map.spacing()?);
    let height = move |cell: Cell| grid.get(cell).map_or(0.0, Number::to_f64);
    let mut stored = Walked::default();
    Ok(route.iter().enumerate().map(move |(index, &cell)| {
        let before = route[index.saturating_sub(1)];
        let rise = height(cell) - height(before);
        stored.length += spacing.move_length(before, cell);
        stored.ascent += rise.max(0.0);
        stored.descent += (-rise).max(0.0);
        let [ascent, descent] = [stored.ascent, stored.descent].map(|sum| units.real_difference(sum.into()).to_f64());
        (cell, Walked { ascent, descent, ..stored })
    }))
}

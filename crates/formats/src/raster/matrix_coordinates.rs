//! Telling coordinates from cells, so that a list of points or a matrix with axes is not taken for a map.

use crate::delimited::{Row, Table};

/// The numbers in some fields, unless one holds something else.
fn numbers<'a>(table: &Table<'_>, fields: impl Iterator<Item = &'a str>) -> Option<Vec<f64>> {
    fields.map(|field| Some(table.number(field, "").ok()?.to_f64())).collect()
}

/// Coordinates are often rounded when they are printed.
fn is_like(step: f64, other: f64) -> bool {
    (step - other).abs() < other.abs() * 0.04
}

/// The step from each number to the next, if there are several and that is always the same.
fn even_step(numbers: &[f64]) -> Option<f64> {
    let step = numbers.get(1)? - numbers[0];
    numbers.array_windows().all(|[from, to]| is_like(to - from, step)).then_some(step)
}

/// Whether the first row and the first column are evenly spaced, and neither their corner nor the cells follow suit.
pub(super) fn has_axes(table: &Table<'_>, rows: &[&Row]) -> bool {
    let judge = || {
        let (first, rest) = rows.split_first()?;
        let across = |row: &Row| numbers(table, row.fields().take(first.filled_len()).skip(1));
        let (xs, ys) = (across(first)?, numbers(table, rest.iter().map(|row| row.field(0)))?);
        let (width, height) = (even_step(&xs)?, even_step(&ys)?);
        let is_ramp = |row: &&Row| across(row).and_then(|row| even_step(&row)).is_some_and(|own| is_like(own, width));
        // Any two numbers are evenly spaced, so a short axis needs more to tell it by.
        let is_square = is_like(width.abs(), height.abs());
        let shortest = xs.len().min(ys.len());
        let is_telling = match table.number(first.field(0), "") {
            Err(_) => shortest > 2 || is_square,
            Ok(corner) => {
                let is_apart = |start: f64, step: f64| !is_like(start - corner.to_f64(), step);
                let is_long = shortest > 3 || is_square && (shortest > 2 || width.abs() >= 10.0);
                is_long && (is_apart(xs[0], width) || is_apart(ys[0], height))
            }
        };
        Some(is_telling && !rest.iter().all(is_ramp))
    };
    judge().unwrap_or(false)
}

/// Whether the two columns from `first_field` hold the places of points, in a lattice or scattered.
pub(super) fn lists_points(table: &Table<'_>, rows: &[&Row], first_field: usize) -> bool {
    let column = |index: usize| numbers(table, rows.iter().map(|row| row.field(first_field + index)));
    let (Some(xs), Some(ys)) = (column(0), column(1)) else { return false };
    rows.len() >= 4 && (is_lattice(&xs, &ys) || is_lattice(&ys, &xs) || is_scatter(&xs, &ys))
}

/// Whether `fast` steps along each line of a lattice, perhaps with gaps, while `slow` moves on from line to line.
fn is_lattice(fast: &[f64], slow: &[f64]) -> bool {
    let moves = fast.array_windows().zip(slow.array_windows()).map(|([a, b], [c, d])| [b - a, d - c]);
    let (along, across): (Vec<_>, Vec<_>) = moves.partition(|[_, slow]| *slow == 0.0);
    let Some(step) = along.iter().map(|[fast, _]| *fast).min_by(|a, b| a.abs().total_cmp(&b.abs())) else {
        return false;
    };
    let single_steps = along.iter().filter(|[fast, _]| is_like(*fast, step)).count();
    // A few small whole numbers fall into such an order by chance.
    let is_telling = fast.len() >= 6 || step.abs() >= 10.0 || step.fract() != 0.0;
    let is_ordered = along.iter().all(|[fast, _]| fast * step > 0.0)
        && across.iter().all(|[fast, slow]| slow * across[0][1] > 0.0 && fast * step < 0.0);
    is_telling && is_ordered && 2 * single_steps >= fast.len()
}

/// Whether both vary from row to row, but far less than they differ from each other, as neighbouring cells do not.
fn is_scatter(xs: &[f64], ys: &[f64]) -> bool {
    let span = |numbers: &[f64]| numbers.iter().map(|number| (number - numbers[0]).abs()).fold(0.0, f64::max);
    let varies = |numbers: &[f64]| 4 * numbers.array_windows().filter(|[a, b]| a == b).count() < numbers.len();
    varies(xs) && varies(ys) && (xs[0] - ys[0]).abs() > 10.0 * span(xs).max(span(ys))
}

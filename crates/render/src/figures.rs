//! Numbers, units and cells as a person reads them.

use landbridge::{Cell, Number};
use landbridge_geo::significant;
use landbridge_messages::{Wording, say};

/// A count with its noun, such as `1 region` or `594,212 regions`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", figure(count as u64), if count == 1 { "" } else { "s" })
}

/// A number as every sentence, caption and legend writes it: [`rounded`], with commas between the thousands.
pub fn figure(number: impl Into<Number>) -> String {
    let mut text = rounded(number).to_string();
    let first_digit = usize::from(text.starts_with('-'));
    let mut end =
        text[first_digit..].find(|letter: char| !letter.is_ascii_digit()).map_or(text.len(), |at| at + first_digit);
    while end > first_digit + 3 {
        end -= 3;
        text.insert(end, ',');
    }
    text
}

/// The same with the fewer digits that a reader takes in of an area.
pub(crate) fn figure_of_four_digits(number: f64) -> String {
    figure(if number.abs() >= 1e4 { number.round().into() } else { significant(number, 4) })
}

/// A number with about six digits. Those before the point all stay, or zeros would pass for them.
pub fn rounded(number: impl Into<Number>) -> Number {
    match number.into() {
        whole @ Number::Int(_) => whole,
        real if real.to_f64().abs() >= 1e6 => real.to_f64().round().into(),
        real => significant(real.to_f64(), 6),
    }
}

/// A percentage to three digits. It is 100% or 0% only if it is just that, and never has an exponent.
pub fn percent(percentage: f64) -> String {
    match significant(percentage, 3) {
        _ if percentage != 0.0 && percentage.abs() < 0.001 => "under 0.001%".into(),
        // A sum of areas may miss its total by a rounding error.
        rounded if rounded == 100 && percentage < 100.0 - 1e-9 => "over 99.9%".into(),
        rounded => format!("{}%", figure(rounded)),
    }
}

/// The name of a unit of length in a language. Contest text has only steps and cells.
pub fn unit_in(wording: Wording, unit: &str) -> &str {
    match unit {
        "step" => wording.text("summary.unit.step"),
        "steps" => wording.text("summary.unit.steps"),
        "cells" => wording.text("summary.unit.cells"),
        other => other,
    }
}

/// A cell's row and column in a language.
pub fn cell_in(wording: Wording, cell: Cell) -> String {
    say!(wording, "summary.cell", row = cell.row, col = cell.col)
}

/// The first few of `count` names, and how many more there are.
pub fn some_in(wording: Wording, names: impl Iterator<Item = String>, count: usize) -> String {
    const SHOWN: usize = 8;
    let names = names.take(SHOWN).collect::<Vec<_>>().join(", ");
    if count > SHOWN { say!(wording, "summary.and-more", names, count = count - SHOWN) } else { names }
}

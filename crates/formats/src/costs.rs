//! A table of the cost of crossing each value of a raster.

use std::cmp::Ordering;
use std::path::Path;

use landbridge::{Number, try_collect, try_push};

use crate::delimited::{Row, Table, is_missing};
use crate::text::{decode, read_bytes};
use crate::{Error, Result};

const VALUE_NAMES: [&[&str]; 2] = [&["value", "values"], &["class", "code", "gridcode", "category", "id"]];
const COST_NAMES: [&[&str]; 2] = [&["cost", "costs"], &["resistance", "friction", "weight"]];

/// The least and the greatest of some values, and their cost: zero or more, or NaN if they block.
pub type CostRange = (Number, Number, f64);

/// Whether one range may start where another ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ends {
    /// No, as with classes.
    Apart,
    /// Yes, as with slopes. That value belongs to the higher range.
    Shared,
}

/// Reads the columns `value,cost`, sorted by value. A value may be a range such as `21..24` or `300..`, and the ranges
/// that it gives do not overlap. A cost that is blank, NA or infinite blocks, and is given as NaN.
///
/// # Errors
/// If a cost is negative, or a value has two different costs.
pub fn read(path: &Path, ends: Ends) -> Result<Vec<CostRange>> {
    let read = || parse(&decode(&read_bytes(path)?)?, ends);
    read().map_err(|error| error.in_file(path))
}

/// Checks a table that is in memory, and puts it in the form that [`read`] gives.
///
/// # Errors
/// If it is empty, a value is NaN, a cost is negative, or a value has two different costs.
pub fn checked(rows: Vec<CostRange>, ends: Ends) -> Result<Vec<CostRange>> {
    if rows.is_empty() {
        return Err(Error::invalid("the table of costs is empty"));
    }
    let mut entries = Vec::new();
    for (low, high, cost) in rows {
        try_push(&mut entries, Entry::new(low, high, cost, None)?)?;
    }
    sorted(entries, ends)
}

/// The places of the value and of the cost among the headings of a table that is in memory.
///
/// # Errors
/// If either is not there.
pub fn columns_among(headings: &[String]) -> Result<(usize, usize)> {
    let plain: Vec<String> = headings.iter().map(|heading| heading.replace([',', ';', '\t', '"', '\n'], " ")).collect();
    let line = plain.join(",");
    let header = Table::new(&line)?.header(columns)?;
    header
        .map(|(_, places)| places)
        .ok_or_else(|| Error::invalid(format!("it needs the columns value,cost, but has {line}")))
}

/// A value or a range, for a message.
pub fn in_words(low: Number, high: Number) -> String {
    let end = |end: Number| if end.to_f64().is_finite() { end.to_string() } else { String::new() };
    if low == high { format!("the value {low}") } else { format!("the range {}..{}", end(low), end(high)) }
}

struct Entry {
    low: Number,
    high: Number,
    /// Zero or more, or NaN if it blocks. Equal costs have equal bits.
    cost: f64,
    line: Option<usize>,
}

impl Entry {
    fn new(low: Number, high: Number, cost: f64, line: Option<usize>) -> Result<Self> {
        if low.partial_cmp(&high).is_none() {
            return Err(Error::invalid("a NaN cell is invalid, so it cannot have a cost"));
        }
        if cost < 0.0 {
            let blocking = if line.is_some() { "a blank cost" } else { "an infinite cost" };
            return Err(Error::invalid(format!(
                "{} costs {cost}, but costs must be zero or more; {blocking} blocks",
                in_words(low, high)
            )));
        }
        let cost = if cost.is_finite() { cost.abs() } else { f64::NAN };
        Ok(Self { low, high, cost, line })
    }

    /// The error for a later entry that starts within this one, at another cost.
    fn clash(&self, later: &Self) -> Error {
        let value = later.low;
        let ends =
            if self.low != self.high || later.low != later.high { "; a range includes both its ends" } else { "" };
        match self.line.zip(later.line) {
            Some((line, later_line)) => {
                Error::invalid(format!("the value {value} has another cost on line {line}{ends}")).on_line(later_line)
            }
            None => Error::invalid(format!("the value {value} has two different costs{ends}")),
        }
    }
}

/// The entries in order, with those that overlap at one cost made one.
fn sorted(mut entries: Vec<Entry>, ends: Ends) -> Result<Vec<CostRange>> {
    let key = |entry: &Entry| (entry.low, entry.line);
    entries.sort_unstable_by(|a, b| key(a).partial_cmp(&key(b)).unwrap_or(Ordering::Equal));
    let mut merged: Vec<Entry> = Vec::new();
    for entry in entries {
        let only_touches = |last: &Entry| ends == Ends::Shared && entry.low == last.high && last.low < last.high;
        match merged.last_mut().filter(|last| entry.low <= last.high && !only_touches(last)) {
            Some(last) if last.cost.to_bits() != entry.cost.to_bits() => return Err(last.clash(&entry)),
            Some(last) if last.high < entry.high => last.high = entry.high,
            Some(_) => {}
            None => try_push(&mut merged, entry)?,
        }
    }
    Ok(try_collect(merged.into_iter().map(|entry| (entry.low, entry.high, entry.cost)))?)
}

fn parse(text: &str, ends: Ends) -> Result<Vec<CostRange>> {
    let table = Table::new(text)?.doubting_points();
    let Some((header, (value_column, cost_column))) = table.header(columns)? else {
        let likely = table.likely_header(["value", "cost"]);
        let advice = likely.map(|header| format!("; add a first line such as: {header}")).unwrap_or_default();
        return Err(Error::invalid(format!("it has no header with the columns value,cost{advice}")));
    };
    let mut entries = Vec::new();
    table.for_each_record(&header, |row| {
        let (low, high) = range(&table, row.field(value_column))?;
        let cost = row.field(cost_column);
        let cost = if is_missing(cost) { f64::NAN } else { table.number(cost, "the cost")?.to_f64() };
        Ok(try_push(&mut entries, Entry::new(low, high, cost, Some(row.line))?)?)
    })?;
    if entries.is_empty() {
        return Err(Error::invalid("it has no costs under its header"));
    }
    sorted(entries, ends)
}

fn range(table: &Table, field: &str) -> Result<(Number, Number)> {
    // In 1...5 the third dot could belong to either end.
    let Some((low, high)) = field.split_once("..").filter(|_| field != ".." && !field.contains("...")) else {
        return table.number(field, "the value").map(|value| (value, value));
    };
    let end = |text: &str, open: f64| if text.is_empty() { Ok(open.into()) } else { table.number(text, "the value") };
    let (low, high) = (end(low.trim(), f64::NEG_INFINITY)?, end(high.trim(), f64::INFINITY)?);
    if low > high {
        return Err(Error::invalid(format!("the range {field} is empty; put the lower end first")));
    }
    Ok((low, high))
}

/// The columns of the value and of the cost, if this row is the header.
fn columns(row: &Row) -> Result<Option<(usize, usize)>> {
    let value = column(row, VALUE_NAMES, "the value")?;
    let cost = column(row, COST_NAMES, "the cost")?;
    Ok(value.zip(cost))
}

/// The column with the proper name, or else with a synonym.
fn column(header: &Row, [proper, synonyms]: [&[&str]; 2], role: &str) -> Result<Option<usize>> {
    match header.column(proper, role)? {
        Some(found) => Ok(Some(found)),
        None => header.column(synonyms, role),
    }
}

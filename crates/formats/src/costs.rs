//! A table of the cost of crossing each value of a raster.

use std::cmp::Ordering;
use std::fs;
use std::path::Path;

use landbridge::Number;

use crate::delimited::{Row, Table, is_missing};
use crate::text::decode;
use crate::{Error, Result};

const VALUE_NAMES: [&[&str]; 2] = [&["value", "values"], &["class", "code", "gridcode", "category", "id"]];
const COST_NAMES: [&[&str]; 2] = [&["cost", "costs"], &["resistance", "friction", "weight"]];

/// Reads the columns `value,cost`, sorted by value. A cost that is blank, NA or infinite blocks, and is given as NaN.
///
/// # Errors
/// If a cost is negative, or a value has two different costs.
pub fn read(path: &Path) -> Result<Vec<(Number, f64)>> {
    fs::read(path).map_err(Error::from).and_then(|bytes| parse(&decode(&bytes))).map_err(|error| error.in_file(path))
}

fn parse(text: &str) -> Result<Vec<(Number, f64)>> {
    let table = Table::new(text).doubting_points();
    let (header, [value_column, cost_column]) = table
        .header(|row| {
            Ok(column(row, VALUE_NAMES, "the value")?.zip(column(row, COST_NAMES, "the cost")?).map(Into::into))
        })?
        .ok_or_else(|| Error::invalid("it has no header with the columns value,cost"))?;
    let mut rows = Vec::new();
    table.for_each_record(header, |row| {
        let value = table.number(row.field(value_column), "the value")?;
        let cost = row.field(cost_column);
        let cost = if is_missing(cost) { f64::NAN } else { table.number(cost, "the cost")?.to_f64() };
        if value.to_f64().is_nan() {
            return Err(Error::invalid("a NaN cell is invalid, so it cannot have a cost"));
        }
        if cost < 0.0 {
            return Err(Error::invalid(format!(
                "the value {value} costs {cost}, but costs must be zero or more; a blank cost blocks"
            )));
        }
        rows.push((value, if cost.is_finite() { cost.abs() } else { f64::NAN }, row.line));
        Ok(())
    })?;
    rows.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal));
    for &[(value, cost, line), (next_value, next_cost, next_line)] in rows.array_windows() {
        if value == next_value && cost.to_bits() != next_cost.to_bits() {
            return Err(Error::invalid(format!("the value {value} has another cost on line {line}")).on_line(next_line));
        }
    }
    rows.dedup_by_key(|row| row.0);
    if rows.is_empty() {
        return Err(Error::invalid("it has no costs under its header"));
    }
    Ok(rows.into_iter().map(|(value, cost, _)| (value, cost)).collect())
}

/// The column with the proper name, or else with a synonym.
fn column(header: &Row, [proper, synonyms]: [&[&str]; 2], role: &str) -> Result<Option<usize>> {
    header.column(proper, role)?.map_or_else(|| header.column(synonyms, role), |found| Ok(Some(found)))
}

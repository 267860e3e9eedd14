//! A matrix in CSV or TSV, bare or with the column and row labels that pandas and R add.

use std::fs;
use std::path::Path;

use landbridge::{Number, each_type};
use ndarray::s;

use super::text_cells::TextCells;
use super::{Raster, ReadOptions};
use crate::delimited::{Row, Table, column_key, is_missing};
use crate::text::decode;
use crate::{Error, Georeference, Result, cells};

/// Where the numbers are.
struct Frame {
    first_line: usize,
    /// 1 where each row starts with a label.
    first_field: usize,
    cols: usize,
}

pub(super) fn read(path: &Path, options: &ReadOptions) -> Result<Raster> {
    options.layer_index(1, "")?;
    let bytes = fs::read(path)?;
    let text = decode(&bytes);
    let table = Table::new(&text);
    let mut warnings = Vec::new();
    let Frame { first_line, first_field, cols } = frame(&table, &mut warnings)?;

    let (mut values, mut valid) = (TextCells::new(), Vec::new());
    let (mut rows, mut empty_line) = (0, None);
    table.for_each_row(|row| {
        if row.is_blank() {
            empty_line = empty_line.or((row.len() > 1 && row.line > first_line).then_some(row.line));
        }
        if row.line < first_line || row.is_blank() {
            return Ok(());
        }
        if let Some(line) = empty_line.take() {
            warnings
                .push(format!("the empty row on line {line} is skipped; for a row of nodata, write NA in its cells"));
        }
        if row.len() < first_field + cols || row.filled_len() > first_field + cols {
            let found = row.len() - first_field;
            return Err(Error::invalid(format!("this row has {found} values, but the matrix has {cols} columns")));
        }
        rows += 1;
        if options.bounds.is_none() {
            options.check_size(rows, cols)?;
        }
        for field in (first_field..first_field + cols).map(|index| row.field(index)) {
            let present = !is_missing(field);
            values.push(if present { table.number(field, "a cell")? } else { Number::Int(0) })?;
            cells::push(&mut valid, present)?;
        }
        Ok(())
    })?;
    warnings.truncate(5);

    let georeference = Georeference::plain(rows, cols);
    let window = options.window(&georeference)?;
    let part = s![window.row_range(), window.col_range()];
    let values = each_type!(Values, values.into_values((rows, cols)), array => array.slice_move(part).into());
    let mask = valid.contains(&false).then(|| cells::array((rows, cols), valid).slice_move(part));
    Ok(Raster { mask, warnings, ..Raster::new(values, georeference, window) })
}

fn frame(table: &Table<'_>, warnings: &mut Vec<String>) -> Result<Frame> {
    let is_number = |field: &str| table.looks_numeric(field);
    let is_text = |field: &str| !is_missing(field) && !is_number(field);
    let is_heading = |row: &Row| row.fields().any(is_text) && !row.fields().any(is_number);
    // Labels 0, 1, 2 as pandas writes them, or 1, 2, 3 as R does.
    let counts_from = |row: &Row, skipped: usize, first: usize| {
        row.len() > skipped && row.fields().skip(skipped).zip(first..).all(|(field, label)| field == label.to_string())
    };

    let sample: Vec<&Row> = table.sample().iter().filter(|row| !row.is_blank()).collect();
    // A title may hold a year, but it is narrower than the matrix.
    let is_title = |row: &Row| is_text(row.field(0)) && sample.last().is_some_and(|last| row.len() * 2 <= last.len());
    let top = sample.iter().position(|row| !is_heading(row) && !is_title(row));
    let mut top = top.ok_or_else(|| Error::invalid("it holds no row of numbers"))?;
    let numbered = [0, 1].into_iter().any(|first| {
        let labelled_rows = sample[top + 1..].iter().zip(first..).all(|(row, label)| row.field(0) == label.to_string());
        let named_rows = sample[top + 1..].iter().all(|row| is_text(row.field(0)));
        let corner = sample[top].field(0);
        (corner.is_empty() || is_text(corner)) && counts_from(sample[top], 1, first) && (labelled_rows || named_rows)
    });
    let numbered = numbered && top + 1 < sample.len();
    top += usize::from(numbered);

    let (first, body) = (sample[top], &sample[top..]);
    let header = top.checked_sub(1).map(|above| sample[above]).filter(|header| header.filled_len() > 1);
    let names_labels =
        |header: &Row| ["", "index", "id", "row", "unnamed0"].contains(&column_key(header.field(0)).as_str());
    let labelled =
        numbered || header.is_some_and(|header| names_labels(header) || body.iter().all(|row| is_text(row.field(0))));
    if header.is_none() && first.len() > 2 && body.len() > 1 && counts_from(first, 0, 0) {
        warnings
            .push(format!("line {} is read as values; if it is pandas' header, save with header=False", first.line));
    }
    // A separator that ends every line adds no column.
    let trailing = first.len() > 1 && body.iter().all(|row| row.field(first.len() - 1).is_empty());
    let trailing = trailing
        && header.is_none_or(|header| header.filled_len() < first.len())
        && table.last_column_is_empty(first.len());
    if trailing {
        warnings.push("the empty last column is skipped; for a column of nodata, write NA in its cells".into());
    }
    let cols = (first.len() - usize::from(trailing)).saturating_sub(usize::from(labelled));
    Ok(Frame { first_line: first.line, first_field: usize::from(labelled), cols })
}

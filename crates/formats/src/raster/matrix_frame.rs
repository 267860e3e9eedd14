//! Which rows and columns of a CSV file are the matrix, and which are titles, labels or padding.

use landbridge::Task;

use super::matrix_coordinates::{has_axes, lists_points};
use crate::delimited::{Row, Table, column_key, is_missing};
use crate::sites::names_coordinates;
use crate::{Error, Result};

pub(super) struct Frame {
    /// The last line of the titles and the header, or 0.
    pub heading_line: usize,
    /// 1 where each row starts with a label.
    pub first_field: usize,
    pub cols: usize,
    /// Whether rows and columns with nothing in them are nodata, and not a spreadsheet's padding.
    pub empty_is_nodata: bool,
}

/// Whether fields are the labels 0, 1, 2 that pandas writes, or the 1, 2, 3 of R.
fn count_from<'a>(fields: impl Iterator<Item = &'a str>, first: usize) -> bool {
    fields.zip(first..).all(|(field, label)| field == label.to_string())
}

fn is_text(table: &Table<'_>, field: &str) -> bool {
    !is_missing(field) && !table.looks_numeric(field)
}

fn first_column<'a>(rows: &[&'a Row]) -> impl Iterator<Item = &'a str> {
    rows.iter().map(|row| row.field(0))
}

/// Whether the first of these rows, though it holds numbers, is beyond doubt the header of the others.
fn starts_with_numbered_header(table: &Table<'_>, rows: &[&Row]) -> bool {
    let [first, body @ ..] = rows else { return false };
    let corner = first.field(0);
    let named_rows = first_column(body).all(|label| is_text(table, label));
    let with_index = (corner.is_empty() || is_text(table, corner))
        && [0, 1].into_iter().any(|start| {
            count_from(first.fields().skip(1), start) && (named_rows || count_from(first_column(body), start))
        });
    // pandas gives every float a decimal mark, and its header none.
    let mut cells = body.iter().flat_map(|row| row.fields()).filter(|field| !is_missing(field)).peekable();
    let over_floats = cells.peek().is_some() && cells.all(|field| field.parse::<i128>().is_err());
    first.len() > 1 && !body.is_empty() && (with_index || over_floats && count_from(first.fields(), 0))
}

/// A first row of `0,1,2,…` over integers is pandas' header or a row of cells. The row below may speak for cells.
fn check_numbered_row(table: &Table<'_>, body: &[&Row]) -> Result<Option<String>> {
    let [first, second, ..] = body else { return Ok(None) };
    if first.len() < 3 || !count_from(first.fields(), 0) {
        return Ok(None);
    }
    let value = |field| table.number(field, "").map_or(f64::NAN, |number| number.to_f64());
    let rises: Vec<f64> = second.fields().zip(0_u32..).map(|(field, above)| value(field) - f64::from(above)).collect();
    let is_alike = rises.iter().all(|&rise| rise == rises[0]) || rises.iter().all(|rise| rise.abs() <= 1.0);
    if is_alike || first.len() == 3 {
        return Ok(Some(format!(
            "line {} is read as values; if it is pandas' header, save with header=False",
            first.line
        )));
    }
    let cause = "this may be pandas' header or a row of cells; save it with header=False, or if they are cells, \
                 put a row of names above them";
    Err(Error::invalid(cause).on_line(first.line))
}

fn list_of_points() -> Error {
    Error::invalid(
        "it is a list of points with their coordinates, not a matrix of cells; give points with `sites`, or make a \
         raster of x,y,z with gdal_translate",
    )
}

/// Whether the first column holds labels. `filled_width` is that of the widest row under the header.
fn has_row_labels(table: &Table<'_>, header: &Row, body: &[&Row], filled_width: usize) -> bool {
    if first_column(body).all(|label| is_text(table, label)) {
        return true;
    }
    if header.filled_len() < filled_width {
        return count_from(first_column(body), 1);
    }
    let corner = header.field(0);
    let names_labels = ["", "index", "id", "row", "unnamed0"].contains(&column_key(corner).as_str());
    names_labels || (is_text(table, corner) && table.looks_numeric(header.field(1)))
}

impl Frame {
    pub fn find(table: &Table<'_>, warnings: &mut Vec<String>) -> Result<Self> {
        let sample: Vec<&Row> = table.sample().iter().collect();
        let is_heading = |row: &Row| {
            row.fields().any(|field| is_text(table, field)) && !row.fields().any(|field| table.looks_numeric(field))
        };
        // A title may hold a year, but it is narrower than the matrix.
        let is_title =
            |row: &Row| is_text(table, row.field(0)) && sample.last().is_some_and(|last| row.len() * 2 <= last.len());
        let top = sample.iter().position(|row| !is_heading(row) && !is_title(row));
        let top = top.ok_or_else(|| Error::invalid("it holds no row of numbers"))?;
        let (headings, body) = sample.split_at(top + usize::from(starts_with_numbered_header(table, &sample[top..])));
        let heading_line = headings.last().map_or(0, |row| row.line);
        let (has_gaps, filled_width) = filling(table, heading_line)?;
        // A header spans the matrix, though R's write.table gives the row labels no heading.
        let header = headings.last().filter(|header| header.filled_len() >= (filled_width - 1).max(2));

        let width = body[0].len();
        let labelled = header.is_some_and(|header| has_row_labels(table, header, body, filled_width));
        let first_field = usize::from(labelled);
        match header {
            Some(header) if names_coordinates(header) => return Err(list_of_points().on_line(header.line)),
            _ if filled_width == first_field + 3 && lists_points(table, body, first_field) => {
                return Err(list_of_points());
            }
            Some(_) => {}
            None if has_axes(table, body) => {
                let cause = "this row and the first column are coordinates, not cells; remove them, or save the grid \
                             as .asc or .tif to keep its place";
                return Err(Error::invalid(cause).on_line(body[0].line));
            }
            None => warnings.extend(check_numbered_row(table, body)?),
        }

        let empty_is_nodata = has_gaps && headings.len() == usize::from(header.is_some());
        // A separator that ends every line adds no column.
        let unnamed_last = filled_width < width && header.is_none_or(|header| header.filled_len() < width);
        if unnamed_last && empty_is_nodata {
            warnings.push("the empty last column is read as nodata, like the other empty cells".into());
        } else if unnamed_last {
            warnings.push("the empty last column is skipped; for a column of nodata, write NA in its cells".into());
        }
        let cols = (width - usize::from(unnamed_last && !empty_is_nodata)).saturating_sub(first_field);
        Ok(Self { heading_line, first_field, cols, empty_is_nodata })
    }
}

/// Of the rows that hold something: whether any leaves a cell empty that is not padding, and the widest.
fn filling(table: &Table<'_>, heading_line: usize) -> Result<(bool, usize)> {
    // Only the pass that reads the cells counts towards the fraction.
    let _stage = Task::begin("reading", 0);
    let mut fewest_filled = usize::MAX;
    let mut widest = 0;
    table.for_each_row(|row| {
        if row.line > heading_line && !row.is_blank() {
            fewest_filled = fewest_filled.min(row.fields().filter(|field| !field.is_empty()).count());
            widest = widest.max(row.filled_len());
        }
        Ok(())
    })?;
    Ok((fewest_filled < widest, widest))
}

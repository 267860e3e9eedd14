//! A matrix in CSV or TSV, bare or with the column and row labels that pandas and R add.

use std::path::Path;

use landbridge::{Number, each_type};
use ndarray::s;

use super::matrix_frame::Frame;
use super::text_cells::TextCells;
use crate::delimited::{Table, is_missing};
use crate::model::{Header, Raster, ReadOptions};
use crate::text::{decode, read_bytes};
use crate::{Error, Result, cells};
use landbridge_geo::Georeference;

/// A matrix has no header, so all of it is read.
pub(super) fn header(path: &Path, options: &ReadOptions) -> Result<Header> {
    let raster = read(path, &ReadOptions { layer: options.layer, ..ReadOptions::default() })?;
    Ok(Header::new(raster.georeference, Some(raster.values.view().value_type())))
}

pub(super) fn read(path: &Path, options: &ReadOptions) -> Result<Raster> {
    options.layer_index(1, "")?;
    let bytes = read_bytes(path)?;
    let text = decode(&bytes)?;
    let table = Table::new(&text)?.doubting_points();
    let mut warnings = Vec::new();
    let Frame { heading_line, first_field, cols, empty_is_nodata } = Frame::find(&table, &mut warnings)?;

    let mut values = TextCells::new();
    let mut valid = Vec::new();
    let mut rows = 0;
    let mut first_empty_line = None;
    let mut empty_rows_matter = false;
    table.for_each_row(|row| {
        let is_empty = row.is_blank();
        if row.line <= heading_line || is_empty && row.len() < (first_field + cols).max(2) {
            return Ok(());
        }
        // Padding under a title or after the last row moves no cell.
        if is_empty && (empty_is_nodata || rows > 0 || heading_line == 0) {
            first_empty_line.get_or_insert(row.line);
        }
        if is_empty && !empty_is_nodata {
            return Ok(());
        }
        empty_rows_matter = first_empty_line.is_some();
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
    if let Some(line) = first_empty_line.filter(|_| empty_rows_matter) {
        let fate = if empty_is_nodata {
            "read as nodata, like the other empty cells"
        } else {
            "skipped; for nodata, write NA in their cells"
        };
        warnings.push(format!("empty rows, the first on line {line}, are {fate}"));
    }

    let georeference = Georeference::plain(rows, cols);
    let (window, georeference) = options.part_of(georeference)?;
    let part = s![window.row_range(), window.col_range()];
    let values = each_type!(Values, values.into_values((rows, cols)), array => array.slice_move(part).into());
    let mask = if valid.contains(&false) { Some(cells::array((rows, cols), valid).slice_move(part)) } else { None };
    Ok(Raster { mask, warnings, ..Raster::new(values, georeference) })
}

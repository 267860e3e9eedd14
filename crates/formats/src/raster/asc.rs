//! Esri ASCII grids: a header of keywords, then the values from the top left, wrapped anywhere.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::iter::Peekable;
use std::path::Path;
use std::str::SplitWhitespace;

use landbridge::{Number, Task};

use super::beside::add_sidecars;
use super::text_cells::TextCells;
use crate::model::{Header, Raster, ReadOptions};
use crate::nodata::Nodata;
use crate::sidecars::{OR_GIVE_CRS, Sidecars, prj_system};
use crate::text::{decode, line_of, quoted, read_bytes, without_end_mark};
use crate::{Error, Result};
use landbridge_geo::{Georeference, System};

const KEYWORDS: [&str; 10] =
    ["ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy", "nodata_value"];

/// The format's nodata value where the header names none. GDAL takes it for data.
const ESRI_NODATA: i32 = -9999;

type Keywords = HashMap<&'static str, Number>;

/// The keywords lie within this many bytes of the start.
const HEADER_BYTES: u64 = 1 << 14;

pub(super) fn header(path: &Path, options: &ReadOptions) -> Result<Header> {
    options.layer_index(1, "")?;
    let mut bytes = Vec::new();
    File::open(path)?.take(HEADER_BYTES).read_to_end(&mut bytes)?;
    let text = decode(&bytes)?;
    let keywords = keywords(&text, &mut text.split_whitespace().peekable())?;
    let system = if options.crs.is_none() { prj_system(path, OR_GIVE_CRS)? } else { None };
    let nodata = keywords.get("nodata_value").copied();
    let sidecars = Sidecars::without_system(path)?;
    let (scaling, height_unit) = (sidecars.scaling(None), sidecars.height_unit());
    Ok(Header { nodata, scaling, height_unit, ..Header::new(georeference(&keywords, system)?, None) })
}

pub(super) fn read(path: &Path, options: &ReadOptions) -> Result<Raster> {
    options.layer_index(1, "")?;
    let bytes = read_bytes(path)?;
    let text = decode(&bytes)?;
    let text = without_end_mark(&text);
    let mut words = text.split_whitespace().peekable();
    let header = keywords(text, &mut words)?;
    let system = if options.crs.is_none() { prj_system(path, OR_GIVE_CRS)? } else { None };
    let georeference = georeference(&header, system)?;
    let (rows, cols) = georeference.dim();
    let (window, georeference) = options.part_of(georeference)?;

    let nodata = header.get("nodata_value").copied();
    let spellings = nodata.filter(|_| options.keeps_nodata()).map(|nodata| (nodata, Nodata::in_asc(nodata)));
    let task = Task::begin("reading", rows as u64);
    let mut cells = TextCells::new();
    let mut has_esri_nodata = false;
    for row in 0..rows {
        for col in 0..cols {
            let Some(word) = words.next() else {
                let cause = format!("too few values: it ends after {} of {rows} × {cols}", row * cols + col);
                return Err(Error::invalid(cause).on_line(line_of(text, &text[text.trim_end().len()..])));
            };
            let mut value = number(text, word)?;
            if let Some((nodata, spellings)) = &spellings {
                value = respelled(value, *nodata, spellings);
            }
            has_esri_nodata |= value.to_f64() == f64::from(ESRI_NODATA);
            if window.row_range().contains(&row) && window.col_range().contains(&col) {
                cells.push(value)?;
            } else {
                cells.make_room_for(value)?;
            }
        }
        task.advance(1)?;
    }
    if let Some(word) = words.next() {
        let cause = format!("too many values: {} follows the last of {rows} × {cols}", quoted(word));
        return Err(Error::invalid(cause).on_line(line_of(text, word)));
    }
    // A grid that has no such cell declares nothing, so its outputs may hold that value.
    let nodata = nodata.or(has_esri_nodata.then(|| ESRI_NODATA.into()));
    let mut raster = Raster { nodata, ..Raster::new(cells.into_values(window.dim()), georeference) };
    add_sidecars(&mut raster, path, (rows, cols), window, options)?;
    Ok(raster)
}

/// The nodata value in place of a cell that is only another spelling of it. Two integers must be equal.
fn respelled(value: Number, nodata: Number, spellings: &Nodata) -> Number {
    match (value, nodata) {
        (Number::Int(_), Number::Int(_)) => value,
        _ if !spellings.matches(value) => value,
        (Number::Int(_), Number::F64(float)) if float.fract() == 0.0 => Number::Int(float as i128),
        _ => Number::F64(nodata.to_f64()),
    }
}

/// Whether a word stands for no number: `null`, or `1.#QNAN` and its like from old Windows programs.
fn is_void(word: &str) -> bool {
    word.eq_ignore_ascii_case("null") || word.trim_start_matches('-').starts_with("1.#")
}

/// Spaces part the values, so a comma can only be the decimal mark that ArcGIS writes in some countries.
fn number(text: &str, word: &str) -> Result<Number> {
    if let Ok(number) = word.parse() {
        return Ok(number);
    }
    if is_void(word) {
        return Ok(f64::NAN.into());
    }
    if !word.ends_with(',')
        && let Ok(number) = word.replace(',', ".").parse()
    {
        return Ok(number);
    }
    Err(Error::invalid(format!("expected a number, but found {}", quoted(word))).on_line(line_of(text, word)))
}

fn keywords(text: &str, words: &mut Peekable<SplitWhitespace<'_>>) -> Result<Keywords> {
    let mut header = Keywords::new();
    let is_keyword =
        |word: &&str| word.starts_with(char::is_alphabetic) && word.parse::<f64>().is_err() && !is_void(word);
    while let Some(word) = words.next_if(is_keyword) {
        let fault = |cause: &str| Error::invalid(format!("{} {cause}", quoted(word))).on_line(line_of(text, word));
        let mut spelling = word.to_ascii_lowercase().replace("centre", "center");
        if spelling == "nodata" {
            spelling.push_str("_value");
        }
        let keyword = KEYWORDS.into_iter().find(|&keyword| keyword == spelling);
        let keyword = keyword.ok_or_else(|| fault("is neither a number nor a keyword of an Esri ASCII grid"))?;
        let value = number(text, words.next().ok_or_else(|| fault("has no value"))?)?;
        if header.insert(keyword, value).is_some() {
            return Err(fault("is given twice"));
        }
    }
    Ok(header)
}

fn georeference(header: &Keywords, system: Option<System>) -> Result<Georeference> {
    let get = |keyword: &str| header.get(keyword).map(|value| value.to_f64());
    let lacks = |what: &str| Error::invalid(format!("its header must give {what}"));
    let count = |keyword| {
        let count = get(keyword).filter(|count| count.fract() == 0.0 && *count >= 1.0);
        count.map(|count| count as usize).ok_or_else(|| lacks(&format!("{keyword} as a whole number above 0")))
    };
    let cols = count("ncols")?;
    let rows = count("nrows")?;
    let step = |keyword| {
        let step = get(keyword).or(get("cellsize")).filter(|step| *step > 0.0);
        step.ok_or_else(|| lacks("cellsize, or dx and dy, above 0"))
    };
    let width = step("dx")?;
    let height = step("dy")?;
    let edge = |corner, centre, step: f64| {
        get(corner)
            .or(get(centre).map(|centre| centre - step / 2.0))
            .ok_or_else(|| lacks(&format!("{corner} or {centre}")))
    };
    let left = edge("xllcorner", "xllcenter", width)?;
    let bottom = edge("yllcorner", "yllcenter", height)?;
    Ok(Georeference::new(rows, cols, [left, width, 0.0, bottom + rows as f64 * height, 0.0, -height], system)?)
}

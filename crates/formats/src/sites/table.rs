//! Sites in CSV or TSV.

use super::list::{Position, Rival, Sites, check_count};
use super::wkt_point;
use crate::delimited::{Row, Table, is_missing};
use crate::text::quoted;
use crate::vector::NAMES;
use crate::{Error, Place, Result, cells};
use landbridge_geo::System;

/// One way to give a position: the names that each of its two columns may have, the proper one first.
struct Pair {
    names: [&'static [&'static str]; 2],
    position: fn([f64; 2]) -> Option<Position>,
}

const PAIRS: [Pair; 3] = [
    Pair {
        names: [&["row", "rowindex"], &["col", "column", "colindex", "columnindex"]],
        position: |[row, col]| {
            if row.fract() != 0.0 || col.fract() != 0.0 {
                return None;
            }
            Some(Position::Cell([row as i64, col as i64]))
        },
    },
    Pair {
        names: [
            &[
                "x",
                "easting",
                "eastings",
                "east",
                "xcoord",
                "xcoordinate",
                "coordx",
                "pointx",
                "utmx",
                "xm",
                "coordsx1",
            ],
            &[
                "y",
                "northing",
                "northings",
                "north",
                "ycoord",
                "ycoordinate",
                "coordy",
                "pointy",
                "utmy",
                "ym",
                "coordsx2",
            ],
        ],
        position: |point| Some(Position::Map(point)),
    },
    Pair {
        names: [
            &[
                "longitude",
                "lon",
                "long",
                "lng",
                "longitudedeg",
                "londeg",
                "longitudedd",
                "londd",
                "longdd",
                "decimallongitude",
                "locationlong",
                "locationlon",
                "locationlongitude",
                "gpslongitude",
            ],
            &[
                "latitude",
                "lat",
                "latitudedeg",
                "latdeg",
                "latitudedd",
                "latdd",
                "decimallatitude",
                "locationlat",
                "locationlatitude",
                "gpslatitude",
            ],
        ],
        position: |point| Some(Position::LonLat(point)),
    },
];

pub(super) fn parse(text: &str) -> Result<Sites> {
    let table = Table::new(text)?;
    if let Some((header, pairs)) = table.header(pairs)? {
        return from_pairs(text, &table, &header, &pairs);
    }
    let wkt_column = |row: &Row| best_column(row, &wkt_point::HEADINGS, "the point");
    match table.header(wkt_column)? {
        Some((header, 0)) if header.len() == 1 => from_wkt(text, &Table::of_one_column(text)?, &header, 0),
        Some((header, column)) => from_wkt(text, &table, &header, column),
        None => Err(no_header(&table)),
    }
}

fn no_header(table: &Table<'_>) -> Error {
    let first = table.sample().first().map(|row| quoted(&row.fields().collect::<Vec<_>>().join(",")));
    let found = first.map_or("it is empty".into(), |first| format!("it starts with {first}"));
    let likely = table.likely_header(["x", "y"]);
    let advice = likely.map(|header| format!("; add a first line such as: {header}")).unwrap_or_default();
    Error::invalid(format!("it needs a header with the columns lon,lat or x,y or row,col, but {found}{advice}"))
}

fn from_wkt(text: &str, table: &Table<'_>, header: &Row, column: usize) -> Result<Sites> {
    check_count(lines_with_digits(text, header.line))?;
    let name_column = best_column(header, &NAMES, "the name")?;
    let mut sites = Sites::default();
    let mut first_epsg = None;
    table.for_each_record(header, |row| {
        let point = wkt_point::parse(row.field(column))?;
        let position = Position::Map(point.coordinates);
        if !position.is_missing() && *first_epsg.get_or_insert(point.epsg) != point.epsg {
            return Err(Error::invalid("this point has another SRID than the first; give them all in one system"));
        }
        let name = name_column.map(|column| row.field(column).to_owned());
        sites.push(name, position, Some(Place::Line(row.line)))
    })?;
    sites.system = first_epsg.flatten().map(System::from_epsg);
    Ok(sites)
}

fn from_pairs(text: &str, table: &Table<'_>, header: &Row, pairs: &Columns) -> Result<Sites> {
    check_count(lines_with_digits(text, header.line))?;
    let name_column = best_column(header, &NAMES, "the name")?;
    let headings = |columns: [usize; 2]| columns.map(|column| header.field(column)).join(",");
    let rival = |&(_, columns): &(&Pair, [usize; 2])| Rival {
        columns: format!("the columns {} and {}", headings(pairs[0].1), headings(columns)),
        positions: Vec::new(),
    };
    let mut sites = Sites::default();
    sites.rivals = pairs[1..].iter().map(rival).collect();
    table.for_each_record(header, |row| {
        let position = |&(pair, columns): &(&Pair, [usize; 2])| {
            if columns.iter().any(|&column| is_missing(row.field(column))) {
                return Ok(Position::Map([f64::NAN; 2]));
            }
            let [first, second] = columns.map(|column| table.number(row.field(column), header.field(column)));
            let point = [first?.to_f64(), second?.to_f64()];
            let position = (pair.position)(point).filter(|_| point.iter().all(|number| number.is_finite()));
            position
                .ok_or_else(|| Error::invalid(format!("{} cannot be {}, {}", headings(columns), point[0], point[1])))
        };
        let mut given = position(&pairs[0])?;
        for (rival, pair) in sites.rivals.iter_mut().zip(&pairs[1..]) {
            let other = position(pair)?;
            cells::push(&mut rival.positions, other)?;
            if given.is_missing() {
                given = other;
            }
        }
        let name = name_column.map(|column| row.field(column).to_owned());
        sites.push(name, given, Some(Place::Line(row.line)))
    })?;
    Ok(sites)
}

/// The column with the first of these headings that the header has.
fn best_column(header: &Row, headings: &[&str], role: &str) -> Result<Option<usize>> {
    for heading in headings {
        if let Some(column) = header.column(&[heading], role)? {
            return Ok(Some(column));
        }
    }
    Ok(None)
}

/// The lines below line `after` that could hold a site.
fn lines_with_digits(text: &str, after: usize) -> usize {
    let lines = text.as_bytes().split(|&byte| byte == b'\n');
    let lines = lines.flat_map(|line| line.strip_suffix(b"\r").unwrap_or(line).split(|&byte| byte == b'\r'));
    lines.skip(after).filter(|line| line.iter().any(u8::is_ascii_digit)).count()
}

/// Whether a row could be the header of a table of sites.
pub(crate) fn names_coordinates(row: &Row) -> bool {
    matches!(pairs(row), Ok(Some(_)))
}

type Columns = Vec<(&'static Pair, [usize; 2])>;

/// The pairs of columns that a row names, if it is the header.
fn pairs(row: &Row) -> Result<Option<Columns>> {
    let mut found = Vec::new();
    for pair in &PAIRS {
        let [first, second] = pair.names.map(|names| row.column(names, &format!("the {}", names[0])));
        if let (Some(first), Some(second)) = (first?, second?) {
            found.push((pair, [first, second]));
        }
    }
    Ok(if found.is_empty() { None } else { Some(found) })
}

//! Where tiles lie among each other, if they share a lattice and a coordinate system.

use std::path::{Path, PathBuf};

use landbridge::{Cell, try_push};

use super::canvas::Rectangle;
use crate::{Error, Result};
use landbridge_geo::{Georeference, Wgs84, significant};

/// The part of a cell by which a tile's corner may miss the lattice, as coordinates are often rounded.
pub(super) const SLACK: f64 = 0.01;
/// About a decimetre, in degrees.
const SAME_PLACE: f64 = 1e-6;

/// The least grid that holds all the tiles, and the place of each in it.
pub(super) fn arrange(paths: &[PathBuf], tiles: &[&Georeference]) -> Result<(Georeference, Vec<Rectangle>)> {
    let lattice = transform(tiles[0]).map_err(|error| error.in_file(&paths[0]))?;
    let mut places = Vec::new();
    for (path, tile) in paths.iter().zip(tiles) {
        let place = transform(tile).and_then(|own| {
            check_system(tile, tiles[0], &paths[0])?;
            place_on(lattice, own, tile.dim(), &paths[0])
        });
        try_push(&mut places, place.map_err(|error| error.in_file(path))?)?;
    }
    let first_by = |key: fn(&Rectangle) -> i64| (0..places.len()).min_by_key(|&tile| key(&places[tile])).unwrap_or(0);
    let topmost = first_by(|place| place.top);
    let leftmost = first_by(|place| place.left);
    let top = places[topmost].top;
    let left = places[leftmost].left;
    let mut rows = 0;
    let mut cols = 0;
    for place in &mut places {
        *place = place.moved(-top, -left);
        rows = rows.max(place.top + place.rows);
        cols = cols.max(place.left + place.cols);
    }

    // The outermost tiles give the corner, so that it keeps their digits.
    let [_, x_by_col, x_by_row, _, y_by_col, y_by_row] = lattice;
    let x = transform(tiles[leftmost])?[0] - places[leftmost].top as f64 * x_by_row;
    let y = transform(tiles[topmost])?[3] - places[topmost].left as f64 * y_by_col;
    let whole = [x, x_by_col, x_by_row, y, y_by_col, y_by_row];
    Ok((Georeference::new(rows as usize, cols as usize, whole, tiles[0].system().cloned())?, places))
}

fn transform(tile: &Georeference) -> Result<[f64; 6]> {
    tile.transform().ok_or_else(|| Error::invalid("it has no georeferencing, so it has no place among other tiles"))
}

fn place_on(lattice: [f64; 6], own: [f64; 6], dim: (usize, usize), first: &Path) -> Result<Rectangle> {
    let [left, x_by_col, x_by_row, top, y_by_col, y_by_row] = lattice;
    let determinant = x_by_col * y_by_row - x_by_row * y_by_col;
    // How far a corner of one of the tile's cells is from the lattice's corner of the same row and column.
    let shift = |row: usize, col: usize| {
        let (row, col) = (row as f64, col as f64);
        let x = own[0] - left + col * (own[1] - x_by_col) + row * (own[2] - x_by_row);
        let y = own[3] - top + col * (own[4] - y_by_col) + row * (own[5] - y_by_row);
        [(y * x_by_col - x * y_by_col) / determinant, (x * y_by_row - y * x_by_row) / determinant]
    };
    let fault = |cause: String| {
        let first = first.display();
        Error::invalid(format!("it is not on the lattice of {first}: {cause}; resample the tiles with gdalwarp"))
    };
    let is_near =
        |one: [f64; 2], other: [f64; 2]| (one[0] - other[0]).abs() < SLACK && (one[1] - other[1]).abs() < SLACK;
    let corner = shift(0, 0);
    if !is_near(shift(dim.0, 0), corner) || !is_near(shift(0, dim.1), corner) {
        return Err(fault(format!("its cells step by {}, and not by {}", steps(own), steps(lattice))));
    }
    let [down, right] = corner.map(f64::round);
    if down.abs().max(right.abs()) > Rectangle::MAX_SIDE as f64 {
        return Err(fault("it lies too far away".into()));
    }
    if !is_near(corner, [down, right]) {
        let rows = (corner[0] - down).abs();
        let cols = (corner[1] - right).abs();
        return Err(fault(format!("its cells are shifted by {rows:.2} of a row and {cols:.2} of a column")));
    }
    Ok(Rectangle::of_size(dim).moved(down as i64, right as i64))
}

fn steps(transform: [f64; 6]) -> String {
    let [_, x_by_col, x_by_row, _, y_by_col, y_by_row] = transform.map(|term| significant(term, 9));
    if transform[2] == 0.0 && transform[4] == 0.0 {
        return format!("{x_by_col} in x and {y_by_row} in y");
    }
    format!("({x_by_col}, {y_by_col}) along a row and ({x_by_row}, {y_by_row}) down a column")
}

fn check_system(tile: &Georeference, first: &Georeference, first_path: &Path) -> Result<()> {
    let is_same = match (tile.system(), first.system()) {
        (None, None) => true,
        (Some(own), Some(other)) => {
            let is_spelled_alike = serde_json::to_string(own).ok() == serde_json::to_string(other).ok();
            is_spelled_alike || own.is_named_as(other) || places_alike(tile, first)
        }
        _ => false,
    };
    if is_same {
        return Ok(());
    }
    let name = |tile: &Georeference| match tile.system().map(|system| system.epsg()) {
        Some(Some(code)) => format!("EPSG:{code}"),
        Some(None) => "one with no code".into(),
        None => "none".into(),
    };
    Err(Error::invalid(format!(
        "its coordinate system ({}) is not that of {} ({}); reproject it with gdalwarp, or if they are the same, \
         give that system with `crs`",
        name(tile),
        first_path.display(),
        name(first)
    )))
}

/// One system has many spellings, so two are compared by where they put the tile's corners.
fn places_alike(tile: &Georeference, other: &Georeference) -> bool {
    let (Some(own), Some(theirs)) = (tile.system(), other.system()) else { return false };
    let (Ok(own), Ok(theirs)) = (Wgs84::new(own), Wgs84::new(theirs)) else { return false };
    let (rows, cols) = tile.dim();
    let cells = [Cell::new(0, 0), Cell::new(0, cols), Cell::new(rows, 0), Cell::new(rows / 2, cols / 2)];
    let pairs = cells.map(|cell| tile.centre(cell)).map(|point| (own.lon_lat(point), theirs.lon_lat(point)));
    let agree = pairs.iter().all(|pair| match pair {
        (Some(here), Some(there)) => (here[0] - there[0]).hypot(here[1] - there[1]) < SAME_PLACE,
        (here, there) => here == there,
    });
    agree && pairs.iter().any(|(here, _)| here.is_some())
}

//! The cells of a map that the features of a vector layer cover.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use landbridge::{Cell, Task, cover_line, cover_polygon, point_inside, try_collect, try_push};
use landbridge_formats::vector::{self, Geometry, Layer};
use landbridge_geo::{Error, Georeference, Result};
use ndarray::{Array2, s};

use crate::cells::zeros;
use crate::context::{Context, Stage};
use crate::map::Map;
use crate::words::some_of;

/// Reads a vector file, with each feature's value of `field`.
///
/// # Errors
/// Those of [`vector::read`].
pub fn read_layer(path: &Path, field: Option<&str>, context: Context) -> Result<Arc<Layer>> {
    context.stage(Stage::Reading(path));
    vector::read(path, field).map(Arc::new)
}

/// The features, by index, that their cells do not stand for well.
#[derive(Default)]
pub(crate) struct Misfits {
    /// They lie partly on the map and partly off it.
    pub overhanging: Vec<usize>,
    /// They have a polygon that is long, and on average narrower than a cell.
    pub narrow: Vec<usize>,
}

/// A few features by their positions, for a message.
pub(crate) fn features_in_words(indices: &[usize]) -> String {
    some_of(indices.iter().map(|index| format!("feature {}", index + 1)), indices.len())
}

/// Visits the cells that each feature covers, as its index, a row and a range of columns. A cell may come twice.
pub(crate) fn for_each_covered(
    layer: &Layer,
    map: &Map,
    context: Context,
    mut visit: impl FnMut(usize, usize, Range<usize>),
) -> Result<Misfits> {
    let layer = layer.in_system_of(map.georeference())?;
    context.warn_of_each(&layer.warnings);
    let task = Task::begin("placing the features", layer.features.len() as u64);
    let mut misfits = Misfits::default();
    for (index, feature) in layer.features.iter().enumerate() {
        let mut is_on_the_map = false;
        cover(&feature.geometry, map.georeference(), |row, cols| {
            is_on_the_map = true;
            visit(index, row, cols);
        })?;
        if is_on_the_map && reaches_off(&feature.geometry, map.georeference()) {
            try_push(&mut misfits.overhanging, index)?;
        }
        if is_on_the_map && feature.geometry.polygons.iter().any(|rings| is_narrow(&rings[0], map.georeference())) {
            try_push(&mut misfits.narrow, index)?;
        }
        task.advance(1)?;
    }
    Ok(misfits)
}

pub(crate) fn burned_cells(layer: &Layer, map: &Map, context: Context) -> Result<Array2<bool>> {
    let mut burned = zeros(map.georeference().dim())?;
    let mut touches_the_map = false;
    let misfits = for_each_covered(layer, map, context, |_, row, cols| {
        touches_the_map = true;
        burned.slice_mut(s![row, cols]).fill(true);
    })?;
    if !touches_the_map {
        let cause = format!("nothing in it touches the map, which has {}", map.georeference().extent());
        return Err(Error::invalid(cause).in_file(&layer.name));
    }
    if !misfits.narrow.is_empty() {
        context.warn(format!(
            "{}: a polygon narrower than a cell leaves gaps that paths slip through ({}); give a road as a line",
            layer.name,
            features_in_words(&misfits.narrow)
        ));
    }
    Ok(burned)
}

/// Whether it reaches as far as the centres of the cells beyond the map's edge.
fn reaches_off(geometry: &Geometry, map: &Georeference) -> bool {
    let (rows, cols) = map.dim();
    let is_within = |index: f64, count: usize| (-0.5..=count as f64 + 0.5).contains(&index);
    geometry
        .vertices()
        .map(|point| map.position(point))
        .any(|[row, col]| !is_within(row, rows) || !is_within(col, cols))
}

fn is_narrow(ring: &[[f64; 2]], map: &Georeference) -> bool {
    /// In cells. A shorter outline is a speck's.
    const LEAST_PERIMETER: f64 = 8.0;
    let mut previous = map.position(ring[ring.len() - 1]);
    let (mut twice_the_area, mut perimeter) = (0.0, 0.0);
    for next in ring.iter().map(|&point| map.position(point)) {
        twice_the_area += previous[0] * next[1] - next[0] * previous[1];
        perimeter += (next[0] - previous[0]).hypot(next[1] - previous[1]);
        previous = next;
    }
    perimeter > LEAST_PERIMETER && twice_the_area.abs() < perimeter
}

fn cover(geometry: &Geometry, map: &Georeference, mut visit: impl FnMut(usize, Range<usize>)) -> Result<()> {
    let on_the_grid = |points: &[[f64; 2]]| try_collect(points.iter().map(|&point| map.position(point)));
    for cell in geometry.points.iter().filter_map(|&point| map.cell_at(point)) {
        visit(cell.row, cell.col..cell.col + 1);
    }
    for line in &geometry.lines {
        cover_line(&on_the_grid(line)?, map.dim(), &mut visit)?;
    }
    let mut holds_a_centre = false;
    let mut cell_inside: Option<Cell> = None;
    for polygon in &geometry.polygons {
        let mut rings = Vec::new();
        for ring in polygon {
            try_push(&mut rings, on_the_grid(ring)?)?;
        }
        cover_polygon(&rings, map.dim(), |row, cols| {
            holds_a_centre = true;
            visit(row, cols);
        })?;
        if !holds_a_centre && cell_inside.is_none() {
            cell_inside = point_inside(&rings)?.and_then(|point| map.cell(point.map(|index| index.floor() as i64)));
        }
    }
    // A pond smaller than a cell is still somewhere.
    if let Some(cell) = cell_inside.filter(|_| !holds_a_centre) {
        visit(cell.row, cell.col..cell.col + 1);
    }
    Ok(())
}

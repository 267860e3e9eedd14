//! A georeference as GeoTIFF tags, and back.

use landbridge_geo::{GeoKeys, Placement};
use tiff_core::{Tag, TagValue};

use crate::Result;
use crate::sidecars::CONTROL_POINTS;
use landbridge_geo::{Georeference, System};

const PIXEL_SCALE: u16 = 33550;
const TIE_POINTS: u16 = 33922;
const MATRIX: u16 = 34264;

fn value(tags: &[Tag], code: u16) -> Option<&TagValue> {
    tags.iter().find(|tag| tag.code == code).map(|tag| &tag.value)
}

fn doubles(tags: &[Tag], code: u16) -> Vec<f64> {
    value(tags, code).and_then(TagValue::as_f64_vec).unwrap_or_default()
}

pub(super) fn keys(tags: &[Tag]) -> Option<GeoKeys> {
    Some(GeoKeys {
        directory: value(tags, GeoKeys::DIRECTORY_TAG)?.as_u16_slice()?.to_vec(),
        doubles: doubles(tags, GeoKeys::DOUBLES_TAG),
        text: value(tags, GeoKeys::TEXT_TAG).and_then(TagValue::as_str).unwrap_or_default().to_owned(),
    })
}

/// The coordinate system, which an image may have even with no transform.
pub(super) fn system(tags: &[Tag]) -> Option<System> {
    keys(tags).map(System::from_keys)
}

/// Reads the tags of an image as GDAL does.
pub(super) fn from_tags(
    (rows, cols): (usize, usize),
    tags: &[Tag],
    warnings: &mut Vec<String>,
) -> Result<Georeference> {
    let placement = without_heights(placement(tags));
    let Some(mut transform) = transform_of(&placement, warnings) else { return Ok(Georeference::plain(rows, cols)) };
    if keys(tags).is_some_and(|keys| keys.is_pixel_point()) {
        shift(&mut transform, -0.5);
    }
    Ok(Georeference::new(rows, cols, transform, system(tags))?.with_placement(placement))
}

pub(super) fn placement(tags: &[Tag]) -> Placement {
    Placement {
        pixel_scale: doubles(tags, PIXEL_SCALE),
        tie_points: doubles(tags, TIE_POINTS),
        matrix: doubles(tags, MATRIX),
    }
}

/// The Z terms scale the file's own values, so a result that is written in the same place must not inherit them.
fn without_heights(mut placement: Placement) -> Placement {
    let steps = placement.pixel_scale.iter_mut().skip(2);
    let heights = placement.tie_points.iter_mut().skip(2).step_by(3);
    steps.chain(heights).for_each(|term| *term = 0.0);
    placement
}

fn transform_of(placement: &Placement, warnings: &mut Vec<String>) -> Option<[f64; 6]> {
    // GDAL puts an image that has only a cell size at the origin.
    let is_untied = placement.tie_points.is_empty() && placement.matrix.is_empty();
    let tie_points = if is_untied { &[0.0; 6] } else { &placement.tie_points[..] };
    if let [width, height, ..] = placement.pixel_scale[..]
        && let [col, row, _, x, y, ..] = *tie_points
        && width != 0.0
        && height != 0.0
    {
        if height < 0.0 {
            warnings.push("its cell height is negative, but it is read as north-up, as GDAL reads it".into());
        }
        return Some([x - col * width, width, 0.0, y + row * height.abs(), 0.0, -height.abs()]);
    }
    if let [x_by_col, x_by_row, _, left, y_by_col, y_by_row, _, top, ..] = placement.matrix[..] {
        return Some([left, x_by_col, x_by_row, top, y_by_col, y_by_row]);
    }
    if !placement.tie_points.is_empty() {
        warnings.push(CONTROL_POINTS.into());
    }
    None
}

/// The tags that put an image in the same place and system.
pub(super) fn to_tags(georeference: &Georeference) -> Vec<Tag> {
    let mut tags = Vec::new();
    let Some(mut transform) = georeference.transform() else { return tags };
    if let Some(keys) = georeference.system().map(System::to_keys) {
        if keys.is_pixel_point() {
            shift(&mut transform, 0.5);
        }
        if !keys.directory.is_empty() {
            tags.push(Tag::new(GeoKeys::DIRECTORY_TAG, TagValue::Short(keys.directory)));
        }
        push_doubles(&mut tags, GeoKeys::DOUBLES_TAG, keys.doubles);
        if !keys.text.is_empty() {
            tags.push(Tag::new(GeoKeys::TEXT_TAG, TagValue::Ascii(keys.text)));
        }
    }
    let placement = georeference.placement().cloned().unwrap_or_else(|| placement_of(transform));
    push_doubles(&mut tags, PIXEL_SCALE, placement.pixel_scale);
    push_doubles(&mut tags, TIE_POINTS, placement.tie_points);
    push_doubles(&mut tags, MATRIX, placement.matrix);
    tags
}

fn push_doubles(tags: &mut Vec<Tag>, code: u16, doubles: Vec<f64>) {
    if !doubles.is_empty() {
        tags.push(Tag::new(code, TagValue::Double(doubles)));
    }
}

fn placement_of([left, x_by_col, x_by_row, top, y_by_col, y_by_row]: [f64; 6]) -> Placement {
    let mut placement = Placement::default();
    let is_north_up = x_by_row == 0.0 && y_by_col == 0.0 && x_by_col > 0.0 && y_by_row < 0.0;
    if is_north_up {
        placement.pixel_scale = vec![x_by_col, -y_by_row, 0.0];
        placement.tie_points = vec![0.0, 0.0, 0.0, left, top, 0.0];
    } else {
        let x = [x_by_col, x_by_row, 0.0, left];
        let y = [y_by_col, y_by_row, 0.0, top];
        placement.matrix = [x, y, [0.0; 4], [0.0, 0.0, 0.0, 1.0]].concat();
    }
    placement
}

/// Moves the origin along the diagonal of a cell.
fn shift(transform: &mut [f64; 6], cells: f64) {
    transform[0] += (transform[1] + transform[2]) * cells;
    transform[3] += (transform[4] + transform[5]) * cells;
}

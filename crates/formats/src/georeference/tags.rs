//! A georeference as GeoTIFF tags, and back.

use tiff_core::{Tag, TagValue};

use super::geokeys::GeoKeys;
use super::{Georeference, System};
use crate::Result;

const PIXEL_SCALE: u16 = 33550;
const TIE_POINTS: u16 = 33922;
const MATRIX: u16 = 34264;

impl Georeference {
    /// Reads the tags of an image as GDAL does.
    pub(crate) fn from_tags((rows, cols): (usize, usize), tags: &[Tag], warnings: &mut Vec<String>) -> Result<Self> {
        let doubles = |code| tags.iter().find(|tag| tag.code == code).and_then(|tag| tag.value.as_f64_vec());
        let [scale, ties, matrix] = [PIXEL_SCALE, TIE_POINTS, MATRIX].map(|code| doubles(code).unwrap_or_default());
        let mut transform = match (&scale[..], &ties[..], &matrix[..]) {
            (&[width, height, ..], &[col, row, _, x, y, ..], _) if width != 0.0 && height != 0.0 => {
                if height < 0.0 {
                    warnings.push("its cell height is negative, but it is read as north-up, as GDAL reads it".into());
                }
                [x - col * width, width, 0.0, y + row * height.abs(), 0.0, -height.abs()]
            }
            (_, _, &[x_by_col, x_by_row, _, left, y_by_col, y_by_row, _, top, ..]) => {
                [left, x_by_col, x_by_row, top, y_by_col, y_by_row]
            }
            _ => {
                if !ties.is_empty() {
                    warnings.push("its control points are ignored; gdalwarp turns them into a grid".into());
                }
                return Ok(Self::plain(rows, cols));
            }
        };
        if GeoKeys::from_tags(tags).is_some_and(|keys| keys.is_pixel_point()) {
            shift(&mut transform, -0.5);
        }
        let placement = tags.iter().filter(|tag| [PIXEL_SCALE, TIE_POINTS, MATRIX].contains(&tag.code)).cloned();
        Ok(Self { placement: placement.collect(), ..Self::new(rows, cols, transform, System::from_tags(tags))? })
    }

    /// The tags that put an image in the same place and system.
    pub(crate) fn to_tags(&self) -> Vec<Tag> {
        let Some(mut transform) = self.transform() else { return Vec::new() };
        let keys = self.system.as_ref().map(System::to_keys);
        if keys.as_ref().is_some_and(GeoKeys::is_pixel_point) {
            shift(&mut transform, 0.5);
        }
        let mut tags = keys.map(GeoKeys::into_tags).unwrap_or_default();
        let doubles = |code, values: &[f64]| Tag::new(code, TagValue::Double(values.to_vec()));
        let [left, x_by_col, x_by_row, top, y_by_col, y_by_row] = transform;
        if !self.placement.is_empty() {
            tags.extend(self.placement.iter().cloned());
        } else if self.is_rotated() || y_by_row > 0.0 || x_by_col < 0.0 {
            let (x, y) = ([x_by_col, x_by_row, 0.0, left], [y_by_col, y_by_row, 0.0, top]);
            tags.push(doubles(MATRIX, [x, y, [0.0; 4], [0.0, 0.0, 0.0, 1.0]].as_flattened()));
        } else {
            tags.push(doubles(PIXEL_SCALE, &[x_by_col, -y_by_row, 0.0]));
            tags.push(doubles(TIE_POINTS, &[0.0, 0.0, 0.0, left, top, 0.0]));
        }
        tags
    }
}

/// Moves the origin along the diagonal of a cell.
fn shift(transform: &mut [f64; 6], cells: f64) {
    transform[0] += (transform[1] + transform[2]) * cells;
    transform[3] += (transform[4] + transform[5]) * cells;
}

//! What a GeoTIFF says of its heights: their unit, and the scale and offset in the Z terms of the transform.

use std::ops::RangeInclusive;

use landbridge_geo::{GeoKeys, Scaling};
use tiff_core::Tag;

use super::gdal_tags;
use super::georeferencing::{keys, placement, system};
use crate::Result;

const VERTICAL_SYSTEM: u16 = 4096;
/// That key, and those of the vertical datum and unit.
const VERTICAL_KEYS: [u16; 3] = [VERTICAL_SYSTEM, 4098, 4099];
/// Codes for heights above an ellipsoid, which make a system three-dimensional but give it no vertical part.
const ELLIPSOID_HEIGHTS: [RangeInclusive<u16>; 2] = [4979..=4979, 5001..=5033];

/// As in GDAL, the terms count only where the system has a vertical part.
pub(super) fn scaling(tags: &[Tag]) -> Result<Option<Scaling>> {
    let placement = placement(tags);
    match (&placement.pixel_scale[..], &placement.tie_points[..]) {
        (&[_, _, scale, ..], &[_, _, stored, _, _, real, ..])
            if scale != 0.0 && keys(tags).is_some_and(|keys| has_vertical_part(&keys)) =>
        {
            Ok(Scaling::checked(scale, real - stored * scale)?)
        }
        _ => Ok(None),
    }
}

/// In metres. As in GDAL, the layer's own unit comes before that of the vertical system.
pub(super) fn unit(tags: &[Tag], layer: usize) -> Option<f64> {
    gdal_tags::height_unit(tags, layer).or_else(|| system(tags)?.height_unit())
}

fn has_vertical_part(keys: &GeoKeys) -> bool {
    let [[_, _, minor_revision, _], entries @ ..] = keys.directory.as_chunks::<4>().0 else { return false };
    let is_ellipsoid_height = |&[key, _, _, code]: &[u16; 4]| {
        key == VERTICAL_SYSTEM && ELLIPSOID_HEIGHTS.iter().any(|codes| codes.contains(&code))
    };
    // GDAL passes over the vertical keys of GeoTIFF 1.0.
    *minor_revision > 0
        && entries.iter().any(|[key, ..]| VERTICAL_KEYS.contains(key))
        && !entries.iter().any(is_ellipsoid_height)
}

//! Areas and volumes on one map, as a person reads them.

use landbridge::{Cell, Spacing};
use landbridge_formats::Georeference;

use crate::words::figure;

const HECTARE: f64 = 1e4;
const SQUARE_KILOMETRE: f64 = 1e6;

/// The width and the height at which to draw a cell. The width is that on the ground, in the middle of the map.
pub(crate) fn cell_sides(map: &Georeference) -> Option<[f64; 2]> {
    let (spacing, (rows, cols)) = (map.spacing().ok()?, map.dim());
    let middle = Cell::new(rows.saturating_sub(1) / 2, cols.saturating_sub(1) / 2);
    let [width, height] = [(0, 1), (1, 0)]
        .map(|(down, right)| spacing.distance(middle, Cell::new(middle.row + down, middle.col + right)));
    match (spacing, map.transform()) {
        // A projection has a shape of its own, which readers know.
        (Spacing::Curved(_), Some([_, x_by_col, x_by_row, _, y_by_col, y_by_row])) if !map.is_lon_lat() => {
            Some([width, width * x_by_row.hypot(y_by_row) / x_by_col.hypot(y_by_col)])
        }
        _ => Some([width, height]),
    }
}

/// Puts amounts in a map's own unit into words.
#[derive(Clone, Copy, Debug)]
pub struct Measures {
    unit: &'static str,
}

impl Measures {
    /// Those of one map.
    pub fn of(map: &Georeference) -> Self {
        Self { unit: map.length_unit() }
    }

    /// The length of the map's unit, if that is known.
    pub fn metres_in_a_unit(self) -> Option<f64> {
        match self.unit {
            "m" => Some(1.0),
            "km" => Some(1000.0),
            "ft" => Some(0.3048),
            "US ft" => Some(1200.0 / 3937.0),
            _ => None,
        }
    }

    /// The unit in which an area of about this size reads well, and that unit's size in the square of the map's.
    pub fn area_unit(self, area: f64) -> (String, f64) {
        let Some(metres) = self.metres_in_a_unit() else {
            return (if self.unit == "cells" { "cells".into() } else { format!("square {}", self.unit) }, 1.0);
        };
        let (name, size) = match area * metres * metres {
            ..HECTARE => ("m²", 1.0),
            ..SQUARE_KILOMETRE => ("ha", HECTARE),
            _ => ("km²", SQUARE_KILOMETRE),
        };
        (name.into(), size / (metres * metres))
    }

    /// An area with its unit, such as `7.298 ha`.
    pub fn area(self, area: f64) -> String {
        let (unit, size) = self.area_unit(area);
        format!("{} {unit}", figure(area / size))
    }

    /// What [`Self::volume`] counts in.
    pub(crate) fn volume_unit(self) -> String {
        match self.unit {
            "m" => "m³".into(),
            "cells" => "cells × height".into(),
            other => format!("square {other} × height"),
        }
    }

    /// An area times a height. It has a unit only on a map in metres, whose heights are taken to be in metres too.
    pub fn volume(self, volume: f64) -> String {
        if self.unit == "m" { format!("{} m³", figure(volume)) } else { format!("a volume of {}", figure(volume)) }
    }
}

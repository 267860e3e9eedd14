//! Areas and volumes on one map, as a person reads them.

use landbridge::{Cell, Spacing};
use landbridge_geo::Georeference;

use crate::figures::figure_of_four_digits;

const HECTARE: f64 = 1e4;
const SQUARE_KILOMETRE: f64 = 1e6;

/// Each in metres.
const UNITS: [(&str, f64); 6] =
    [("m", 1.0), ("km", 1000.0), ("ft", 0.3048), ("US ft", 1200.0 / 3937.0), ("cm", 0.01), ("mm", 0.001)];

pub(crate) fn unit_named(metres: f64) -> Option<&'static str> {
    UNITS.iter().find(|(_, size)| (size / metres - 1.0).abs() < 1e-7).map(|&(name, _)| name)
}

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
        UNITS.iter().find(|&&(name, _)| name == self.unit).map(|&(_, metres)| metres)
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
        format!("{} {unit}", figure_of_four_digits(area / size))
    }

    /// The unit of volumes, if they have one. On a map in metres, heights with no stated unit are taken to be in metres.
    fn cube(self, is_converted: bool) -> Option<String> {
        (self.unit == "m" || is_converted && self.metres_in_a_unit().is_some()).then(|| format!("{}³", self.unit))
    }

    /// What [`Self::volume`] counts in.
    pub fn volume_unit(self, is_converted: bool) -> String {
        self.cube(is_converted).unwrap_or_else(|| match self.unit {
            "cells" => "cells × height".into(),
            other if is_converted => format!("cubic {other}"),
            other => format!("square {other} × height"),
        })
    }

    /// An area times a height, which `is_converted` to the map's unit if its own is known.
    pub fn volume(self, volume: f64, is_converted: bool) -> String {
        let volume = match volume {
            1e7.. => format!("{} million", figure_of_four_digits(volume / 1e6)),
            _ => figure_of_four_digits(volume),
        };
        self.cube(is_converted).map_or_else(|| format!("a volume of {volume}"), |unit| format!("{volume} {unit}"))
    }
}

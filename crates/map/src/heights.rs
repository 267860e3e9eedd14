//! Heights where they meet lengths.

use landbridge_geo::{Georeference, System};
use landbridge_render::Measures;

use crate::map::Map;

/// A unit of this many metres in the unit of a map's lengths, if that is known.
fn in_length_units(metres: f64, georeference: &Georeference) -> Option<f64> {
    let named = Measures::of(georeference).metres_in_a_unit();
    let length = metres / named.or_else(|| georeference.system()?.metres_per_unit())?;
    // One unit may be given to different numbers of digits.
    Some(if (length - 1.0).abs() < 1e-9 { 1.0 } else { length })
}

impl Map {
    /// The unit of the real values in metres, if the layer or its coordinate system states one.
    pub fn height_unit(&self) -> Option<f64> {
        let of_layer = self.stated_height_unit;
        let of_system = self.georeference().system().and_then(System::height_unit);
        let is_system_given = self.source().is_some_and(|(_, options)| options.crs.is_some());
        if is_system_given { of_system.or(of_layer) } else { of_layer.or(of_system) }
    }

    /// How long a real height of 1 is in the unit of the map's lengths, if both units are known.
    pub fn length_of_a_height(&self) -> Option<f64> {
        in_length_units(self.height_unit()?, self.georeference())
    }

    /// How long one step of the stored numbers is. Heights with no stated unit are taken to be in that of the lengths.
    pub fn length_of_a_step(&self) -> f64 {
        self.units().step() * self.length_of_a_height().unwrap_or(1.0)
    }
}

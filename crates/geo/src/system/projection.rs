//! A projection with its parameters, into which every spelling is turned.

use super::datum::Ellipsoid;
use super::methods::{LAMBERT_FALSE_ORIGIN, Method, PARAMETERS, POLAR, PSEUDO_MERCATOR, Role, SOUTH_ORIENTATED};
use super::table::same_name;

/// The directions in which x and y grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axes {
    EastNorth,
    WestSouth,
    SouthWest,
    WestNorth,
}

impl Axes {
    /// From the initials of the directions. As in GDAL, a northing that comes before an easting is still y.
    pub(super) fn from_initials(initials: &str) -> Option<Self> {
        match initials {
            // Around a pole, both axes point north or both south.
            "en" | "ne" | "nn" | "ss" => Some(Self::EastNorth),
            "ws" => Some(Self::WestSouth),
            "sw" => Some(Self::SouthWest),
            "wn" => Some(Self::WestNorth),
            _ => None,
        }
    }

    /// Turns easting and northing into x and y, and back.
    pub fn turn(self, [x, y]: [f64; 2]) -> [f64; 2] {
        match self {
            Self::EastNorth => [x, y],
            Self::WestSouth => [-x, -y],
            Self::SouthWest => [-y, -x],
            Self::WestNorth => [-x, y],
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Parameter {
    pub name: &'static str,
    pub role: Role,
    /// In degrees or metres.
    pub value: f64,
}

impl Parameter {
    pub fn new(role: Role, value: f64) -> Self {
        let name = PARAMETERS.iter().find(|known| known.1 == role).map_or("", |known| known.0);
        Self { name, role, value }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Projection {
    pub(super) method_name: String,
    pub(super) parameters: Vec<Parameter>,
    pub axes: Axes,
    /// A PROJ string that stands in for a method that has no name.
    pub(super) custom: Option<String>,
}

impl Projection {
    pub(super) fn new(method_name: &str, parameters: Vec<Parameter>) -> Self {
        let axes = if same_name(method_name, SOUTH_ORIENTATED) { Axes::WestSouth } else { Axes::EastNorth };
        Self { method_name: method_name.to_owned(), parameters, axes, custom: None }
    }

    pub(super) fn utm(zone: f64, is_south: bool) -> Self {
        let parameters = vec![
            Parameter::new(Role::Latitude, 0.0),
            Parameter::new(Role::Longitude, zone * 6.0 - 183.0),
            Parameter::new(Role::Scale, 0.9996),
            Parameter::new(Role::Easting, 500_000.0),
            Parameter::new(Role::Northing, if is_south { 1e7 } else { 0.0 }),
        ];
        Self::new("Transverse_Mercator", parameters)
    }

    pub(super) fn method(&self) -> Option<&'static Method> {
        Method::named(&self.method_name)
    }

    pub(super) fn is(&self, name: &str) -> bool {
        self.method().is_some_and(|method| method.names[0] == name)
    }

    fn is_spherical(&self) -> bool {
        self.method().is_some_and(|method| method.names[0].ends_with("(Spherical)"))
    }

    /// Whether it is one of the equal-area projections of the world that cannot be converted.
    pub fn is_other_equal_area(&self) -> bool {
        const NAMES: [&str; 10] = [
            "Goode Homolosine",
            "Interrupted Goode Homolosine",
            "Eckert II",
            "Eckert IV",
            "Eckert VI",
            "Bonne",
            "Hammer Aitoff",
            "Quartic Authalic",
            "Flat Polar Quartic",
            "Craster Parabolic",
        ];
        NAMES.iter().any(|name| same_name(name, &self.method_name))
    }

    /// The value of `+proj`, with any flags.
    pub fn proj_name(&self) -> Option<&'static str> {
        Some(self.method()?.proj)
    }

    pub fn value(&self, role: Role) -> Option<f64> {
        Some(self.parameters.iter().rfind(|parameter| parameter.role == role)?.value)
    }

    /// Whether the two have the same method, on a sphere or not, but another value for one of its parameters.
    pub(super) fn contradicts(&self, other: &Self) -> bool {
        let differs = |own: &Parameter| {
            let gap = other.value(own.role).zip(self.value(own.role)).map_or(0.0, |(a, b)| (a - b).abs());
            if own.role.is_length() { gap > 0.1 } else { gap.min((gap - 360.0).abs()) > 1e-6 }
        };
        let differs_by_sphere = self.proj_name() == other.proj_name() && self.is_spherical() != other.is_spherical();
        (self.method() == other.method() || differs_by_sphere) && self.parameters.iter().any(differs)
    }

    /// The PROJ terms that give eastings and northings in metres, if the method and its parameters are understood.
    pub fn terms(&self, ellipsoid: Ellipsoid) -> Option<String> {
        if let Some(custom) = &self.custom {
            return Some(custom.clone());
        }
        let mut text = format!("+proj={}", self.proj_name()?);
        let mut terms = self.particular_terms()?;
        if text == "+proj=omerc" && terms.contains(&("alpha", Some(90.0))) && terms.contains(&("gamma", Some(90.0))) {
            text = "+proj=somerc".to_owned();
        }
        let common = [("lon_0", Role::Longitude), ("k", Role::Scale), ("x_0", Role::Easting), ("y_0", Role::Northing)];
        terms.extend(common.map(|(key, role)| (key, self.value(role))));
        for (key, value) in terms {
            if let Some(value) = value {
                text += &format!(" +{key}={value}");
            }
        }
        Some(format!("{text} {}", self.surface(ellipsoid)?.terms()))
    }

    /// The terms in which methods differ. `None` if a parameter would be passed over, which would misplace points.
    fn particular_terms(&self) -> Option<Vec<(&'static str, Option<f64>)>> {
        let origin = self.value(Role::Latitude);
        let first = self.value(Role::FirstParallel);
        let azimuth = self.value(Role::Azimuth);
        let grid_angle = self.value(Role::GridAngle);
        Some(match self.proj_name()? {
            "omerc" | "omerc +no_uoff" => {
                // An angle that has been through grads or radians is no longer exactly a right one.
                let snapped = |angle: f64| Some(if (angle - 90.0).abs() < 1e-9 { 90.0 } else { angle });
                let gamma = snapped(grid_angle.or(azimuth)?);
                let centre = self.value(Role::Longitude);
                vec![("lat_0", origin), ("lonc", centre), ("alpha", snapped(azimuth?)), ("gamma", gamma)]
            }
            "krovak" => {
                let is_usual = |value: Option<f64>, usual: f64| value.is_none_or(|value| (value - usual).abs() < 1e-5);
                if !is_usual(azimuth, 30.288_139_75) || !is_usual(self.value(Role::PseudoParallel), 78.5) {
                    return None;
                }
                vec![("lat_0", origin)]
            }
            _ if azimuth.or(grid_angle).is_some_and(|angle| angle != 0.0) => return None,
            "lcc" if self.is(LAMBERT_FALSE_ORIGIN) => {
                let natural = self.parameters.iter().find(|parameter| parameter.role == Role::Latitude)?;
                vec![("lat_0", origin), ("lat_1", Some(natural.value))]
            }
            "lcc" if first.is_none() => vec![("lat_0", origin), ("lat_1", origin)],
            "stere" if self.is(POLAR) => {
                let true_scale = first.or(origin)?;
                vec![("lat_0", Some(90_f64.copysign(true_scale))), ("lat_ts", Some(true_scale))]
            }
            "cea" if same_name(&self.method_name, "Behrmann") => vec![("lat_ts", Some(30.0))],
            // GDAL takes a Mercator's origin off the equator for its parallel of true scale.
            "merc" => vec![("lat_ts", first.or(origin).filter(|&latitude| latitude != 0.0))],
            "eqc" | "cea" => vec![("lat_0", origin), ("lat_ts", first)],
            "col_urban" => vec![("lat_0", origin), ("h_0", self.value(Role::Height))],
            _ => vec![("lat_0", origin), ("lat_1", first), ("lat_2", self.value(Role::SecondParallel))],
        })
    }

    /// The figure that is projected. Some methods put an ellipsoid's latitudes on a sphere as they are.
    fn surface(&self, ellipsoid: Ellipsoid) -> Option<Ellipsoid> {
        let radius = match self.value(Role::SphereType) {
            None | Some(0.0) if self.is(PSEUDO_MERCATOR) => ellipsoid.major_axis,
            None if self.is_spherical() => ellipsoid.authalic_radius(),
            None => return Some(ellipsoid),
            Some(_) => return None,
        };
        Some(Ellipsoid { major_axis: radius, inverse_flattening: 0.0 })
    }
}

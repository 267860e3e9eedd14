//! GeoKeys, the numbered keys in which the GeoTIFF standard spells a coordinate system.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::codes;
use super::datum::{Datum, Ellipsoid};
use super::description::{Description, Unit};
use super::heights;
use super::methods::{METHODS, Role};
use super::projection::{Parameter, Projection};

const MODEL: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const GEOGRAPHIC_CITATION: u16 = 2049;
const DATUM: u16 = 2050;
const PRIME_MERIDIAN_CODE: u16 = 2051;
const ANGULAR_UNIT: u16 = 2054;
const ANGULAR_UNIT_SIZE: u16 = 2055;
const ELLIPSOID: u16 = 2056;
const MAJOR_AXIS: u16 = 2057;
const MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PRIME_MERIDIAN: u16 = 2061;
const TO_WGS84: u16 = 2062;
const PROJECTED_SYSTEM: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const PROJECTION: u16 = 3074;
const METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;

/// The keys that may hold each parameter, the preferred first.
const PARAMETERS: [(Role, &[u16]); 9] = [
    (Role::Latitude, &[3081, 3085, 3089]),
    (Role::Longitude, &[3095, 3080, 3084, 3088]),
    (Role::FirstParallel, &[3078]),
    (Role::SecondParallel, &[3079]),
    (Role::Azimuth, &[3094]),
    (Role::GridAngle, &[3096]),
    (Role::Scale, &[3092, 3093]),
    (Role::Easting, &[3082, 3086, 3090]),
    (Role::Northing, &[3083, 3087, 3091]),
];

const MODEL_PROJECTED: u16 = 1;
const MODEL_GEOGRAPHIC: u16 = 2;
const PIXEL_IS_AREA: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;
const USER_DEFINED: u16 = 32767;

/// How Esri and GDAL store a system that the keys cannot express.
const WKT_PREFIX: &str = "ESRI PE String = ";

/// GeoKeys, as the contents of the three tags that hold them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GeoKeys {
    /// A header and the keys, of four numbers each.
    pub directory: Vec<u16>,
    /// The floats that keys point to.
    #[serde(with = "crate::exact_floats")]
    pub doubles: Vec<f64>,
    /// The text that keys point to.
    pub text: String,
}

impl GeoKeys {
    /// The number of the tag that holds [`directory`](Self::directory).
    pub const DIRECTORY_TAG: u16 = 34735;
    /// The number of the tag that holds the keys' floats.
    pub const DOUBLES_TAG: u16 = 34736;
    /// The number of the tag that holds [`text`](Self::text).
    pub const TEXT_TAG: u16 = 34737;

    pub(super) fn from_epsg(code: u16, is_geographic: bool) -> Self {
        if is_geographic {
            Self::with_one_key(MODEL_GEOGRAPHIC, [GEOGRAPHIC_SYSTEM, 0, 1, code], String::new())
        } else {
            Self::with_one_key(MODEL_PROJECTED, [PROJECTED_SYSTEM, 0, 1, code], String::new())
        }
    }

    pub(super) fn from_wkt(wkt: &str) -> Self {
        let text: String = format!("{WKT_PREFIX}{wkt}|").chars().filter(char::is_ascii).collect();
        let len = u16::try_from(text.len()).unwrap_or(u16::MAX);
        Self::with_one_key(USER_DEFINED, [PROJECTED_CITATION, Self::TEXT_TAG, len, 0], text)
    }

    fn with_one_key(model: u16, key: [u16; 4], text: String) -> Self {
        let entries = [[1, 1, 0, 3], [MODEL, 0, 1, model], [RASTER_TYPE, 0, 1, PIXEL_IS_AREA], key];
        Self { directory: entries.concat(), doubles: Vec::new(), text }
    }

    /// Whether the transform that goes with these keys places the centres of cells, and not their corners.
    pub fn is_pixel_point(&self) -> bool {
        self.code(RASTER_TYPE) == Some(PIXEL_IS_POINT)
    }

    pub(super) fn describe(&self) -> Description {
        let known = self.epsg().and_then(|code| codes::describe(code.into()));
        match (known, self.unit()) {
            // A unit of length overrides that of the EPSG system, as in GDAL, and then the code no longer names it.
            (Some(known), Some(unit @ Unit::Metres(_))) if known.unit.is_some_and(|own| !own.is_like(unit)) => {
                Description { epsg: None, name: None, unit: Some(unit), ..known }
            }
            (Some(known), _) => known,
            (None, unit) => {
                let projection = match unit {
                    Some(Unit::Metres(metres)) => self.projection(metres),
                    _ => None,
                };
                Description { epsg: self.epsg(), name: None, unit, datum: self.datum(), projection }
            }
        }
    }

    pub(super) fn epsg(&self) -> Option<u16> {
        self.code(if self.is_geographic() { GEOGRAPHIC_SYSTEM } else { PROJECTED_SYSTEM })
    }

    pub(super) fn wkt(&self) -> Option<&str> {
        let citation = self.text.get(self.range(PROJECTED_CITATION, Self::TEXT_TAG)?)?;
        let (_, wkt) = citation.split_once(WKT_PREFIX)?;
        Some(wkt.trim_end_matches('|'))
    }

    /// In metres. Lidar in feet often has the code of a vertical system in metres, so the unit's own key comes first.
    pub(super) fn height_unit(&self) -> Option<f64> {
        let of_system = || heights::of_code(self.code(VERTICAL_SYSTEM)?.into());
        self.code(VERTICAL_UNIT).and_then(codes::length).or_else(of_system).or_else(|| heights::of_text(self.wkt()?))
    }

    fn unit(&self) -> Option<Unit> {
        if self.is_geographic() {
            return Some(Unit::Degrees(self.degrees_per_unit()));
        }
        self.code(LINEAR_UNIT).and_then(codes::length).or(self.double(LINEAR_UNIT_SIZE)).map(Unit::Metres)
    }

    fn projection(&self, metres: f64) -> Option<Projection> {
        if let Some(known) = self.code(PROJECTION).and_then(codes::conversion) {
            return Some(known);
        }
        // Programs disagree on the unit of the parameters when the system's own is not the degree.
        if self.degrees_per_unit() != 1.0 {
            return None;
        }
        let method = METHODS.iter().find(|method| Some(method.geotiff) == self.code(METHOD))?;
        let parameters = PARAMETERS.iter().filter_map(|&(role, keys)| {
            let value = keys.iter().find_map(|&key| self.double(key))?;
            Some(Parameter::new(role, if role.is_length() { value * metres } else { value }))
        });
        Some(Projection::new(method.names[0], parameters.collect()))
    }

    fn datum(&self) -> Option<Datum> {
        if let Some(known) = self.code(GEOGRAPHIC_SYSTEM).and_then(|code| Datum::of_system(code.into())) {
            return Some(known);
        }
        let by_longitude = self.double(PRIME_MERIDIAN).map(|longitude| longitude * self.degrees_per_unit());
        let meridian = self.code(PRIME_MERIDIAN_CODE).and_then(Datum::meridian_with_code).or(by_longitude);
        let mut datum = match self.code(DATUM).and_then(Datum::with_code) {
            Some(known) => known,
            None => {
                let ellipsoid = self.ellipsoid()?;
                let name = self.datum_name().unwrap_or("unknown");
                let named = Datum::named(name, meridian.unwrap_or(0.0));
                named.filter(|known| known.ellipsoid.is_like(ellipsoid)).unwrap_or(Datum::unknown(name, ellipsoid))
            }
        };
        datum.meridian = meridian.unwrap_or(datum.meridian);
        datum.given_shift = self.doubles(TO_WGS84).unwrap_or_default().to_vec();
        Some(datum)
    }

    /// GDAL cites a datum with no code as `GCS Name = ...|Datum = ...|`.
    fn datum_name(&self) -> Option<&str> {
        let citation = self.text.get(self.range(GEOGRAPHIC_CITATION, Self::TEXT_TAG)?)?;
        citation.split('|').find_map(|part| part.strip_prefix("Datum = "))
    }

    fn ellipsoid(&self) -> Option<Ellipsoid> {
        let Some(major_axis) = self.double(MAJOR_AXIS) else { return Ellipsoid::with_code(self.code(ELLIPSOID)?) };
        let from_axes = self.double(MINOR_AXIS).map(|minor_axis| major_axis / (major_axis - minor_axis));
        let inverse_flattening = self.double(INVERSE_FLATTENING).or(from_axes)?;
        Some(Ellipsoid {
            major_axis,
            inverse_flattening: if inverse_flattening.is_finite() { inverse_flattening } else { 0.0 },
        })
    }

    fn is_geographic(&self) -> bool {
        let projected = [PROJECTED_SYSTEM, PROJECTION, METHOD].iter().any(|&key| self.entry(key).is_some());
        match self.entry(MODEL) {
            Some(_) => self.code(MODEL) == Some(MODEL_GEOGRAPHIC),
            None => !projected && self.entry(GEOGRAPHIC_SYSTEM).is_some(),
        }
    }

    fn degrees_per_unit(&self) -> f64 {
        match self.code(ANGULAR_UNIT) {
            Some(9101) => 1_f64.to_degrees(),
            Some(9103) => 1.0 / 60.0,
            Some(9104) => 1.0 / 3600.0,
            Some(9105 | 9106) => 0.9,
            Some(_) => 1.0,
            None => match self.double(ANGULAR_UNIT_SIZE).map(f64::to_degrees) {
                Some(degrees) if (degrees - 1.0).abs() > 1e-6 => degrees,
                _ => 1.0,
            },
        }
    }

    /// A key's number, the tag that holds its value (0 for none), its length, and its value or offset.
    fn entry(&self, key: u16) -> Option<[u16; 4]> {
        let [[.., count], entries @ ..] = self.directory.as_chunks::<4>().0 else { return None };
        // What follows the entries is values that they point to.
        entries.iter().take(usize::from(*count)).find(|entry| entry[0] == key).copied()
    }

    fn code(&self, key: u16) -> Option<u16> {
        let code = match self.entry(key)? {
            [_, 0, _, code] => code,
            [_, Self::DIRECTORY_TAG, _, offset] => *self.directory.get(usize::from(offset))?,
            _ => return None,
        };
        (code != 0 && code != USER_DEFINED).then_some(code)
    }

    fn range(&self, key: u16, holder: u16) -> Option<Range<usize>> {
        let [_, tag, len, start] = self.entry(key)?.map(usize::from);
        (tag == usize::from(holder)).then_some(start..start + len)
    }

    fn doubles(&self, key: u16) -> Option<&[f64]> {
        self.doubles.get(self.range(key, Self::DOUBLES_TAG)?)
    }

    fn double(&self, key: u16) -> Option<f64> {
        self.doubles(key)?.first().copied()
    }
}

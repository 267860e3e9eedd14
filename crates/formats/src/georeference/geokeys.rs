//! GeoKeys, in which a GeoTIFF describes its coordinate system.

use tiff_core::{Tag, TagValue};

use super::projection::{self, METHODS, PARAMETERS};
use super::system::{US_FOOT, Unit, epsg_definition};

const DIRECTORY_TAG: u16 = 34735;
const DOUBLES_TAG: u16 = 34736;
const TEXT_TAG: u16 = 34737;

const MODEL: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const DATUM: u16 = 2050;
const ANGULAR_UNIT: u16 = 2054;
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

const MODEL_PROJECTED: u16 = 1;
const MODEL_GEOGRAPHIC: u16 = 2;
const PIXEL_IS_AREA: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;
const USER_DEFINED: u16 = 32767;

/// How Esri and GDAL store a system that the keys cannot express.
const WKT_PREFIX: &str = "ESRI PE String = ";

/// The three tags of keys, as they were read.
#[derive(Clone, Debug)]
pub(crate) struct GeoKeys {
    directory: Vec<u16>,
    doubles: Vec<f64>,
    text: String,
}

impl GeoKeys {
    pub fn from_tags(tags: &[Tag]) -> Option<Self> {
        let value = |code| tags.iter().find(|tag| tag.code == code).map(|tag| &tag.value);
        Some(Self {
            directory: value(DIRECTORY_TAG)?.as_u16_slice()?.to_vec(),
            doubles: value(DOUBLES_TAG).and_then(TagValue::as_f64_vec).unwrap_or_default(),
            text: value(TEXT_TAG).and_then(TagValue::as_str).unwrap_or_default().to_owned(),
        })
    }

    pub fn from_epsg(code: u16, geographic: bool) -> Self {
        match geographic {
            true => Self::with_one_key(MODEL_GEOGRAPHIC, [GEOGRAPHIC_SYSTEM, 0, 1, code], String::new()),
            false => Self::with_one_key(MODEL_PROJECTED, [PROJECTED_SYSTEM, 0, 1, code], String::new()),
        }
    }

    pub fn from_wkt(wkt: &str) -> Self {
        let text: String = format!("{WKT_PREFIX}{wkt}|").chars().filter(char::is_ascii).collect();
        let len = u16::try_from(text.len()).unwrap_or(u16::MAX);
        Self::with_one_key(USER_DEFINED, [PROJECTED_CITATION, TEXT_TAG, len, 0], text)
    }

    fn with_one_key(model: u16, key: [u16; 4], text: String) -> Self {
        let entries = [[1, 1, 0, 3], [MODEL, 0, 1, model], [RASTER_TYPE, 0, 1, PIXEL_IS_AREA], key];
        Self { directory: entries.concat(), doubles: Vec::new(), text }
    }

    pub fn into_tags(self) -> Vec<Tag> {
        let values = [TagValue::Short(self.directory), TagValue::Double(self.doubles), TagValue::Ascii(self.text)];
        let is_empty = |value: &TagValue| value.count() == 0 || value.as_str() == Some("");
        let tags = [DIRECTORY_TAG, DOUBLES_TAG, TEXT_TAG].into_iter().zip(values);
        tags.filter(|(_, value)| !is_empty(value)).map(|(code, value)| Tag::new(code, value)).collect()
    }

    pub fn is_pixel_point(&self) -> bool {
        self.code(RASTER_TYPE) == Some(PIXEL_IS_POINT)
    }

    pub fn epsg(&self) -> Option<u16> {
        self.code(if self.is_geographic() { GEOGRAPHIC_SYSTEM } else { PROJECTED_SYSTEM })
    }

    pub fn wkt(&self) -> Option<&str> {
        let (_, wkt) = self.text.get(self.range(PROJECTED_CITATION, TEXT_TAG)?)?.split_once(WKT_PREFIX)?;
        Some(wkt.trim_end_matches('|'))
    }

    pub fn unit(&self) -> Option<Unit> {
        if self.is_geographic() {
            return Some(Unit::Degrees(self.degrees_per_unit()));
        }
        Some(Unit::Metres(match self.code(LINEAR_UNIT) {
            Some(9001) => 1.0,
            Some(9002) => 0.3048,
            Some(9003) => US_FOOT,
            Some(9036) => 1000.0,
            _ => {
                self.double(LINEAR_UNIT_SIZE).or_else(|| projection::metres_per_unit(epsg_definition(self.epsg()?)?))?
            }
        }))
    }

    /// The system as a PROJ string.
    pub fn definition(&self) -> Option<String> {
        let known = self.epsg().and_then(epsg_definition);
        match (self.unit()?, known) {
            (Unit::Degrees(_), Some(known)) => Some(known.to_owned()),
            (Unit::Degrees(_), None) => Some(format!("+proj=longlat {}", self.datum()?)),
            // A unit key overrides the unit of the EPSG system, as in GDAL.
            (Unit::Metres(metres), Some(known)) => {
                Some(format!("{} +to_meter={metres}", projection::without(known, &["units", "to_meter"])))
            }
            (Unit::Metres(metres), None) => {
                Some(format!("{} {} +to_meter={metres}", self.projection(metres)?, self.datum()?))
            }
        }
    }

    fn projection(&self, metres: f64) -> Option<String> {
        match self.code(PROJECTION) {
            Some(code @ 16001..=16060) => return Some(format!("+proj=utm +zone={}", code - 16000)),
            Some(code @ 16101..=16160) => return Some(format!("+proj=utm +zone={} +south", code - 16100)),
            // Programs disagree on the unit of the parameters when the system's own is not the degree.
            _ if self.degrees_per_unit() != 1.0 => return None,
            _ => {}
        }
        let method = METHODS.iter().find(|method| Some(method.geotiff) == self.code(METHOD))?;
        let values = PARAMETERS.map(|parameter| parameter.geotiff.iter().find_map(|&key| self.double(key)));
        Some(method.definition(values, 1.0, metres))
    }

    fn datum(&self) -> Option<String> {
        // EPSG numbers a datum 2000 above the geographic system that is built on it.
        let by_datum = self.code(DATUM).filter(|code| (6000..7000).contains(code)).map(|code| code - 2000);
        if let Some(known) = self.code(GEOGRAPHIC_SYSTEM).or(by_datum).and_then(epsg_definition) {
            return Some(projection::without(known, &["proj", "no_defs"]));
        }
        let (major, inverse_flattening) = match (self.double(MAJOR_AXIS), self.code(ELLIPSOID)) {
            (Some(major), _) => {
                let from_axes = || self.double(MINOR_AXIS).map(|minor| major / (major - minor));
                (major, self.double(INVERSE_FLATTENING).or_else(from_axes)?)
            }
            (None, Some(7030)) => (6_378_137.0, 298.257_223_563),
            (None, Some(7019)) => (6_378_137.0, 298.257_222_101),
            (None, _) => return None,
        };
        let meridian = self.double(PRIME_MERIDIAN).unwrap_or(0.0) * self.degrees_per_unit();
        Some(projection::datum(major, inverse_flattening, self.doubles(TO_WGS84).unwrap_or_default(), meridian))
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
            _ => 1.0,
        }
    }

    /// A key's number, the tag that holds its value (0 for none), its length, and its value or offset.
    fn entry(&self, key: u16) -> Option<[u16; 4]> {
        self.directory.as_chunks::<4>().0.iter().skip(1).find(|entry| entry[0] == key).copied()
    }

    fn code(&self, key: u16) -> Option<u16> {
        let [_, tag, _, code] = self.entry(key)?;
        (tag == 0 && code != 0 && code != USER_DEFINED).then_some(code)
    }

    fn range(&self, key: u16, holder: u16) -> Option<std::ops::Range<usize>> {
        let [_, tag, len, start] = self.entry(key)?.map(usize::from);
        (tag == usize::from(holder)).then_some(start..start + len)
    }

    fn doubles(&self, key: u16) -> Option<&[f64]> {
        self.doubles.get(self.range(key, DOUBLES_TAG)?)
    }

    fn double(&self, key: u16) -> Option<f64> {
        self.doubles(key)?.first().copied()
    }
}

//! A coordinate system: as it was given, and as far as it is understood.

mod codes;
mod datum;
mod description;
mod geokeys;
mod heights;
mod keywords;
mod methods;
mod projection;
mod table;
mod wkt;

use serde::{Deserialize, Serialize};

use crate::{Error, Result};
pub(crate) use datum::{Datum, Ellipsoid};
pub(crate) use description::{Description, Unit};
use description::{FOOT, US_FOOT};
pub use geokeys::GeoKeys;
pub use heights::{height_unit_named, name_of_height_unit};
pub(crate) use methods::Role;
pub(crate) use projection::{Axes, Projection};

/// The units of length that have a name, in metres.
const LENGTH_UNITS: [(f64, &str); 4] = [(1.0, "m"), (1000.0, "km"), (FOOT, "ft"), (US_FOOT, "US ft")];

/// A coordinate system. It keeps the spelling in which it was given, so that what is not understood is still written.
///
/// # Examples
/// ```
/// let system = landbridge_geo::System::parse("epsg:32631")?;
/// assert_eq!(system.name().as_deref(), Some("EPSG:32631"));
/// # Ok::<(), landbridge_geo::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct System {
    spelling: Spelling,
    description: Box<Description>,
    definition: Option<String>,
    height_unit: Option<f64>,
}

/// A spelling, and the unit of heights, which a code does not keep.
#[derive(Serialize, Deserialize)]
struct Stored(Spelling, Option<f64>);

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Spelling {
    Epsg(u16),
    Wkt(String),
    Keys(GeoKeys),
}

impl System {
    fn new(spelling: Spelling, description: Description) -> Self {
        Self { spelling, definition: description.definition(), description: Box::new(description), height_unit: None }
    }

    /// Reads `EPSG:N` or `ESRI:N` in any letter case, an OGC URN or URL, or well-known text (WKT) of either version.
    /// Of a compound system, such as `EPSG:27700+5701`, the horizontal part places the points.
    ///
    /// # Errors
    /// If the text is none of these, or the code is not known, so that even its unit would be a guess.
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        if codes::is_identifier(text) {
            let with_heights = |system| Self { height_unit: heights::of_identifier(text), ..system };
            return codes::code_in(text).and_then(Self::with_code).map(with_heights).ok_or_else(|| {
                Error::unsupported(format!(
                    "the coordinate system {text:?} is not known by its code; give it as well-known text (WKT)"
                ))
            });
        }
        Self::from_wkt(text).ok_or_else(|| {
            Error::invalid("a coordinate system must be a code such as EPSG:4326, or well-known text (WKT)")
        })
    }

    fn with_code(code: u32) -> Option<Self> {
        let description = codes::describe(code)?;
        let spelling = match description.epsg {
            Some(code) => Spelling::Epsg(code),
            None => Spelling::Wkt(wkt::write(&description)?),
        };
        Some(Self::new(spelling, description))
    }

    /// The system with this EPSG code. One that is not known keeps its code, but cannot be converted.
    pub fn from_epsg(code: u16) -> Self {
        let unknown = || Self::new(Spelling::Epsg(code), Description { epsg: Some(code), ..Description::default() });
        Self::with_code(code.into()).unwrap_or_else(unknown)
    }

    /// The system that a .prj file describes, in well-known text or in ArcInfo's keywords, or `None` if the text is
    /// something else.
    pub fn from_wkt(text: &str) -> Option<Self> {
        let height_unit = heights::of_text(text);
        let text = match keywords::read(text) {
            Some(description) => wkt::write(&description)?,
            None => text.trim().to_owned(),
        };
        let description = wkt::read(&text)?;
        Some(Self { height_unit, ..Self::new(Spelling::Wkt(text), description) })
    }

    /// The system that GeoKeys describe.
    pub fn from_keys(keys: GeoKeys) -> Self {
        let description = match Self::embedded_in(&keys) {
            Some(embedded) => *embedded.description,
            None => keys.describe(),
        };
        Self { height_unit: keys.height_unit(), ..Self::new(Spelling::Keys(keys), description) }
    }

    /// The well-known text that keys with no EPSG code may hold.
    fn embedded_in(keys: &GeoKeys) -> Option<Self> {
        if keys.epsg().is_some() {
            return None;
        }
        Self::from_wkt(keys.wkt()?)
    }

    /// `EPSG:N` if it has a code, or else well-known text. pyproj and rasterio take either.
    pub fn name(&self) -> Option<String> {
        match self.epsg() {
            Some(code) => Some(format!("EPSG:{code}")),
            None => self.to_wkt(),
        }
    }

    /// Its EPSG code, if it was given with one.
    pub fn epsg(&self) -> Option<u16> {
        self.description.epsg
    }

    /// Its PROJ string, if enough of it is understood. It holds a datum shift only if one came with the system.
    pub fn definition(&self) -> Option<&str> {
        self.definition.as_deref()
    }

    /// Whether the two have the same code or the same text. One system has many spellings, so false proves nothing.
    pub fn is_named_as(&self, other: &Self) -> bool {
        let name = self.name();
        name.is_some() && name == other.name()
    }

    /// The system as GeoKeys: those that it came from, if it did.
    pub fn to_keys(&self) -> GeoKeys {
        let is_geographic = self.degrees_per_unit().is_some();
        // GDAL misreads the unit and the datum of some geographic systems in a citation.
        match (&self.spelling, self.epsg().or_else(|| codes::geographic_code(&self.description))) {
            (Spelling::Keys(keys), _) => keys.clone(),
            (Spelling::Wkt(text), None) => GeoKeys::from_wkt(self.to_prj().as_ref().unwrap_or(text)),
            (&Spelling::Epsg(code), _) | (Spelling::Wkt(_), Some(code)) => GeoKeys::from_epsg(code, is_geographic),
        }
    }

    /// The system as well-known text: that which it came from, or else as far as it is understood.
    pub fn to_wkt(&self) -> Option<String> {
        match &self.spelling {
            Spelling::Wkt(text) => Some(text.clone()),
            Spelling::Keys(keys) if let Some(embedded) = Self::embedded_in(keys) => embedded.to_wkt(),
            Spelling::Keys(_) | Spelling::Epsg(_) => wkt::write(&self.description),
        }
    }

    /// The system as the first version of well-known text if it can be, since few programs take another in a .prj.
    pub fn to_prj(&self) -> Option<String> {
        let text = self.to_wkt()?;
        if ["PROJCS", "GEOGCS", "LOCAL_CS"].iter().any(|word| text.starts_with(word)) {
            return Some(text);
        }
        Some(wkt::write(&self.description).unwrap_or(text))
    }

    pub(crate) fn description(&self) -> &Description {
        &self.description
    }

    /// The size of a unit in degrees, if x and y are longitude and latitude.
    pub fn degrees_per_unit(&self) -> Option<f64> {
        match self.description.unit? {
            Unit::Degrees(degrees) => Some(degrees),
            Unit::Metres(_) => None,
        }
    }

    /// The unit of heights in metres, if the system has a vertical part.
    pub fn height_unit(&self) -> Option<f64> {
        self.height_unit
    }

    /// The size of a unit in metres, if x and y are lengths.
    pub fn metres_per_unit(&self) -> Option<f64> {
        match self.description.unit? {
            Unit::Degrees(_) => None,
            Unit::Metres(metres) => Some(metres),
        }
    }

    /// The name of the unit in which lengths are measured, if it has one.
    pub(crate) fn length_unit(&self) -> Option<&'static str> {
        let Unit::Metres(metres) = self.description.unit? else { return Some("m") };
        let (_, name) = LENGTH_UNITS.into_iter().find(|(size, _)| (metres - size).abs() < 1e-9)?;
        Some(name)
    }
}

impl From<System> for Stored {
    fn from(system: System) -> Self {
        Self(system.spelling, system.height_unit)
    }
}

impl TryFrom<Stored> for System {
    type Error = Error;

    fn try_from(Stored(spelling, height_unit): Stored) -> Result<Self> {
        let system = match spelling {
            Spelling::Epsg(code) => Self::from_epsg(code),
            Spelling::Wkt(text) => Self::parse(&text)?,
            Spelling::Keys(keys) => Self::from_keys(keys),
        };
        Ok(Self { height_unit, ..system })
    }
}

//! A coordinate system: as its file gave it, and as far as it is understood.

use tiff_core::Tag;

use super::geokeys::GeoKeys;
use super::projection::{metres_per_unit, term};
use super::wkt;

pub(super) const US_FOOT: f64 = 1200.0 / 3937.0;

/// The size of one unit of x and y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unit {
    Degrees(f64),
    Metres(f64),
}

#[derive(Clone, Debug)]
pub(crate) struct System {
    pub epsg: Option<u16>,
    pub unit: Option<Unit>,
    /// A PROJ string.
    pub definition: Option<String>,
    keys: Option<GeoKeys>,
    wkt: Option<String>,
}

impl System {
    pub fn from_epsg(code: u16) -> Self {
        let definition = epsg_definition(code);
        let unit = definition.and_then(|definition| match term(definition, "proj") {
            Some("longlat") => Some(Unit::Degrees(1.0)),
            _ => metres_per_unit(definition).map(Unit::Metres),
        });
        Self { epsg: Some(code), unit, definition: definition.map(str::to_owned), keys: None, wkt: None }
    }

    /// `None` if a TIFF has no GeoKeys.
    pub fn from_tags(tags: &[Tag]) -> Option<Self> {
        let keys = GeoKeys::from_tags(tags)?;
        let described = keys.wkt().filter(|_| keys.epsg().is_none()).and_then(Self::from_wkt);
        let keyed =
            || Self { epsg: keys.epsg(), unit: keys.unit(), definition: keys.definition(), keys: None, wkt: None };
        let understood = described.unwrap_or_else(keyed);
        Some(Self { keys: Some(keys), ..understood })
    }

    /// `None` if the text is not WKT.
    pub fn from_wkt(text: &str) -> Option<Self> {
        let wkt::Description { epsg, unit, definition } = wkt::read(text)?;
        let known = epsg.map(Self::from_epsg);
        let unit = unit.or(known.as_ref().and_then(|known| known.unit));
        let definition = known.and_then(|known| known.definition).or(definition);
        Some(Self { epsg, unit, definition, keys: None, wkt: Some(text.trim().to_owned()) })
    }

    pub(super) fn to_keys(&self) -> GeoKeys {
        match (&self.keys, self.epsg) {
            (Some(keys), _) => keys.clone(),
            (None, Some(code)) => GeoKeys::from_epsg(code, self.degrees_per_unit().is_some()),
            (None, None) => GeoKeys::from_wkt(self.wkt.as_deref().unwrap_or_default()),
        }
    }

    pub fn to_wkt(&self) -> Option<String> {
        self.wkt.clone().or_else(|| wkt::write(self.definition.as_deref()?, self.unit?, self.epsg))
    }

    pub fn degrees_per_unit(&self) -> Option<f64> {
        match self.unit? {
            Unit::Degrees(degrees) => Some(degrees),
            Unit::Metres(_) => None,
        }
    }

    pub fn length_unit(&self) -> &'static str {
        let names = [(1.0, "m"), (1000.0, "km"), (0.3048, "ft"), (US_FOOT, "US ft")];
        let name = |metres: f64| names.iter().find(|(size, _)| (metres - size).abs() < 1e-9).map(|&(_, name)| name);
        match self.unit {
            Some(Unit::Degrees(_)) => Some("m"),
            Some(Unit::Metres(metres)) => name(metres),
            None => None,
        }
        .unwrap_or("map units")
    }
}

/// The PROJ string of an EPSG code, from the table that build.rs packs.
pub(super) fn epsg_definition(code: u16) -> Option<&'static str> {
    static TEXT: &str = include_str!(concat!(env!("OUT_DIR"), "/epsg_definitions.txt"));
    static INDEX: &[(u16, u32, u32)] = include!(concat!(env!("OUT_DIR"), "/epsg_index.rs"));
    let (_, start, end) = INDEX[INDEX.binary_search_by_key(&code, |entry| entry.0).ok()?];
    Some(&TEXT[start as usize..end as usize])
}

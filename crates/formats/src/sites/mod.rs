//! Sites: reading them from CSV, TSV or GeoJSON, and finding their cells.

mod geojson;
mod placing;
mod snap;
mod table;

use std::path::Path;
use std::{fmt, fs};

use landbridge::Number;

use crate::error::location;
use crate::text::{decode, extension, quoted};
use crate::{Error, Place, Result};
pub use placing::{PlaceOptions, Placed};
pub(crate) use table::names_coordinates;

/// The most sites that a file may hold.
pub const MAX_SITES: usize = 10_000_000;
/// The deepest that arrays and objects may nest in GeoJSON.
pub const MAX_JSON_NESTING: usize = 100;

/// Where a site is, as the user gave it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Position {
    /// Row and column, which may be off the map.
    Cell([i64; 2]),
    /// x and y in the raster's own coordinates.
    Map([f64; 2]),
    /// Longitude and latitude in WGS 84.
    LonLat([f64; 2]),
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Cell([row, col]) => write!(formatter, "row {row}, column {col}"),
            Self::Map([x, y]) | Self::LonLat([x, y]) => write!(formatter, "{}, {}", Number::F64(x), Number::F64(y)),
        }
    }
}

/// One site.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Site {
    /// Its name, if it has one.
    pub name: Option<String>,
    /// Where it is.
    pub position: Position,
    /// Where its file gives it.
    pub place: Option<Place>,
}

/// Sites in the order given. Collect [`Position`]s to make them without a file.
#[derive(Clone, Debug, Default)]
pub struct Sites {
    sites: Vec<Site>,
    file: Option<String>,
    /// The EPSG system of the [`Position::Map`] sites, where their file names one.
    epsg: Option<u16>,
    /// Other pairs of columns that give each site's position, and so must agree with it.
    rivals: Vec<Rival>,
    warnings: Vec<String>,
}

#[derive(Clone, Debug)]
struct Rival {
    /// Both pairs of columns, in words.
    columns: String,
    positions: Vec<Position>,
}

impl FromIterator<Position> for Sites {
    fn from_iter<I: IntoIterator<Item = Position>>(positions: I) -> Self {
        let sites = positions.into_iter().map(|position| Site { name: None, position, place: None });
        Self { sites: sites.collect(), ..Self::default() }
    }
}

/// Reads GeoJSON (`.geojson` or `.json`), or else a table with the columns `row,col`, `x,y` or `lon,lat`.
///
/// # Errors
/// If the file is malformed or ambiguous, or has no sites or more than [`MAX_SITES`].
pub fn read(path: &Path) -> Result<Sites> {
    let mut sites = Sites { file: Some(path.display().to_string()), ..Sites::default() };
    let parse = match extension(path).as_str() {
        "geojson" | "json" => geojson::parse,
        "shp" | "gpkg" | "kml" | "kmz" | "gpx" | "xlsx" | "xls" | "ods" => {
            return Err(
                Error::unsupported("sites must be CSV, TSV or GeoJSON; export them as one of those").in_file(path)
            );
        }
        _ => table::parse,
    };
    let parsed = fs::read(path).map_err(Error::from).and_then(|bytes| parse(&decode(&bytes), &mut sites));
    parsed.map_err(|error| error.in_file(path))?;
    if sites.sites.is_empty() {
        return Err(Error::invalid("it holds no sites").in_file(path));
    }
    sites.drop_garbled_names();
    Ok(sites)
}

/// Readers count the sites before they parse any, so that too many are refused at once.
fn check_count(sites: usize) -> Result<()> {
    match sites {
        ..=MAX_SITES => Ok(()),
        _ => Err(Error::too_large(format!("it has more than the limit of {MAX_SITES} sites"))),
    }
}

impl Sites {
    /// The sites, in the order given.
    pub fn as_slice(&self) -> &[Site] {
        &self.sites
    }

    fn push(&mut self, name: Option<String>, position: Position, place: Option<Place>) -> Result<()> {
        check_count(self.sites.len() + 1)?;
        crate::cells::push(&mut self.sites, Site { name: name.filter(|name| !name.is_empty()), position, place })
    }

    fn drop_garbled_names(&mut self) {
        let is_garbled = |name: &mut String| name.contains(char::REPLACEMENT_CHARACTER);
        let garbled = self.sites.iter_mut().filter_map(|site| site.name.take_if(is_garbled).map(|_| site.place));
        if let [first, others @ ..] = &garbled.collect::<Vec<_>>()[..] {
            let others = if others.is_empty() { String::new() } else { format!(", like {} more", others.len()) };
            let location = location(self.file.as_deref(), *first);
            self.warnings
                .push(format!("{location}the name is not UTF-8 and is left out{others}; save the file as UTF-8"));
        }
    }

    /// An error that names a site, such as `towns.csv, line 4: site "Ordino" (1.53, 42.56)`, and then `cause`.
    fn fault(&self, index: usize, cause: &str) -> Error {
        let Site { name, position, place } = &self.sites[index];
        let name = name.as_deref().map_or_else(|| (index + 1).to_string(), quoted);
        Error { file: self.file.clone(), place: *place, ..Error::invalid(format!("site {name} ({position}) {cause}")) }
    }
}

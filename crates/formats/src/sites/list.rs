//! Sites as the user gave them, before they are put on a map.

use std::fmt;

use crate::location;
use landbridge::{Number, try_collect};
use landbridge_geo::exact_floats;
use serde::{Deserialize, Serialize};

use crate::memory::check_room;
use crate::text::quoted;
use crate::{Error, Place, Result, cells};
use landbridge_geo::System;

/// The most sites that a file may hold.
pub const MAX_SITES: usize = 10_000_000;

/// Names are too small to fail one by one, so memory is checked for this many at a time.
const NAMES_PER_CHECK: usize = 1024;

/// Where a site is, as the user gave it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Position {
    /// Row and column, which may be off the map.
    Cell([i64; 2]),
    /// x and y in the raster's own coordinates.
    Map(#[serde(with = "exact_floats")] [f64; 2]),
    /// Longitude and latitude in WGS 84.
    LonLat(#[serde(with = "exact_floats")] [f64; 2]),
}

impl Position {
    /// Whether the site's coordinates were left out, or given as NA.
    pub fn is_missing(self) -> bool {
        matches!(self, Self::Map([x, y]) | Self::LonLat([x, y]) if x.is_nan() || y.is_nan())
    }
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Site {
    /// Its name, if it has one.
    pub name: Option<String>,
    /// Where it is.
    pub position: Position,
    /// Where its file gives it.
    pub place: Option<Place>,
}

/// Sites in the order given. Collect [`Position`]s to make them without a file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sites {
    sites: Vec<Site>,
    /// The file that they were read from.
    pub file: Option<String>,
    /// The system of the [`Position::Map`] sites, where they come with one.
    pub system: Option<System>,
    /// Other pairs of columns that give each site's position, and so must agree with it.
    pub rivals: Vec<Rival>,
    /// What the user should be told about the reading.
    pub warnings: Vec<String>,
}

/// A second pair of columns that gives positions.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rival {
    /// Both pairs of columns, in words.
    pub columns: String,
    /// One for each site.
    pub positions: Vec<Position>,
}

impl FromIterator<Position> for Sites {
    fn from_iter<I: IntoIterator<Item = Position>>(positions: I) -> Self {
        let sites = positions.into_iter().map(|position| Site { name: None, position, place: None });
        Self { sites: sites.collect(), ..Self::default() }
    }
}

/// Readers count the sites before they parse any, so that too many are refused at once.
pub(super) fn check_count(sites: usize) -> Result<()> {
    if sites > MAX_SITES {
        return Err(Error::too_large(format!("it has more than the limit of {MAX_SITES} sites")));
    }
    Ok(())
}

impl Sites {
    /// Collects positions.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn try_from_positions(positions: impl IntoIterator<Item = Position>) -> Result<Self> {
        let sites = positions.into_iter().map(|position| Site { name: None, position, place: None });
        Ok(Self { sites: try_collect(sites)?, ..Self::default() })
    }

    /// The sites, in the order given.
    pub fn as_slice(&self) -> &[Site] {
        &self.sites
    }

    pub(super) fn push(&mut self, name: Option<String>, position: Position, place: Option<Place>) -> Result<()> {
        check_count(self.sites.len() + 1)?;
        if self.sites.len().is_multiple_of(NAMES_PER_CHECK) {
            check_room(NAMES_PER_CHECK * 1024)?;
        }
        let name = name.filter(|name| !name.is_empty());
        cells::push(&mut self.sites, Site { name, position, place })
    }

    pub(super) fn drop_garbled_names(&mut self) {
        let mut first = None;
        let mut count = 0;
        for site in &mut self.sites {
            if site.name.as_ref().is_some_and(|name| name.contains(char::REPLACEMENT_CHARACTER)) {
                site.name = None;
                first.get_or_insert(site.place);
                count += 1;
            }
        }
        let Some(first) = first else { return };
        let others = if count == 1 { String::new() } else { format!(", like {} more", count - 1) };
        let location = location(self.file.as_deref(), first);
        self.warnings.push(format!("{location}the name is not UTF-8 and is left out{others}; save the file as UTF-8"));
    }

    /// Names the file of the sites in an error, if they have one.
    pub fn in_file(&self, mut error: Error) -> Error {
        error.file.clone_from(&self.file);
        error
    }

    /// An error that names a site, such as `towns.csv, line 4: site "Ordino" (1.53, 42.56)`, and then `cause`.
    pub fn fault(&self, index: usize, cause: &str) -> Error {
        let Site { name, position, place } = &self.sites[index];
        let name = name.as_deref().map_or_else(|| (index + 1).to_string(), quoted);
        let position = if position.is_missing() { String::new() } else { format!(" ({position})") };
        let mut error = Error::invalid(format!("site {name}{position} {cause}"));
        error.place = *place;
        self.in_file(error)
    }
}

//! The features of a vector file, whatever its format.

use landbridge::{Task, try_copy, try_push};
use serde::{Deserialize, Serialize};

use crate::memory::check_room;
use crate::{Error, Result};
use landbridge_geo::System;

/// The most features that a layer may hold.
pub const MAX_FEATURES: usize = 10_000_000;
/// The most vertices that a layer may hold, in all its features.
pub const MAX_VERTICES: usize = 100_000_000;

/// The furthest from 0 that a coordinate may be. Lengths and areas of such numbers do not overflow.
const MAX_COORDINATE: f64 = 1e100;
/// Names and short lists are too small to fail one by one, so memory is checked for this many features at a time.
const FEATURES_PER_CHECK: usize = 1024;

/// The value of a field.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Attribute {
    /// No value.
    #[default]
    Null,
    /// An integer, or a truth value as 0 or 1.
    Whole(i64),
    /// A finite float, which may well be a whole number.
    Real(f64),
    /// Text, or a date as text.
    Text(String),
}

impl Attribute {
    pub(super) fn real(number: f64) -> Self {
        if number.is_finite() { Self::Real(number) } else { Self::Null }
    }

    pub(super) fn into_name(self) -> Option<String> {
        match self {
            Self::Null => None,
            Self::Whole(number) => Some(number.to_string()),
            Self::Real(number) => Some(number.to_string()),
            Self::Text(text) if text.trim().is_empty() => None,
            Self::Text(text) => Some(text.trim().to_owned()),
        }
    }
}

/// All the parts of a feature, in x and y. A null geometry has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Geometry {
    /// Its points.
    pub points: Vec<[f64; 2]>,
    /// Its lines, none of them empty.
    pub lines: Vec<Vec<[f64; 2]>>,
    /// Each polygon's outer ring and then its holes, none of them empty. They wind and close as the file has them.
    pub polygons: Vec<Vec<Vec<[f64; 2]>>>,
}

impl Geometry {
    /// The vertices of all the parts.
    pub fn vertices(&self) -> impl Iterator<Item = [f64; 2]> {
        let rings = self.polygons.iter().flatten();
        self.points.iter().chain(self.lines.iter().chain(rings).flatten()).copied()
    }

    pub(super) fn try_clone(&self) -> Result<Self> {
        let copy = |lines: &[Vec<[f64; 2]>]| -> Result<Vec<Vec<[f64; 2]>>> {
            let mut copies = Vec::new();
            for line in lines {
                try_push(&mut copies, try_copy(line)?)?;
            }
            Ok(copies)
        };
        let mut polygons = Vec::new();
        for rings in &self.polygons {
            try_push(&mut polygons, copy(rings)?)?;
        }
        Ok(Self { points: try_copy(&self.points)?, lines: copy(&self.lines)?, polygons })
    }

    pub(super) fn add_line(&mut self, line: Vec<[f64; 2]>) -> Result<()> {
        if !line.is_empty() {
            try_push(&mut self.lines, line)?;
        }
        Ok(())
    }

    pub(super) fn add_polygon(&mut self, mut rings: Vec<Vec<[f64; 2]>>) -> Result<()> {
        if rings.first().is_some_and(|outer| !outer.is_empty()) {
            rings.retain(|ring| !ring.is_empty());
            try_push(&mut self.polygons, rings)?;
        }
        Ok(())
    }
}

/// One feature.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Feature {
    /// Its shape.
    pub geometry: Geometry,
    /// Its value in the field that was asked for, or null if none was.
    pub id: Attribute,
    /// Its value in a field such as `name` or `label`.
    pub name: Option<String>,
}

/// The features of one layer, in the file's order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Layer {
    /// What messages call it: its path, as it was given.
    pub name: String,
    /// The system of its coordinates, if it names one.
    pub system: Option<System>,
    /// Its features.
    pub features: Vec<Feature>,
    /// What the user should be told.
    pub warnings: Vec<String>,
}

/// What a layer holds, in brief.
#[derive(Clone, Debug)]
pub struct LayerInfo {
    /// Its name in a GeoPackage, or else the file's stem.
    pub name: String,
    /// `point`, `line`, `polygon`, `curve`, `mixed` or `none`.
    pub geometry: String,
    /// The number of features.
    pub features: usize,
    /// The system of its coordinates, if it names one.
    pub system: Option<System>,
    /// `[xmin, ymin, xmax, ymax]`, if it is known.
    pub bounds: Option<[f64; 4]>,
    /// Each field's name, and its type: `integer`, `real`, `text`, `boolean`, `date` or `binary`.
    pub fields: Vec<(String, String)>,
}

/// Readers count the features before they parse any, so that too many are refused at once.
pub(super) fn check_features(count: usize) -> Result<()> {
    if count > MAX_FEATURES {
        return Err(Error::too_large(format!("it has more than the limit of {MAX_FEATURES} features")));
    }
    Ok(())
}

pub(super) fn check_vertices(count: usize) -> Result<()> {
    if count > MAX_VERTICES {
        return Err(Error::too_large(format!("it has more than the limit of {MAX_VERTICES} vertices; simplify it")));
    }
    Ok(())
}

pub(super) fn check_coordinates(mut vertices: impl Iterator<Item = [f64; 2]>) -> Result<()> {
    match vertices.find(|vertex| !vertex.iter().all(|coordinate| coordinate.abs() <= MAX_COORDINATE)) {
        Some([x, y]) => Err(Error::invalid(format!("it has a vertex at ({x:e}, {y:e}), which is no place"))),
        None => Ok(()),
    }
}

pub(super) fn curves_refused() -> Error {
    Error::unsupported("it has curves or surfaces; make lines or polygons of them with ogr2ogr -nlt CONVERT_TO_LINEAR")
}

/// Gathers features within the limits.
pub(super) struct Gatherer {
    pub features: Vec<Feature>,
    vertices: usize,
    task: Task,
}

impl Gatherer {
    pub fn expecting(count: usize) -> Result<Self> {
        check_features(count)?;
        Ok(Self { features: Vec::new(), vertices: 0, task: Task::begin("reading features", count as u64) })
    }

    pub fn push(&mut self, feature: Feature) -> Result<()> {
        self.task.advance(1)?;
        check_features(self.features.len() + 1)?;
        self.vertices += feature.geometry.vertices().count();
        check_vertices(self.vertices)?;
        check_coordinates(feature.geometry.vertices())?;
        if self.features.len().is_multiple_of(FEATURES_PER_CHECK) {
            check_room(FEATURES_PER_CHECK * 1024)?;
        }
        Ok(try_push(&mut self.features, feature)?)
    }
}

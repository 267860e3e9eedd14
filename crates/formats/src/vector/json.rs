//! The syntax of GeoJSON, for layers and for sites.

use std::collections::HashMap;

use landbridge::{Task, try_push, try_reserve};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};

use super::layer::{Geometry, curves_refused};
use super::names::NAMES;
use crate::memory::check_room;
use crate::text::{line_ends, quoted};
use crate::{Error, Place, Result};
use landbridge_geo::System;

/// The deepest that arrays and objects may nest in GeoJSON.
pub const MAX_JSON_NESTING: usize = 100;

/// About how many times the size of its text a tree of positions takes.
const TREE_GROWTH: usize = 16;
/// The length of text from which there must be room for its tree.
const LONG_TEXT: usize = 1 << 14;

/// What starts each text of a sequence in RFC 8142. Other sequences have only line ends between their texts.
const RECORD_SEPARATOR: char = '\u{1e}';

/// A collection, a feature or a geometry, or a sequence of them.
///
/// A tree of a whole collection would take many times the file's size, so features become trees one at a time.
pub(crate) struct Document<'a> {
    crs: Option<&'a RawValue>,
    /// The features of each collection, and each other text whole.
    objects: Vec<&'a RawValue>,
    is_collection: bool,
}

impl<'a> Document<'a> {
    /// `check_positions` may refuse their number.
    pub fn parse(text: &'a str, check_positions: fn(usize) -> Result<()>) -> Result<Self> {
        check_positions(count_positions(text.as_bytes())?)?;
        let mut document = Self { crs: None, objects: Vec::new(), is_collection: false };
        let task = Task::unnamed();
        let mut texts = 0;
        for record in text.split(RECORD_SEPARATOR) {
            let mut stream = Deserializer::from_str(record).into_iter();
            let mut start = 0;
            while let Some(members) = stream.next() {
                let members = members.map_err(|error| match not_json(&error) {
                    error if texts == 0 => error,
                    error => error.at(Place::Feature(document.objects.len() + 1)),
                })?;
                document.add(&members, &record[start..stream.byte_offset()])?;
                start = stream.byte_offset();
                texts += 1;
                task.advance(0)?;
            }
        }
        if texts == 0 {
            return Err(Error::invalid("it is not valid GeoJSON: it is empty"));
        }
        document.is_collection |= texts > 1;
        Ok(document)
    }

    /// Adds one text, which has these members.
    fn add(&mut self, members: &HashMap<String, &'a RawValue>, text: &'a str) -> Result<()> {
        if let Some(&crs) = members.get("crs")
            && self.crs.replace(crs).is_some_and(|earlier| earlier.get() != crs.get())
        {
            return Err(Error::unsupported("its features have different crs members; save them in one system"));
        }
        let Some(features) = members.get("features") else { return Ok(try_push(&mut self.objects, from_json(text)?)?) };
        let mut features: Vec<&RawValue> = from_json(features.get())?;
        try_reserve(&mut self.objects, features.len())?;
        self.objects.append(&mut features);
        self.is_collection = true;
        Ok(())
    }

    pub fn feature_count(&self) -> usize {
        self.objects.len()
    }

    /// The system that a `crs` member names.
    pub fn system(&self) -> Result<Option<System>> {
        match self.crs {
            Some(crs) => legacy_system(&from_json(crs.get())?),
            None => Ok(None),
        }
    }

    /// Visits each feature, or the one geometry, and gives an error its place.
    pub fn for_each(&self, mut visit: impl FnMut(&Value, Option<Place>) -> Result<()>) -> Result<()> {
        for (object, number) in self.objects.iter().zip(1..) {
            if object.get().len() > LONG_TEXT {
                check_room(object.get().len().saturating_mul(TREE_GROWTH))?;
            }
            let place = Place::Feature(number);
            if self.is_collection {
                let visited = from_json(object.get()).and_then(|object| visit(&object, Some(place)));
                visited.map_err(|error| error.at(place))?;
            } else {
                visit(&from_json(object.get())?, None)?;
            }
        }
        Ok(())
    }
}

fn from_json<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| not_json(&error))
}

fn not_json(error: &serde_json::Error) -> Error {
    Error::invalid(format!("it is not valid GeoJSON: {error}"))
}

/// Checks the depth and counts the positions, before anything is allocated for them.
fn count_positions(json: &[u8]) -> Result<usize> {
    let mut depth = 0_usize;
    let mut in_string = false;
    let mut escaped = false;
    // Each position is an innermost list that follows the key "coordinates".
    let mut positions = 0;
    let mut in_coordinates = false;
    let mut innermost = false;
    for (at, byte) in json.iter().enumerate() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => {
                in_string = !in_string;
                in_coordinates = json[..at].ends_with(b"\"coordinates");
            }
            b'[' | b'{' if !in_string => {
                depth += 1;
                innermost = *byte == b'[';
            }
            b']' | b'}' if !in_string => {
                if in_coordinates && innermost {
                    positions += 1;
                }
                depth = depth.saturating_sub(1);
                innermost = false;
            }
            _ => {}
        }
        if depth > MAX_JSON_NESTING {
            let cause = format!("it nests deeper than the limit of {MAX_JSON_NESTING} levels");
            return Err(Error::too_large(cause).on_line(line_ends(&json[..at]) + 1));
        }
    }
    Ok(positions)
}

/// The system in the `crs` member of GeoJSON from before RFC 7946, unless that is null.
fn legacy_system(crs: &Value) -> Result<Option<System>> {
    if crs.is_null() {
        return Ok(None);
    }
    let properties = &crs["properties"];
    let name = match (properties["name"].as_str(), &properties["code"]) {
        (Some(name), _) => name.to_owned(),
        (None, Value::String(code)) => format!("EPSG:{code}"),
        (None, code) => format!("EPSG:{code}"),
    };
    match System::parse(&name) {
        Ok(system) => Ok(Some(system)),
        // A code that is newer than the table still places sites on a raster that has the same code.
        Err(_) => match name.rsplit([':', '/']).next().map(str::parse) {
            Some(Ok(code)) if name.to_uppercase().contains("EPSG") && !name.contains([',', '+']) => {
                Ok(Some(System::from_epsg(code)))
            }
            _ => Err(Error::unsupported("its crs member names no EPSG system; save it in WGS 84")),
        },
    }
}

/// Whether an object has this `type`.
pub(crate) fn has_type(object: &Value, kind: &str) -> bool {
    object["type"].as_str().is_some_and(|own| own.eq_ignore_ascii_case(kind))
}

/// The parts of a feature or a geometry. A point whose coordinates are missing has NaN for them.
pub(crate) fn geometry(object: &Value) -> Result<Geometry> {
    let mut parts = Geometry::default();
    add_parts(object, &mut parts)?;
    Ok(parts)
}

fn add_parts(object: &Value, parts: &mut Geometry) -> Result<()> {
    let Some(kind) = object["type"].as_str() else {
        return Err(Error::invalid("it is not GeoJSON, since it has no type"));
    };
    let coordinates = &object["coordinates"];
    let items = || list(coordinates, "coordinates").map(<[Value]>::iter);
    match kind.to_ascii_lowercase().as_str() {
        "point" => Ok(try_push(&mut parts.points, point(coordinates)?)?),
        "multipoint" => items()?.try_for_each(|item| Ok(try_push(&mut parts.points, point(item)?)?)),
        "linestring" => parts.add_line(positions(coordinates)?),
        "multilinestring" => items()?.try_for_each(|line| parts.add_line(positions(line)?)),
        "polygon" => parts.add_polygon(each(coordinates, positions)?),
        "multipolygon" => items()?.try_for_each(|polygon| parts.add_polygon(each(polygon, positions)?)),
        "geometrycollection" => {
            list(&object["geometries"], "geometries")?.iter().try_for_each(|part| add_parts(part, parts))
        }
        "feature" if object["geometry"].is_null() => Ok(()),
        "feature" => add_parts(&object["geometry"], parts),
        "circularstring" | "compoundcurve" | "curvepolygon" | "multicurve" | "multisurface" => Err(curves_refused()),
        _ => Err(Error::invalid(format!("{} is not a type of GeoJSON geometry", quoted(kind)))),
    }
}

fn list<'a>(value: &'a Value, member: &str) -> Result<&'a [Value]> {
    value.as_array().map(Vec::as_slice).ok_or_else(|| Error::invalid(format!("its {member} must be a list")))
}

fn each<T>(coordinates: &Value, parse: fn(&Value) -> Result<T>) -> Result<Vec<T>> {
    let mut parsed = Vec::new();
    for item in list(coordinates, "coordinates")? {
        try_push(&mut parsed, parse(item)?)?;
    }
    Ok(parsed)
}

fn positions(coordinates: &Value) -> Result<Vec<[f64; 2]>> {
    each(coordinates, position)
}

fn point(coordinates: &Value) -> Result<[f64; 2]> {
    match coordinates.as_array().map(Vec::as_slice) {
        Some([] | [Value::Null, _, ..] | [_, Value::Null, ..]) => Ok([f64::NAN; 2]),
        _ => position(coordinates),
    }
}

fn position(coordinates: &Value) -> Result<[f64; 2]> {
    match (coordinates[0].as_f64(), coordinates[1].as_f64()) {
        (Some(x), Some(y)) => Ok([x, y]),
        _ => Err(Error::invalid("a point's coordinates must be two numbers")),
    }
}

/// The best of the properties that could be a name, or else the feature's id.
pub(crate) fn feature_name(feature: &Value) -> Option<String> {
    let property = |name: &str| {
        let (_, value) = feature["properties"].as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
        as_name(value)
    };
    NAMES.into_iter().find_map(property).or_else(|| as_name(&feature["id"]))
}

fn as_name(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.trim().to_owned()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

//! Sites as GeoJSON points.

use std::collections::HashMap;

use serde_json::Value;
use serde_json::value::RawValue;

use super::table::NAMES;
use super::{MAX_JSON_NESTING, Position, Sites, check_count};
use crate::text::{line_ends, quoted};
use crate::{Error, Place, Result};

pub(super) fn parse(text: &str, sites: &mut Sites) -> Result<()> {
    check_limits(text.as_bytes())?;
    let malformed = |error: serde_json::Error| Error::invalid(format!("it is not valid GeoJSON: {error}"));
    let tree = |json: &str| serde_json::from_str::<Value>(json).map_err(malformed);
    // A tree of a whole collection would take many times the file's size, so features become trees one at a time.
    let members: HashMap<String, &RawValue> = serde_json::from_str(text).map_err(malformed)?;
    if let Some(crs) = members.get("crs") {
        sites.epsg = legacy_system(&tree(crs.get())?)?;
    }
    let Some(features) = members.get("features") else {
        return add(&tree(text)?, None, None, sites);
    };
    let features: Vec<&RawValue> = serde_json::from_str(features.get()).map_err(malformed)?;
    features.iter().zip(1..).try_for_each(|(feature, number)| {
        let place = Place::Feature(number);
        tree(feature.get()).and_then(|feature| add(&feature, None, Some(place), sites)).map_err(|error| error.at(place))
    })
}

fn check_limits(json: &[u8]) -> Result<()> {
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    // Each position is an innermost list that follows the key "coordinates".
    let (mut positions, mut in_coordinates, mut innermost) = (0, false, false);
    for (at, byte) in json.iter().enumerate() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => (in_string, in_coordinates) = (!in_string, json[..at].ends_with(b"\"coordinates")),
            b'[' | b'{' if !in_string => (depth, innermost) = (depth + 1, *byte == b'['),
            b']' | b'}' if !in_string => {
                positions += usize::from(in_coordinates && innermost);
                (depth, innermost) = (depth.saturating_sub(1), false);
            }
            _ => {}
        }
        if depth > MAX_JSON_NESTING {
            let cause = format!("it nests deeper than the limit of {MAX_JSON_NESTING} levels");
            return Err(Error::too_large(cause).on_line(line_ends(&json[..at]) + 1));
        }
    }
    check_count(positions)
}

/// The EPSG code in the `crs` member of GeoJSON from before RFC 7946, unless it is WGS 84.
fn legacy_system(crs: &Value) -> Result<Option<u16>> {
    let properties = &crs["properties"];
    let name = properties["name"].as_str().map_or_else(|| format!("EPSG:{}", properties["code"]), str::to_uppercase);
    match name.rsplit([':', '/']).next().and_then(|code| code.parse().ok()).filter(|_| name.contains("EPSG")) {
        Some(4326 | 4979) => Ok(None),
        Some(code) => Ok(Some(code)),
        None if crs.is_null() || name.contains("CRS84") => Ok(None),
        None => Err(Error::unsupported("its crs member names no EPSG system; save it in WGS 84")),
    }
}

fn add(object: &Value, name: Option<&str>, place: Option<Place>, sites: &mut Sites) -> Result<()> {
    let mut point = |coordinates: &Value| {
        let point = coordinates[0].as_f64().zip(coordinates[1].as_f64());
        let point = point.ok_or_else(|| Error::invalid("a point's coordinates must be two numbers"))?.into();
        let position = if sites.epsg.is_some() { Position::Map(point) } else { Position::LonLat(point) };
        sites.push(name.map(str::to_owned), position, place)
    };
    let list =
        |member: &str| object[member].as_array().ok_or_else(|| Error::invalid(format!("its {member} must be a list")));
    let kind = object["type"].as_str();
    match kind.map(str::to_ascii_lowercase).as_deref() {
        Some("point") => point(&object["coordinates"]),
        Some("multipoint") => list("coordinates")?.iter().try_for_each(point),
        Some("geometrycollection") => list("geometries")?.iter().try_for_each(|part| add(part, name, place, sites)),
        Some("feature") if object["geometry"].is_null() => Err(Error::invalid("it has no geometry")),
        Some("feature") => add(&object["geometry"], feature_name(object).as_deref(), place, sites),
        Some(_) => {
            Err(Error::invalid(format!("sites must be points, but this is a {}", quoted(kind.unwrap_or_default()))))
        }
        None => Err(Error::invalid("it is not GeoJSON, since it has no type")),
    }
}

fn feature_name(feature: &Value) -> Option<String> {
    let property =
        |name: &&str| feature["properties"].as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
    NAMES.iter().filter_map(property).map(|(_, value)| value).chain([&feature["id"]]).find_map(|value| match value {
        Value::String(text) => Some(text.trim().to_owned()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    })
}

//! A layer from GeoJSON.

use serde_json::{Map, Value};

use super::json::{Document, feature_name, geometry};
use super::layer::{Attribute, Feature, Gatherer, Layer, check_features, check_vertices};
use super::names;
use crate::{Error, Result};
use landbridge_geo::System;

/// The most properties with different names that a file may have.
const MAX_FIELDS: usize = 100_000;

/// The layer, and its fields' names and types. `system` overrules a `crs` member.
pub(super) fn parse(text: &str, system: Option<System>, field: Option<&str>) -> Result<(Layer, Vec<(String, String)>)> {
    let document = Document::parse(text, check_vertices)?;
    check_features(document.feature_count())?;
    let system = if system.is_some() { system } else { document.system()? };
    let (mut features, fields) = gather(&document, field)?;
    // Features may differ in their properties, so only now is it known how the field is spelled.
    if let Some(field) = field
        && !features.is_empty()
    {
        let names: Vec<&str> = fields.iter().map(|(name, _)| name.as_str()).collect();
        let spelling = names[names::find("field", field, &names)?];
        if spelling != field {
            features.clear();
            features = gather(&document, Some(spelling))?.0;
        }
    }
    Ok((Layer { system, features, ..Layer::default() }, fields))
}

/// The features, and the fields' names and types.
type Gathered = (Vec<Feature>, Vec<(String, String)>);

fn gather(document: &Document<'_>, field: Option<&str>) -> Result<Gathered> {
    let mut gatherer = Gatherer::expecting(document.feature_count())?;
    // For each property, a value of its widest type.
    let mut properties = Map::new();
    let mut member_id = Value::Null;
    let mut member_ids = Vec::new();
    document.for_each(|object, _| {
        for (name, value) in object["properties"].as_object().into_iter().flatten() {
            match properties.get_mut(name) {
                Some(widest) => widen(widest, value),
                None => drop(properties.insert(name.clone(), value.clone())),
            }
        }
        if properties.len() > MAX_FIELDS {
            return Err(Error::too_large(format!("it has more than the limit of {MAX_FIELDS} fields")));
        }
        widen(&mut member_id, &object["id"]);
        if field == Some("id") {
            landbridge::try_push(&mut member_ids, attribute(&object["id"]))?;
        }
        let id = field.map_or(Attribute::Null, |field| attribute(&object["properties"][field]));
        let name = feature_name(object).filter(|name| !name.is_empty());
        let mut geometry = geometry(object)?;
        geometry.points.retain(|[x, _]| !x.is_nan());
        gatherer.push(Feature { geometry, id, name })
    })?;
    // A feature's own id serves as a field, unless a property has that name.
    if !member_id.is_null() && !properties.keys().any(|name| name.eq_ignore_ascii_case("id")) {
        properties.insert("id".to_owned(), member_id);
        for (feature, id) in gatherer.features.iter_mut().zip(member_ids) {
            feature.id = id;
        }
    }
    let fields = properties.into_iter().map(|(name, widest)| (name, kind(&widest).1.to_owned()));
    Ok((gatherer.features, fields.collect()))
}

fn widen(widest: &mut Value, value: &Value) {
    if kind(value).0 > kind(widest).0 {
        *widest = value.clone();
    }
}

/// How wide a value's type is, and its name.
fn kind(value: &Value) -> (u8, &'static str) {
    match value {
        Value::Null => (0, "text"),
        Value::Bool(_) => (1, "boolean"),
        Value::Number(number) if !number.is_f64() => (2, "integer"),
        Value::Number(_) => (3, "real"),
        _ => (4, "text"),
    }
}

fn attribute(value: &Value) -> Attribute {
    match value {
        Value::Null => Attribute::Null,
        Value::Bool(truth) => Attribute::Whole((*truth).into()),
        Value::Number(number) if let Some(whole) = number.as_i64() => Attribute::Whole(whole),
        Value::Number(number) if number.is_f64() => number.as_f64().map_or(Attribute::Null, Attribute::real),
        Value::String(text) => Attribute::Text(text.clone()),
        other => Attribute::Text(other.to_string()),
    }
}

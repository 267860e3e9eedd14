//! The description of a vector file.

use landbridge_formats::vector::LayerInfo;
use landbridge_geo::significant;

use super::text::{harmless, json_list, json_text, line, system_json, system_words};
use crate::json::Json;

pub(super) fn json(name: &str, layers: &[LayerInfo]) -> Json {
    let json = Json::default().with("file", json_text(name)).with("kind", json_text("vector"));
    json.with("layers", json_list(layers.iter().map(layer_json)))
}

fn layer_json(layer: &LayerInfo) -> Json {
    let field =
        |(name, kind): &(String, String)| Json::default().with("name", json_text(name)).with("type", json_text(kind));
    Json::default()
        .with("name", json_text(&layer.name))
        .with("geometry", json_text(&layer.geometry))
        .with("features", layer.features)
        .or_null("bounds", layer.bounds.map(|bounds| json_list(bounds.map(serde_json::Value::from))))
        .or_null("crs", system_json(layer.system.as_ref()))
        .with("fields", json_list(layer.fields.iter().map(field)))
}

pub(super) fn words(name: &str, layers: &[LayerInfo]) -> String {
    let mut words = format!("{}\n", harmless(name));
    if layers.is_empty() {
        words += &line("layers", "none");
    }
    for layer in layers {
        words += &line("layer", &layer.name);
        words += &line("geometry", &layer.geometry);
        words += &line("features", layer.features);
        if let Some(bounds) = layer.bounds {
            words += &line("bounds", bounds.map(|edge| significant(edge, 10).to_string()).join(","));
        }
        words += &line("system", system_words(layer.system.as_ref()));
        let fields: Vec<String> = layer.fields.iter().map(|(name, kind)| format!("{name} ({kind})")).collect();
        words += &line("fields", if fields.is_empty() { "none".into() } else { fields.join(", ") });
    }
    words
}

//! The two tags that GDAL adds to a TIFF: the nodata value, and XML that holds the scale, the offset and the unit.

use landbridge::Number;
use landbridge_geo::{Scaling, height_unit_named, name_of_height_unit};
use roxmltree::Document;
use tiff_core::{Tag, TagValue};

use crate::text::quoted;
use crate::{Error, Result, xml};

const GDAL_METADATA: u16 = 42112;
const GDAL_NODATA: u16 = 42113;

/// The text of a tag, unless it is missing or blank.
fn text(tags: &[Tag], code: u16) -> Option<&str> {
    let text = tags.iter().find(|tag| tag.code == code)?.value.as_str()?;
    Some(text.trim_matches(['\0', ' ', '\t', '\r', '\n'])).filter(|text| !text.is_empty())
}

pub(super) fn nodata(tags: &[Tag]) -> Result<Option<Number>> {
    let Some(text) = text(tags, GDAL_NODATA) else { return Ok(None) };
    // Old Windows programs print NaN and infinity as 1.#QNAN and 1.#INF, and such cells are invalid anyway.
    if text.contains('#') {
        return Ok(None);
    }
    match text.replace(',', ".").parse() {
        Ok(nodata) => Ok(Some(nodata)),
        Err(_) => {
            Err(Error::invalid(format!("its nodata value {} is not a number; give one with `nodata`", quoted(text))))
        }
    }
}

fn metadata(tags: &[Tag]) -> Result<Option<Document<'_>>> {
    text(tags, GDAL_METADATA).map(Document::parse).transpose().map_err(|error| {
        Error::invalid(format!(
            "its GDAL metadata, which may hold a scale, is damaged ({}); write it anew with gdal_translate",
            xml::damage(&error)
        ))
    })
}

/// The item `NODATA_VALUES`, which has a value for each layer.
pub(super) fn nodata_list(tags: &[Tag]) -> Result<Option<Vec<Number>>> {
    let Some(metadata) = metadata(tags)? else { return Ok(None) };
    let mut items = metadata.descendants().filter(|item| !item.has_attribute("sample"));
    let item = items.find(|item| item.attribute("name") == Some("NODATA_VALUES"));
    item.map(|item| crate::nodata::list(&xml::text(item))).transpose()
}

/// Finds items such as `<Item name="SCALE" sample="0" role="scale">0.1</Item>`.
pub(super) fn scaling(tags: &[Tag], layer: usize) -> Result<Option<Scaling>> {
    let Some(metadata) = metadata(tags)? else { return Ok(None) };
    let sample = layer.to_string();
    let value = |role: &str, default: f64| {
        let item = metadata.descendants().find(|item| {
            item.has_tag_name("Item")
                && item.attribute("sample") == Some(&sample)
                && item.attribute("role") == Some(role)
        });
        let Some(text) = item.map(xml::text) else { return Ok(default) };
        text.parse().map_err(|_| Error::invalid(format!("its {role} cannot be {}", quoted(&text))))
    };
    Ok(Scaling::checked(value("scale", 1.0)?, value("offset", 0.0)?)?)
}

pub(super) fn nodata_tag(nodata: Number) -> Tag {
    let exact = if let Number::F32(float) = nodata { Number::F64(float.into()) } else { nodata };
    Tag::new(GDAL_NODATA, TagValue::Ascii(exact.to_string().to_lowercase()))
}

/// The item with the role `unittype`, in metres, if it names a unit of length.
pub(super) fn height_unit(tags: &[Tag], layer: usize) -> Option<f64> {
    let metadata = Document::parse(text(tags, GDAL_METADATA)?).ok()?;
    let sample = layer.to_string();
    let mut items = metadata.descendants().filter(|item| item.attribute("sample") == Some(&sample));
    height_unit_named(&xml::text(items.find(|item| item.attribute("role") == Some("unittype"))?))
}

pub(super) fn metadata_tag(scaling: Option<Scaling>, height_unit: Option<f64>) -> Option<Tag> {
    let item = |role: &str, text: String| {
        format!(r#"<Item name="{}" sample="0" role="{role}">{text}</Item>"#, role.to_uppercase())
    };
    let mut items = String::new();
    if let Some(Scaling { scale, offset }) = scaling {
        items = item("offset", offset.to_string()) + &item("scale", scale.to_string());
    }
    items.extend(height_unit.and_then(name_of_height_unit).map(|name| item("unittype", name.into())));
    (!items.is_empty())
        .then(|| Tag::new(GDAL_METADATA, TagValue::Ascii(format!("<GDALMetadata>{items}</GDALMetadata>"))))
}

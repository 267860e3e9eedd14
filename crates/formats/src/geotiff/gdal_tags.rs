//! The two tags that GDAL adds to a TIFF: the nodata value, and XML that holds the scale and offset.

use landbridge::Number;
use landbridge_geo::Scaling;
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
    Scaling::checked(value("scale", 1.0)?, value("offset", 0.0)?)
}

pub(super) fn nodata_tag(nodata: Number) -> Tag {
    let exact = if let Number::F32(float) = nodata { Number::F64(float.into()) } else { nodata };
    Tag::new(GDAL_NODATA, TagValue::Ascii(exact.to_string().to_lowercase()))
}

pub(super) fn scaling_tag(Scaling { scale, offset }: Scaling) -> Tag {
    let offset = format!(r#"<Item name="OFFSET" sample="0" role="offset">{offset}</Item>"#);
    let scale = format!(r#"<Item name="SCALE" sample="0" role="scale">{scale}</Item>"#);
    Tag::new(GDAL_METADATA, TagValue::Ascii(format!("<GDALMetadata>{offset}{scale}</GDALMetadata>")))
}

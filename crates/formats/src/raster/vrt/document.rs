//! The XML of a VRT: its numbers, its flags and the names of its files.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use roxmltree::{Document, Node};

use crate::memory::check_room;
use crate::text::{decode, quoted, read_bytes};
use crate::{Error, Result, xml};

const MAX_BYTES: u64 = 128 << 20;
/// About how much memory the parser takes for a byte of XML.
const PARSED_BYTES: usize = 8;

/// Parses a file, and gives its root to `work`.
pub(super) fn with_dataset<T>(path: &Path, work: impl FnOnce(Node<'_, '_>) -> Result<T>) -> Result<T> {
    let len = path.metadata()?.len();
    if len > MAX_BYTES {
        return Err(Error::too_large(format!("its {len} bytes are past the limit of {MAX_BYTES} for a VRT")));
    }
    let bytes = read_bytes(path)?;
    let text = decode(&bytes)?;
    check_room(text.len() * PARSED_BYTES)?;
    let document = Document::parse(text.trim()).map_err(|error| Error::invalid(xml::damage(&error)))?;
    let dataset = document.root_element();
    if !dataset.has_tag_name("VRTDataset") {
        return Err(Error::invalid("it is not a GDAL virtual raster, which starts with <VRTDataset>"));
    }
    work(dataset)
}

/// The refusal of a VRT that does more than place rasters.
pub(super) fn does_more(what: impl AsRef<str>) -> Error {
    Error::unsupported(format!(
        "it {}, but landbridge reads only a VRT that places local rasters as they are; \
         make a GeoTIFF of it with gdal_translate",
        what.as_ref()
    ))
}

pub(super) fn child<'a, 'text>(parent: Node<'a, 'text>, name: &str) -> Option<Node<'a, 'text>> {
    parent.children().find(|child| child.tag_name().name().eq_ignore_ascii_case(name))
}

/// An attribute or the text of a child, as GDAL takes either, in any letter case.
pub(super) fn setting(parent: Node<'_, '_>, name: &str) -> Option<String> {
    match parent.attributes().find(|attribute| attribute.name().eq_ignore_ascii_case(name)) {
        Some(attribute) => Some(attribute.value().trim().to_owned()),
        None => child(parent, name).map(xml::text).filter(|text| !text.is_empty()),
    }
}

pub(super) fn number<T: FromStr>(parent: Node<'_, '_>, name: &str) -> Result<Option<T>> {
    let Some(text) = setting(parent, name) else { return Ok(None) };
    text.parse().map(Some).map_err(|_| Error::invalid(format!("its {name} cannot be {}", quoted(&text))))
}

pub(super) fn is_on(parent: Node<'_, '_>, name: &str) -> bool {
    setting(parent, name).is_some_and(|text| !["0", "false", "no", "off"].contains(&text.to_lowercase().as_str()))
}

/// The file that a `SourceFilename` element of `vrt` names.
pub(super) fn source_path(element: Node<'_, '_>, vrt: &Path) -> Result<PathBuf> {
    let name = xml::text(element);
    let slashed = name.replace('\\', "/");
    if slashed.contains("://") || slashed.starts_with("/vsi") || slashed.starts_with("//") {
        return Err(does_more(format!("names {}, a URL, network share or /vsi path", quoted(&name))));
    }
    if name.is_empty() || name.contains(char::is_control) {
        return Err(Error::invalid(format!("the name of a source cannot be {}", quoted(&name))));
    }
    if !is_on(element, "relativeToVRT") {
        return Ok(name.into());
    }
    // As in GDAL, names are relative to the file itself, and not to a link to it.
    let vrt = if vrt.is_symlink() { vrt.canonicalize()? } else { vrt.to_owned() };
    Ok(vrt.parent().unwrap_or(Path::new("")).join(slashed))
}

//! What a VRT says of one band: its header, and where each of its sources goes.

use std::path::{Path, PathBuf};

use landbridge::{Number, ValueType, try_push};
use landbridge_geo::Scaling;
use roxmltree::Node;

use super::document::{child, does_more, is_on, number, setting, source_path, with_dataset};
use crate::model::{Header, Palette, ReadOptions};
use crate::raster::canvas::Rectangle;
use crate::raster::lattice::SLACK;
use crate::sidecars::{CONTROL_POINTS, OR_GIVE_CRS};
use crate::text::quoted;
use crate::{Error, Result, cells, nodata};
use landbridge_geo::{Georeference, System};

const TYPES: [(&str, ValueType); 11] = [
    ("Byte", ValueType::U8),
    ("UInt8", ValueType::U8),
    ("Int8", ValueType::I8),
    ("UInt16", ValueType::U16),
    ("Int16", ValueType::I16),
    ("UInt32", ValueType::U32),
    ("Int32", ValueType::I32),
    ("UInt64", ValueType::U64),
    ("Int64", ValueType::I64),
    ("Float32", ValueType::F32),
    ("Float64", ValueType::F64),
];

/// The sources that copy their cells when both rectangles have one size.
const PLACING_SOURCES: [&str; 2] = ["simplesource", "complexsource"];
/// The settings of a source that change its values.
const COMPUTING: [&str; 4] = ["LUT", "Exponent", "ColorTableComponent", "OpenOptions"];

pub(super) struct Band {
    pub header: Header,
    pub value_type: ValueType,
    pub palette: Option<Palette>,
    pub sources: Vec<Source>,
    pub warnings: Vec<String>,
    /// From 0.
    pub layer: usize,
    pub has_mask_band: bool,
    /// The value in each band of the pixels that are invalid.
    pub void_colour: Option<Vec<Number>>,
    /// Another band, from 0, whose zeros hide this one's cells.
    pub alpha_layer: Option<usize>,
}

/// What a source puts in its place.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gives {
    Cells,
    /// As in an alpha band that only shows where the sources have data.
    Constant(f64),
}

pub(super) struct Source {
    pub path: PathBuf,
    /// From 1.
    pub layer: usize,
    /// The cells to take, which may reach past the file's.
    pub taken: Rectangle,
    /// The rows and columns by which they move.
    pub shift: [i64; 2],
    /// The cells of this value are left out.
    pub nodata: Option<Number>,
    /// Whether the cells that are invalid in the file are left out.
    pub uses_mask: bool,
    pub gives: Gives,
}

impl Band {
    pub fn read(path: &Path, options: &ReadOptions) -> Result<Self> {
        with_dataset(path, |dataset| Self::of(dataset, path, options, false))
    }

    /// A band, from 0, of which only the zeros matter, so that its sources may be masks or constants.
    pub fn read_as_alpha(path: &Path, layer: usize, options: &ReadOptions) -> Result<Self> {
        let options = ReadOptions { layer: Some(layer + 1), ..options.clone() };
        with_dataset(path, |dataset| Self::of(dataset, path, &options, true))
    }

    fn of(dataset: Node<'_, '_>, path: &Path, options: &ReadOptions, as_alpha: bool) -> Result<Self> {
        match setting(dataset, "subClass").as_deref() {
            None => {}
            Some("VRTWarpedDataset") => return Err(does_more("warps its source")),
            Some(other) => return Err(does_more(format!("computes its cells, as a {}", quoted(other)))),
        }
        let bands: Vec<_> = dataset.children().filter(|node| node.has_tag_name("VRTRasterBand")).collect();
        if bands.is_empty() {
            return Err(Error::invalid("it has no band"));
        }
        let layer = options.layer_index(bands.len(), "")?;
        let band = bands[layer];
        let value_type = value_type(band)?;
        let mut sources = sources(band, path, as_alpha)?;
        let mask_band = child(band, "MaskBand").or(child(dataset, "MaskBand"));
        if let Some(mask) = mask_band {
            use_masks(mask, &mut sources, path)?;
        }
        let void_colour = nodata::listed_in(dataset)?.filter(|list| list.len() == bands.len() && mask_band.is_none());
        let is_alpha =
            |band: &Node<'_, '_>| setting(*band, "ColorInterp").is_some_and(|role| role.eq_ignore_ascii_case("Alpha"));
        let alpha_layer = bands.iter().rposition(is_alpha).filter(|_| !is_alpha(&band));
        let nodata = number(band, "NoDataValue")?.filter(|_| !is_on(band, "HideNoDataValue") && void_colour.is_none());
        let mut warnings = Vec::new();
        let header = Header {
            layers: bands.len(),
            georeference: georeference(dataset, options, &mut warnings)?,
            value_type: Some(value_type),
            nodata: nodata.and_then(|nodata| cells::as_cell(nodata::truncated(nodata, value_type), value_type)),
            scaling: Scaling::checked(number(band, "Scale")?.unwrap_or(1.0), number(band, "Offset")?.unwrap_or(0.0))?,
            height_unit: setting(band, "UnitType").and_then(|name| landbridge_geo::height_unit_named(&name)),
        };
        Ok(Self {
            header,
            value_type,
            palette: palette(band)?,
            sources,
            warnings,
            layer,
            has_mask_band: mask_band.is_some(),
            void_colour,
            alpha_layer,
        })
    }
}

fn value_type(band: Node<'_, '_>) -> Result<ValueType> {
    let Some(name) = setting(band, "dataType") else { return Ok(ValueType::U8) };
    let known = TYPES.iter().find(|known| known.0.eq_ignore_ascii_case(&name));
    known.map(|known| known.1).ok_or_else(|| {
        Error::unsupported(format!("its cells are {}; convert it with gdal_translate -ot Float32", quoted(&name)))
    })
}

fn georeference(dataset: Node<'_, '_>, options: &ReadOptions, warnings: &mut Vec<String>) -> Result<Georeference> {
    let side = |name: &str| {
        let side = number::<i32>(dataset, name)?.filter(|&side| side > 0);
        side.map(|side| side as usize).ok_or_else(|| Error::invalid(format!("it must give a {name} above 0")))
    };
    let rows = side("rasterYSize")?;
    let cols = side("rasterXSize")?;
    let Some(terms) = setting(dataset, "GeoTransform") else {
        if child(dataset, "GCPList").is_some() {
            warnings.push(CONTROL_POINTS.into());
        }
        return Ok(Georeference::plain(rows, cols));
    };
    let terms: Option<Vec<f64>> = terms.split(',').take(7).map(|term| term.trim().parse().ok()).collect();
    let transform = terms.and_then(|terms| terms.try_into().ok());
    let transform = transform.ok_or_else(|| Error::invalid("its GeoTransform must be six numbers"))?;
    let parse = |text: String| {
        System::parse(&text).map_err(|_| {
            Error::invalid(format!("its coordinate system {} is not understood; mend it{OR_GIVE_CRS}", quoted(&text)))
        })
    };
    let system = setting(dataset, "SRS").filter(|_| options.crs.is_none()).map(parse).transpose()?;
    Ok(Georeference::new(rows, cols, transform, system)?)
}

fn palette(band: Node<'_, '_>) -> Result<Option<Palette>> {
    let Some(table) = child(band, "ColorTable") else { return Ok(None) };
    let mut colours = Vec::new();
    for entry in table.children().filter(|node| node.has_tag_name("Entry")).take(1 << u16::BITS) {
        let level = |name| number::<u8>(entry, name).map(Option::unwrap_or_default);
        colours.push([level("c1")?, level("c2")?, level("c3")?]);
    }
    Ok(Some(Palette::of_bytes(&colours)).filter(|_| !colours.is_empty()))
}

/// The elements that give a band its cells.
fn source_elements<'a, 'text>(band: Node<'a, 'text>) -> Result<Vec<Node<'a, 'text>>> {
    if let Some(class) = setting(band, "subClass").filter(|class| class != "VRTSourcedRasterBand") {
        return Err(does_more(format!("computes or decodes its cells, in a {}", quoted(&class))));
    }
    let mut elements = Vec::new();
    for element in band.children() {
        let name = element.tag_name().name();
        let lower = name.to_ascii_lowercase();
        if PLACING_SOURCES.contains(&lower.as_str()) {
            try_push(&mut elements, element)?;
        } else if lower.ends_with("source") {
            return Err(does_more(format!("computes its cells, in a {}", quoted(name))));
        }
    }
    Ok(elements)
}

fn sources(band: Node<'_, '_>, vrt: &Path, as_alpha: bool) -> Result<Vec<Source>> {
    let mut sources = Vec::new();
    for element in source_elements(band)? {
        let source = match setting(element, "SourceBand").as_deref().and_then(|layer| layer.strip_prefix("mask")) {
            Some(_) if !as_alpha => return Err(does_more("computes its cells from a mask")),
            Some(layer) => {
                let layer = layer.trim_start_matches(',').parse().unwrap_or(1);
                Source { uses_mask: true, gives: Gives::Constant(255.0), ..source(element, layer, vrt, false)? }
            }
            None => source(element, number(element, "SourceBand")?.unwrap_or(1), vrt, as_alpha)?,
        };
        try_push(&mut sources, source)?;
    }
    Ok(sources)
}

fn source(element: Node<'_, '_>, layer: usize, vrt: &Path, as_alpha: bool) -> Result<Source> {
    let name = child(element, "SourceFilename").ok_or_else(|| Error::invalid("a source has no SourceFilename"))?;
    let path = source_path(name, vrt)?;
    let (taken, shift) = placement(element, &path)?;
    let mut source = Source { path, layer, taken, shift, nodata: None, uses_mask: false, gives: Gives::Cells };
    if let Some(setting) = COMPUTING.iter().find(|&&setting| child(element, setting).is_some()) {
        return Err(does_more(format!("computes its cells, with {setting}")));
    }
    if element.tag_name().name().eq_ignore_ascii_case("ComplexSource") {
        let ratio: f64 = number(element, "ScaleRatio")?.unwrap_or(1.0);
        let offset = number(element, "ScaleOffset")?.unwrap_or(0.0);
        if as_alpha && ratio == 0.0 {
            source.gives = Gives::Constant(offset);
        } else if offset != 0.0 || ratio != 1.0 && !as_alpha {
            return Err(does_more("computes its cells, with ScaleRatio or ScaleOffset"));
        }
        source.nodata = number(element, "NODATA")?;
        source.uses_mask = source.nodata.is_none() && is_on(element, "UseMaskBand");
    }
    Ok(source)
}

/// The cells that a source gives, and the rows and columns by which they move.
fn placement(element: Node<'_, '_>, path: &Path) -> Result<(Rectangle, [i64; 2])> {
    let (from, to) = match (child(element, "SrcRect"), child(element, "DstRect")) {
        (Some(from), Some(to)) => (rectangle(from, path)?, rectangle(to, path)?),
        (None, None) => return Ok((Rectangle::of_size((usize::MAX, usize::MAX)), [0, 0])),
        _ => return Err(Error::invalid("a source must have both a SrcRect and a DstRect, or neither")),
    };
    if (from.rows, from.cols) != (to.rows, to.cols) {
        let name = path.display();
        let sizes = format!("{} × {} cells to {} × {}", from.rows, from.cols, to.rows, to.cols);
        return Err(does_more(format!("resamples {name} from {sizes}")));
    }
    Ok((from, [to.top - from.top, to.left - from.left]))
}

fn rectangle(element: Node<'_, '_>, path: &Path) -> Result<Rectangle> {
    let whole = |name: &str| {
        let value = number::<f64>(element, name)?.filter(|value| value.abs() <= Rectangle::MAX_SIDE as f64);
        let value = value.ok_or_else(|| Error::invalid(format!("a source's rectangle must give {name} in cells")))?;
        if (value - value.round()).abs() >= SLACK {
            return Err(does_more(format!("resamples {}, whose {name} of {value} is no whole cell", path.display())));
        }
        Ok(value.round() as i64)
    };
    Ok(Rectangle { top: whole("yOff")?, left: whole("xOff")?, rows: whole("ySize")?, cols: whole("xSize")? })
}

/// Heeds a mask that is made of the sources' own masks, each where its source lies, as gdalbuildvrt writes it.
fn use_masks(mask: Node<'_, '_>, sources: &mut [Source], vrt: &Path) -> Result<()> {
    let foreign = || does_more("has a mask other than those of its sources");
    let elements = source_elements(child(mask, "VRTRasterBand").ok_or_else(foreign)?)?;
    if elements.len() != sources.len() {
        return Err(foreign());
    }
    for (element, own) in elements.into_iter().zip(sources) {
        let of_mask = source(element, own.layer, vrt, false)?;
        let is_mask = setting(element, "SourceBand").is_some_and(|layer| layer.starts_with("mask"));
        if !is_mask || (&of_mask.path, of_mask.taken, of_mask.shift) != (&own.path, own.taken, own.shift) {
            return Err(foreign());
        }
        own.uses_mask = true;
    }
    Ok(())
}

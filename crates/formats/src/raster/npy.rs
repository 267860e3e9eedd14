//! NumPy's .npy: a Python dictionary that gives the type and shape, then the cells.
//!
//! Reading a window needs only the header parsed. `ndarray-npy` 0.11 and `npyz` 0.9 can do that, but allocate whatever
//! length it claims, up to 4 GiB for a file of 12 bytes, and refuse the shapes that Python 2 wrote.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;

use landbridge::{ValueType, each_type};

use crate::model::{Header, Raster, ReadOptions, reading};
use crate::text::quoted;
use crate::{Error, Result, cells, raw};
use landbridge_geo::Georeference;

const MAX_HEADER_BYTES: u32 = 1 << 20;
/// Red, green, blue and alpha.
const MAX_CHANNELS: usize = 4;
/// The bands of a multispectral image.
const MAX_BANDS: usize = 16;

/// What the dictionary says, and the layer that is asked for, from 0.
struct Array {
    value_type: ValueType,
    big_endian: bool,
    fortran_order: bool,
    shape: Vec<usize>,
    layer: usize,
    header: Header,
}

fn describe(file: &mut File, options: &ReadOptions) -> Result<Array> {
    let damaged = || Error::invalid("it does not start with the header that numpy.save writes");
    let header = read_header(file).ok_or_else(damaged)?;
    let (value_type, big_endian) = cell_type(entry(&header, "descr").ok_or_else(damaged)?)?;
    let fortran_order = match entry(&header, "fortran_order") {
        Some(order) if order.starts_with("True") => true,
        Some(order) if order.starts_with("False") => false,
        _ => return Err(damaged()),
    };
    let shape = entry(&header, "shape").and_then(shape).ok_or_else(damaged)?;
    let (layers, rows, cols) = match shape[..] {
        [rows, cols] => (1, rows, cols),
        [layers, rows, cols] => (layers, rows, cols),
        _ => return Err(Error::invalid(format!("its shape is {shape:?}, but a grid has 2 axes, or 3 with layers"))),
    };
    let is_image = cols <= MAX_CHANNELS || (cols <= MAX_BANDS && layers.min(rows) > 2 * cols);
    if is_image && layers > MAX_CHANNELS {
        return Err(Error::invalid(format!(
            "its shape {shape:?} is that of an image with its channels last, but layers lie along the first axis; \
             save one channel or layer alone, such as array[:, :, 0]"
        )));
    }
    let layer = options.layer_index(layers, &format!(" along the first axis of its shape {shape:?}"))?;
    let header = Header { layers, ..Header::new(Georeference::plain(rows, cols), Some(value_type)) };
    Ok(Array { value_type, big_endian, fortran_order, shape, layer, header })
}

pub(super) fn header(path: &Path, options: &ReadOptions) -> Result<Header> {
    Ok(describe(&mut File::open(path)?, options)?.header)
}

pub(super) fn read(path: &Path, options: &ReadOptions) -> Result<Raster> {
    let mut file = File::open(path)?;
    let Array { value_type, big_endian, fortran_order, shape, layer, header } = describe(&mut file, options)?;
    let layers = header.layers;
    let (rows, cols) = header.georeference.dim();
    let (window, georeference) = options.part_of(header.georeference)?;

    let size = cells::kind_and_size(value_type).1;
    let start = file.stream_position()?;
    let held = file.metadata()?.len().saturating_sub(start);
    let promised = shape.iter().fold(size as u64, |bytes, &len| bytes.saturating_mul(len as u64));
    if promised > held {
        return Err(Error::invalid(format!(
            "it is cut short: its shape {shape:?} needs {promised} bytes, but it has {held}"
        )));
    }
    let task = reading(window);
    let values = if fortran_order {
        let layout =
            raw::Layout { value_type, big_endian, start: start + (layer * size) as u64, cols: rows, stride: layers };
        let transposed = raw::read(&mut file, &layout, window.transposed(), &task)?;
        each_type!(Values, transposed, array => array.reversed_axes().into())
    } else {
        let start = start + promised / layers as u64 * layer as u64;
        raw::read(&mut file, &raw::Layout { value_type, big_endian, start, cols, stride: 1 }, window, &task)?
    };
    Ok(Raster::new(values, georeference))
}

fn read_header(file: &mut File) -> Option<String> {
    let mut magic = [0; 8];
    file.read_exact(&mut magic).ok()?;
    let mut len = [0; 4];
    let version = *magic.strip_prefix(b"\x93NUMPY")?.first()?;
    let len_bytes = if version == 1 { 2 } else { 4 };
    file.read_exact(&mut len[..len_bytes]).ok()?;
    let len = u32::from_le_bytes(len);
    if len > MAX_HEADER_BYTES {
        return None;
    }
    let mut header = vec![0; len as usize];
    file.read_exact(&mut header).ok()?;
    Some(String::from_utf8_lossy(&header).replace('"', "'"))
}

/// The text from a key's value to the end of the dictionary.
fn entry<'a>(header: &'a str, key: &str) -> Option<&'a str> {
    Some(header.split_once(&format!("'{key}'"))?.1.trim_start().strip_prefix(':')?.trim_start())
}

fn shape(entry: &str) -> Option<Vec<usize>> {
    let lengths = entry.strip_prefix('(')?.split_once(')')?.0.split(',').map(str::trim);
    // Python 2 wrote long integers as 3L.
    lengths.filter(|len| !len.is_empty()).map(|len| len.trim_end_matches('L').parse().ok()).collect()
}

/// The type that a description such as `'<f4'` names, and whether it is big-endian.
fn cell_type(entry: &str) -> Result<(ValueType, bool)> {
    let description = entry.strip_prefix('\'').and_then(|text| text.split('\'').next()).unwrap_or("records");
    let mut code = description.trim_start_matches(['<', '>', '|', '=']).chars();
    let value_type =
        code.next().and_then(|kind| cells::type_of(kind, code.as_str().parse().ok()?)).ok_or_else(|| {
            Error::unsupported(format!(
                "its cells are {}; convert them with astype to an integer type, float32, float64 or bool",
                quoted(description)
            ))
        })?;
    Ok((value_type, description.starts_with('>')))
}

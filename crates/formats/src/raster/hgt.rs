//! SRTM height tiles: a square of big-endian `i16`, placed by the file's name.

use std::fs::File;
use std::path::Path;

use landbridge::ValueType;

use super::beside::add_sidecars;
use crate::model::{Header, Raster, ReadOptions, reading};
use crate::sidecars::Sidecars;
use crate::{Error, Result, raw};
use landbridge_geo::{Georeference, System};

/// The format's own unit of height.
const METRE: f64 = 1.0;
const VOID: i16 = i16::MIN;

pub(super) fn header(path: &Path, options: &ReadOptions) -> Result<Header> {
    let header = header_by_name(path, path.metadata()?.len(), options)?;
    let sidecars = Sidecars::without_system(path)?;
    Ok(Header { scaling: sidecars.scaling(None), height_unit: sidecars.height_unit().or(header.height_unit), ..header })
}

/// What the name and the length of a file say.
pub(super) fn header_by_name(path: &Path, len: u64, options: &ReadOptions) -> Result<Header> {
    let (rows, cols) = match len {
        2_884_802 => (1201, 1201),
        25_934_402 => (3601, 3601),
        103_708_802 => (7201, 7201),
        // Far from the equator, some one-second tiles have half the columns.
        12_970_802 => (3601, 1801),
        len => {
            return Err(Error::invalid(format!(
                "it has {len} bytes, but an SRTM tile has 2884802 (1201 × 1201) or 25934402 (3601 × 3601); \
                 is it zipped or cut short?"
            )));
        }
    };
    options.layer_index(1, "")?;
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_uppercase();
    let corner = name.as_bytes().windows(7).find_map(south_west_corner);
    let georeference = match corner {
        Some([west, south]) => {
            // The outer cells are centred on the whole degrees.
            let width = 1.0 / (cols - 1) as f64;
            let height = 1.0 / (rows - 1) as f64;
            let transform = [west - width / 2.0, width, 0.0, south + 1.0 + height / 2.0, 0.0, -height];
            Georeference::new(rows, cols, transform, Some(System::from_epsg(4326)))?
        }
        None => Georeference::plain(rows, cols),
    };
    Ok(Header {
        nodata: Some(VOID.into()),
        height_unit: Some(METRE),
        ..Header::new(georeference, Some(ValueType::I16))
    })
}

pub(super) fn read(path: &Path, options: &ReadOptions) -> Result<Raster> {
    let mut file = File::open(path)?;
    let header = header_by_name(path, file.metadata()?.len(), options)?;
    let (rows, cols) = header.georeference.dim();
    let (window, georeference) = options.part_of(header.georeference)?;
    let layout = raw::Layout { value_type: ValueType::I16, big_endian: true, start: 0, cols, stride: 1 };
    let mut raster = Raster::new(raw::read(&mut file, &layout, window, &reading(window))?, georeference);
    (raster.nodata, raster.height_unit) = (header.nodata, header.height_unit);
    add_sidecars(&mut raster, path, (rows, cols), window, options)?;
    if raster.georeference.transform().is_none() {
        raster.warnings.push("it has no place on the map, which only a name such as N42E001.hgt gives".into());
    }
    Ok(raster)
}

/// The longitude and latitude in a name such as `N42E001`.
fn south_west_corner(name: &[u8]) -> Option<[f64; 2]> {
    let degrees = |text: &[u8], positive: u8, negative: u8, limit: f64| {
        let size = f64::from(str::from_utf8(&text[1..]).ok()?.parse::<u8>().ok()?);
        match text[0] {
            _ if size > limit => None,
            letter if letter == positive => Some(size),
            letter if letter == negative => Some(-size),
            _ => None,
        }
    };
    Some([degrees(&name[3..], b'E', b'W', 180.0)?, degrees(&name[..3], b'N', b'S', 90.0)?])
}

//! A layer from a Shapefile: shapes in the .shp, their order in the .shx, fields in the .dbf.

use std::io::Cursor;
use std::path::Path;

use landbridge::{try_collect, try_push};
use shapefile::record::traits::HasXY;
use shapefile::{PolygonRing, ReadableShape, Shape};

use super::dbf::Dbf;
use super::encodings::Encoding;
use super::layer::{Attribute, Feature, Gatherer, Geometry, Layer};
use super::layer::{check_coordinates, check_features, check_vertices, curves_refused};
use super::names;
use crate::memory::check_room;
use crate::rings::into_polygons;
use crate::sidecars::{beside, prj_system};
use crate::text::{decode, quoted, read_bytes};
use crate::{Error, Place, Result};

const MAGIC: [u8; 4] = 9994_u32.to_be_bytes();
/// The size of the header of a .shp or a .shx.
const HEADER: usize = 100;
/// The size of a record's number and length in the .shp, and of its place and length in the .shx.
const RECORD_HEADER: usize = 8;

/// The layer, and its fields' names and types.
pub(super) fn read(path: &Path, field: Option<&str>) -> Result<(Layer, Vec<(String, String)>)> {
    let shapes = read_bytes(path)?;
    let index = beside(path, "shx").map(|index| read_index(&index)).transpose()?;
    let records = records(&shapes, index.as_deref())?;
    let system = prj_system(path, "")?;

    let table_file = beside(path, "dbf");
    let table_bytes = table_file.as_deref().map(read_part).transpose()?;
    let mut table = None;
    if let (Some(file), Some(bytes)) = (&table_file, &table_bytes) {
        let parsed = parse_table(file, bytes)?;
        if parsed.count != records.len() {
            let (rows, shapes) = (parsed.count, records.len());
            return Err(Error::invalid(format!("it has {shapes} shapes, but its .dbf has {rows} rows")));
        }
        table = Some(parsed);
    } else if let Some(field) = field {
        let missing = path.with_extension("dbf");
        let cause = format!("the field {} cannot be read, since {} is missing", quoted(field), missing.display());
        return Err(Error::invalid(cause));
    }

    let mut features = features(&records, table.as_ref(), field)?;
    let warnings = drop_garbled_names(&mut features, path)?.into_iter().collect();
    let columns = table.iter().flat_map(|table| &table.columns);
    let fields = columns.map(|column| (column.name.clone(), column.type_name().to_owned())).collect();
    Ok((Layer { system, features, warnings, ..Layer::default() }, fields))
}

/// Text that does not fit its encoding is an error in an ID. Names go, with a warning.
fn drop_garbled_names(features: &mut [Feature], path: &Path) -> Result<Option<String>> {
    let is_garbled = |text: &str| text.contains(char::REPLACEMENT_CHARACTER);
    let cause = format!("in an unknown encoding; name that in {}, such as 1252", path.with_extension("cpg").display());
    let mut dropped = 0;
    for (feature, number) in features.iter_mut().zip(1..) {
        if matches!(&feature.id, Attribute::Text(id) if is_garbled(id)) {
            return Err(Error::invalid(format!("its text is {cause}")).at(Place::Feature(number)));
        }
        dropped += usize::from(feature.name.take_if(|name| is_garbled(name)).is_some());
    }
    Ok((dropped > 0).then(|| format!("{}: some names are left out, since they are {cause}", path.display())))
}

fn read_part(path: &Path) -> Result<Vec<u8>> {
    read_bytes(path).map_err(|error| error.in_file(path))
}

fn read_index(path: &Path) -> Result<Vec<u8>> {
    let index = read_part(path)?;
    if !index.starts_with(&MAGIC) || size_at(&index, 24).is_none_or(|len| index.len() < len.max(HEADER)) {
        return Err(Error::invalid("it is cut short, or is not a Shapefile's index; mend or remove it").in_file(path));
    }
    Ok(index)
}

/// The table in the encoding that its .cpg file names, if there is one.
fn parse_table<'a>(file: &Path, bytes: &'a [u8]) -> Result<Dbf<'a>> {
    let parse = |encoding| Dbf::parse(bytes, encoding).map_err(|error| error.in_file(file));
    let Some(cpg) = beside(file, "cpg") else { return parse(None) };
    let label = read_part(&cpg)?;
    let label = decode(&label)?;
    let encoding = Encoding::named(label.trim());
    let table = parse(encoding)?;
    if encoding.is_none() && !label.trim().is_empty() && !table.is_ascii() {
        let cause = format!("the encoding {} is not known; name one such as UTF-8 or 1252", quoted(label.trim()));
        return Err(Error::invalid(cause).in_file(cpg));
    }
    Ok(table)
}

fn features(records: &[&[u8]], table: Option<&Dbf<'_>>, field: Option<&str>) -> Result<Vec<Feature>> {
    let names: Vec<&str> = table.iter().flat_map(|table| &table.columns).map(|column| column.name.as_str()).collect();
    let id_column = field.map(|field| names::find("field", field, &names)).transpose()?;
    let name_columns = names::name_fields(&names);
    let mut gatherer = Gatherer::expecting(records.len())?;
    for (row, record) in records.iter().enumerate() {
        if table.is_some_and(|table| table.is_deleted(row)) {
            continue;
        }
        let value = |column: usize| table.map_or(Attribute::Null, |table| table.value(row, column));
        let id = id_column.map_or(Attribute::Null, value);
        let name = name_columns.iter().find_map(|&column| value(column).into_name());
        let place = Place::Feature(gatherer.features.len() + 1);
        let added = geometry(record).and_then(|geometry| gatherer.push(Feature { geometry, id, name }));
        added.map_err(|error| error.at(place))?;
    }
    Ok(gatherer.features)
}

/// A length or a place, which the format gives in words of two bytes.
fn size_at(bytes: &[u8], at: usize) -> Option<usize> {
    (u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?) as usize).checked_mul(2)
}

/// The bytes of each shape. An edited file has them out of order and with gaps, so the index is followed if it is there.
fn records<'a>(shapes: &'a [u8], index: Option<&[u8]>) -> Result<Vec<&'a [u8]>> {
    if shapes.len() < HEADER || !shapes.starts_with(&MAGIC) {
        return Err(Error::invalid("it is not a Shapefile"));
    }
    let record_at = |start: usize| {
        let rest = shapes.get(start..)?;
        rest.get(RECORD_HEADER..)?.get(..size_at(rest, 4)?)
    };
    let cut_short = || Error::invalid("it is cut short, or does not match its .shx");
    let mut records = Vec::new();
    if let Some(entries) = index.and_then(|index| index.get(HEADER..)) {
        check_features(entries.len() / RECORD_HEADER)?;
        for entry in entries.as_chunks::<RECORD_HEADER>().0 {
            try_push(&mut records, size_at(entry, 0).and_then(record_at).ok_or_else(cut_short)?)?;
        }
    } else {
        let end = size_at(shapes, 24).ok_or_else(cut_short)?;
        let mut start = HEADER;
        while start < end {
            let record = record_at(start).ok_or_else(cut_short)?;
            start += RECORD_HEADER + record.len();
            try_push(&mut records, record)?;
            check_features(records.len())?;
        }
    }
    let mut vertices = 0;
    for (record, number) in records.iter().zip(1..) {
        let malformed = || Error::invalid("its shape is malformed").at(Place::Feature(number));
        vertices += vertex_count(record).ok_or_else(malformed)?;
        check_vertices(vertices)?;
    }
    Ok(records)
}

/// `None` if the counts do not fit the record. The library trusts them.
fn vertex_count(record: &[u8]) -> Option<usize> {
    const VERTEX: usize = 16;
    let (words, _) = record.as_chunks::<4>();
    let word = |index: usize| words.get(index).map(|&word| u32::from_le_bytes(word) as usize);
    // The type and a box come first, in nine words.
    let count = match word(0)? {
        0 => 0,
        1 | 11 | 21 => 1,
        8 | 18 | 28 => word(9)?,
        _ => {
            let count = word(10)?;
            let starts = words.get(11..)?.get(..word(9)?)?.iter().map(|&start| u32::from_le_bytes(start) as usize);
            if !starts.chain([count]).is_sorted() {
                return None;
            }
            count
        }
    };
    (count <= record.len() / VERTEX).then_some(count)
}

fn geometry(record: &[u8]) -> Result<Geometry> {
    let size = i32::try_from(record.len()).map_err(|_| Error::invalid("its shape is malformed"))?;
    check_room(record.len().saturating_mul(4))?;
    let shape = Shape::read_from(&mut Cursor::new(record), size);
    match shape.map_err(|error| Error::invalid(format!("its shape is malformed: {error}")))? {
        Shape::NullShape => Ok(Geometry::default()),
        Shape::Point(point) => points(&[point]),
        Shape::PointM(point) => points(&[point]),
        Shape::PointZ(point) => points(&[point]),
        Shape::Multipoint(shape) => points(shape.points()),
        Shape::MultipointM(shape) => points(shape.points()),
        Shape::MultipointZ(shape) => points(shape.points()),
        Shape::Polyline(shape) => lines(shape.parts()),
        Shape::PolylineM(shape) => lines(shape.parts()),
        Shape::PolylineZ(shape) => lines(shape.parts()),
        Shape::Polygon(shape) => polygons(shape.rings()),
        Shape::PolygonM(shape) => polygons(shape.rings()),
        Shape::PolygonZ(shape) => polygons(shape.rings()),
        Shape::Multipatch(_) => Err(curves_refused()),
    }
}

fn vertices(points: &[impl HasXY]) -> Result<Vec<[f64; 2]>> {
    Ok(try_collect(points.iter().map(|point| [point.x(), point.y()]))?)
}

fn points(points: &[impl HasXY]) -> Result<Geometry> {
    let mut points = vertices(points)?;
    // An empty point is NaN or, from ArcGIS, the least float.
    points.retain(|[x, _]| !x.is_nan() && *x != f64::MIN);
    Ok(Geometry { points, ..Geometry::default() })
}

fn lines(parts: &[Vec<impl HasXY>]) -> Result<Geometry> {
    let mut geometry = Geometry::default();
    for part in parts {
        geometry.add_line(vertices(part)?)?;
    }
    Ok(geometry)
}

fn polygons(parts: &[PolygonRing<impl HasXY>]) -> Result<Geometry> {
    let mut rings = Vec::new();
    for part in parts {
        try_push(&mut rings, vertices(part.points())?)?;
    }
    check_coordinates(rings.iter().flatten().copied())?;
    Ok(Geometry { polygons: into_polygons(rings)?, ..Geometry::default() })
}

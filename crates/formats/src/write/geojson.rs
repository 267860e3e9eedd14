//! Writing points, lines and polygons as GeoJSON, in WGS 84 as RFC 7946 asks.

use std::io::{self, Write};

use landbridge::Cell;

use super::outlines::{in_wgs84, rounded};
use super::shape::Shape;
use super::table::Field;
use crate::{Error, Result};
use landbridge_geo::{Georeference, Wgs84};

/// The conversion of a map to longitude and latitude.
///
/// # Errors
/// If it has none, so that no GeoJSON can be written of it.
pub fn geojson_conversion(map: &Georeference) -> Result<Wgs84> {
    let explain = |error| {
        Error::unsupported(format!(
            "GeoJSON needs longitude and latitude, but {error}; write a .gpkg or, for a table, write a .csv instead"
        ))
    };
    map.wgs84().map_err(explain)
}

/// Writes a collection of features, one at a time. Points and lines go through the centres of cells.
#[derive(Debug)]
pub struct GeoJsonWriter<'a, W> {
    out: W,
    map: &'a Georeference,
    conversion: Wgs84,
    separator: &'static str,
}

impl<'a, W: Write> GeoJsonWriter<'a, W> {
    /// Opens the collection.
    ///
    /// # Errors
    /// If the map cannot be converted to WGS 84.
    pub fn new(mut out: W, map: &'a Georeference) -> Result<Self> {
        let conversion = geojson_conversion(map)?;
        out.write_all(br#"{"type":"FeatureCollection","features":["#)?;
        Ok(Self { out, map, conversion, separator: "" })
    }

    /// What to tell the user if the conversion to WGS 84 is rough.
    pub fn warning(&self) -> Option<&str> {
        self.conversion.warning()
    }

    /// Writes a Point.
    pub fn point(&mut self, cell: Cell, properties: &[(&str, Field<'_>)]) -> Result<()> {
        let point = self.lon_lat(cell)?;
        Ok(self.feature(properties, "Point", |out| serde_json::to_writer(out, &point))?)
    }

    /// Writes a LineString, or a MultiLineString where it crosses the antimeridian.
    pub fn line(&mut self, cells: impl IntoIterator<Item = Cell>, properties: &[(&str, Field<'_>)]) -> Result<()> {
        let mut points = cells.into_iter().map(|cell| self.lon_lat(cell)).collect::<Result<Vec<_>>>()?;
        if let [only] = points[..] {
            // A LineString needs two positions.
            points.push(only);
        }
        Ok(match &cut_at_antimeridian(&points)[..] {
            [whole] => self.feature(properties, "LineString", |out| serde_json::to_writer(out, whole)),
            parts => self.feature(properties, "MultiLineString", |out| serde_json::to_writer(out, parts)),
        }?)
    }

    /// Writes any shape. Polygons are a Polygon or a MultiPolygon, cut where they cross the antimeridian.
    pub fn shape(&mut self, shape: &Shape, properties: &[(&str, Field<'_>)]) -> Result<()> {
        match shape {
            Shape::Point(cell) => self.point(*cell, properties),
            Shape::Line(cells) => self.line(cells.iter().copied(), properties),
            Shape::Polygons(polygons) => Ok(match &in_wgs84(polygons, self.map, &self.conversion)?[..] {
                [only] => self.feature(properties, "Polygon", |out| serde_json::to_writer(out, only)),
                parts => self.feature(properties, "MultiPolygon", |out| serde_json::to_writer(out, parts)),
            }?),
        }
    }

    /// Closes the collection and flushes it.
    pub fn finish(mut self) -> Result<()> {
        self.out.write_all(b"\n]}\n")?;
        Ok(self.out.flush()?)
    }

    fn lon_lat(&self, cell: Cell) -> Result<[f64; 2]> {
        let point = self.conversion.lon_lat(self.map.centre(cell));
        let point =
            point.ok_or_else(|| Error::unsupported(format!("{cell} is not on the Earth; write a .csv instead")))?;
        Ok(point.map(rounded))
    }

    fn feature(
        &mut self,
        properties: &[(&str, Field<'_>)],
        kind: &str,
        coordinates: impl FnOnce(&mut W) -> serde_json::Result<()>,
    ) -> io::Result<()> {
        let out = &mut self.out;
        write!(out, "{}\n{{\"type\":\"Feature\",\"properties\":{{", std::mem::replace(&mut self.separator, ","))?;
        for (index, (key, field)) in properties.iter().enumerate() {
            out.write_all(if index > 0 { b"," } else { b"" })?;
            serde_json::to_writer(&mut *out, key)?;
            out.write_all(b":")?;
            match field {
                Field::Number(number) if number.to_f64().is_finite() => write!(out, "{number}")?,
                Field::Text(text) => serde_json::to_writer(&mut *out, text)?,
                _ => out.write_all(b"null")?,
            }
        }
        write!(out, "}},\"geometry\":{{\"type\":\"{kind}\",\"coordinates\":")?;
        coordinates(out)?;
        out.write_all(b"}}")
    }
}

fn cut_at_antimeridian(points: &[[f64; 2]]) -> Vec<Vec<[f64; 2]>> {
    let mut parts = Vec::new();
    let mut part: Vec<_> = points.first().copied().into_iter().collect();
    for &[from, to] in points.array_windows() {
        if (to[0] - from[0]).abs() > 180.0 {
            let edge = 180_f64.copysign(from[0]);
            let span = to[0] + 2.0 * edge - from[0];
            let share = if span == 0.0 { 0.0 } else { (edge - from[0]) / span };
            let latitude = from[1] + (to[1] - from[1]) * share;
            part.push([edge, latitude]);
            parts.push(std::mem::replace(&mut part, vec![[-edge, latitude]]));
        }
        part.push(to);
    }
    parts.push(part);
    parts
}

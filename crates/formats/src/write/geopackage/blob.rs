//! A shape as a GeoPackage stores it: a short header with its bounds, and then well-known binary (WKB).

use landbridge::{Cell, try_reserve};

use crate::rings::union;
use crate::write::shape::Shape;
use crate::{Error, Result};
use landbridge_geo::Georeference;

const POINT: u32 = 1;
const LINE_STRING: u32 = 2;
const POLYGON: u32 = 3;
const MULTI_POLYGON: u32 = 6;
/// Little-endian numbers, and bounds in x and y.
const FLAGS: u8 = 0b011;
/// Where the bounds lie in the header.
const BOUNDS: std::ops::Range<usize> = 8..40;
/// The bytes of a vertex. A type or a count takes fewer.
const VERTEX: usize = 16;
/// SQLite's limit for a row, less some room for the fields.
const MAX_BYTES: usize = 999_000_000;

#[derive(Debug)]
pub(super) struct Encoder {
    map: Georeference,
    system_id: i32,
    /// Whether y grows with the row, so that rings must be reversed for outer ones to run counter-clockwise.
    is_mirrored: bool,
}

impl Encoder {
    pub fn new(map: &Georeference, system_id: i32) -> Self {
        let is_mirrored = map.transform().is_none_or(|terms| terms[1] * terms[5] > terms[2] * terms[4]);
        Self { map: map.clone(), system_id, is_mirrored }
    }

    /// The bytes and `[xmin, ymin, xmax, ymax]`, unless the shape is empty.
    pub fn encode(&self, shape: &Shape) -> Result<Option<(Vec<u8>, [f64; 4])>> {
        let mut blob = Blob::new(most_bytes(shape), self.system_id)?;
        match shape {
            Shape::Point(cell) => {
                blob.kind(POINT);
                blob.vertex(self.map.centre(*cell));
            }
            Shape::Line(cells) => {
                // A line needs two points.
                let repeated = if cells.len() == 1 { &cells[..] } else { &[] };
                blob.kind(LINE_STRING);
                blob.count(cells.len() + repeated.len());
                for point in self.map.line(cells).chain(self.map.line(repeated)) {
                    blob.vertex(point);
                }
            }
            Shape::Polygons(polygons) => {
                blob.kind(MULTI_POLYGON);
                blob.count(polygons.len());
                for polygon in polygons {
                    blob.kind(POLYGON);
                    blob.count(polygon.len());
                    for ring in polygon {
                        self.add_ring(ring, &mut blob);
                    }
                }
            }
        }
        Ok(blob.finish())
    }

    fn add_ring(&self, ring: &[Cell], blob: &mut Blob) {
        let first = &ring[..ring.len().min(1)];
        blob.count(ring.len() + first.len());
        let closed = ring.iter().chain(first).map(|&corner| self.map.corner(corner));
        if self.is_mirrored {
            closed.rev().for_each(|vertex| blob.vertex(vertex));
        } else {
            closed.for_each(|vertex| blob.vertex(vertex));
        }
    }
}

fn most_bytes(shape: &Shape) -> usize {
    let items = match shape {
        Shape::Point(_) => 1,
        Shape::Line(cells) => cells.len() + 1,
        Shape::Polygons(polygons) => {
            polygons.len() + polygons.iter().flatten().map(|ring| ring.len() + 2).sum::<usize>()
        }
    };
    BOUNDS.end + (items + 1) * VERTEX
}

struct Blob {
    bytes: Vec<u8>,
    bounds: [f64; 4],
}

impl Blob {
    fn new(most_bytes: usize, system_id: i32) -> Result<Self> {
        if most_bytes > MAX_BYTES {
            return Err(Error::too_large("a feature is past a GeoPackage's limit of 1 GB; use a smaller map"));
        }
        let mut bytes = Vec::new();
        try_reserve(&mut bytes, most_bytes)?;
        bytes.extend([b'G', b'P', 0, FLAGS]);
        bytes.extend(system_id.to_le_bytes());
        bytes.resize(BOUNDS.end, 0);
        Ok(Self { bytes, bounds: [f64::INFINITY, f64::INFINITY, f64::NEG_INFINITY, f64::NEG_INFINITY] })
    }

    fn kind(&mut self, kind: u32) {
        const LITTLE_ENDIAN: u8 = 1;
        self.bytes.push(LITTLE_ENDIAN);
        self.bytes.extend_from_slice(&kind.to_le_bytes());
    }

    fn count(&mut self, count: usize) {
        self.bytes.extend_from_slice(&(count as u32).to_le_bytes());
    }

    fn vertex(&mut self, [x, y]: [f64; 2]) {
        self.bytes.extend_from_slice([x.to_le_bytes(), y.to_le_bytes()].as_flattened());
        self.bounds = union(self.bounds, [x, y, x, y]);
    }

    fn finish(mut self) -> Option<(Vec<u8>, [f64; 4])> {
        let [left, bottom, right, top] = self.bounds;
        if left > right {
            return None;
        }
        self.bytes[BOUNDS].copy_from_slice([left, right, bottom, top].map(f64::to_le_bytes).as_flattened());
        Some((self.bytes, self.bounds))
    }
}

//! A GeoPackage's geometry: a short header, and then well-known binary (WKB).
//!
//! No library reads all that GeoPackages hold. `wkb` 0.9 refuses the curve types, even with straight sides. `geozero` 0.15
//! refuses the older flags for Z and M there, and overflows the stack on 900 kB of nested collections.

use landbridge::{try_push, try_reserve};

use super::layer::{Geometry, check_vertices, curves_refused};
use crate::{Error, Result};

/// The deepest that collections may nest.
const MAX_NESTING: usize = 32;

fn malformed() -> Error {
    Error::invalid("its geometry is malformed")
}

pub(super) fn parse(blob: &[u8]) -> Result<Geometry> {
    let &[b'G', b'P', _version, flags, _, _, _, _, ref rest @ ..] = blob else { return Err(malformed()) };
    let envelope = match (flags >> 1) & 7 {
        0 => 0,
        1 => 32,
        2 | 3 => 48,
        4 => 64,
        _ => return Err(malformed()),
    };
    let mut reader = Reader { rest: rest.get(envelope..).ok_or_else(malformed)?, is_little_endian: true, extras: 0 };
    let mut geometry = Geometry::default();
    reader.add_parts(&mut geometry, 0)?;
    Ok(geometry)
}

/// Whether there are arcs, each of a start, a middle and an end, and every middle lies on the way between the two.
fn are_straight(arcs: &[[f64; 2]]) -> bool {
    let is_straight = |[start, middle, end]: &[[f64; 2]; 3]| {
        let [first, second] = [(start, middle), (middle, end)].map(|(from, to)| [to[0] - from[0], to[1] - from[1]]);
        (first[0] * second[1] - first[1] * second[0]).abs() <= 1e-9 * (first[0] * second[0] + first[1] * second[1])
    };
    arcs.len() >= 3 && arcs.len() % 2 == 1 && arcs.array_windows().step_by(2).all(is_straight)
}

struct Reader<'a> {
    rest: &'a [u8],
    is_little_endian: bool,
    /// How many numbers follow each x and y.
    extras: usize,
}

impl Reader<'_> {
    /// The next number's bytes, the least significant first.
    fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (&(mut bytes), rest) = self.rest.split_first_chunk::<N>().ok_or_else(malformed)?;
        self.rest = rest;
        if !self.is_little_endian {
            bytes.reverse();
        }
        Ok(bytes)
    }

    fn count(&mut self) -> Result<usize> {
        Ok(u32::from_le_bytes(self.take()?) as usize)
    }

    fn vertex(&mut self) -> Result<[f64; 2]> {
        let vertex = [f64::from_le_bytes(self.take()?), f64::from_le_bytes(self.take()?)];
        self.rest = self.rest.get(8 * self.extras..).ok_or_else(malformed)?;
        Ok(vertex)
    }

    fn vertices(&mut self) -> Result<Vec<[f64; 2]>> {
        let count = self.count()?;
        if count > self.rest.len() / 16 {
            return Err(malformed());
        }
        check_vertices(count)?;
        let mut vertices = Vec::new();
        try_reserve(&mut vertices, count)?;
        for _ in 0..count {
            vertices.push(self.vertex()?);
        }
        Ok(vertices)
    }

    /// Reads the byte order and the type, and gives the type without its Z and M.
    fn kind(&mut self) -> Result<u32> {
        self.is_little_endian = self.take::<1>()? != [0];
        let code = u32::from_le_bytes(self.take()?);
        // ISO adds 1000 for Z and 2000 for M. Older writers set the two highest bits.
        let iso = code & (u32::MAX >> 2);
        if iso >= 4000 {
            return Err(malformed());
        }
        self.extras = ((code >> 30) | (iso / 1000)).count_ones() as usize;
        Ok(iso % 1000)
    }

    /// The vertices of a line, a string of arcs or a compound of those, if every side is straight.
    fn curve(&mut self, kind: u32) -> Result<Vec<[f64; 2]>> {
        match kind {
            2 => self.vertices(),
            8 => Some(self.vertices()?).filter(|arcs| are_straight(arcs)).ok_or_else(curves_refused),
            9 => {
                let mut vertices = Vec::new();
                for _ in 0..self.count()? {
                    let kind @ (2 | 8) = self.kind()? else { return Err(malformed()) };
                    let piece = self.curve(kind)?;
                    // Each piece starts where the last one ended.
                    let is_joined = !piece.is_empty() && vertices.last() == piece.first();
                    for &vertex in &piece[usize::from(is_joined)..] {
                        try_push(&mut vertices, vertex)?;
                    }
                }
                Ok(vertices)
            }
            _ => Err(malformed()),
        }
    }

    fn add_parts(&mut self, geometry: &mut Geometry, depth: usize) -> Result<()> {
        match self.kind()? {
            1 => match self.vertex()? {
                // This is how an empty point is written.
                [x, y] if x.is_nan() && y.is_nan() => Ok(()),
                point => Ok(try_push(&mut geometry.points, point)?),
            },
            2 => geometry.add_line(self.vertices()?),
            // A triangle is written as a polygon is.
            3 | 17 => {
                let mut rings = Vec::new();
                for _ in 0..self.count()? {
                    try_push(&mut rings, self.vertices()?)?;
                }
                geometry.add_polygon(rings)
            }
            // Multi-parts, collections, and surfaces of flat faces.
            4..=7 | 11 | 12 | 15 | 16 if depth < MAX_NESTING => {
                (0..self.count()?).try_for_each(|_| self.add_parts(geometry, depth + 1))
            }
            kind @ (8 | 9) => geometry.add_line(self.curve(kind)?),
            10 => {
                let mut rings = Vec::new();
                for _ in 0..self.count()? {
                    let kind = self.kind()?;
                    try_push(&mut rings, self.curve(kind)?)?;
                }
                geometry.add_polygon(rings)
            }
            _ => Err(malformed()),
        }
    }
}

//! Shapes as flat arrays, which Python nests as GeoJSON does.

use landbridge::ndarray::Array2;
use landbridge::{try_extend, try_push};
use landbridge_formats::write::{Shape, ShapeKind};
use landbridge_geo::Georeference;
use landbridge_map::Result;
use numpy::{IntoPyArray, PyArray1, PyArray2};
use pyo3::prelude::*;

pub(crate) struct Shapes<'a> {
    map: &'a Georeference,
    /// As GeoJSON names it.
    pub kind: &'static str,
    points: Vec<[f64; 2]>,
    /// For each level of nesting, from the innermost, where each list ends among the items of the level below.
    ends: Vec<Vec<usize>>,
}

pub(crate) type Points<'py> = Bound<'py, PyArray2<f64>>;
pub(crate) type Ends<'py> = Vec<Bound<'py, PyArray1<usize>>>;

impl<'a> Shapes<'a> {
    pub fn new(kind: ShapeKind, map: &'a Georeference) -> Self {
        let (kind, levels) = match kind {
            ShapeKind::Line => ("LineString", 1),
            ShapeKind::Polygons => ("MultiPolygon", 3),
            ShapeKind::Point => ("Point", 0),
        };
        Self { map, kind, points: Vec::new(), ends: vec![Vec::new(); levels] }
    }

    pub fn push(&mut self, shape: &Shape) -> Result<()> {
        let map = self.map;
        match shape {
            Shape::Point(cell) => try_push(&mut self.points, map.centre(*cell))?,
            Shape::Line(cells) => {
                try_extend(&mut self.points, map.line(cells))?;
                self.end_list(0)?;
            }
            Shape::Polygons(polygons) => {
                for rings in polygons {
                    for ring in rings {
                        let closed = ring.iter().chain(ring.first());
                        try_extend(&mut self.points, closed.map(|&corner| map.corner(corner)))?;
                        self.end_list(0)?;
                    }
                    self.end_list(1)?;
                }
                self.end_list(2)?;
            }
        }
        Ok(())
    }

    fn end_list(&mut self, level: usize) -> landbridge::Result<()> {
        let end = if level == 0 { self.points.len() } else { self.ends[level - 1].len() };
        try_push(&mut self.ends[level], end)
    }

    pub fn into_arrays(self, py: Python<'_>) -> (Points<'_>, Ends<'_>) {
        let ends = self.ends.into_iter().map(|level| level.into_pyarray(py));
        (Array2::from(self.points).into_pyarray(py), ends.collect())
    }
}

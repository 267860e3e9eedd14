//! Where the cells of an array lie.

use landbridge_geo::System;
use pyo3::prelude::*;

use crate::calls::{call, exception};
use crate::pickles::{from_json, to_json};

#[pyclass(frozen, module = "landbridge._native")]
pub(crate) struct Georeference(pub landbridge_geo::Georeference);

#[pymethods]
impl Georeference {
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        from_json(json).map(Self).map_err(exception)
    }

    fn __getnewargs__(&self) -> PyResult<(String,)> {
        Ok((to_json(&self.0)?,))
    }

    /// The transform is in GDAL's order. `is_flat` says that there is no system, however much it looks like degrees.
    #[staticmethod]
    fn of(shape: (usize, usize), transform: Option<[f64; 6]>, crs: Option<&str>, is_flat: bool) -> PyResult<Self> {
        let (rows, cols) = shape;
        let mut placed = landbridge_geo::Georeference::plain(rows, cols);
        if let Some(transform) = transform {
            let system = crs.map(System::parse).transpose().map_err(exception)?;
            placed = landbridge_geo::Georeference::new(rows, cols, transform, system).map_err(exception)?;
        }
        Ok(Self(if is_flat { placed.with_given_system(None) } else { placed }))
    }

    /// In GDAL's order.
    fn transform(&self) -> Option<[f64; 6]> {
        self.0.transform()
    }

    fn crs(&self) -> Option<String> {
        self.0.system().and_then(System::name)
    }

    /// The row and column of its first cell in the grid that it was cut from, and its own rows and columns.
    fn window(&self) -> ((usize, usize), (usize, usize)) {
        ((self.0.origin().row, self.0.origin().col), self.0.dim())
    }

    fn wraps(&self) -> bool {
        self.0.wraps()
    }

    fn length_unit(&self) -> &'static str {
        self.0.length_unit()
    }

    /// Raises if lengths cannot be measured.
    fn expect_lengths(&self, py: Python<'_>) -> PyResult<()> {
        call(py, None, |_| Ok(self.0.spacing_for_lengths().map(drop)?))
    }
}

//! Where the cells of an array lie. Python holds that as text.

use landbridge::Spacing;
use landbridge_geo::{Georeference, System};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::calls::{internal_error, map_exception, on_arrays};

/// A georeference from its text.
#[derive(FromPyObject)]
pub(crate) struct Placed(#[pyo3(from_py_with = parse)] pub Georeference);

fn parse(text: &Bound<'_, PyAny>) -> PyResult<Georeference> {
    serde_json::from_str(&text.extract::<String>()?).map_err(|error| PyValueError::new_err(error.to_string()))
}

impl Placed {
    pub fn spacing(&self, py: Python<'_>) -> PyResult<Spacing> {
        on_arrays(py, || Ok(self.0.spacing_for_lengths()))?.map_err(map_exception)
    }
}

/// The transform is in GDAL's order. `is_flat` says that there is no system, however much it looks like degrees.
#[pyfunction]
fn georeference(
    shape: (usize, usize),
    transform: Option<[f64; 6]>,
    crs: Option<&str>,
    is_flat: bool,
) -> PyResult<String> {
    let (rows, cols) = shape;
    let mut placed = Georeference::plain(rows, cols);
    if let Some(transform) = transform {
        let system = crs.map(System::parse).transpose().map_err(map_exception)?;
        placed = Georeference::new(rows, cols, transform, system).map_err(map_exception)?;
    }
    serde_json::to_string(&if is_flat { placed.with_given_system(None) } else { placed }).map_err(|_| internal_error())
}

#[pyfunction]
fn wraps(georeference: Placed) -> bool {
    georeference.0.wraps()
}

#[pyfunction]
fn length_unit(georeference: Placed) -> &'static str {
    georeference.0.length_unit()
}

/// Raises if lengths cannot be measured.
#[pyfunction]
fn expect_lengths(py: Python<'_>, georeference: Placed) -> PyResult<()> {
    georeference.spacing(py).map(drop)
}

/// How long a height of 1 is in the unit of lengths, given the name of the heights' unit or an empty one.
#[pyfunction]
fn length_of_a_height(georeference: Placed, unit: &str) -> f64 {
    let metres = landbridge_geo::height_unit_named(unit).or_else(|| georeference.0.system()?.height_unit());
    metres.and_then(|metres| landbridge_map::in_length_units(metres, &georeference.0)).unwrap_or(1.0)
}

pub(crate) fn add_to(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(georeference, module)?)?;
    module.add_function(wrap_pyfunction!(wraps, module)?)?;
    module.add_function(wrap_pyfunction!(length_unit, module)?)?;
    module.add_function(wrap_pyfunction!(expect_lengths, module)?)?;
    module.add_function(wrap_pyfunction!(length_of_a_height, module)?)
}

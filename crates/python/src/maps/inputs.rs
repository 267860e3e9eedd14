//! What is given with a map: its georeference, sites, cost tables and lists of values.

use std::path::PathBuf;
use std::sync::Arc;

use landbridge_formats::sites::{self, Position};
use landbridge_formats::{costs, values, vector};
use landbridge_geo::System;
use landbridge_map::{Error, Result, read_layer};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::calls::{internal_error, map_exception, on_map};
use crate::convert::{each_pair, number};

/// The form in which Python holds and pickles a value.
pub(super) fn to_json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(|_| internal_error())
}

pub(super) fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json)
        .map_err(|error| Error::invalid(format!("this was pickled by another version of landbridge: {error}")))
}

/// The ranges of a text such as `11,21..24`.
#[pyfunction]
pub(super) fn parse_values(py: Python<'_>, text: &str) -> PyResult<Vec<(Py<PyAny>, Py<PyAny>)>> {
    let selection = values::parse(text).map_err(map_exception)?;
    selection.ranges().iter().map(|&(low, high)| Ok((number(py, low)?, number(py, high)?))).collect()
}

/// The ends of a range of values, and their cost.
type CostRow = (Py<PyAny>, Py<PyAny>, f64);

#[pyfunction]
pub(super) fn read_cost_table(py: Python<'_>, path: PathBuf) -> PyResult<Vec<CostRow>> {
    let rows = on_map(py, None, |_| costs::read_ranges(&path))?;
    rows.into_iter().map(|(low, high, cost)| Ok((number(py, low)?, number(py, high)?, cost))).collect()
}

/// Sites that have yet to be placed.
#[pyclass(frozen, module = "landbridge._native")]
pub(super) struct Sites(pub sites::Sites);

#[pymethods]
impl Sites {
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        from_json(json).map(Self).map_err(map_exception)
    }

    fn __getnewargs__(&self) -> PyResult<(String,)> {
        Ok((to_json(&self.0)?,))
    }

    #[staticmethod]
    fn read(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        on_map(py, None, |_| sites::read(&path)).map(Self)
    }

    #[staticmethod]
    fn of_points(points: PyReadonlyArray2<'_, f64>) -> PyResult<Self> {
        sites::Sites::try_from_positions(each_pair(&points)?.map(Position::Map)).map(Self).map_err(map_exception)
    }

    #[staticmethod]
    fn of_cells(cells: PyReadonlyArray2<'_, i64>) -> PyResult<Self> {
        sites::Sites::try_from_positions(each_pair(&cells)?.map(Position::Cell)).map(Self).map_err(map_exception)
    }

    #[staticmethod]
    fn of_geojson(py: Python<'_>, text: &str, crs: Option<&str>) -> PyResult<Self> {
        on_map(py, None, |_| sites::from_geojson(text, crs.map(System::parse).transpose()?)).map(Self)
    }
}

#[pyfunction]
pub(super) fn is_vector(path: PathBuf) -> bool {
    vector::is_vector(&path)
}

/// The features of a vector layer.
#[pyclass(frozen, module = "landbridge._native")]
pub(super) struct Layer(pub Arc<vector::Layer>);

#[pymethods]
impl Layer {
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        from_json(json).map(|layer| Self(Arc::new(layer))).map_err(map_exception)
    }

    fn __getnewargs__(&self) -> PyResult<(String,)> {
        Ok((to_json(&*self.0)?,))
    }

    #[staticmethod]
    fn read(py: Python<'_>, path: PathBuf, field: Option<&str>) -> PyResult<Self> {
        on_map(py, None, |context| read_layer(&path, field, context)).map(Self)
    }

    #[staticmethod]
    fn of_geojson(py: Python<'_>, name: &str, text: &str, crs: Option<&str>, field: Option<&str>) -> PyResult<Self> {
        let read = || vector::from_geojson(name, text, crs.map(System::parse).transpose()?, field);
        on_map(py, None, |_| read()).map(|layer| Self(Arc::new(layer)))
    }
}

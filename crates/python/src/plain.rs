//! The result of a function on arrays, as Python's numbers and NumPy's arrays.

use std::sync::{PoisonError, RwLock};

use landbridge::each_type;
use landbridge::ndarray::Axis;
use landbridge_map::{Plain, PlainParts, no_such_part};
use numpy::IntoPyArray;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::calls::call;
use crate::convert::number;

#[pyclass(frozen, module = "landbridge._native")]
pub(crate) struct Parts(RwLock<Option<Box<dyn PlainParts>>>);

impl Parts {
    pub fn new(parts: Box<dyn PlainParts>) -> Self {
        Self(RwLock::new(Some(parts)))
    }
}

#[pymethods]
impl Parts {
    /// All of the result, which is then spent.
    fn take(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        let parts = self.0.write().unwrap_or_else(PoisonError::into_inner).take();
        to_python(py, call(py, None, |_| parts.ok_or_else(|| no_such_part("all"))?.into_plain())?)
    }

    #[pyo3(signature = (name, argument = 0.0))]
    fn part(&self, py: Python<'_>, name: &str, argument: f64) -> PyResult<Py<PyAny>> {
        let part = call(py, None, |_| {
            let parts = self.0.read().unwrap_or_else(PoisonError::into_inner);
            parts.as_ref().ok_or_else(|| no_such_part(name))?.part(name, argument)
        })?;
        to_python(py, part)
    }
}

fn to_python(py: Python<'_>, plain: Plain) -> PyResult<Py<PyAny>> {
    match plain {
        Plain::Nothing => Ok(py.None()),
        Plain::Flag(flag) => flag.into_py_any(py),
        Plain::Number(value) => number(py, value),
        Plain::List(row) => each_type!(Values, row, row => row.remove_axis(Axis(0)).into_pyarray(py).into_py_any(py)),
        Plain::Grid(grid) => each_type!(Values, grid, grid => grid.into_pyarray(py).into_py_any(py)),
        Plain::Several(parts) => {
            let parts = parts.into_iter().map(|part| to_python(py, part)).collect::<PyResult<Vec<_>>>()?;
            PyTuple::new(py, parts)?.into_py_any(py)
        }
    }
}

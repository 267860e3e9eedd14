//! Between Python's numbers and the engine's.

use landbridge::Number;
use numpy::{Element, PyReadonlyArray2};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

/// A Python `int` or `float`, exactly.
#[derive(Clone, Copy, FromPyObject)]
pub(crate) enum Scalar {
    Whole(i128),
    Real(f64),
}

impl From<Scalar> for Number {
    fn from(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Whole(whole) => whole.into(),
            Scalar::Real(real) => real.into(),
        }
    }
}

pub(crate) fn number(py: Python<'_>, number: Number) -> PyResult<Py<PyAny>> {
    match number {
        Number::Int(whole) => whole.into_py_any(py),
        real => real.to_f64().into_py_any(py),
    }
}

/// The rows of an array of two columns in C order.
pub(crate) fn each_pair<'a, T: Element + Copy>(
    array: &'a PyReadonlyArray2<'_, T>,
) -> PyResult<impl Iterator<Item = [T; 2]> + 'a> {
    match array.as_array().to_slice() {
        Some(numbers) => Ok(numbers.as_chunks().0.iter().copied()),
        None => Err(PyTypeError::new_err("expected pairs in C order")),
    }
}

//! `landbridge._native`: thin bindings. The Python package checks and documents the arguments.

mod band;
mod convert;
mod label;
mod settle;
mod spread;

use std::ffi::OsString;
use std::panic::{AssertUnwindSafe, catch_unwind};

use landbridge::Error;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pyo3::import_exception!(landbridge._band, NotConnectedError);

/// Runs engine code without the GIL, and turns its errors, and any panic, into ordinary exceptions.
fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> landbridge::Result<T> + Send) -> PyResult<T> {
    py.detach(|| catch_unwind(AssertUnwindSafe(work))).map_err(|_| internal_error())?.map_err(exception)
}

fn internal_error() -> PyErr {
    PyRuntimeError::new_err("an internal error in landbridge; please report it, with the input")
}

fn exception(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::NotConnected { cut_off } => NotConnectedError::new_err((message, cut_off)),
        Error::OutOfMemory { .. } => PyMemoryError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// Runs the `landbridge` command and returns its exit code.
#[pyfunction]
fn command(py: Python<'_>, arguments: Vec<OsString>) -> PyResult<u8> {
    detached(py, || Ok(landbridge_cli::run(arguments)))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(command, module)?)?;
    module.add_function(wrap_pyfunction!(label::label, module)?)?;
    module.add_function(wrap_pyfunction!(settle::settle, module)?)?;
    module.add_function(wrap_pyfunction!(band::place_sites, module)?)?;
    module.add_class::<band::Band>()?;
    module.add_class::<spread::Spread>()
}

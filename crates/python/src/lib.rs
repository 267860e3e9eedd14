//! `landbridge._native`: thin bindings. The Python package checks and documents the arguments.

mod arrays;
mod calls;
mod choices;
mod convert;
mod maps;
mod memory;
mod placed;
mod signals;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `landbridge` command and returns its exit code.
#[pyfunction]
fn command(py: Python<'_>, arguments: Vec<OsString>) -> PyResult<u8> {
    calls::on_arrays(py, || Ok(memory::as_command(|| landbridge_cli::run(arguments))))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    memory::Reserve::fill().map_err(calls::engine_exception)?;
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(command, module)?)?;
    arrays::add_to(module)?;
    placed::add_to(module)?;
    maps::add_to(module)
}

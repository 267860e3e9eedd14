//! `landbridge._native`: thin bindings, with one way to run any analysis.

mod analyses;
mod calls;
mod columns;
mod convert;
mod georeference;
mod inputs;
mod map;
mod memory;
mod opening;
mod pickles;
mod plain;
mod results;
mod shapes;
mod sharing;
mod signals;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `landbridge` command and returns its exit code.
#[pyfunction]
fn command(py: Python<'_>, arguments: Vec<OsString>) -> PyResult<u8> {
    calls::call(py, None, |_| Ok(memory::as_command(|| landbridge_cli::run(arguments))))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    memory::Reserve::fill().map_err(calls::exception)?;
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(command, module)?)?;
    module.add_function(wrap_pyfunction!(analyses::keywords, module)?)?;
    module.add_function(wrap_pyfunction!(inputs::columns_of_costs, module)?)?;
    module.add_function(wrap_pyfunction!(inputs::parse_values, module)?)?;
    module.add_function(wrap_pyfunction!(opening::aligned, module)?)?;
    module.add_function(wrap_pyfunction!(opening::open, module)?)?;
    module.add_class::<analyses::Call>()?;
    module.add_class::<georeference::Georeference>()?;
    module.add_class::<map::Map>()?;
    module.add_class::<plain::Parts>()?;
    module.add_class::<results::AnalysisResult>()
}

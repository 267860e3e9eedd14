//! `sieve`

use landbridge::{Execution, SieveOptions, each_type};
use numpy::IntoPyArray;
use pyo3::prelude::*;

use crate::calls::on_arrays;
use crate::choices;
use crate::convert::Cells;

#[pyfunction]
pub(crate) fn sieve<'py>(
    py: Python<'py>,
    cells: Cells<'py>,
    min_cells: usize,
    once: bool,
    connectivity: u8,
    threads: Option<usize>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut options = SieveOptions::default();
    options.min_cells = min_cells;
    options.once = once;
    options.connectivity = choices::connectivity(connectivity)?;
    options.execution = Execution::with_threads(threads);
    let grid = cells.grid()?;
    let found = on_arrays(py, || landbridge::sieve(&grid, &options))?;
    Ok(each_type!(Values, found.values, array => array.into_pyarray(py).into_any()))
}

//! `label`

use landbridge::{Execution, LabelOptions};
use numpy::{IntoPyArray, PyArray2};
use pyo3::prelude::*;

use crate::convert::{Cells, Scalar, connectivity, selection};
use crate::detached;

#[pyfunction]
pub(crate) fn label<'py>(
    py: Python<'py>,
    cells: Cells<'py>,
    differences: (Scalar, Scalar),
    select: Option<Vec<(Scalar, Scalar)>>,
    min_cells: usize,
    diagonal: bool,
    threads: Option<usize>,
) -> PyResult<(Bound<'py, PyArray2<u32>>, usize)> {
    let mut options = LabelOptions::default();
    (options.min_diff, options.max_diff) = (differences.0.into(), differences.1.into());
    (options.select, options.min_cells) = (select.map(selection), min_cells);
    (options.connectivity, options.execution) = (connectivity(diagonal), Execution::with_threads(threads));
    let grid = cells.grid()?;
    let found = detached(py, || landbridge::label(&grid, &options))?;
    Ok((found.labels.into_pyarray(py), found.count))
}

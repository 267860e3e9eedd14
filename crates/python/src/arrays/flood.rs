//! `flood`, of a whole array or tile by tile.

use landbridge::{Execution, FloodOptions, Grid, Starts, each_type};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::calls::on_arrays;
use crate::choices;
use crate::convert::Cells;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Request<'py> {
    heights: Cells<'py>,
    /// Its valid cells start, or without it the rim.
    starts: Option<Cells<'py>>,
    falling: bool,
    drain_voids: bool,
    connectivity: u8,
    threads: Option<usize>,
}

impl Request<'_> {
    fn solve<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Grid, Starts, &FloodOptions) -> landbridge::Result<T> + Send,
    ) -> PyResult<T> {
        let mut options = FloodOptions::default();
        options.falling = self.falling;
        options.drain_voids = self.drain_voids;
        options.connectivity = choices::connectivity(self.connectivity)?;
        options.execution = Execution::with_threads(self.threads);
        let heights = self.heights.grid()?;
        let starts = self.starts.as_ref().map(Cells::grid).transpose()?;
        on_arrays(py, || work(&heights, starts.as_ref().map_or(Starts::Rim, Starts::Cells), &options))
    }
}

/// The levels, and which cells are reached. A tile comes with its `border` from [`join_tiles`].
#[pyfunction]
pub(crate) fn flood<'py>(
    py: Python<'py>,
    request: Request<'py>,
    border: Option<PyReadonlyArray1<'py, u64>>,
) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyArray2<bool>>)> {
    let border = border.as_ref().map(PyReadonlyArray1::as_slice).transpose()?;
    let (reached, levels) = request.solve(py, |heights, starts, options| {
        let found = match border {
            Some(border) => landbridge::flood_tile(heights, starts, border, options)?,
            None => landbridge::flood(heights, starts, options)?,
        };
        Ok((found.reached()?, found.levels))
    })?;
    Ok((each_type!(Values, levels, array => array.into_pyarray(py).into_any()), reached.into_pyarray(py)))
}

#[pyfunction]
pub(crate) fn survey_tile<'py>(py: Python<'py>, request: Request<'py>) -> PyResult<Bound<'py, PyArray1<u64>>> {
    Ok(request.solve(py, landbridge::survey_tile)?.into_pyarray(py))
}

#[pyfunction]
pub(crate) fn join_tiles<'py>(
    py: Python<'py>,
    surveys: Vec<PyReadonlyArray1<'py, u64>>,
    across: usize,
    connectivity: u8,
    wraps: bool,
) -> PyResult<Vec<Bound<'py, PyArray1<u64>>>> {
    let connectivity = choices::connectivity(connectivity)?;
    let surveys = surveys.iter().map(PyReadonlyArray1::as_slice).collect::<Result<Vec<_>, _>>()?;
    let borders = on_arrays(py, || landbridge::join_tiles(&surveys, across, connectivity, wraps))?;
    Ok(borders.into_iter().map(|border| border.into_pyarray(py)).collect())
}

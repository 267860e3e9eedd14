//! `band`

use landbridge::{BandOptions, Cell, Execution};
use landbridge_formats::sites::{PlaceOptions, Position, Sites};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::calls::{map_exception, on_arrays};
use crate::choices;
use crate::convert::{Cells, collect, each_pair, number, pairs};
use crate::placed::Placed;

#[pyclass(frozen, module = "landbridge._native")]
pub(crate) struct Band(landbridge::Band);

#[pymethods]
impl Band {
    #[new]
    fn new(
        py: Python<'_>,
        cells: Cells<'_>,
        sites: PyReadonlyArray2<'_, i64>,
        goal: &str,
        connectivity: u8,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let mut options = BandOptions::default();
        options.goal = choices::goal(goal)?;
        options.connectivity = choices::connectivity(connectivity)?;
        options.execution = Execution::with_threads(threads);
        let sites = collect(each_pair(&sites)?.map(|[row, col]| Cell::new(row as usize, col as usize)))?;
        let grid = cells.grid()?;
        on_arrays(py, || landbridge::band(&grid, &sites, &options)).map(Self)
    }

    fn ends(&self, py: Python<'_>) -> PyResult<(Py<PyAny>, Py<PyAny>, Py<PyAny>)> {
        Ok((number(py, self.0.low)?, number(py, self.0.high)?, number(py, self.0.width)?))
    }

    fn pass_cell(&self) -> Option<(usize, usize)> {
        self.0.pass.map(|cell| (cell.row, cell.col))
    }

    fn corridor<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        Ok(on_arrays(py, || self.0.corridor.cells())?.into_pyarray(py))
    }

    /// `climb` is the heights, and the length that one unit of them is worth.
    fn route<'py>(
        &self,
        py: Python<'py>,
        georeference: Placed,
        one_way: bool,
        climb: Option<(Cells<'_>, f64)>,
    ) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let (corridor, spacing) = (&self.0.corridor, georeference.spacing(py)?);
        let route = match &climb {
            Some((cells, climb)) => {
                let heights = cells.grid()?;
                on_arrays(py, || corridor.gentle_route(&spacing, one_way, &heights, *climb))?
            }
            None => on_arrays(py, || corridor.route(&spacing, one_way))?,
        };
        pairs(py, &route)
    }
}

/// The index and the cell of each site that has one.
type PlacedSites<'py> = (Bound<'py, PyArray1<usize>>, Bound<'py, PyArray2<i64>>);

/// Moves each site that has no valid cell to one within `snap` cells.
#[pyfunction]
pub(crate) fn place_sites<'py>(
    py: Python<'py>,
    cells: Cells<'_>,
    sites: PyReadonlyArray2<'_, i64>,
    snap: usize,
    connectivity: u8,
    georeference: Placed,
) -> PyResult<PlacedSites<'py>> {
    let grid = cells.grid()?;
    let mut options = PlaceOptions::default();
    options.snap = snap;
    options.joins = choices::connectivity(connectivity)?.into();
    options.skip_invalid = true;
    let sites = Sites::try_from_positions(each_pair(&sites)?.map(Position::Cell)).map_err(map_exception)?;
    match on_arrays(py, || Ok(sites.place(&georeference.0, &options, |cell| grid.get(cell).is_some())))? {
        Ok(placed) => Ok((placed.indices.into_pyarray(py), pairs(py, &placed.cells)?)),
        Err(error) if error.is_out_of_memory() => Err(map_exception(error)),
        Err(_) => Err(PyValueError::new_err("every site is outside the grid or on an invalid cell")),
    }
}

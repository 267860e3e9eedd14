//! `spread`

use landbridge::{Costs, Execution, Metric, Selection, Sources, Spacing, SpreadOptions};
use numpy::{IntoPyArray, PyArray1, PyArray2};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::convert::{Cells, connectivity, number, pairs};
use crate::detached;

#[pyclass(frozen, module = "landbridge._native")]
pub(crate) struct Spread(landbridge::Spread);

type Column<'py, T> = Bound<'py, PyArray1<T>>;
type Plane<'py, T> = Bound<'py, PyArray2<T>>;

#[pymethods]
impl Spread {
    /// With `min_cells` the sources are the patches of cells other than 0, and without it they are numbered.
    #[new]
    fn new(
        cells: Cells<'_>,
        min_cells: Option<usize>,
        metric: usize,
        costs: Option<Cells<'_>>,
        cell_size: (f64, f64),
        diagonal: Option<bool>,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let mut options = SpreadOptions::default();
        options.metric = [Metric::Steps, Metric::Straight, Metric::Cost][metric % 3];
        options.costs = costs.as_ref().map(Cells::grid).transpose()?.map(Costs::Grid);
        (options.spacing, options.min_cells) = (Spacing::rectangle(cell_size.0, cell_size.1), min_cells.unwrap_or(0));
        (options.connectivity, options.execution) = (diagonal.map(connectivity), Execution::with_threads(threads));
        let (grid, set) = (cells.grid()?, Selection::new().range(1, u8::MAX));
        let sources = if min_cells.is_some() { Sources::Patches(&set) } else { Sources::Numbered };
        Python::attach(|py| detached(py, || landbridge::spread(&grid, sources, &options))).map(Self)
    }

    /// The sources, the groups, the years, the longest link and the total length.
    fn summary(&self) -> (usize, usize, Option<u64>, f64, f64) {
        (self.0.sources, self.0.groups(), self.0.years(), self.0.longest_link(), self.0.total_length())
    }

    fn source_values(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        self.0.source_values.iter().map(|&value| number(py, value)).collect()
    }

    fn lengths<'py>(&self, py: Python<'py>) -> Column<'py, f64> {
        PyArray1::from_iter(py, self.0.links.iter().map(|link| link.length))
    }

    /// Both sources of each link, one after the other.
    fn links<'py>(&self, py: Python<'py>) -> Column<'py, u32> {
        PyArray1::from_iter(py, self.0.links.iter().flat_map(|link| [link.from, link.to]))
    }

    fn groups_within<'py>(&self, py: Python<'py>, length: f64) -> PyResult<Column<'py, u32>> {
        Ok(detached(py, || Ok(self.0.groups_within(length)))?.into_pyarray(py))
    }

    fn path<'py>(&self, py: Python<'py>, link: usize) -> PyResult<Plane<'py, i64>> {
        self.0.links.get(link).ok_or_else(|| PyIndexError::new_err("there is no such link"))?;
        Ok(pairs(py, &detached(py, || Ok(self.0.path(link)))?))
    }

    fn nearest<'py>(&self, py: Python<'py>) -> PyResult<(Plane<'py, u32>, Plane<'py, f64>)> {
        let nearest = detached(py, || self.0.nearest())?;
        Ok((nearest.owner.into_pyarray(py), nearest.distance.into_pyarray(py)))
    }
}

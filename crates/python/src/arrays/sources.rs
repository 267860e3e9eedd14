//! The sources and the ground of `spread` and `network`.

use landbridge::{Costs, Execution, Grid, Metric, Number, Selection, Sources, SpreadOptions};
use landbridge_map::Ground;
use numpy::{IntoPyArray, PyArray1, PyArray2};
use pyo3::prelude::*;

use crate::calls::{map_exception, on_arrays};
use crate::choices;
use crate::convert::{Cells, collect};
use crate::placed::Placed;

pub(super) type Column<'py, T> = Bound<'py, PyArray1<T>>;
pub(super) type Plane<'py, T> = Bound<'py, PyArray2<T>>;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct Request<'py> {
    /// Otherwise the sources are the patches of a boolean array.
    is_numbered: bool,
    min_cells: usize,
    metric: String,
    cost: Option<Cells<'py>>,
    is_own_cost: bool,
    barrier: Option<Cells<'py>>,
    squeeze: bool,
    no_squeeze: bool,
    georeference: Placed,
    connectivity: Option<u8>,
    threads: Option<usize>,
}

impl Request<'_> {
    /// Runs the engine on these sources.
    pub fn solve<T: Send>(
        &self,
        py: Python<'_>,
        cells: &Cells<'_>,
        work: impl FnOnce(&Grid, Sources, &SpreadOptions) -> landbridge::Result<T> + Send,
    ) -> PyResult<T> {
        let mut options = SpreadOptions::default();
        options.metric = choices::metric(&self.metric)?;
        options.costs = self.cost.as_ref().map(Cells::grid).transpose()?.map(if self.is_own_cost {
            Costs::Own
        } else {
            Costs::Grid
        });
        options.barrier = self.barrier.as_ref().map(Cells::grid).transpose()?;
        options.corners = Ground::corners(self.squeeze, self.no_squeeze).map_err(map_exception)?;
        options.spacing = self.georeference.spacing(py)?;
        options.min_cells = self.min_cells;
        options.connectivity = self.connectivity.map(choices::connectivity).transpose()?;
        options.execution = Execution::with_threads(self.threads);
        let true_bytes = Selection::new().range(1, u8::MAX);
        let grid = cells.grid()?;
        let sources = if self.is_numbered { Sources::NumberedBy(&grid) } else { Sources::Patches(&true_bytes) };
        on_arrays(py, || work(&grid, sources, &options))
    }
}

/// The metric that a map would take.
#[pyfunction]
pub(super) fn chosen_metric(asked: Option<&str>, has_costs: bool, has_obstacles: bool, counts_steps: bool) -> &str {
    asked.unwrap_or(match Ground::usual_metric(has_costs, has_obstacles, counts_steps) {
        Metric::Steps => "steps",
        Metric::Straight => "straight",
        Metric::Cost => "cost",
    })
}

/// The low 64 bits of each source's number, which NumPy casts back to any integer type.
pub(super) fn low_bits<'py>(py: Python<'py>, values: &[Number]) -> PyResult<Column<'py, u64>> {
    let low_bits = |value: &Number| if let Number::Int(whole) = value { *whole as u64 } else { 0 };
    Ok(collect(values.iter().map(low_bits))?.into_pyarray(py))
}

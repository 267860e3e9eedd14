//! `network`

use landbridge::NetworkOptions;
use numpy::IntoPyArray;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use super::sources::{Column, Plane, Request, low_bits};
use crate::calls::on_arrays;
use crate::convert::{Cells, collect, pairs};

#[pyclass(frozen, module = "landbridge._native")]
pub(crate) struct Network {
    network: landbridge::Network,
    #[pyo3(get)]
    valid_area: f64,
}

#[pymethods]
impl Network {
    #[new]
    fn new(py: Python<'_>, cells: Cells<'_>, request: Request<'_>, within: f64, neighbours: bool) -> PyResult<Self> {
        request.solve(py, &cells, |grid, sources, ground| {
            let mut options = NetworkOptions::default();
            options.ground = ground.clone();
            options.within = within;
            options.neighbours = neighbours;
            let network = landbridge::network(grid, sources, &options)?;
            Ok(Self { valid_area: network.landscape_area, network })
        })
    }

    fn source_values<'py>(&self, py: Python<'py>) -> PyResult<Column<'py, u64>> {
        low_bits(py, &self.network.source_values)
    }

    fn areas<'py>(&self, py: Python<'py>) -> PyResult<Column<'py, f64>> {
        let stats = on_arrays(py, || self.network.measure_sources())?;
        Ok(collect(stats.iter().map(|source| source.area))?.into_pyarray(py))
    }

    fn lengths<'py>(&self, py: Python<'py>) -> PyResult<Column<'py, f64>> {
        Ok(collect(self.network.links().iter().map(|link| link.length))?.into_pyarray(py))
    }

    /// Both sources of each link, one after the other and counted from 0.
    fn links<'py>(&self, py: Python<'py>) -> PyResult<Column<'py, i64>> {
        let ends = self.network.links().iter().flat_map(|link| [link.from, link.to]);
        Ok(collect(ends.map(|source| i64::from(source) - 1))?.into_pyarray(py))
    }

    fn path<'py>(&self, py: Python<'py>, link: usize) -> PyResult<Plane<'py, i64>> {
        self.network.links().get(link).ok_or_else(|| PyIndexError::new_err("there is no such link"))?;
        pairs(py, &on_arrays(py, || self.network.paths().of(link))?)
    }

    fn corridors<'py>(&self, py: Python<'py>, width: f64) -> PyResult<Plane<'py, f64>> {
        Ok(on_arrays(py, || self.network.corridors(width))?.into_pyarray(py))
    }
}

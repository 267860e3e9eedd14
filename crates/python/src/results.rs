//! The result of any analysis of a map. Its parts are asked for by the names of the command's output options.

use std::path::PathBuf;

use landbridge_map::{Files, GridCells, OutputGrid, Remarks, Wording};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::calls::call;
use crate::columns::Columns;
use crate::convert::number;
use crate::map::Map;
use crate::shapes::{Ends, Points, Shapes};
use crate::sharing::share;

#[pyclass(frozen, module = "landbridge._native")]
pub(crate) struct AnalysisResult(pub Box<dyn landbridge_map::AnalysisResult>, pub Remarks);

type FeatureArrays<'py> = (Bound<'py, PyDict>, &'static str, Points<'py>, Ends<'py>);
/// A grid, whether it holds values of the map, and which cells have one if not all valid ones do.
type GridArrays<'py> = (Bound<'py, PyAny>, bool, Option<Bound<'py, PyAny>>);

#[pymethods]
impl AnalysisResult {
    fn answer(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        call(py, None, |_| self.0.answer())?.map(|answer| number(py, answer)).transpose()
    }

    fn json(&self, py: Python<'_>) -> PyResult<String> {
        call(py, None, |_| Ok(self.1.added_to(self.0.json()?).to_string()))
    }

    fn sentence(&self, py: Python<'_>) -> PyResult<String> {
        call(py, None, |_| Ok(self.1.after(self.0.sentence()?)))
    }

    /// The map that was analysed, which a mask may have cut.
    fn map(&self) -> Map {
        Map(self.0.map().clone())
    }

    fn grid_as_map(&self, py: Python<'_>, option: &str) -> PyResult<Map> {
        call(py, None, |_| self.0.grid_of(option)?.into_map(self.0.map())).map(Map)
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn grid<'py>(this: &Bound<'py, Self>, option: &str) -> PyResult<GridArrays<'py>> {
        let (mut has_map_values, mut known) = (false, None);
        let array = share(this, |result| {
            let grid = result.0.grid_of(option)?;
            has_map_values =
                matches!(grid, OutputGrid::MapValues(_) | OutputGrid::MapClasses(_) | OutputGrid::SomeMapValues(..));
            let OutputGrid::SomeMapValues(cells, mask) = grid else { return Ok(grid.into_cells()) };
            known = Some(mask);
            Ok(cells)
        })?;
        let known = known.map(|known| share(this, |_| Ok(GridCells::Owned(known.into())))).transpose()?;
        Ok((array, has_map_values, known))
    }

    fn table<'py>(&self, py: Python<'py>, option: &str) -> PyResult<Bound<'py, PyDict>> {
        let columns = call(py, None, |_| {
            let table = self.0.table_of(option)?;
            let mut columns = Columns::new(table.columns());
            table.for_each_row(|row| columns.push(row))?;
            Ok(columns)
        })?;
        columns.into_dict(py)
    }

    /// The features' properties as columns, their kind, and their shapes in the map's own coordinates.
    fn features<'py>(&self, py: Python<'py>, option: &str) -> PyResult<FeatureArrays<'py>> {
        let (columns, shapes) = call(py, None, |_| {
            let features = self.0.features_of(option)?;
            let mut columns = Columns::new(features.properties().columns());
            let mut shapes = Shapes::new(features.kind(), self.0.map().georeference());
            features.for_each(|row, shape| {
                shapes.push(shape)?;
                columns.push(row)
            })?;
            Ok((columns, shapes))
        })?;
        let kind = shapes.kind;
        let (points, ends) = shapes.into_arrays(py);
        Ok((columns.into_dict(py)?, kind, points, ends))
    }

    fn write(
        &self,
        py: Python<'_>,
        wanted: Vec<(String, PathBuf)>,
        inputs: Vec<PathBuf>,
        threads: Option<usize>,
    ) -> PyResult<()> {
        call(py, threads, |context| {
            let files = Files::plan(&self.0.outputs(), &wanted, &inputs, Wording::Maps)?;
            files.check(self.0.map(), context)?;
            files.write(&*self.0, context)
        })
    }

    fn picture<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let png = call(py, None, |context| landbridge_map::picture(&*self.0, context))?;
        // Unlike `PyBytes::new`, this raises `MemoryError`.
        PyBytes::new_with(py, png.len(), |bytes| {
            bytes.copy_from_slice(&png);
            Ok(())
        })
    }

    fn explain(&self, py: Python<'_>) -> PyResult<String> {
        call(py, None, |_| landbridge_map::explain(&*self.0, false))
    }
}

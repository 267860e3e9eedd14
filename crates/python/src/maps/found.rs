//! The result of any analysis of a map. Its parts are asked for by the names of the command's output options.

use std::path::{Path, PathBuf};

use landbridge::Number;
use landbridge_map::{Context, Error, Features, Files, Findings, Layer, Map, Product, Result, Table};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use super::columns::Columns;
use super::shapes::{Ends, Points, Shapes};
use super::sharing::share;
use crate::calls::on_map;
use crate::convert::number;

#[pyclass(frozen, module = "landbridge._native")]
pub(super) struct Found(Box<dyn AnyFindings>);

type FeatureArrays<'py> = (Bound<'py, PyDict>, &'static str, Points<'py>, Ends<'py>);

impl Found {
    pub fn of(findings: impl Findings) -> Self {
        Self(Box::new(findings))
    }
}

#[pymethods]
impl Found {
    fn answer(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        self.0.answer().map(|answer| number(py, answer)).transpose()
    }

    fn json(&self) -> String {
        self.0.json()
    }

    fn sentence(&self, py: Python<'_>) -> PyResult<String> {
        on_map(py, None, |_| Ok(self.0.sentence()))
    }

    fn grid<'py>(this: &Bound<'py, Self>, option: &str) -> PyResult<Bound<'py, PyAny>> {
        share(this, |found| found.0.grid(option).map(Layer::into_cells))
    }

    fn table<'py>(&self, py: Python<'py>, option: &str) -> PyResult<Bound<'py, PyDict>> {
        let columns = on_map(py, None, |_| {
            let table = self.0.table(option)?;
            let mut columns = Columns::new(table.columns());
            table.for_each_row(|row| columns.push(row))?;
            Ok(columns)
        })?;
        columns.into_dict(py)
    }

    /// The features' properties as columns, their kind, and their shapes in the map's own coordinates.
    fn features<'py>(&self, py: Python<'py>, option: &str) -> PyResult<FeatureArrays<'py>> {
        let (columns, shapes) = on_map(py, None, |_| {
            let features = self.0.features(option)?;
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
        let wanted: Vec<_> = wanted.iter().map(|(option, path)| (option.as_str(), path.as_path())).collect();
        let inputs: Vec<_> = inputs.iter().map(PathBuf::as_path).collect();
        on_map(py, threads, |context| self.0.write(&wanted, &inputs, context))
    }

    fn picture<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let png = on_map(py, None, |context| self.0.picture(context))?;
        // Unlike `PyBytes::new`, this raises `MemoryError`.
        PyBytes::new_with(py, png.len(), |bytes| {
            bytes.copy_from_slice(&png);
            Ok(())
        })
    }

    fn explain(&self, py: Python<'_>) -> PyResult<String> {
        on_map(py, None, |_| self.0.explain())
    }
}

/// [`Findings`] without its type, since a Python class cannot be generic.
trait AnyFindings: Send + Sync {
    fn map(&self) -> &Map;
    fn answer(&self) -> Option<Number>;
    fn json(&self) -> String;
    fn sentence(&self) -> String;
    fn grid(&self, option: &str) -> Result<Layer<'_>>;
    fn table(&self, option: &str) -> Result<Table<'_>>;
    fn features(&self, option: &str) -> Result<Features<'_>>;
    fn write(&self, wanted: &[(&str, &Path)], inputs: &[&Path], context: Context) -> Result<()>;
    fn picture(&self, context: Context) -> Result<Vec<u8>>;
    fn explain(&self) -> Result<String>;
}

impl<F: Findings> AnyFindings for F {
    fn map(&self) -> &Map {
        Findings::map(self)
    }

    fn answer(&self) -> Option<Number> {
        Findings::answer(self)
    }

    fn json(&self) -> String {
        Findings::json(self).to_string()
    }

    fn sentence(&self) -> String {
        Findings::sentence(self)
    }

    fn grid(&self, option: &str) -> Result<Layer<'_>> {
        match F::product(option)? {
            Product::Grid(grid) => grid(self),
            _ => Err(Error::invalid(format!("`{option}` is no grid"))),
        }
    }

    fn table(&self, option: &str) -> Result<Table<'_>> {
        match F::product(option)? {
            Product::Table(table) | Product::TableOrFeatures(table, _) | Product::Polygons(table, _) => table(self),
            _ => Err(Error::invalid(format!("`{option}` is no table"))),
        }
    }

    fn features(&self, option: &str) -> Result<Features<'_>> {
        match F::product(option)? {
            Product::TableOrFeatures(_, features) | Product::Polygons(_, features) => features(self),
            _ => Err(Error::invalid(format!("`{option}` has no shapes"))),
        }
    }

    fn write(&self, wanted: &[(&str, &Path)], inputs: &[&Path], context: Context) -> Result<()> {
        let files = Files::<F>::plan(wanted, inputs)?;
        files.check(Findings::map(self), context)?;
        files.write(self, context)
    }

    fn picture(&self, context: Context) -> Result<Vec<u8>> {
        landbridge_map::picture(self, context)
    }

    fn explain(&self) -> Result<String> {
        landbridge_map::explain(self, false)
    }
}

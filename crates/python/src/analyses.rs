//! Running any analysis, whose options Python has spelled as flags.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Command;
use landbridge::Number;
use landbridge_analyses::{Analysis, Input, Job, Reading, keywords_of, named};
use landbridge_map::{Files, Inputs, Wording};
use pyo3::prelude::*;

use crate::calls::{call, exception};
use crate::convert::number;
use crate::inputs::{Item, inputs_of, items_of};
use crate::map::{Map, read_options};
use crate::plain::Parts;
use crate::results::AnalysisResult;

/// A keyword's name, flag, kind and default.
type Keyword = (String, String, String, Option<String>);

/// The keywords of an analysis or, with no name, of reading a raster.
#[pyfunction]
pub(crate) fn keywords(analysis: Option<&str>) -> PyResult<Vec<Keyword>> {
    let command = match analysis {
        Some(name) => named(name).map_err(exception)?.add_options(Command::new("")),
        None => Reading::add_options(Command::new(""), false),
    };
    let keywords = keywords_of(&command).into_iter();
    Ok(keywords.map(|keyword| (keyword.name, keyword.flag, format!("{:?}", keyword.kind), keyword.default)).collect())
}

/// An analysis with its options, and all that they name. A pickle holds what has been read, and so needs no file.
#[pyclass(frozen, module = "landbridge._native")]
pub(crate) struct Call {
    name: String,
    flags: Vec<OsString>,
    analysis: Box<dyn Analysis>,
    inputs: Inputs,
    threads: Option<usize>,
}

type Arguments<'py> = (String, Vec<OsString>, Vec<Item<'py>>, Option<usize>);

#[pymethods]
impl Call {
    #[new]
    fn new(name: String, flags: Vec<OsString>, items: Vec<Item<'_>>, threads: Option<usize>) -> PyResult<Self> {
        let analysis = named(&name).and_then(|entry| entry.parse(&flags)).map_err(exception)?;
        Ok(Self { name, flags, analysis, inputs: inputs_of(items)?, threads })
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Arguments<'py>> {
        Ok((self.name.clone(), self.flags.clone(), items_of(py, &self.inputs)?, self.threads))
    }

    fn on_map(&self, py: Python<'_>, map: &Map) -> PyResult<AnalysisResult> {
        let input = Input::Map(map.0.clone());
        let result = call(py, self.threads, |context| self.analysis.run(&Job::new(input, &self.inputs, context)))?;
        Ok(AnalysisResult(result, self.inputs.remarks()))
    }

    fn on_arrays(&self, py: Python<'_>, map: Option<&Map>, step: Option<&str>) -> PyResult<Parts> {
        let input = map.map_or(Input::Nothing, |map| Input::Map(map.0.clone()));
        let run = |context: landbridge_map::Context| {
            self.analysis.run_on_arrays(step, &Job::new(input, &self.inputs, context))
        };
        call(py, self.threads, run).map(Parts::new)
    }

    /// Goes from files to files, and returns the answer.
    fn on_files(
        &self,
        py: Python<'_>,
        paths: Vec<PathBuf>,
        reading: Vec<OsString>,
        wanted: Vec<(String, PathBuf)>,
    ) -> PyResult<Option<Py<PyAny>>> {
        let answer: Option<Number> = call(py, self.threads, |context| {
            let (entry, reading) = (named(&self.name)?, read_options(reading, true)?);
            let files = Files::plan(&entry.outputs(), &wanted, &paths, Wording::Maps)?;
            let job = Job { files: &files, ..Job::new(Input::Rasters(&paths, &reading), &self.inputs, context) };
            Ok(self.analysis.answer(&job)?.number)
        })?;
        answer.map(|answer| number(py, answer)).transpose()
    }
}

//! Reading a map from files.

use std::ffi::OsString;
use std::path::PathBuf;

use landbridge_analyses::{Input, Job};
use landbridge_map::{InputFile, Need};
use pyo3::prelude::*;

use crate::calls::call;
use crate::inputs::{Item, inputs_of};
use crate::map::{Map, read_options};

/// `items` holds the mask if that is in memory.
#[pyfunction]
pub(crate) fn open(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    reading: Vec<OsString>,
    mask: Option<PathBuf>,
    items: Vec<Item<'_>>,
    threads: Option<usize>,
) -> PyResult<Map> {
    let (mask, inputs) = (mask.map(|path| InputFile { option: "mask".into(), path }), inputs_of(items)?);
    call(py, threads, |context| {
        let reading = read_options(reading, false)?;
        Job { mask: mask.as_ref(), ..Job::new(Input::Rasters(&paths, &reading), &inputs, context) }.map(Need::default())
    })
    .map(Map)
}

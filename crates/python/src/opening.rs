//! Reading a map from files, and another raster onto its cells.

use std::ffi::OsString;
use std::path::PathBuf;

use landbridge_analyses::{Input, Job};
use landbridge_map::{Error, InputFile, Need, Quantity};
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

/// A raster, which `items` holds if it is in memory, on the cells of a map.
#[pyfunction]
pub(crate) fn aligned(
    py: Python<'_>,
    map: &Map,
    holds: &str,
    path: PathBuf,
    items: Vec<Item<'_>>,
    threads: Option<usize>,
) -> PyResult<Map> {
    let (file, inputs) = (InputFile { option: "raster".into(), path }, inputs_of(items)?);
    call(py, threads, |context| {
        let quantity = match holds {
            "heights" => Quantity::Heights,
            "costs" => Quantity::Costs,
            "sources" => Quantity::Ids,
            _ => return Err(Error::invalid(format!("`holds` must be heights, costs or sources, not {holds}"))),
        };
        Ok(inputs.raster(&file, quantity, &map.0, context)?.placed_as(&map.0))
    })
    .map(Map)
}

//! Each analysis of a map: Python's dict of options becomes the request.

use std::path::PathBuf;

use landbridge_formats::raster::DEFAULT_MAX_CELLS_IN_STRIPS;
use landbridge_map::{Files, band, flood, label, network, peaks, settle, sieve, spread};
use pyo3::prelude::*;

use super::found::Found;
use super::inputs::Layer;
use super::map::{Map, Reading};
use super::options::{GroundOptions, SiteOptions, SizeOptions, SourceOptions};
use crate::calls::{map_exception, on_map};
use crate::choices;
use crate::convert::{Ranges, Scalar, selection};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct LabelOptions {
    differences: (Scalar, Scalar),
    select: Option<Ranges>,
    size: SizeOptions,
    connectivity: u8,
}

impl LabelOptions {
    fn request(self) -> PyResult<label::Request> {
        let mut request = label::Request::default();
        request.min_diff = self.differences.0.into();
        request.max_diff = self.differences.1.into();
        request.select = self.select.map(selection);
        request.least_size = self.size.least_size()?;
        request.connectivity = Some(choices::connectivity(self.connectivity)?);
        Ok(request)
    }
}

/// Labels from files to files, and returns the number of regions.
#[pyfunction]
pub(super) fn label_file(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    reading: Reading,
    options: LabelOptions,
    wanted: Vec<(String, PathBuf)>,
    memory: Option<usize>,
    threads: Option<usize>,
) -> PyResult<usize> {
    let request = options.request()?;
    on_map(py, threads, |context| {
        let wanted: Vec<_> = wanted.iter().map(|(option, path)| (option.as_str(), path.as_path())).collect();
        let files = Files::plan(&wanted, &paths.iter().map(PathBuf::as_path).collect::<Vec<_>>())?;
        let reading = reading.options_up_to(DEFAULT_MAX_CELLS_IN_STRIPS)?;
        let mut job = label::FileJob::new(&paths, &reading, &request, &files);
        job.memory = memory;
        Ok(job.run(context)?.regions)
    })
}

#[pyfunction]
pub(super) fn label_map(py: Python<'_>, map: &Map, options: LabelOptions, threads: Option<usize>) -> PyResult<Found> {
    let request = options.request()?;
    on_map(py, threads, |context| label::run(&map.0, &request, context)).map(Found::of)
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct SettleOptions {
    differences: (Scalar, Scalar),
    rounding: Option<String>,
    max_rounds: Option<u64>,
    connectivity: u8,
}

#[pyfunction]
pub(super) fn settle_map(py: Python<'_>, map: &Map, options: SettleOptions, threads: Option<usize>) -> PyResult<Found> {
    let mut request = settle::Request::new(options.differences.0.into(), options.differences.1.into());
    request.rounding = options.rounding.as_deref().map(choices::rounding).transpose()?;
    request.max_rounds = options.max_rounds.unwrap_or(request.max_rounds);
    request.connectivity = Some(choices::connectivity(options.connectivity)?);
    on_map(py, threads, |context| settle::run(&map.0, &request, context)).map(Found::of)
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct SieveOptions {
    size: SizeOptions,
    once: bool,
    connectivity: u8,
}

#[pyfunction]
pub(super) fn sieve_map(py: Python<'_>, map: &Map, options: SieveOptions, threads: Option<usize>) -> PyResult<Found> {
    let mut request = sieve::Request::new(options.size.least_size()?);
    request.once = options.once;
    request.connectivity = Some(choices::connectivity(options.connectivity)?);
    on_map(py, threads, |context| sieve::run(&map.0, &request, context)).map(Found::of)
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct SpreadOptions {
    sources: SourceOptions,
    size: SizeOptions,
    ground: GroundOptions,
    metric: Option<String>,
    within: Option<f64>,
    connectivity: Option<u8>,
    show_owners: bool,
}

#[pyfunction]
pub(super) fn spread_map(py: Python<'_>, map: &Map, options: SpreadOptions, threads: Option<usize>) -> PyResult<Found> {
    let mut request = spread::Request::new(options.sources.into_sources()?);
    request.least_size = options.size.least_size()?;
    request.ground = options.ground.into_ground()?;
    request.metric = options.metric.as_deref().map(choices::metric).transpose()?;
    request.within = options.within;
    request.connectivity = options.connectivity.map(choices::connectivity).transpose()?;
    request.shows_owners = options.show_owners;
    on_map(py, threads, |context| spread::run(&map.0, &request, context)).map(Found::of)
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct NetworkOptions {
    sources: SourceOptions,
    size: SizeOptions,
    ground: GroundOptions,
    metric: Option<String>,
    connectivity: Option<u8>,
    within: Option<f64>,
    neighbours: bool,
    dispersal: Option<f64>,
    probability: Option<f64>,
    weights: Option<Py<Layer>>,
    /// As the command takes it.
    landscape_area: Option<String>,
    importance: bool,
    corridor_width: Option<f64>,
}

#[pyfunction]
pub(super) fn network_map(
    py: Python<'_>,
    map: &Map,
    options: NetworkOptions,
    threads: Option<usize>,
) -> PyResult<Found> {
    let mut request = network::Request::new(options.sources.into_sources()?);
    request.least_size = options.size.least_size()?;
    request.ground = options.ground.into_ground()?;
    request.metric = options.metric.as_deref().map(choices::metric).transpose()?;
    request.connectivity = options.connectivity.map(choices::connectivity).transpose()?;
    request.within = options.within;
    request.neighbours = options.neighbours;
    request.dispersal = options.dispersal;
    request.probability = options.probability;
    request.weights = options.weights.map(|layer| layer.get().0.clone());
    request.landscape_area = options.landscape_area.as_deref().map(str::parse).transpose().map_err(map_exception)?;
    request.importance = options.importance;
    request.corridor_width = options.corridor_width;
    on_map(py, threads, |context| network::run(&map.0, &request, context)).map(Found::of)
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct BandOptions {
    sites: SiteOptions,
    goal: String,
    one_way: bool,
    climb: Option<f64>,
    connectivity: u8,
}

#[pyfunction]
pub(super) fn band_map(py: Python<'_>, map: &Map, options: BandOptions, threads: Option<usize>) -> PyResult<Found> {
    let mut request = band::Request::new(options.sites.sites()?);
    request.goal = choices::goal(&options.goal)?;
    request.one_way = options.one_way;
    request.climb = options.climb;
    request.connectivity = Some(choices::connectivity(options.connectivity)?);
    on_map(py, threads, |context| band::run(&map.0, &request, context)).map(Found::of)
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct FloodOptions {
    starts: Option<SourceOptions>,
    size: SizeOptions,
    falling: bool,
    from_rim: bool,
    drain_voids: bool,
    levels: Vec<Scalar>,
    connectivity: u8,
}

#[pyfunction]
pub(super) fn flood_map(py: Python<'_>, map: &Map, options: FloodOptions, threads: Option<usize>) -> PyResult<Found> {
    let mut request = flood::Request::default();
    request.starts = options.starts.map(SourceOptions::into_sources).transpose()?;
    request.least_size = options.size.least_size()?;
    request.falling = options.falling;
    request.from_rim = options.from_rim;
    request.drain_voids = options.drain_voids;
    request.levels = options.levels.into_iter().map(Into::into).collect();
    request.connectivity = Some(choices::connectivity(options.connectivity)?);
    on_map(py, threads, |context| flood::run(&map.0, &request, context)).map(Found::of)
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct PeaksOptions {
    min_prominence: Scalar,
    pits: bool,
    connectivity: u8,
}

#[pyfunction]
pub(super) fn peaks_map(py: Python<'_>, map: &Map, options: PeaksOptions, threads: Option<usize>) -> PyResult<Found> {
    let mut request = peaks::Request::default();
    request.min_prominence = options.min_prominence.into();
    request.pits = options.pits;
    request.connectivity = Some(choices::connectivity(options.connectivity)?);
    on_map(py, threads, |context| peaks::run(&map.0, &request, context)).map(Found::of)
}

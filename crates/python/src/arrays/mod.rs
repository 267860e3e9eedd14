//! The engine's analyses, on plain arrays.

mod band;
mod flood;
mod graph;
mod label;
mod network;
mod peaks;
mod settle;
mod sieve;
mod sources;
mod spread;

use pyo3::prelude::*;

pub(crate) fn add_to(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(sources::chosen_metric, module)?)?;
    module.add_function(wrap_pyfunction!(label::label, module)?)?;
    module.add_function(wrap_pyfunction!(settle::settle, module)?)?;
    module.add_function(wrap_pyfunction!(sieve::sieve, module)?)?;
    module.add_function(wrap_pyfunction!(flood::flood, module)?)?;
    module.add_function(wrap_pyfunction!(flood::survey_tile, module)?)?;
    module.add_function(wrap_pyfunction!(flood::join_tiles, module)?)?;
    module.add_function(wrap_pyfunction!(peaks::peaks, module)?)?;
    module.add_function(wrap_pyfunction!(band::place_sites, module)?)?;
    module.add_class::<band::Band>()?;
    module.add_function(wrap_pyfunction!(graph::longest_link, module)?)?;
    module.add_class::<graph::Graph>()?;
    module.add_class::<network::Network>()?;
    module.add_class::<spread::Spread>()
}

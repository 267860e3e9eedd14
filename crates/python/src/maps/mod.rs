//! The crate `map`: a map, what is given with it, the analyses, and one class for all their results.

mod analyses;
mod columns;
mod found;
mod inputs;
mod map;
mod options;
mod shapes;
mod sharing;

use pyo3::prelude::*;

pub(crate) fn add_to(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<map::Map>()?;
    module.add_class::<inputs::Sites>()?;
    module.add_class::<inputs::Layer>()?;
    module.add_function(wrap_pyfunction!(inputs::is_vector, module)?)?;
    module.add_class::<found::Found>()?;
    module.add_function(wrap_pyfunction!(inputs::parse_values, module)?)?;
    module.add_function(wrap_pyfunction!(inputs::read_cost_table, module)?)?;
    module.add_function(wrap_pyfunction!(analyses::label_map, module)?)?;
    module.add_function(wrap_pyfunction!(analyses::label_file, module)?)?;
    module.add_function(wrap_pyfunction!(analyses::sieve_map, module)?)?;
    module.add_function(wrap_pyfunction!(analyses::settle_map, module)?)?;
    module.add_function(wrap_pyfunction!(analyses::spread_map, module)?)?;
    module.add_function(wrap_pyfunction!(analyses::network_map, module)?)?;
    module.add_function(wrap_pyfunction!(analyses::flood_map, module)?)?;
    module.add_function(wrap_pyfunction!(analyses::peaks_map, module)?)?;
    module.add_function(wrap_pyfunction!(analyses::band_map, module)?)
}

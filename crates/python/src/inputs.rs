//! What options name, on its way from Python and back into a pickle.

use std::path::PathBuf;
use std::sync::Arc;

use landbridge::{Number, try_copy};
use landbridge_formats::costs;
use landbridge_formats::sites::{Position, Sites};
use landbridge_map::{Content, InputFile, Inputs, Result, values};
use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::calls::{exception, internal_error};
use crate::convert::{Scalar, each_pair, number};
use crate::map::Map;
use crate::pickles::{from_json, to_json};

/// An option, the path that it names, the form of what is there, and that.
pub(crate) type Item<'py> = (String, PathBuf, String, Bound<'py, PyAny>);

pub(crate) fn inputs_of(items: Vec<Item<'_>>) -> PyResult<Inputs> {
    let content = |(option, path, form, value): Item| Ok((InputFile { option, path }, content_of(&form, &value)?));
    items.into_iter().map(content).collect::<PyResult<_>>().map(Inputs::new)
}

fn content_of(form: &str, value: &Bound<'_, PyAny>) -> PyResult<Content> {
    let sites = |sites: Result<Sites>| sites.map(|sites| Content::Sites(Arc::new(sites))).map_err(exception);
    Ok(match form {
        "raster" => Content::Raster(value.cast::<Map>()?.get().0.clone()),
        "floats" => Content::Floats(copied(value)?),
        "integers" => Content::Integers(copied(value)?),
        "points" => {
            sites(Sites::try_from_positions(each_pair(&value.extract::<PyReadonlyArray2<f64>>()?)?.map(Position::Map)))?
        }
        "cells" => sites(Sites::try_from_positions(
            each_pair(&value.extract::<PyReadonlyArray2<i64>>()?)?.map(Position::Cell),
        ))?,
        "sites" => sites(from_json(&value.extract::<String>()?))?,
        "geojson" => {
            let (text, system): (String, _) = value.extract()?;
            Content::GeoJson(Arc::new(text), system)
        }
        "layer" => {
            let (json, field): (String, _) = value.extract()?;
            Content::Layer(Arc::new(from_json(&json).map_err(exception)?), field)
        }
        "costs" => {
            let rows: Vec<(Scalar, Scalar, f64)> = value.extract()?;
            Content::CostTable(rows.into_iter().map(|(low, high, cost)| (low.into(), high.into(), cost)).collect())
        }
        _ => return Err(internal_error()),
    })
}

fn copied<T: numpy::Element + Copy>(list: &Bound<'_, PyAny>) -> PyResult<Arc<Vec<T>>> {
    try_copy(list.extract::<PyReadonlyArray1<T>>()?.as_slice()?).map(Arc::new).map_err(exception)
}

pub(crate) fn items_of<'py>(py: Python<'py>, inputs: &Inputs) -> PyResult<Vec<Item<'py>>> {
    let item = |(InputFile { option, path }, content)| {
        let (form, value) = match content {
            Content::Raster(map) => ("raster", Map(map).into_bound_py_any(py)),
            Content::Sites(sites) => ("sites", to_json(&*sites)?.into_bound_py_any(py)),
            Content::GeoJson(text, system) => ("geojson", (text.as_str(), system).into_bound_py_any(py)),
            Content::Layer(layer, field) => ("layer", (to_json(&*layer)?, field).into_bound_py_any(py)),
            Content::CostTable(rows) => {
                let row = |&(low, high, cost)| Ok((number(py, low)?, number(py, high)?, cost));
                ("costs", rows.iter().map(row).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py))
            }
            // Only the functions on arrays give these, and their calls are not kept.
            Content::Floats(_) | Content::Integers(_) => return Err(internal_error()),
        };
        Ok((option, path, form.to_owned(), value?))
    };
    inputs.contents().into_iter().map(item).collect()
}

/// The ranges of a text such as `11,21..24`.
#[pyfunction]
pub(crate) fn parse_values(py: Python<'_>, text: &str) -> PyResult<Vec<(Py<PyAny>, Py<PyAny>)>> {
    let range = |&(low, high): &(Number, Number)| Ok((number(py, low)?, number(py, high)?));
    values::parse(text).map_err(exception)?.ranges().iter().map(range).collect()
}

/// The places of the values and the costs among a DataFrame's headings, which may be those of a file.
#[pyfunction]
pub(crate) fn columns_of_costs(name: &str, headings: Vec<String>) -> PyResult<(usize, usize)> {
    costs::columns_among(&headings).map_err(|error| exception(error.in_file(name)))
}

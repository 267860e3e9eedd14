//! A map: read from a file or copied from an array.

use std::path::PathBuf;

use landbridge::ndarray::{Array2, ArrayView2};
use landbridge::{Values, View, each_type};
use landbridge_formats::raster::{DEFAULT_MAX_CELLS, Palette, Raster, ReadOptions, Scaling};
use landbridge_geo::System;
use landbridge_map::{Cells, Costs, Result, info, zeros};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use super::inputs::{from_json, to_json};
use super::sharing::share;
use crate::calls::{internal_error, on_map};
use crate::convert::{AnyArray, Scalar, number};

#[pyclass(frozen, module = "landbridge._native")]
pub(super) struct Map(pub landbridge_map::Map);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct Reading {
    layer: Option<usize>,
    nodata: Option<Scalar>,
    ignore_nodata: bool,
    /// Whether `crs`, even if it is `None`, stands in for the file's system.
    replace_crs: bool,
    crs: Option<String>,
    bounds: Option<[f64; 4]>,
    max_cells: Option<usize>,
}

impl Reading {
    fn options(&self) -> Result<ReadOptions> {
        self.options_up_to(DEFAULT_MAX_CELLS)
    }

    /// With another default for `max_cells`.
    pub fn options_up_to(&self, max_cells: usize) -> Result<ReadOptions> {
        let mut options = ReadOptions::default();
        options.layer = self.layer;
        options.nodata = self.nodata.map(Into::into);
        options.ignore_nodata = self.ignore_nodata;
        if self.replace_crs {
            options.crs = Some(self.crs.as_deref().map(System::parse).transpose()?);
        }
        options.bounds = self.bounds;
        options.max_cells = self.max_cells.unwrap_or(max_cells);
        Ok(options)
    }
}

/// The file of a map, and its bounds and limit on cells.
type Source = (PathBuf, Option<[f64; 4]>, usize);

/// Everything that a map holds, as `landbridge._maps.parts.Parts` has it.
#[derive(FromPyObject)]
struct Parts<'py> {
    name: String,
    #[pyo3(attribute("native_values"), from_py_with = AnyArray::borrow)]
    values: AnyArray<'py>,
    is_boolean: bool,
    #[pyo3(attribute("native_mask"))]
    mask: Option<PyReadonlyArray2<'py, u8>>,
    nodata: Option<Scalar>,
    scaling: Option<(f64, f64)>,
    georeference: String,
    source: Option<Source>,
    palette: Option<Vec<[u16; 3]>>,
    unit: Option<String>,
}

#[pymethods]
impl Map {
    #[staticmethod]
    fn open(py: Python<'_>, paths: Vec<PathBuf>, reading: Reading, threads: Option<usize>) -> PyResult<Self> {
        on_map(py, threads, |context| landbridge_map::Map::open_mosaic(&paths, &reading.options()?, context)).map(Self)
    }

    /// The description of a file, as JSON.
    #[staticmethod]
    fn file_info(py: Python<'_>, path: PathBuf, reading: Reading, threads: Option<usize>) -> PyResult<String> {
        on_map(py, threads, |context| Ok(info::of_file(&path, &reading.options()?, context)?.json.to_string()))
    }

    fn info(&self, py: Python<'_>) -> PyResult<String> {
        on_map(py, None, |context| Ok(info::of_map(&self.0, context)?.json.to_string()))
    }

    #[new]
    fn new(py: Python<'_>, parts: Parts<'_>) -> PyResult<Self> {
        let Parts { name, is_boolean, nodata, scaling, georeference, source, palette, unit, .. } = parts;
        let values = parts.values.view();
        let mask = parts.mask.as_ref().map(|mask| mask.as_array());
        let map = on_map(py, None, |context| {
            let mut raster = Raster::new(owned(values, is_boolean)?, from_json(&georeference)?);
            raster.set_nodata(nodata.map(Into::into));
            raster.mask = mask.map(|mask| copied(mask, |byte| byte != 0)).transpose()?;
            raster.palette = palette.map(Palette);
            raster.height_unit = unit.as_deref().and_then(landbridge_geo::height_unit_named);
            if let Some((scale, offset)) = scaling {
                raster.scaling = Scaling::checked(scale, offset)?;
            }
            context.warn_of_each(&raster.warnings);
            landbridge_map::Map::new(name, raster)
        })?;
        let Some((path, bounds, max_cells)) = source else { return Ok(Self(map)) };
        let mut options = ReadOptions::default();
        options.bounds = bounds;
        options.max_cells = max_cells;
        Ok(Self(map.read_from(path, options)))
    }

    fn read_cost_raster(&self, py: Python<'_>, path: PathBuf, threads: Option<usize>) -> PyResult<Self> {
        match on_map(py, threads, |context| Costs::read_raster(&path, &self.0, context))? {
            Costs::Raster(map) => Ok(Self(map)),
            _ => Err(internal_error()),
        }
    }

    fn open_companion(&self, py: Python<'_>, path: PathBuf, threads: Option<usize>) -> PyResult<Self> {
        on_map(py, threads, |context| self.0.open_companion(&path, context)).map(Self)
    }

    fn name(&self) -> &str {
        self.0.name()
    }

    fn values<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        share(this, |map| Ok(Cells::Borrowed(map.0.values())))
    }

    fn valid<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        share(this, |map| Ok(Cells::Owned(map.0.valid()?.into())))
    }

    /// Whether anything but the values themselves makes cells invalid.
    fn has_mask(&self) -> bool {
        self.0.raster().is_some_and(|raster| raster.mask.is_some())
    }

    fn nodata(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        self.0.raster().and_then(|raster| raster.nodata).map(|nodata| number(py, nodata)).transpose()
    }

    fn scaling(&self) -> Option<(f64, f64)> {
        self.0.units().0.map(|scaling| (scaling.scale, scaling.offset))
    }

    fn unit(&self) -> Option<&'static str> {
        landbridge_geo::name_of_height_unit(self.0.height_unit()?)
    }

    fn palette(&self) -> Option<Vec<[u16; 3]>> {
        Some(self.0.raster()?.palette.clone()?.0)
    }

    /// In GDAL's order.
    fn transform(&self) -> Option<[f64; 6]> {
        self.0.georeference().transform()
    }

    fn crs(&self) -> Option<String> {
        self.0.georeference().system().and_then(System::name)
    }

    fn length_unit(&self) -> &'static str {
        self.0.georeference().length_unit()
    }

    fn georeference(&self) -> PyResult<String> {
        to_json(self.0.georeference())
    }

    fn source(&self) -> Option<Source> {
        self.0.source().map(|(path, options)| (path.to_owned(), options.bounds, options.max_cells))
    }
}

fn owned(values: View, is_boolean: bool) -> Result<Values> {
    Ok(match values {
        View::U8(bytes) if is_boolean => copied(bytes, |byte| byte != 0)?.into(),
        _ => each_type!(View, values, array => copied(array, |value| value)?.into()),
    })
}

/// Like `mapv`, but running out of memory is an error.
fn copied<From: Copy, To: bytemuck::Zeroable>(array: ArrayView2<From>, convert: fn(From) -> To) -> Result<Array2<To>> {
    let mut copy = zeros(array.dim())?;
    copy.zip_mut_with(&array, |cell, &value| *cell = convert(value));
    Ok(copy)
}

//! A map: read from a file, copied from an array, or borrowing one.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Command, FromArgMatches};
use landbridge::{Values, View, each_type};
use landbridge_analyses::{Reading, parse_for_python};
use landbridge_formats::raster::{Palette, Raster, ReadOptions};
use landbridge_geo::{Scaling, height_unit_named};
use landbridge_map::{Borrowing, GridCells, Result, converted, copied, info, validity};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::calls::{call, exception};
use crate::convert::{Scalar, number};
use crate::georeference::Georeference;
use crate::sharing::{Borrowed, BorrowedCells, share};

#[pyclass(frozen, module = "landbridge._native")]
pub(crate) struct Map(pub landbridge_map::Map);

/// An array with what is known of it, as `landbridge._cells.Cells` has it.
#[derive(FromPyObject)]
struct Lent<'py> {
    name: String,
    #[pyo3(from_py_with = Borrowed::of)]
    native_values: Borrowed,
    native_valid: Option<Bound<'py, PyAny>>,
    nodata: Option<Scalar>,
    background: Option<Scalar>,
    wraps: bool,
    unit: String,
}

/// The file of a map, and its limit on cells.
type Source = (PathBuf, usize);

/// Everything that a map holds, as `landbridge._map_parts.Parts` has it.
#[derive(FromPyObject)]
struct Parts<'py> {
    name: String,
    #[pyo3(attribute("native_values"), from_py_with = Borrowed::of)]
    values: Borrowed,
    is_boolean: bool,
    #[pyo3(attribute("native_mask"))]
    mask: Option<PyReadonlyArray2<'py, u8>>,
    inside: Option<PyReadonlyArray2<'py, bool>>,
    nodata: Option<Scalar>,
    scaling: Option<(f64, f64)>,
    georeference: Py<Georeference>,
    source: Option<Source>,
    palette: Option<Vec<[u16; 3]>>,
    unit: Option<String>,
}

#[pymethods]
impl Map {
    /// The description of a file, as JSON.
    #[staticmethod]
    fn file_info(py: Python<'_>, path: PathBuf, reading: Vec<OsString>, threads: Option<usize>) -> PyResult<String> {
        call(py, threads, |context| Ok(info::of_file(&path, &read_options(reading, false)?, context)?.json.to_string()))
    }

    fn info(&self, py: Python<'_>) -> PyResult<String> {
        call(py, None, |context| Ok(info::of_map(&self.0, context)?.json.to_string()))
    }

    #[new]
    fn new(py: Python<'_>, parts: Parts<'_>) -> PyResult<Self> {
        let Parts { name, is_boolean, nodata, scaling, georeference, source, palette, unit, .. } = parts;
        let values = parts.values.view();
        let mask = parts.mask.as_ref().map(|mask| mask.as_array());
        let inside = parts.inside.as_ref().map(|inside| inside.as_array());
        let map = call(py, None, |context| {
            let mut raster = Raster::new(owned(values, is_boolean)?, georeference.get().0.clone());
            raster.set_nodata(nodata.map(Into::into));
            raster.mask = mask.map(|mask| converted(mask, |byte| byte != 0)).transpose()?;
            raster.palette = palette.map(Palette);
            raster.height_unit = unit.as_deref().and_then(height_unit_named);
            if let Some((scale, offset)) = scaling {
                raster.scaling = Scaling::checked(scale, offset)?;
            }
            context.warn_of_each(&raster.warnings);
            let map = landbridge_map::Map::new(name, raster)?;
            inside.map_or(Ok(map.clone()), |inside| map.with_inside(copied(inside)?))
        })?;
        let Some((path, max_cells)) = source else { return Ok(Self(map)) };
        let mut options = ReadOptions::default();
        options.max_cells = max_cells;
        Ok(Self(map.read_from(path, options)))
    }

    /// `is_placed` is false if the georeference only gives the size of the cells.
    #[staticmethod]
    fn borrowing(cells: Lent<'_>, georeference: &Georeference, is_placed: bool) -> PyResult<Self> {
        let Lent { name, native_values: values, native_valid, nodata, background, wraps, unit } = cells;
        let cells = Arc::new(BorrowedCells { values, mask: native_valid.as_ref().map(Borrowed::of).transpose()? });
        let (nodata, background) = (nodata.map(Into::into), background.map(Into::into));
        let known = Borrowing { nodata, background, wraps, is_placed, height_unit: height_unit_named(&unit) };
        landbridge_map::Map::borrowing(name, cells, georeference.0.clone(), known).map(Self).map_err(exception)
    }

    fn is_a_mask(&self, py: Python<'_>) -> PyResult<bool> {
        call(py, None, |_| self.0.is_a_mask())
    }

    fn is_placed(&self) -> bool {
        self.0.is_placed()
    }

    fn name(&self) -> &str {
        self.0.name()
    }

    fn values<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        share(this, |map| Ok(GridCells::Borrowed(map.0.values())))
    }

    fn valid<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        share(this, |map| Ok(GridCells::Owned(map.0.valid()?.into())))
    }

    /// The cells inside its mask, if it has one.
    fn inside<'py>(this: &Bound<'py, Self>) -> PyResult<Option<Bound<'py, PyAny>>> {
        this.get().0.inside().map(|inside| share(this, |_| Ok(GridCells::Owned(validity(&inside)?.into())))).transpose()
    }

    fn has_mask(&self) -> bool {
        self.0.has_mask()
    }

    fn nodata(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        self.0.nodata().map(|nodata| number(py, nodata)).transpose()
    }

    fn scaling(&self) -> Option<(f64, f64)> {
        self.0.units().0.map(|scaling| (scaling.scale, scaling.offset))
    }

    fn unit(&self) -> Option<&'static str> {
        landbridge_geo::name_of_height_unit(self.0.height_unit()?)
    }

    fn palette(&self) -> Option<Vec<[u16; 3]>> {
        Some(self.0.palette()?.0.clone())
    }

    fn georeference(&self) -> Georeference {
        Georeference(self.0.georeference().clone())
    }

    fn source(&self) -> Option<Source> {
        self.0.source().map(|(path, options)| (path.to_owned(), options.max_cells))
    }
}

fn owned(values: View, is_boolean: bool) -> Result<Values> {
    Ok(match values {
        View::U8(bytes) if is_boolean => converted(bytes, |byte| byte != 0)?.into(),
        _ => each_type!(View, values, array => copied(array)?.into()),
    })
}

pub(crate) fn read_options(flags: Vec<OsString>, runs_in_strips: bool) -> Result<ReadOptions> {
    let matches = parse_for_python(Reading::add_options(Command::new(""), runs_in_strips), flags)?;
    Ok(Reading::from_arg_matches(&matches).expect("the matches are those of its own options").options())
}

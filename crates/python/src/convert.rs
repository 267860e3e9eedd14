//! Between Python's arrays and numbers and the engine's.

use landbridge::ndarray::Array2;
use landbridge::{Cell, Grid, Number, Selection, View};
use numpy::{Element, IntoPyArray, PyArray2, PyReadonlyArray2};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::calls::engine_exception;

macro_rules! any_array {
    ($($variant:ident($type:ty)),*) => {
        /// A borrowed array of any cell type. Booleans come as bytes, since NumPy's may be other than 0 and 1.
        pub(crate) enum AnyArray<'py> {
            $($variant(PyReadonlyArray2<'py, $type>)),*
        }

        impl<'py> AnyArray<'py> {
            pub fn borrow(array: &Bound<'py, PyAny>) -> PyResult<Self> {
                $(if let Ok(array) = array.cast::<PyArray2<$type>>() {
                    return Ok(Self::$variant(numpy::PyArrayMethods::try_readonly(array)?));
                })*
                Err(PyTypeError::new_err("expected a 2-D array of integers or floats"))
            }

            pub fn view(&self) -> View<'_> {
                match self {
                    $(Self::$variant(array) => array.as_array().into()),*
                }
            }
        }
    };
}

any_array!(U8(u8), I8(i8), U16(u16), I16(i16), U32(u32), I32(i32), U64(u64), I64(i64), F32(f32), F64(f64));

/// A Python `int` or `float`, exactly.
#[derive(Clone, Copy, FromPyObject)]
pub(crate) enum Scalar {
    Whole(i128),
    Real(f64),
}

impl From<Scalar> for Number {
    fn from(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Whole(whole) => whole.into(),
            Scalar::Real(real) => real.into(),
        }
    }
}

/// The values, the validity mask and the invalid values of `landbridge._arrays.Cells`.
#[derive(FromPyObject)]
pub(crate) struct Cells<'py> {
    #[pyo3(attribute("native_values"), from_py_with = AnyArray::borrow)]
    values: AnyArray<'py>,
    #[pyo3(attribute("native_valid"))]
    valid: Option<PyReadonlyArray2<'py, u8>>,
    nodata: Vec<Scalar>,
    wraps: bool,
}

impl Cells<'_> {
    pub fn grid(&self) -> PyResult<Grid<'_>> {
        let grid =
            self.nodata.iter().copied().fold(Grid::new(self.values.view()).with_seam(self.wraps), Grid::with_nodata);
        match &self.valid {
            Some(valid) => grid.with_valid(valid.as_array()).map_err(engine_exception),
            None => Ok(grid),
        }
    }
}

/// Inclusive ranges of values.
pub(crate) type Ranges = Vec<(Scalar, Scalar)>;

pub(crate) fn selection(ranges: Ranges) -> Selection {
    ranges.into_iter().fold(Selection::new(), |selection, (low, high)| selection.range(low, high))
}

pub(crate) fn number(py: Python<'_>, number: Number) -> PyResult<Py<PyAny>> {
    match number {
        Number::Int(whole) => whole.into_py_any(py),
        real => real.to_f64().into_py_any(py),
    }
}

/// Cells as an array of (row, col) pairs.
pub(crate) fn pairs<'py>(py: Python<'py>, cells: &[Cell]) -> PyResult<Bound<'py, PyArray2<i64>>> {
    let pairs = collect(cells.iter().map(|cell| [cell.row as i64, cell.col as i64]))?;
    Ok(Array2::from(pairs).into_pyarray(py))
}

/// The rows of an array of two columns in C order.
pub(crate) fn each_pair<'a, T: Element + Copy>(
    array: &'a PyReadonlyArray2<'_, T>,
) -> PyResult<impl Iterator<Item = [T; 2]> + 'a> {
    match array.as_array().to_slice() {
        Some(numbers) => Ok(numbers.as_chunks().0.iter().copied()),
        None => Err(PyTypeError::new_err("expected pairs in C order")),
    }
}

/// Collects items, or raises `MemoryError`.
pub(crate) fn collect<T>(items: impl IntoIterator<Item = T>) -> PyResult<Vec<T>> {
    landbridge::try_collect(items).map_err(engine_exception)
}

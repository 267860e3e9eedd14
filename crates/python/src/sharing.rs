//! Arrays that Rust and NumPy share without a copy, in either direction.
#![allow(unsafe_code)]

use landbridge::{View, each_type};
use landbridge_map::{Cells, GridCells, Result};
use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::PyClass;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pyclass::boolean_struct::True;

use crate::calls::call;

/// A view of a NumPy array, and the array that keeps its cells alive.
#[derive(Debug)]
pub(crate) struct Borrowed {
    /// It is lent only for as long as `self` is.
    view: View<'static>,
    _array: Py<PyAny>,
}

impl Borrowed {
    /// Booleans come as bytes, since NumPy's may be other than 0 and 1.
    pub fn of(array: &Bound<'_, PyAny>) -> PyResult<Self> {
        macro_rules! try_types {
            ($($type:ty),*) => {$(
                if let Ok(typed) = array.cast::<PyArray2<$type>>() {
                    // SAFETY: NumPy neither frees nor moves the cells of an array to which a reference is held, as
                    // `_array` is for as long as the view is. Python has made sure that they are aligned, and the
                    // manual forbids writing to an array while a call reads it.
                    let view = unsafe { typed.as_raw_array().deref_into_view() };
                    return Ok(Self { view: view.into(), _array: array.clone().unbind() });
                }
            )*};
        }
        try_types!(u8, i8, u16, i16, u32, i32, u64, i64, f32, f64);
        Err(PyTypeError::new_err("expected a 2-D array of integers or floats"))
    }

    pub fn view(&self) -> View<'_> {
        self.view
    }
}

#[derive(Debug)]
pub(crate) struct BorrowedCells {
    pub values: Borrowed,
    pub mask: Option<Borrowed>,
}

impl Cells for BorrowedCells {
    fn values(&self) -> View<'_> {
        self.values.view()
    }

    fn mask(&self) -> Option<View<'_>> {
        self.mask.as_ref().map(Borrowed::view)
    }
}

/// The array that `get` gives of `owner`, as a read-only NumPy array. A borrowed one keeps `owner` alive.
pub(crate) fn share<'py, Owner: PyClass<Frozen = True> + Sync>(
    owner: &Bound<'py, Owner>,
    get: impl for<'a> FnOnce(&'a Owner) -> Result<GridCells<'a>> + Send,
) -> PyResult<Bound<'py, PyAny>> {
    let py = owner.py();
    let inside = owner.get();
    let array = match call(py, None, |_| get(inside))? {
        GridCells::Owned(values) => each_type!(Values, values, array => array.into_pyarray(py).into_any()),
        GridCells::Borrowed(view) => {
            let view: View = view;
            each_type!(View, view, array => {
                // SAFETY: the view borrows from `owner` or is static, since `get` must work for every lifetime. The
                // class is frozen, so nothing can move or free those cells while it lives, and the array holds it.
                unsafe { PyArray2::borrow_from_array(&array, owner.clone().into_any()) }.into_any()
            })
        }
    };
    array.getattr("flags")?.setattr("writeable", false)?;
    Ok(array)
}

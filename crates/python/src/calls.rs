//! Running Rust code without the GIL, and turning its errors, warnings and panics into Python's.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, PoisonError};

use landbridge_map::{Context, ErrorKind, Listener};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::memory::Reserve;
use crate::signals::Signals;

/// Runs a job, and then raises its warnings.
pub(crate) fn call<T: Send>(
    py: Python<'_>,
    threads: Option<usize>,
    work: impl FnOnce(Context) -> landbridge_map::Result<T> + Send,
) -> PyResult<T> {
    let warnings = Warnings::default();
    let outcome = detached(py, || work(Context::new(threads, &warnings)))?;
    for warning in warnings.0.into_inner().unwrap_or_else(PoisonError::into_inner) {
        py.import("landbridge._warnings")?.call_method1("warn", (warning,))?;
    }
    outcome.map_err(exception)
}

fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    let signals = Signals::new();
    let reserve = Reserve::fill().map_err(exception)?;
    let progress = signals.progress(reserve);
    let outcome = py.detach(|| catch_unwind(AssertUnwindSafe(|| progress.watch(work))));
    signals.finish()?;
    if reserve.is_spent() {
        return Err(PyMemoryError::new_err("out of memory"));
    }
    outcome.map_err(|_| internal_error())
}

#[derive(Default)]
struct Warnings(Mutex<Vec<String>>);

impl Listener for Warnings {
    fn warn(&self, warning: &str) {
        let mut warnings = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // Two steps of a job may have the same warning.
        if !warnings.iter().any(|earlier| earlier == warning) {
            warnings.push(warning.into());
        }
    }
}

pub(crate) fn internal_error() -> PyErr {
    PyRuntimeError::new_err("an internal error in landbridge; please report it, with the input")
}

pub(crate) fn exception(error: impl Into<landbridge_map::Error>) -> PyErr {
    let error = error.into();
    let message = error.to_string();
    match error.kind {
        ErrorKind::OutOfMemory => PyMemoryError::new_err(message),
        // This picks the subclass of OSError, such as FileNotFoundError.
        ErrorKind::Io(kind) => io::Error::new(kind, message).into(),
        _ => PyValueError::new_err(message),
    }
}

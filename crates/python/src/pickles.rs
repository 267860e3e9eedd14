//! Rust values as the text that a pickle holds.

use landbridge_map::{Error, Result};
use pyo3::PyResult;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::calls::internal_error;

pub(crate) fn to_json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(|_| internal_error())
}

pub(crate) fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json)
        .map_err(|error| Error::invalid(format!("this was pickled by another version of landbridge: {error}")))
}

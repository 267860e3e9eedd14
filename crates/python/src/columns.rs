//! A table as NumPy columns.

use landbridge::{Number, expect_room, try_collect, try_copy, try_push};
use landbridge_formats::write::{ColumnType, Field};
use landbridge_map::{Column, Result};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::calls::exception;

/// What Python needs for a text beside its characters, with its places in a list and in an array.
const BYTES_A_TEXT: usize = 100;

/// The rows so far, by column.
pub(crate) struct Columns(Vec<(String, Fields)>);

enum Fields {
    Whole(Vec<i64>),
    Unsigned(Vec<u64>),
    Single(Vec<f32>),
    Real(Vec<f64>),
    Text(Vec<Option<String>>),
}

impl Columns {
    pub fn new(columns: &[Column]) -> Self {
        let empty = |kind| match kind {
            ColumnType::Whole => Fields::Whole(Vec::new()),
            ColumnType::Unsigned => Fields::Unsigned(Vec::new()),
            ColumnType::Single => Fields::Single(Vec::new()),
            ColumnType::Text => Fields::Text(Vec::new()),
            ColumnType::Real => Fields::Real(Vec::new()),
        };
        Self(columns.iter().map(|column| (column.name.clone(), empty(column.kind))).collect())
    }

    pub fn push(&mut self, row: &[Field]) -> Result<()> {
        self.0.iter_mut().zip(row).try_for_each(|((_, fields), &field)| fields.push(field))
    }

    pub fn into_dict(self, py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
        let dict = PyDict::new(py);
        for (name, fields) in self.0 {
            let array = match fields {
                Fields::Whole(numbers) => numbers.into_pyarray(py).into_any(),
                Fields::Unsigned(numbers) => numbers.into_pyarray(py).into_any(),
                Fields::Single(numbers) => numbers.into_pyarray(py).into_any(),
                Fields::Real(numbers) => numbers.into_pyarray(py).into_any(),
                Fields::Text(texts) => {
                    // PyO3 panics if it cannot make a string or a list.
                    let bytes = texts.iter().map(|text| text.as_ref().map_or(16, |text| BYTES_A_TEXT + 4 * text.len()));
                    expect_room(bytes.sum()).map_err(exception)?;
                    py.import("numpy")?.call_method1("array", (texts, "object"))?
                }
            };
            dict.set_item(name, array)?;
        }
        Ok(dict)
    }
}

impl Fields {
    fn push(&mut self, field: Field) -> Result<()> {
        let real = if let Field::Number(number) = field { number.to_f64() } else { f64::NAN };
        let whole = if let Field::Number(Number::Int(whole)) = field { Some(whole) } else { None };
        match self {
            Self::Whole(numbers) => match whole.and_then(|whole| whole.try_into().ok()) {
                Some(whole) => push(numbers, whole),
                // As in pandas, a gap in a column of integers makes it one of floats.
                None => {
                    *self = Self::Real(try_collect(numbers.iter().map(|&number| number as f64))?);
                    self.push(field)
                }
            },
            Self::Unsigned(numbers) => match whole {
                Some(whole) => push(numbers, whole as u64),
                None => {
                    *self = Self::Real(try_collect(numbers.iter().map(|&number| number as f64))?);
                    self.push(field)
                }
            },
            Self::Single(numbers) => push(numbers, real as f32),
            Self::Real(numbers) => push(numbers, real),
            Self::Text(texts) => push(texts, if let Field::Text(text) = field { Some(copy(text)?) } else { None }),
        }
    }
}

fn push<T>(list: &mut Vec<T>, item: T) -> Result<()> {
    Ok(try_push(list, item)?)
}

fn copy(text: &str) -> Result<String> {
    Ok(String::from_utf8(try_copy(text.as_bytes())?).expect("a copy of a text is a text"))
}

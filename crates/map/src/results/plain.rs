//! A result as plain numbers and arrays, which is how Python's functions on arrays give it.

use landbridge::{Cell, Number, Values, try_collect};
use landbridge_formats::{Error, Result};
use ndarray::{Array1, Array2, Axis};

#[derive(Debug)]
pub enum Plain {
    Nothing,
    Flag(bool),
    Number(Number),
    /// One row, which stands for an array of one dimension.
    List(Values),
    Grid(Values),
    Several(Vec<Self>),
}

/// A result gives either all at once or part by part.
pub trait PlainParts: Send + Sync {
    /// All of it, with no array copied.
    fn into_plain(self: Box<Self>) -> Result<Plain> {
        Err(no_such_part("all"))
    }

    /// A part that is worked out now. Some take an argument, such as the place of a link.
    fn part(&self, name: &str, _argument: f64) -> Result<Plain> {
        Err(no_such_part(name))
    }
}

impl PlainParts for Plain {
    fn into_plain(self: Box<Self>) -> Result<Plain> {
        Ok(*self)
    }
}

pub fn no_such_part(name: &str) -> Error {
    Error::invalid(format!("the result has no part {name:?}"))
}

impl Plain {
    pub fn number(number: impl Into<Number>) -> Self {
        Self::Number(number.into())
    }

    pub fn count(count: usize) -> Self {
        Self::number(count as u64)
    }

    pub fn or_nothing(number: Option<impl Into<Number>>) -> Self {
        number.map_or(Self::Nothing, Self::number)
    }

    pub fn grid(grid: impl Into<Values>) -> Self {
        Self::Grid(grid.into())
    }

    pub fn list<T>(items: impl IntoIterator<Item = T>) -> Result<Self>
    where
        Values: From<Array2<T>>,
    {
        Ok(Self::List(Array1::from(try_collect(items)?).insert_axis(Axis(0)).into()))
    }

    /// An array of two columns.
    pub fn pairs(pairs: impl IntoIterator<Item = [i64; 2]>) -> Result<Self> {
        Ok(Self::grid(Array2::from(try_collect(pairs)?)))
    }

    /// Their rows and columns.
    pub fn cells(cells: impl IntoIterator<Item = Cell>) -> Result<Self> {
        Self::pairs(cells.into_iter().map(|cell| [cell.row as i64, cell.col as i64]))
    }
}

//! Writing a table as CSV.

use std::io::Write;

use landbridge::Number;

use crate::Result;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnType {
    /// Integers that fit an `i64`.
    Whole,
    /// Integers that fit a `u64`.
    Unsigned,
    /// Floats of single precision.
    Single,
    /// Floats of double precision.
    Real,
    /// Text, which may be empty.
    Text,
}

/// A value in a table, or a property of a feature.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field<'a> {
    /// No value. A number that is not finite is written in the same way.
    Empty,
    /// A number.
    Number(Number),
    /// Text, which may come from a user.
    Text(&'a str),
}

impl<'a> From<&'a str> for Field<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

impl<T: Into<Self>> From<Option<T>> for Field<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

impl From<usize> for Field<'_> {
    fn from(count: usize) -> Self {
        Self::Number(Number::Int(count as i128))
    }
}

macro_rules! from_numbers {
    ($($type:ty),*) => {$(
        impl From<$type> for Field<'_> {
            fn from(number: $type) -> Self {
                Self::Number(number.into())
            }
        }
    )*};
}

from_numbers!(Number, i32, u32, i64, u64, f32, f64);

/// Writes CSV in which text stays text when a spreadsheet opens it.
///
/// # Examples
/// ```
/// let mut csv = Vec::new();
/// let mut table = landbridge_formats::write::TableWriter::new(&mut csv, &["name", "height"])?;
/// table.row(&["=1+1".into(), (-2.5).into()])?;
/// table.finish()?;
/// assert_eq!(csv, b"name,height\n\"'=1+1\",-2.5\n");
/// # Ok::<(), landbridge_formats::Error>(())
/// ```
#[derive(Debug)]
pub struct TableWriter<W> {
    out: W,
}

impl<W: Write> TableWriter<W> {
    /// Writes the header.
    pub fn new(out: W, columns: &[&str]) -> Result<Self> {
        let mut table = Self { out };
        table.row(&columns.iter().copied().map(Field::Text).collect::<Vec<_>>())?;
        Ok(table)
    }

    /// Writes one field for each column.
    pub fn row(&mut self, fields: &[Field<'_>]) -> Result<()> {
        for (index, field) in fields.iter().enumerate() {
            if index > 0 {
                self.out.write_all(b",")?;
            }
            match *field {
                Field::Number(number) if number.to_f64().is_finite() => write!(self.out, "{number}")?,
                Field::Text(text) => self.text(text)?,
                _ => {}
            }
        }
        Ok(self.out.write_all(b"\n")?)
    }

    fn text(&mut self, text: &str) -> std::io::Result<()> {
        let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        // Spreadsheets may also split at semicolons and tabs.
        if guard.is_empty() && !text.contains([',', ';', '\t', '"', '\r', '\n']) {
            return self.out.write_all(text.as_bytes());
        }
        write!(self.out, "\"{guard}{}\"", text.replace('"', "\"\""))
    }

    /// Flushes the table.
    pub fn finish(mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }
}

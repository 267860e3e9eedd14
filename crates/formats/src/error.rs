//! What can go wrong with a file, and where.

use std::path::Path;
use std::{fmt, io};

/// The result of reading or writing.
pub type Result<T> = std::result::Result<T, Error>;

/// A fault in a file or an argument. It prints as `towns.csv, line 4: the cause`.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}{cause}", location(file.as_deref(), *place))]
#[non_exhaustive]
pub struct Error {
    /// The sort of fault.
    pub kind: ErrorKind,
    /// The file, where it is known. Functions that take bytes or a writer leave it to [`Error::in_file`].
    pub file: Option<String>,
    /// The place in the file.
    pub place: Option<Place>,
    /// The cause and, where there is one, the way out.
    pub cause: String,
}

/// The sorts of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The system refused to read or write.
    Io(io::ErrorKind),
    /// The input is malformed, ambiguous or at odds with an option.
    Invalid,
    /// The input is well formed, but uses something that landbridge does not handle.
    Unsupported,
    /// The input is past a limit, or does not fit in memory.
    TooLarge,
}

/// A place in a file, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A line of text.
    Line(usize),
    /// A feature of a GeoJSON collection.
    Feature(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(formatter, "line {line}"),
            Self::Feature(feature) => write!(formatter, "feature {feature}"),
        }
    }
}

/// The start of a message about a file, such as `towns.csv, line 4: `.
pub(crate) fn location(file: Option<&str>, place: Option<Place>) -> String {
    match (file, place) {
        (Some(file), Some(place)) => format!("{file}, {place}: "),
        (Some(file), None) => format!("{file}: "),
        (None, Some(place)) => format!("{place}: "),
        (None, None) => String::new(),
    }
}

impl Error {
    /// Names the file, unless the error names one already.
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.file.get_or_insert_with(|| file.as_ref().display().to_string());
        self
    }

    pub(crate) fn invalid(cause: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Invalid, file: None, place: None, cause: cause.into() }
    }

    pub(crate) fn unsupported(cause: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Unsupported, ..Self::invalid(cause) }
    }

    pub(crate) fn too_large(cause: impl Into<String>) -> Self {
        Self { kind: ErrorKind::TooLarge, ..Self::invalid(cause) }
    }

    pub(crate) fn out_of_memory(bytes: usize) -> Self {
        landbridge::Error::OutOfMemory { bytes }.into()
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.place.get_or_insert(place);
        self
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        self.at(Place::Line(line))
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self { kind: ErrorKind::Io(error.kind()), ..Self::invalid(error.to_string()) }
    }
}

impl From<landbridge::Error> for Error {
    fn from(error: landbridge::Error) -> Self {
        match error {
            landbridge::Error::OutOfMemory { .. } => Self::too_large(error.to_string()),
            _ => Self::invalid(error.to_string()),
        }
    }
}

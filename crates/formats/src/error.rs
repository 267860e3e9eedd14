//! What can go wrong with an input, and where.

use std::path::Path;
use std::{fmt, io};

use landbridge_messages::{Wording, say};
use serde::{Deserialize, Serialize};

/// The result of reading, writing or placing something on a map.
pub type Result<T> = std::result::Result<T, Error>;

/// A fault in a file or an argument. It prints as `towns.csv, line 4: the cause`.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}{cause}", location(file.as_deref(), *place))]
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
pub enum ErrorKind {
    /// The system refused to read or write.
    Io(io::ErrorKind),
    /// The input is malformed, ambiguous or at odds with an option.
    Invalid,
    /// The input is well formed, but uses something that landbridge does not handle.
    Unsupported,
    /// The input is past a limit.
    TooLarge,
    /// It does not fit in memory.
    OutOfMemory,
}

/// A place in a file, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    /// A line of text.
    Line(usize),
    /// A feature of a vector layer.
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
pub fn location(file: Option<&str>, place: Option<Place>) -> String {
    match (file, place) {
        (Some(file), Some(place)) => format!("{file}, {place}: "),
        (Some(file), None) => format!("{file}: "),
        (None, Some(place)) => format!("{place}: "),
        (None, None) => String::new(),
    }
}

impl Error {
    fn new(kind: ErrorKind, cause: String) -> Self {
        Self { kind, file: None, place: None, cause }
    }

    /// An error of the kind [`ErrorKind::Invalid`].
    pub fn invalid(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, cause.into())
    }

    /// An error of the kind [`ErrorKind::Unsupported`].
    pub fn unsupported(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, cause.into())
    }

    /// An error of the kind [`ErrorKind::TooLarge`].
    pub fn too_large(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::TooLarge, cause.into())
    }

    /// An error of the kind [`ErrorKind::OutOfMemory`], for an allocation that failed.
    pub fn out_of_memory(bytes: usize) -> Self {
        landbridge::Error::OutOfMemory { bytes }.into()
    }

    /// Names the file, unless the error names one already.
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.file.get_or_insert_with(|| file.as_ref().display().to_string());
        self
    }

    /// Puts why a file cannot be written into a learner's language.
    pub fn of_an_output_in(self, wording: Wording) -> Self {
        let cause = &self.cause;
        let cause = match (wording.translated("output", cause), self.kind) {
            (Some(translated), _) => translated.into(),
            (None, ErrorKind::Io(io::ErrorKind::PermissionDenied)) => say!(wording, "output.denied", cause),
            (None, ErrorKind::Io(io::ErrorKind::AlreadyExists)) => say!(wording, "output.not-a-folder"),
            (None, ErrorKind::Io(io::ErrorKind::StorageFull)) => say!(wording, "output.full", cause),
            (None, _) => say!(wording, "output.failed", cause),
        };
        Self { cause, ..self }
    }

    /// Gives the place, unless the error has one already.
    pub fn at(mut self, place: Place) -> Self {
        self.place.get_or_insert(place);
        self
    }

    /// Gives the line, from 1, unless the error has a place already.
    pub fn on_line(self, line: usize) -> Self {
        self.at(Place::Line(line))
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let is_out_of_memory = error.kind() == io::ErrorKind::OutOfMemory;
        Self::new(
            if is_out_of_memory { ErrorKind::OutOfMemory } else { ErrorKind::Io(error.kind()) },
            error.to_string(),
        )
    }
}

impl From<landbridge::Error> for Error {
    fn from(error: landbridge::Error) -> Self {
        match error {
            landbridge::Error::OutOfMemory { .. } => Self::new(ErrorKind::OutOfMemory, error.to_string()),
            landbridge::Error::Spill { .. } => {
                let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
                let cause = format!("{error}; set {variable} to a folder with room");
                Self::from(std::io::Error::other(cause)).in_file(std::env::temp_dir())
            }
            landbridge::Error::PastTheWorkspace { .. } | landbridge::Error::TooManyCorners => {
                Self::too_large(error.to_string())
            }
            _ => Self::invalid(error.to_string()),
        }
    }
}

impl From<landbridge_geo::Error> for Error {
    fn from(error: landbridge_geo::Error) -> Self {
        match error {
            landbridge_geo::Error::Invalid(cause) => Self::invalid(cause),
            landbridge_geo::Error::Unsupported(cause) => Self::unsupported(cause),
            landbridge_geo::Error::Engine(error) => error.into(),
        }
    }
}

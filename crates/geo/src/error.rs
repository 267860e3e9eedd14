//! Why something cannot be placed or measured.

/// The result of placing or measuring something.
pub type Result<T> = std::result::Result<T, Error>;

/// Its text gives the cause and, where there is one, the way out.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// A transform or a system is malformed, or at odds with another.
    #[error("{0}")]
    Invalid(String),
    /// It is well formed, but landbridge cannot compute with it.
    #[error("{0}")]
    Unsupported(String),
    /// Measuring ran out of memory, or was cancelled.
    #[error(transparent)]
    Engine(#[from] landbridge::Error),
}

impl Error {
    pub(crate) fn invalid(cause: impl Into<String>) -> Self {
        Self::Invalid(cause.into())
    }

    pub(crate) fn unsupported(cause: impl Into<String>) -> Self {
        Self::Unsupported(cause.into())
    }
}

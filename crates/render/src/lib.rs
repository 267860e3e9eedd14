//! Three views of a finished analysis, each drawn from a [`Scene`]:
//! step-by-step text ([`explain`]), a picture ([`png()`], [`gif()`]) and a page that plays the run ([`report`]).

mod colours;
mod explain;
mod picture;
mod reduction;
mod report;
mod scene;
mod words;

pub use explain::explain;
pub use picture::{gif, png};
pub use report::report;
pub use scene::{Analysis, Scene};
pub use words::{counted, rounded};

/// Why a view could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Replaying the analysis failed.
    #[error(transparent)]
    Engine(#[from] landbridge::Error),
    /// Encoding or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// The result of making a view.
pub type Result<T> = std::result::Result<T, Error>;

//! When and how do places on a grid connect?

mod error;
mod execution;
mod grid;
mod kernels;
mod structures;

pub use error::{Error, Result};
pub use execution::Execution;
pub use grid::{Cell, Connectivity, Grid, MAX_CELLS, Number, Selection, Spacing, ValueType, Values, View};
pub use kernels::{InstructionSet, zeroed};

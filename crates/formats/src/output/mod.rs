//! Files that appear whole or not at all.

mod companions;
mod early_sync;
mod geopackage;
mod paths;
mod registry;
mod staged;
mod swap;

pub use companions::Companions;
pub(crate) use early_sync::EarlySync;
pub(crate) use geopackage::add_index_triggers;
pub use geopackage::check_layer;
pub use paths::is_same_file;
pub use registry::{remove_staged_files, try_remove_staged_files};
pub use staged::{StagedFile, commit_together};

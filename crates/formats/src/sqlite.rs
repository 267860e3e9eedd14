//! What reading and writing a GeoPackage share.

use std::io;
use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;

use crate::Error;

/// The name of a table or a column as SQL, whatever characters it holds.
pub(crate) fn identifier(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// SQLite's error as ours.
pub(crate) fn fault(error: rusqlite::Error) -> Error {
    match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => io::Error::from(io::ErrorKind::StorageFull).into(),
        Some(ErrorCode::OutOfMemory) => io::Error::from(io::ErrorKind::OutOfMemory).into(),
        Some(ErrorCode::SystemIoFailure | ErrorCode::CannotOpen | ErrorCode::ReadOnly) => {
            io::Error::other(error.to_string()).into()
        }
        _ => Error::invalid(format!("it is not a usable GeoPackage: {error}")),
    }
}

/// The path of one of a database's journals, such as `-wal`.
pub(crate) fn with_suffix(database: &Path, suffix: &str) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The URI of a database that is only read. SQLite then takes no lock, and makes no file beside it.
pub(crate) fn immutable_uri(path: &Path) -> String {
    let escaped: String = path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02X}")).collect();
    format!("file:{escaped}?immutable=1")
}

/// The first ID for a system that has no EPSG code, beyond all that do.
pub(crate) const USER_DEFINED_SYSTEM: i32 = 100_000;

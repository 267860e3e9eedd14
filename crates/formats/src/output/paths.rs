//! Where a path leads.

use std::path::{Path, PathBuf};
use std::{fs, io};

#[cfg(not(unix))]
use same_file::is_same_file as is_same_existing_file;

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// Whether two paths lead to one file, by any links, or would once it is written.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    // Opening a pipe to compare it could wait for ever.
    if first.is_file() && second.is_file() {
        return is_same_existing_file(first, second).unwrap_or(false);
    }
    matches!((resolve(first), resolve(second)), (Ok(first), Ok(second)) if first == second)
}

/// Neither is opened, since closing a file frees the locks that SQLite holds on it anywhere in the process.
#[cfg(unix)]
fn is_same_existing_file(first: &Path, second: &Path) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;

    let identity = |path: &Path| path.metadata().map(|file| (file.dev(), file.ino()));
    Ok(identity(first)? == identity(second)?)
}

pub(super) fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The full path at the end of any links. Only its folder has to exist.
pub(super) fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(next) => path = folder(&path).join(next),
            Err(_) => {
                return Ok(folder(&path).canonicalize()?.join(path.file_name().ok_or(io::ErrorKind::InvalidFilename)?));
            }
        }
    }
    Err(io::Error::other("its links form a loop"))
}

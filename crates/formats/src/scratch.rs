//! Temporary folders, listed so that a program that is ending early can remove them.

use std::fs::{self, DirBuilder};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::temporary::Temporary;

static FOLDERS: Mutex<Vec<Temporary>> = Mutex::new(Vec::new());

fn folders() -> MutexGuard<'static, Vec<Temporary>> {
    FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A private folder among the system's temporary files, which is removed when dropped.
pub(crate) struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> io::Result<Self> {
        let mut folders = folders();
        let folder = Temporary::name_in(&std::env::temp_dir())?;
        let builder = &mut DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
        builder.create(folder.path())?;
        let scratch = Self(folder.path().to_owned());
        folders.push(folder);
        Ok(scratch)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut folders = folders();
        _ = fs::remove_dir_all(self.path());
        folders.retain(|folder| folder.path() != self.path());
    }
}

pub(crate) fn remove_all() {
    for folder in folders().drain(..) {
        _ = fs::remove_dir_all(folder.path());
    }
}

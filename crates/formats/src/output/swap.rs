//! Changes to several files that are undone unless all succeed.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::paths::folder;
use crate::temporary::Temporary;

/// Each path that was changed, and what it held. Dropping this puts those back.
#[derive(Default)]
pub(super) struct Swap(Vec<(PathBuf, Before)>);

enum Before {
    Nothing,
    Kept(Temporary),
    /// The file system has no hard links, as on FAT.
    NotKept,
}

impl Swap {
    /// The old file is kept by a second link, so that there is no moment at which `target` is absent.
    pub fn replace(&mut self, target: &Path, new: &Path) -> io::Result<()> {
        let link = Temporary::name_in(folder(target))?;
        let before = match fs::hard_link(target, link.path()) {
            Ok(()) => Before::Kept(link),
            Err(_) if target.exists() => Before::NotKept,
            Err(_) => Before::Nothing,
        };
        fs::rename(new, target)?;
        self.0.push((target.to_owned(), before));
        Ok(())
    }

    /// Puts a file where there was none, or tells that another program has just put one there.
    pub fn add(&mut self, target: &Path, new: &Path) -> io::Result<bool> {
        match fs::hard_link(new, target) {
            Ok(()) => {}
            Err(_) if target.exists() => return Ok(false),
            Err(_) => fs::rename(new, target)?,
        }
        self.0.push((target.to_owned(), Before::Nothing));
        Ok(true)
    }

    pub fn remove(&mut self, path: &Path) -> io::Result<()> {
        let aside = Temporary::name_in(folder(path))?;
        match fs::rename(path, aside.path()) {
            Ok(()) => self.0.push((path.to_owned(), Before::Kept(aside))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Lets the old files go, and makes the new names outlast a power cut.
    pub fn keep(mut self) {
        let folders: BTreeSet<PathBuf> = self.0.drain(..).map(|(path, _)| folder(&path).to_owned()).collect();
        for folder in folders {
            // Not every system can sync a folder, and the files are in place either way.
            _ = File::open(folder).and_then(|folder| folder.sync_all());
        }
    }
}

impl Drop for Swap {
    fn drop(&mut self) {
        for (path, before) in self.0.drain(..).rev() {
            match before {
                Before::Nothing => _ = fs::remove_file(path),
                Before::Kept(old) => {
                    // If it cannot go back, it stays under its temporary name rather than be lost.
                    if fs::rename(old.path(), path).is_err() {
                        old.keep();
                    }
                }
                Before::NotKept => {}
            }
        }
    }
}

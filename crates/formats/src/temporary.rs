//! Names for temporary files and folders, by which a later run knows those that a killed run left.
//!
//! Beside each lies an empty file that its process keeps locked. The system frees the lock however the process ends.
//! The lock is not on the temporary file itself, where on some systems it would keep SQLite out.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use tempfile::{Builder, NamedTempFile};

const PREFIX: &str = ".landbridge-";
const LOCK: &str = "lock";
const CONTENT: &str = "tmp";
/// Listing a folder for each of many files in it would take quadratic time.
const BETWEEN_SWEEPS: Duration = Duration::from_secs(1);
/// A cluster's disk may not show one machine the locks of another, so that one's files must also have lain this long.
const PATIENCE: Duration = Duration::from_secs(24 * 60 * 60);

/// How the names start that are made under this running kernel.
static OWN_PREFIX: LazyLock<String> = LazyLock::new(|| {
    let boot = fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default();
    format!("{PREFIX}{}-", boot.get(..8).unwrap_or("0"))
});

/// A hidden name that is this process's to use. A file of that name is removed when this is dropped.
#[derive(Debug)]
pub(crate) struct Temporary {
    path: PathBuf,
    lock: Option<NamedTempFile>,
}

impl Temporary {
    /// Reserves a name, under which there is nothing yet, and removes what killed runs left in the folder.
    pub fn name_in(folder: &Path) -> io::Result<Self> {
        if is_due_for_a_sweep(folder) {
            sweep(folder);
        }
        let suffix = format!(".{LOCK}");
        // `File::create_new` gives the usual permissions, so whoever shares the folder can clear it.
        let lock =
            Builder::new().prefix(&*OWN_PREFIX).suffix(&suffix).make_in(folder, |path| File::create_new(path))?;
        // Where nothing can be locked, the lock's file goes at once, and no sweep touches a name that has none.
        Ok(Self { path: lock.path().with_extension(CONTENT), lock: lock.as_file().lock().is_ok().then_some(lock) })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Leaves the file for good.
    pub fn keep(mut self) {
        self.lock.take();
        self.path.clear();
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}

fn is_due_for_a_sweep(folder: &Path) -> bool {
    static LAST: Mutex<Option<(PathBuf, Instant)>> = Mutex::new(None);
    let Ok(mut last) = LAST.try_lock() else { return true };
    let is_due = last.as_ref().is_none_or(|(swept, time)| swept != folder || time.elapsed() >= BETWEEN_SWEEPS);
    if is_due {
        *last = Some((folder.to_owned(), Instant::now()));
    }
    is_due
}

/// What cannot be removed is left, since it is no reason for this run to fail.
fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let Ok(name) = entry.file_name().into_string() else { continue };
        let is_lock = name.starts_with(PREFIX) && Path::new(&name).extension().is_some_and(|ending| ending == LOCK);
        if is_lock && entry.file_type().is_ok_and(|kind| kind.is_file()) {
            _ = remove_if_abandoned(&entry.path(), name.starts_with(&*OWN_PREFIX));
        }
    }
}

fn remove_if_abandoned(lock_path: &Path, is_of_this_machine: bool) -> io::Result<()> {
    let content = lock_path.with_extension(CONTENT);
    let is_recent = |path: &Path| {
        let changed = path.symlink_metadata().and_then(|file| file.modified());
        changed.is_ok_and(|time| time.elapsed().unwrap_or_default() < PATIENCE)
    };
    if !is_of_this_machine && (is_recent(lock_path) || is_recent(&content)) {
        return Ok(());
    }
    let lock = File::options().write(true).open(lock_path)?;
    lock.try_lock()?;
    match content.symlink_metadata() {
        Ok(found) if found.is_dir() => fs::remove_dir_all(content)?,
        Ok(_) => fs::remove_file(content)?,
        Err(_) => {}
    }
    fs::remove_file(lock_path)
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn the_files_of_another_machine_go_only_after_a_day() {
        let folder = tempfile::tempdir().unwrap();
        let files = [LOCK, CONTENT].map(|ending| folder.path().join(format!("{PREFIX}elsewhere-abc.{ending}")));
        for file in &files {
            File::create(file).unwrap();
        }
        for file in &files {
            sweep(folder.path());
            assert!(files.iter().all(|file| file.exists()));
            File::create(file).unwrap().set_modified(SystemTime::now() - 2 * PATIENCE).unwrap();
        }
        sweep(folder.path());
        assert!(!files.iter().any(|file| file.exists()));
    }
}

//! The temporary files that exist, so that a program that is ending early can remove them.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

use crate::scratch;
use crate::temporary::Temporary;

/// Each is removed when dropped. It is `None` once the program is interrupted.
static STAGED: Mutex<Option<Vec<Temporary>>> = Mutex::new(Some(Vec::new()));
/// Held while a GeoPackage is open to be changed, and taken before [`STAGED`].
static DATABASES: Mutex<()> = Mutex::new(());
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Removes every file that is staged or unpacked, and makes later creations and commits fail.
/// A commit under way ends first, and a GeoPackage that is half changed is rolled back.
///
/// It takes a lock, so call it from a thread that handles Ctrl-C, and not from a raw signal handler.
pub fn remove_staged_files() {
    IS_INTERRUPTED.store(true, Ordering::Relaxed);
    let _turn = turn_at_databases();
    Staged::lock().0.take();
    scratch::remove_all();
}

/// [`remove_staged_files`] for an allocator that has failed, perhaps while its own thread holds the lock.
/// It allocates nothing, and gives up after a second.
pub fn try_remove_staged_files() {
    for _ in 0..100 {
        match STAGED.try_lock() {
            Ok(mut staged) => return drop(staged.take()),
            Err(TryLockError::Poisoned(staged)) => return drop(staged.into_inner().take()),
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(10)),
        }
    }
}

/// An interruption waits until this is dropped, so its holder must ask [`expect_no_interruption`] as it goes.
pub(super) fn turn_at_databases() -> MutexGuard<'static, ()> {
    DATABASES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn expect_no_interruption() -> io::Result<()> {
    if IS_INTERRUPTED.load(Ordering::Relaxed) { Err(interrupted()) } else { Ok(()) }
}

/// The list, which no interruption touches while this is held.
pub(super) struct Staged(MutexGuard<'static, Option<Vec<Temporary>>>);

impl Staged {
    pub fn lock() -> Self {
        Self(STAGED.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Fails if the files are gone.
    pub fn list(&mut self) -> io::Result<&mut Vec<Temporary>> {
        self.0.as_mut().ok_or_else(interrupted)
    }
}

/// Stands for an entry of the list, and removes its file when dropped.
#[derive(Debug)]
pub(super) struct Registration(PathBuf);

impl Registration {
    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn create_in(folder: &Path) -> io::Result<(File, Self)> {
        let mut staged = Staged::lock();
        let list = staged.list()?;
        let temporary = Temporary::name_in(folder)?;
        let file = File::create_new(temporary.path())?;
        let registration = Self(temporary.path().to_owned());
        list.push(temporary);
        Ok((file, registration))
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        if let Ok(list) = Staged::lock().list() {
            list.retain(|temporary| temporary.path() != self.0);
        }
    }
}

fn interrupted() -> io::Error {
    io::Error::other("the run was interrupted")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thread_that_holds_the_lock_is_not_kept_waiting_for_itself() {
        let staged = Staged::lock();
        try_remove_staged_files();
        assert!(staged.0.is_some());
    }
}

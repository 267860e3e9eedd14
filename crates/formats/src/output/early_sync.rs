//! Sending a large file to the disk while more of it is being made, so that the commit has little left to wait for.

use std::fs::File;
use std::io;
use std::thread::{Builder, JoinHandle};

use crate::memory::check_room;

const BYTES_BETWEEN_SYNCS: usize = 8 << 20;
/// A thread that starts with no memory left aborts the process.
const ROOM_FOR_A_THREAD: usize = 144 << 20;

#[derive(Debug, Default)]
pub(crate) struct EarlySync {
    unsynced: usize,
    under_way: Option<JoinHandle<io::Result<()>>>,
}

impl EarlySync {
    /// Counts bytes that were written to `file`.
    #[inline]
    pub fn count(&mut self, bytes: usize, file: &File) -> io::Result<()> {
        self.unsynced += bytes;
        if self.unsynced >= BYTES_BETWEEN_SYNCS && self.under_way.as_ref().is_none_or(JoinHandle::is_finished) {
            self.wait()?;
            self.unsynced = 0;
            if check_room(ROOM_FOR_A_THREAD).is_ok() {
                let file = file.try_clone()?;
                // If the system refuses a thread, the commit does it all.
                self.under_way = Builder::new().spawn(move || file.sync_data()).ok();
            }
        }
        Ok(())
    }

    /// The system reports a failed write only once, so this one's must be passed on.
    pub fn wait(&mut self) -> io::Result<()> {
        self.under_way.take().map_or(Ok(()), |sync| sync.join().expect("a sync does not panic"))
    }
}

impl Drop for EarlySync {
    /// No thread may outlive the job, since the process may fork.
    fn drop(&mut self) {
        _ = self.wait();
    }
}

//! The database being written. SQLite takes about as long to store features as it takes to make them, so it may do
//! that on a thread of its own.

use std::fs::File;
use std::panic::resume_unwind;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use rusqlite::Connection;

use crate::Result;
use crate::output::EarlySync;
use crate::sqlite::fault;

/// How many jobs may wait for the thread, which evens out the pace of the two.
const WAITING_JOBS: usize = 4;

type Job = Box<dyn FnOnce(&Connection) -> Result<()> + Send>;

#[derive(Debug)]
pub(super) struct Database {
    connection: Arc<Mutex<Connection>>,
    /// The connection's file, if it is to reach the disk.
    file: Option<File>,
    early_sync: EarlySync,
    pub may_use_a_thread: bool,
    worker: Option<(SyncSender<Job>, JoinHandle<Result<()>>)>,
}

impl Database {
    pub fn new(connection: Connection, file: Option<File>) -> Self {
        let (connection, early_sync) = (Arc::new(Mutex::new(connection)), EarlySync::default());
        Self { connection, file, early_sync, may_use_a_thread: false, worker: None }
    }

    /// The connection, once the work that was started is done.
    pub fn idle(&mut self) -> Result<MutexGuard<'_, Connection>> {
        if let Some((jobs, thread)) = self.worker.take() {
            drop(jobs);
            thread.join().unwrap_or_else(|panic| resume_unwind(panic))?;
        }
        Ok(self.connection.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn commit(mut self) -> Result<()> {
        self.idle()?.execute_batch("COMMIT").map_err(fault)?;
        Ok(self.early_sync.wait()?)
    }

    /// Starts work that stores about so many bytes, after that which came before. Its error may come from a later call instead.
    pub fn start(&mut self, bytes: usize, work: impl FnOnce(&Connection) -> Result<()> + Send + 'static) -> Result<()> {
        if let Some(file) = &self.file {
            self.early_sync.count(bytes, file)?;
        }
        if !self.may_use_a_thread {
            return work(&*self.idle()?);
        }
        let (jobs, _) = match &mut self.worker {
            Some(worker) => worker,
            none => {
                let (jobs, waiting) = mpsc::sync_channel::<Job>(WAITING_JOBS);
                let connection = Arc::clone(&self.connection);
                let run = move || {
                    let connection = connection.lock().unwrap_or_else(PoisonError::into_inner);
                    waiting.iter().try_for_each(|job| job(&connection))
                };
                none.insert((jobs, thread::Builder::new().spawn(run)?))
            }
        };
        if jobs.send(Box::new(work)).is_err() {
            // The thread has stopped at an error, which this returns.
            drop(self.idle()?);
        }
        Ok(())
    }
}

impl Drop for Database {
    /// The file must be closed before it is removed.
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.worker.take() {
            drop(jobs);
            _ = thread.join();
        }
    }
}

//! What a job needs from whoever runs it: threads, and someone to tell.

use std::fmt::Display;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use landbridge::{Execution, Progress, Task};
use landbridge_formats::{Error, Result};

const BETWEEN_REPORTS: Duration = Duration::from_millis(50);
/// With less memory than this to spare, a codec gets one thread. Each takes a stack and, with glibc, a heap of 64 MiB.
const ROOM_FOR_THREADS: usize = 144 << 20;
const STACK_BYTES: usize = 2 << 20;

/// The steps of a job, in order.
#[derive(Clone, Copy, Debug)]
pub enum Stage<'a> {
    /// Reading this file.
    Reading(&'a Path),
    /// The analysis itself.
    Analysing,
    /// Writing this file.
    Writing(&'a Path),
}

/// Hears how a job is going.
pub trait Listener: Sync {
    /// Something that the user should know, though the job goes on.
    fn warn(&self, warning: &str);

    /// A new step begins.
    fn stage(&self, _stage: Stage) {}

    /// More about the step under way, put into words only if someone is watching.
    fn detail(&self, _words: &dyn Fn() -> String) {}
}

/// How a job runs. Nothing here changes its result. By default it uses every core and tells nobody.
#[derive(Clone, Copy, Default)]
pub struct Context<'a> {
    /// The most threads to use; `None` is one for each core.
    pub threads: Option<usize>,
    /// Who hears the warnings and the progress.
    pub listener: Option<&'a dyn Listener>,
}

impl<'a> Context<'a> {
    /// A context that tells `listener`.
    pub fn new(threads: Option<usize>, listener: &'a dyn Listener) -> Self {
        Self { threads, listener: Some(listener) }
    }

    /// Passes a warning to the listener.
    pub fn warn(self, warning: impl Display) {
        if let Some(listener) = self.listener {
            listener.warn(&warning.to_string());
        }
    }

    pub fn warn_if(self, warning: Option<impl Display>) {
        if let Some(warning) = warning {
            self.warn(warning);
        }
    }

    /// Passes warnings on to the listener.
    pub fn warn_of_each(self, warnings: &[String]) {
        for warning in warnings {
            self.warn(warning);
        }
    }

    pub fn stage(self, stage: Stage) {
        if let Some(listener) = self.listener {
            listener.stage(stage);
        }
    }

    pub fn detail(self, words: impl Fn() -> String) {
        if let Some(listener) = self.listener {
            listener.detail(&words);
        }
    }

    pub fn execution(self) -> Execution {
        Execution::with_threads(self.threads)
    }

    pub fn usable_threads(self) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        if has_room_for_threads() { self.threads.unwrap_or(cores).clamp(1, cores) } else { 1 }
    }

    /// Runs a codec on a pool that ends with the call. Rayon's global pool would hang a process that forks later.
    pub fn in_thread_pool<T: Send>(self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let has_plenty = has_room_for_threads();
        let threads = self.usable_threads();
        landbridge::expect_room((threads + 1) * STACK_BYTES * 2)?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = match pool {
            Ok(pool) => pool,
            Err(_) if !has_plenty => return Err(landbridge::Error::OutOfMemory { bytes: STACK_BYTES }.into()),
            Err(error) => return Err(Error::too_large(format!("no thread could be started: {error}"))),
        };
        let progress = Progress::current().unwrap_or_default();
        let (sender, receiver) = mpsc::sync_channel(1);
        let outcome = pool.in_place_scope(|scope| {
            scope.spawn(move |_| _ = sender.send(progress.watch(work)));
            // Only the caller's thread can tell Python of Ctrl-C, so it keeps reporting while it waits.
            let waiting = Task::unnamed();
            loop {
                match receiver.recv_timeout(BETWEEN_REPORTS) {
                    Err(RecvTimeoutError::Timeout) => _ = waiting.advance(0),
                    outcome => return outcome,
                }
            }
        });
        outcome.expect("the scope passes on a panic of the work, which otherwise sends")
    }
}

/// A thread that starts with no memory left aborts the process.
fn has_room_for_threads() -> bool {
    landbridge::expect_room(ROOM_FOR_THREADS).is_ok()
}

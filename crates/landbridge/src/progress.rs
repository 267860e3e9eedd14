//! Watching long work from another thread, and stopping it.

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{Error, Result};

/// About how many cells or items a loop handles between two reports.
pub(crate) const BATCH: usize = 1 << 14;

thread_local! {
    static CURRENT: RefCell<Option<Progress>> = const { RefCell::new(None) };
}

/// A handle on some work: it tells how far that is, and can cancel it. Clones are handles on the same work.
///
/// # Examples
/// ```
/// use landbridge::{Error, Grid, LabelOptions, Progress, label};
///
/// let cover = ndarray::array![[41, 41, 11]];
/// let progress = Progress::default();
/// progress.cancel(); // usually from another thread, through a clone
/// let found = progress.watch(|| label(&Grid::new(cover.view()), &LabelOptions::default()));
/// assert_eq!(found.unwrap_err(), Error::Cancelled);
/// ```
#[derive(Clone, Default)]
pub struct Progress(Arc<Shared>);

type Observer = Box<dyn Fn(&Progress) + Send + Sync>;

#[derive(Default)]
struct Shared {
    cancelled: AtomicBool,
    stage: Mutex<Option<Stage>>,
    done: AtomicU64,
    observer: Option<Observer>,
}

#[derive(Clone, Copy)]
struct Stage {
    name: &'static str,
    total: u64,
}

/// Puts back a thread's earlier [`Progress`], even after a panic.
struct Restore(Option<Progress>);

impl Drop for Restore {
    fn drop(&mut self) {
        CURRENT.set(self.0.take());
    }
}

impl Progress {
    /// A handle that calls `observer` at every report, on the thread that makes it. That is often, so keep it quick.
    pub fn with_observer(observer: impl Fn(&Self) + Send + Sync + 'static) -> Self {
        Self(Arc::new(Shared { observer: Some(Box::new(observer)), ..Shared::default() }))
    }

    /// Runs `work` on this thread. Every [`Task`] that it begins reports here.
    pub fn watch<T>(&self, work: impl FnOnce() -> T) -> T {
        let _restore = Restore(CURRENT.replace(Some(self.clone())));
        work()
    }

    /// The handle that watches this thread.
    pub fn current() -> Option<Self> {
        CURRENT.with_borrow(Clone::clone)
    }

    /// Makes the work fail soon with [`Error::Cancelled`], and any later work that this handle watches.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// The stage under way, such as "labelling", and how much of it is done, from 0 to 1, if that is known.
    pub fn state(&self) -> Option<(&'static str, Option<f64>)> {
        // The lock is held so that the count belongs to this stage.
        let stage = self.stage();
        let Stage { name, total } = (*stage)?;
        if total == 0 {
            return Some((name, None));
        }
        Some((name, Some(self.0.done.load(Relaxed).min(total) as f64 / total as f64)))
    }

    fn stage(&self) -> MutexGuard<'_, Option<Stage>> {
        self.0.stage.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts a stage, unless one is under way.
    fn claim(&self, wanted: Stage) -> bool {
        let mut stage = self.stage();
        if stage.is_some() {
            return false;
        }
        *stage = Some(wanted);
        self.0.done.store(0, Relaxed);
        true
    }

    /// Counts steps, and tells whether the work is cancelled.
    #[cold]
    fn report(&self, done: u64) -> bool {
        if done > 0 {
            self.0.done.fetch_add(done, Relaxed);
        }
        if let Some(observer) = &self.0.observer {
            observer(self);
        }
        self.0.cancelled.load(Relaxed)
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Progress").field(&self.state()).finish()
    }
}

/// One stage of some work, which ends when this is dropped. It costs next to nothing when no [`Progress`] watches.
///
/// A task that begins while another is under way leaves that one's name and fraction alone, but can still be cancelled.
#[derive(Debug)]
pub struct Task {
    progress: Option<Progress>,
    is_outermost: bool,
}

impl Task {
    /// Begins a stage of `total` steps, or of an unknown number if that is 0. It is named in a user's words.
    pub fn begin(stage: &'static str, total: u64) -> Self {
        let progress = Progress::current();
        let is_outermost = progress.as_ref().is_some_and(|progress| progress.claim(Stage { name: stage, total }));
        Self { progress, is_outermost }
    }

    /// A task that is no stage, and only notices cancellation.
    pub fn unnamed() -> Self {
        Self { progress: Progress::current(), is_outermost: false }
    }

    /// Counts `steps` more as done, from any thread.
    ///
    /// # Errors
    /// [`Error::Cancelled`] once the work is cancelled.
    #[inline]
    pub fn advance(&self, steps: u64) -> Result<()> {
        if let Some(progress) = &self.progress
            && progress.report(if self.is_outermost { steps } else { 0 })
        {
            return Err(Error::Cancelled);
        }
        Ok(())
    }

    /// Calls `work` on each of some short ranges that cover `0..len`, and counts each item as a step.
    #[inline(always)]
    pub(crate) fn in_batches(&self, len: usize, mut work: impl FnMut(Range<usize>)) -> Result<()> {
        for batch in batches(len) {
            let steps = batch.len();
            work(batch);
            self.advance(steps as u64)?;
        }
        Ok(())
    }

    /// A counter for one thread's loop, whose steps are too small to report one by one.
    pub fn pace(&self) -> Pace<'_> {
        Pace { task: self, unreported: 0 }
    }
}

/// Gathers small steps of a [`Task`] and reports them in batches, and the rest when it is dropped.
#[derive(Debug)]
pub struct Pace<'a> {
    task: &'a Task,
    unreported: usize,
}

impl Pace<'_> {
    /// Counts `steps` more as done.
    ///
    /// # Errors
    /// [`Error::Cancelled`], within some thousands of steps of a cancellation.
    #[inline(always)]
    pub fn advance(&mut self, steps: usize) -> Result<()> {
        self.unreported += steps;
        if self.unreported >= BATCH {
            self.task.advance(std::mem::take(&mut self.unreported) as u64)?;
        }
        Ok(())
    }
}

impl Drop for Pace<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        // The loop is over, so a cancellation is left for the next one to notice.
        if self.unreported > 0 {
            _ = self.task.advance(self.unreported as u64);
        }
    }
}

/// Short ranges that cover `0..len`.
#[inline(always)]
pub(crate) fn batches(len: usize) -> impl DoubleEndedIterator<Item = Range<usize>> {
    (0..len.div_ceil(BATCH)).map(move |batch| batch * BATCH..len.min((batch + 1) * BATCH))
}

impl Drop for Task {
    fn drop(&mut self) {
        if self.is_outermost
            && let Some(progress) = &self.progress
        {
            *progress.stage() = None;
        }
    }
}

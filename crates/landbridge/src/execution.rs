//! How an analysis runs.

use std::ops::Range;
use std::panic::AssertUnwindSafe;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Condvar, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use crate::grid::Shape;
use crate::{InstructionSet, Progress, Result, Task, expect_room};

/// The threads and instructions that an analysis may use. Results are the same, bit for bit, for every choice of them.
///
/// Threads last only as long as one call, so a process may fork between calls.
#[derive(Clone, Copy, Debug)]
pub struct Execution {
    /// The most threads to use; `None` is one for each core.
    pub threads: Option<usize>,
    /// The vector instructions to use; by default the best that the processor has.
    pub instructions: InstructionSet,
    /// The least work, in cells, that is worth a thread. A smaller input starts none.
    pub min_cells_per_thread: usize,
    /// Large inputs are worked in pieces, of rows, regions or links, that suit the processor's cache. Tests cap their
    /// length, so that small grids are cut too. This alone may change a sum's rounding, or which of two ties wins.
    pub max_piece_len: usize,
}

impl Default for Execution {
    fn default() -> Self {
        Self::with_threads(None)
    }
}

impl Execution {
    /// The default, with at most this many threads.
    pub fn with_threads(threads: Option<usize>) -> Self {
        Self { threads, instructions: InstructionSet::best(), min_cells_per_thread: 1 << 18, max_piece_len: usize::MAX }
    }

    /// Does two jobs on a grid of this many cells, `aside` on another thread if that is allowed and worth it.
    /// That job is told how it may run, so that the two together keep to these threads.
    pub fn both<Aside: Send, Here>(
        &self,
        cells: usize,
        aside: impl FnOnce(Self) -> Aside + Send,
        here: impl FnOnce() -> Here,
    ) -> (Aside, Here) {
        let threads = self.threads_for(cells);
        let the_others = Self { threads: Some((threads - 1).max(1)), ..*self };
        let waiting = Mutex::new(Some(aside));
        let take = || waiting.lock().expect("no job runs under the lock").take();
        let help = || take().map(|aside| aside(the_others));
        let (here, mut helped) = with_helpers(usize::from(threads > 1), here, help);
        (helped.pop().unwrap_or_else(help).expect("it is taken once"), here)
    }

    /// The length of a piece that is best at `usual`.
    pub(crate) fn piece_len(&self, usual: usize) -> usize {
        usual.min(self.max_piece_len.max(1))
    }

    /// How many threads a job of this many cells gets.
    pub(crate) fn threads_for(&self, cells: usize) -> usize {
        // Counting the cores reads several files on Linux, so it is done once, and only for a large job.
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = || *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from));
        match cells / self.min_cells_per_thread.max(1) {
            0 | 1 => 1,
            worthwhile => worthwhile.min(self.threads.unwrap_or_else(cores).max(1)),
        }
    }

    /// Cuts a grid's rows into one strip for each thread. A grid with no cells has no strips.
    pub(crate) fn strips(&self, shape: Shape) -> Vec<Range<usize>> {
        let count = self.threads_for(shape.len()).min(shape.rows).min(shape.len());
        (0..count).map(|strip| strip * shape.rows / count..(strip + 1) * shape.rows / count).collect()
    }
}

/// Pairs each strip with its rows of `cells`, which has `width` items a row.
pub(crate) fn split_rows<'a, T>(
    strips: &[Range<usize>],
    mut cells: &'a mut [T],
    width: usize,
) -> Vec<(Range<usize>, &'a mut [T])> {
    let take = |rows: &Range<usize>| {
        let part = cells.split_off_mut(..rows.len() * width).expect("the strips cover the cells");
        (rows.clone(), part)
    };
    strips.iter().map(take).collect()
}

/// A thread needs a stack, and glibc gives it a heap of 64 MiB. One that starts with no room aborts the process.
const ROOM_FOR_A_THREAD: usize = 72 << 20;
/// How often a caller that waits for its helpers reports, since an observer may act only on that thread.
const BETWEEN_REPORTS: Duration = Duration::from_millis(20);

/// Has `threads` threads take the numbers below `count` one by one. Each keeps its own state, and those are returned.
/// The first error stops them all.
pub(crate) fn share_out<State: Send>(
    count: usize,
    threads: usize,
    start: impl Fn() -> Result<State> + Sync,
    work: impl Fn(&mut State, usize) -> Result<()> + Sync,
) -> Result<Vec<State>> {
    let next = AtomicUsize::new(0);
    let take_turns = || {
        let mut state = start()?;
        loop {
            let number = next.fetch_add(1, Relaxed);
            if number >= count {
                return Ok(state);
            }
            work(&mut state, number)?;
        }
    };
    let stopping_the_others = |()| take_turns().inspect_err(|_| next.store(count, Relaxed));
    in_parallel(vec![(); threads.min(count)], stopping_the_others).into_iter().collect()
}

/// [`share_out`], where what each number leaves in its thread's state is handed to `take` in the order of the numbers.
pub(crate) fn share_out_in_order<State: Send>(
    count: usize,
    threads: usize,
    start: impl Fn() -> Result<State> + Sync,
    work: impl Fn(&mut State, usize) -> Result<()> + Sync,
    take: impl FnMut(&State) + Send,
) -> Result<()> {
    let (turn, has_moved) = (Mutex::new((0, take)), Condvar::new());
    let in_turn = |state: &mut State, number: usize| {
        // A thread that fails must still pass the turn on, or the others would wait for ever.
        let done = std::panic::catch_unwind(AssertUnwindSafe(|| work(state, number)));
        let waiting =
            has_moved.wait_while(turn.lock().unwrap_or_else(PoisonError::into_inner), |turn| turn.0 != number);
        let (next, take) = &mut *waiting.unwrap_or_else(PoisonError::into_inner);
        *next += 1;
        has_moved.notify_all();
        done.unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map(|()| take(state))
    };
    share_out(count, threads, start, in_turn).map(drop)
}

/// Runs each job on a thread of its own, the caller's included, and returns the results in order.
pub(crate) fn in_parallel<Job: Send, Done: Send>(jobs: Vec<Job>, work: impl Fn(Job) -> Done + Sync) -> Vec<Done> {
    let count = jobs.len();
    if count <= 1 {
        return jobs.into_iter().map(work).collect();
    }
    let waiting = Mutex::new(jobs.into_iter().enumerate());
    let next = || waiting.lock().expect("no job runs under the lock").next();
    let drain = || std::iter::from_fn(next).map(|(order, job)| (order, work(job))).collect::<Vec<_>>();
    // If the system refuses a thread, the others take its job.
    let (mut results, helped) = with_helpers(count - 1, drain, drain);
    results.extend(helped.into_iter().flatten());
    results.sort_unstable_by_key(|&(order, _)| order);
    results.into_iter().map(|(_, done)| done).collect()
}

/// Runs `own` on this thread, and `help` on each of `count` others, or on as many as the system allows.
fn with_helpers<Own, Help: Send>(
    count: usize,
    own: impl FnOnce() -> Own,
    help: impl Fn() -> Help + Sync,
) -> (Own, Vec<Help>) {
    let progress = Progress::current();
    let watched = || match &progress {
        Some(progress) => progress.watch(&help),
        None => help(),
    };
    std::thread::scope(|scope| {
        // Nothing is sent: the channel closes when the last helper ends.
        let (at_work, helpers_end) = mpsc::channel::<()>();
        let spawn = |_| {
            expect_room(ROOM_FOR_A_THREAD).ok()?;
            let at_work = at_work.clone();
            let help = move || {
                let _at_work = at_work;
                watched()
            };
            std::thread::Builder::new().spawn_scoped(scope, help).ok()
        };
        let helpers: Vec<_> = (0..count).map_while(spawn).collect();
        drop(at_work);
        let own = own();
        while progress.is_some() && helpers_end.recv_timeout(BETWEEN_REPORTS) == Err(RecvTimeoutError::Timeout) {
            // The helpers notice a cancellation themselves.
            _ = Task::unnamed().advance(0);
        }
        let joined = helpers.into_iter().map(|helper| helper.join());
        (own, joined.map(|help| help.unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_goes_aside_only_if_a_thread_is_allowed_and_worth_it() {
        for (threads, cells, goes_aside) in [(2, 1 << 20, true), (1, 1 << 20, false), (2, 100, false)] {
            let thread = || std::thread::current().id();
            let aside = |execution: Execution| (thread(), execution.threads);
            let ((aside, its_threads), here) = Execution::with_threads(Some(threads)).both(cells, aside, thread);
            assert_eq!((aside != thread(), its_threads, here), (goes_aside, Some(1), thread()));
        }
    }
}

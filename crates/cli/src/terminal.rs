//! Standard error: warnings always, and on a terminal a progress bar and a summary.

use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use indicatif::{ProgressBar, ProgressDrawTarget};
use landbridge::Progress;
use landbridge_analyses::with_flags;
use landbridge_map::{Listener, Stage};
use landbridge_messages::{Wording, say};

use crate::bar::{Status, delayed_bar};
use crate::memory;

pub(crate) struct Terminal {
    is_watched: bool,
    bar: OnceLock<ProgressBar>,
    status: Arc<Mutex<Status>>,
    /// Two outputs may have the same warning.
    warned: Mutex<HashSet<String>>,
    /// That of the map, once it is read.
    pub wording: Wording,
}

impl Terminal {
    pub fn new(quiet: bool) -> Self {
        Self {
            is_watched: !quiet && io::stderr().is_terminal(),
            bar: OnceLock::new(),
            status: Arc::default(),
            warned: Mutex::default(),
            wording: Wording::Maps,
        }
    }

    /// Whether a person sees standard error, and wants a summary.
    pub fn is_watched(&self) -> bool {
        self.is_watched
    }

    /// Moves the bar on, for work that counts its own steps.
    pub fn progress(&self, done: u64, total: u64, words: impl FnOnce() -> String) {
        self.show(|| Status { words: words(), is_specific: true, fraction: Some(done as f64 / total.max(1) as f64) });
    }

    /// The first call starts the bar's clock.
    fn show(&self, status: impl FnOnce() -> Status) {
        if self.is_watched {
            *self.status.lock().unwrap_or_else(PoisonError::into_inner) = status();
            self.bar.get_or_init(|| delayed_bar(self.status.clone(), Progress::current()));
        }
    }

    /// Clears the bar. A summary is for a person, but why there is no answer is always said.
    pub fn finish(self, summary: &str, answered: bool) {
        let (is_watched, wording) = (self.is_watched, self.wording);
        drop(self);
        if !answered {
            _ = writeln!(io::stderr(), "{}", say!(wording, "summary.no-answer-line", cause = with_flags(summary)));
        } else if is_watched {
            _ = writeln!(io::stderr(), "{summary}");
        }
    }
}

impl Drop for Terminal {
    /// The thread that draws may be holding the bar, so it is not left to clear itself.
    fn drop(&mut self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
            bar.set_draw_target(ProgressDrawTarget::hidden());
        }
    }
}

impl Listener for Terminal {
    fn warn(&self, warning: &str) {
        if !self.warned.lock().unwrap_or_else(PoisonError::into_inner).insert(warning.into()) {
            return;
        }
        let line = say!(self.wording, "summary.warning", warning = with_flags(warning));
        let write = || _ = writeln!(io::stderr(), "{line}");
        match self.bar.get() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    fn stage(&self, stage: Stage) {
        let of_file = |verb: &str, path: &Path| Status {
            words: format!("{verb} {}", path.display()),
            is_specific: true,
            fraction: None,
        };
        match stage {
            Stage::Reading(path) => {
                memory::set_file_in_use(path.display().to_string());
                self.show(|| of_file("reading", path));
            }
            Stage::Writing(path) => self.show(|| of_file("writing", path)),
            Stage::Analysing => self.show(|| Status { words: "analysing".into(), ..Status::default() }),
        }
    }

    fn detail(&self, words: &dyn Fn() -> String) {
        self.show(|| Status { words: words(), is_specific: true, fraction: None });
    }
}

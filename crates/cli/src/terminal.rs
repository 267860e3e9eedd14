//! Standard error: warnings always, and on a terminal a progress bar and a summary.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle, WeakProgressBar};

/// A job that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_secs(1);

static BAR: OnceLock<WeakProgressBar> = OnceLock::new();

/// The steps of an analysis, in order.
#[derive(Clone, Copy)]
pub(crate) enum Stage {
    Reading,
    Analysing,
    Writing,
}

pub(crate) struct Terminal {
    is_watched: bool,
    bar: Option<ProgressBar>,
}

impl Terminal {
    pub fn new(quiet: bool) -> Self {
        Self { is_watched: !quiet && io::stderr().is_terminal(), bar: None }
    }

    /// Moves the bar on. The first call starts its clock.
    pub fn stage(&mut self, stage: Stage) {
        self.progress(stage as u64, 3, || ["reading", "analysing", "writing"][stage as usize].into());
    }

    pub fn progress(&mut self, done: u64, total: u64, message: impl FnOnce() -> String) {
        if self.is_watched {
            let bar = self.bar.get_or_insert_with(delayed_bar);
            bar.set_length(total);
            bar.set_position(done);
            bar.set_message(message());
        }
    }

    /// Says more about the stage under way.
    pub fn detail(&self, message: impl FnOnce() -> String) {
        if let Some(bar) = &self.bar {
            bar.set_message(message());
        }
    }

    pub fn warn(&self, warning: impl Display) {
        let write = || _ = writeln!(io::stderr(), "warning: {warning}");
        self.bar.as_ref().map_or_else(write, |bar| bar.suspend(write));
    }

    /// Clears the bar. A summary is for a person, but why there is no answer is always said.
    pub fn finish(self, summary: &str, answered: bool) {
        let is_watched = self.is_watched;
        drop(self);
        if !answered {
            _ = writeln!(io::stderr(), "no answer: {summary}");
        } else if is_watched {
            _ = writeln!(io::stderr(), "{summary}");
        }
    }
}

/// Clears the bar from any thread.
pub(crate) fn clear_bar() {
    BAR.get().and_then(WeakProgressBar::upgrade).inspect(|bar| bar.finish_and_clear());
}

fn delayed_bar() -> ProgressBar {
    let style =
        ProgressStyle::with_template("{spinner} [{bar:24}] {elapsed} {wide_msg}").expect("the template is valid");
    let bar = ProgressBar::hidden().with_style(style.progress_chars("=> ")).with_finish(ProgressFinish::AndClear);
    let waiting = bar.downgrade();
    _ = BAR.set(bar.downgrade());
    _ = std::thread::Builder::new().spawn(move || {
        std::thread::sleep(PATIENCE);
        if let Some(bar) = waiting.upgrade() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(Duration::from_millis(100));
        }
    });
    bar
}

//! The `landbridge` command, as a function that the Python package can call too.

mod arguments;
mod bar;
mod commands;
mod contest;
mod exit;
mod interrupt;
mod language;
mod memory;
mod shell;
mod terminal;

use std::ffi::OsString;
use std::io::{self, Write};

use landbridge::Progress;
use landbridge_messages::{Wording, say};

use exit::{ANSWERED, BAD_USAGE};
use language::Worded;
pub use memory::Allocator;

/// Runs the command with these arguments, the first being its own name, and returns the exit code.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let matches = match commands::all().try_get_matches_from(arguments) {
        Ok(matches) => matches,
        Err(message) => {
            _ = message.print();
            return if message.use_stderr() { BAD_USAGE } else { ANSWERED };
        }
    };
    let outcome = Progress::default().watch(|| commands::run(&matches));
    outcome.unwrap_or_else(|error| {
        let wording = error.downcast_ref::<Worded>().map_or(Wording::English, |worded| worded.0);
        let cause = landbridge_analyses::with_flags(&format!("{error:#}"));
        _ = writeln!(io::stderr(), "{}", say!(wording, "summary.error", cause));
        BAD_USAGE
    })
}

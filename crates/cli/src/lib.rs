//! The `landbridge` command, as a function that the Python package can call too.

mod answer;
mod arguments;
mod commands;
mod input;
mod interrupt;
mod memory;
mod outputs;
mod sites;
mod terminal;
mod views;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::Parser;

use arguments::Arguments;
pub use memory::Allocator;

const ANSWERED: u8 = 0;
const NO_ANSWER: u8 = 1;
const BAD_USAGE: u8 = 2;

/// Runs the command with these arguments, the first being its own name, and returns the exit code.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments,
        Err(message) => {
            _ = message.print();
            return if message.use_stderr() { BAD_USAGE } else { ANSWERED };
        }
    };
    commands::run(arguments.command).unwrap_or_else(|error| {
        _ = writeln!(io::stderr(), "error: {error:#}");
        BAD_USAGE
    })
}

/// Writes to standard output. A reader that has gone away wanted no more, which is no error.
fn print(text: impl AsRef<[u8]>) -> anyhow::Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_ref()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(anyhow::anyhow!("standard output: {error}")),
        _ => Ok(()),
    }
}

//! The built command, run as a user runs it.

mod contest;
mod generate;
#[cfg(unix)]
mod interrupt;
mod options;
mod real_data;
mod refusals;
mod scratch;

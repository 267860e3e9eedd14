//! Runs from files to files on maps that may not fit in memory.

mod budget;
mod choice;
mod spilling;
mod strips;

use clap::Args;
use landbridge::Number;
use landbridge_map::{Json, Result};

use super::job::{Answer, Printing};
use super::parsers::count_from_one;
pub use budget::{CELLS_OF_A_LAYER, Demands, ENOUGH_CELLS, Source, temporary_file};
pub use choice::{file_that_needs_the_map, first_given};
pub use spilling::{Spilling, SpillingDemands};
pub use strips::Strips;

#[derive(Args)]
pub struct MemoryOption {
    /// The most memory to use, in MB, by default half of the machine's or its container's; a larger job runs in strips
    #[arg(long, value_name = "MB", value_parser = count_from_one, help_heading = "Running")]
    memory: Option<usize>,
}

impl Answer {
    /// That of a job in strips. Ask for it before the files are put in place, since it may fail.
    pub(crate) fn in_strips(
        printing: Printing,
        number: impl Into<Number>,
        json: impl FnOnce() -> Result<Json>,
        summary: impl FnOnce() -> Result<String>,
    ) -> Result<Self> {
        Ok(Self {
            number: Some(number.into()),
            json: printing.json.then(json).transpose()?,
            summary: printing
                .summary
                .then(summary)
                .transpose()?
                .map(|words| words + " It ran in strips, to save memory."),
            afterword: None,
            steps: String::new(),
        })
    }
}

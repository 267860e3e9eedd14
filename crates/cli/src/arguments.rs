//! The arguments that several commands share. Each command's own are in its file.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser};
use landbridge::{Connectivity, Execution, Number};
use landbridge_formats::raster::DEFAULT_MAX_CELLS;

use crate::commands::Command;
use crate::views::Views;

/// When and how do places on a grid connect?
#[derive(Parser)]
#[command(name = "landbridge", bin_name = "landbridge", version, max_term_width = 110)]
#[command(after_help = "Exit codes: 0 answered, 1 no answer, 2 bad usage or input.\n\
                        `landbridge COMMAND --help` gives examples.")]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

/// The options of every analysis.
#[derive(Args)]
pub(crate) struct Common {
    /// The neighbours of a cell: those that share a side, or a corner too
    #[arg(long, value_parser = choice(&[("4", Connectivity::Four), ("8", Connectivity::Eight)]))]
    #[arg(value_name = "4|8", hide_possible_values = true, help_heading = None::<&str>)]
    pub connectivity: Option<Connectivity>,
    /// The stored value that marks a cell as invalid, instead of the file's own
    #[arg(long, value_name = "V", allow_hyphen_values = true, help_heading = "Reading")]
    pub nodata: Option<Number>,
    /// The layer of a raster that has several, from 1
    #[arg(long, value_name = "N", help_heading = "Reading")]
    pub layer: Option<NonZeroUsize>,
    /// Read only this window, in the raster's own coordinates
    #[arg(long, value_name = "XMIN,YMIN,XMAX,YMAX", value_parser = list::<f64, 4>, allow_hyphen_values = true)]
    #[arg(help_heading = "Reading")]
    pub bounds: Option<[f64; 4]>,
    /// Refuse a grid of more cells than this
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_CELLS, help_heading = "Reading")]
    pub max_cells: usize,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", help_heading = "Running")]
    pub threads: Option<NonZeroUsize>,
    /// Print one JSON object instead of the plain answer
    #[arg(long, help_heading = "Running")]
    pub json: bool,
    /// Show no summary and no progress bar
    #[arg(long, short, help_heading = "Running")]
    pub quiet: bool,
    #[command(flatten)]
    pub views: Views,
}

impl Common {
    pub fn execution(&self) -> Execution {
        Execution::with_threads(self.threads.map(usize::from))
    }

    /// Runs reading or writing on as many threads as were asked for. Without `--threads`, none starts until needed.
    pub fn in_thread_pool<T: Send>(&self, work: impl FnOnce() -> T + Send) -> anyhow::Result<T> {
        let Some(threads) = self.threads else { return Ok(work()) };
        let threads = threads.min(std::thread::available_parallelism().unwrap_or(threads));
        Ok(rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build()?.install(work))
    }
}

/// The input of an analysis that has a contest form.
#[derive(Args)]
pub(crate) struct InputArguments {
    /// A raster (.tif .tiff .hgt .asc .npy .png .csv .tsv); any other file, or standard input, is contest text
    pub input: Option<PathBuf>,
    /// Refuse contest text that is outside the contest's limits
    #[arg(long, help_heading = "Reading")]
    pub strict: bool,
}

/// Parses one of a few names, in any letter case, into the value beside it.
pub(crate) fn choice<T: Copy + Send + Sync>(choices: &'static [(&'static str, T)]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0)).try_map(|name| {
        choices
            .iter()
            .find(|choice| choice.0.eq_ignore_ascii_case(&name))
            .map(|choice| choice.1)
            .ok_or("no such choice")
    })
}

/// Parses exactly `N` numbers with commas between them.
pub(crate) fn list<T: FromStr<Err: std::fmt::Display>, const N: usize>(text: &str) -> Result<[T; N], String> {
    let number = |part: &str| part.trim().parse().map_err(|error| format!("{:?}: {error}", part.trim()));
    let numbers: Vec<T> = text.split(',').map(number).collect::<Result<_, _>>()?;
    numbers.try_into().map_err(|_| format!("expected {N} numbers with commas between them"))
}

/// Parses a difference or a length.
pub(crate) fn not_negative(text: &str) -> Result<Number, &'static str> {
    text.parse().ok().filter(|&number| number >= Number::Int(0)).ok_or("expected a number that is zero or more")
}

pub(crate) fn check_differences(min_diff: Number, max_diff: Number) -> anyhow::Result<()> {
    anyhow::ensure!(min_diff <= max_diff, "--min-diff ({min_diff}) is greater than --max-diff ({max_diff})");
    Ok(())
}

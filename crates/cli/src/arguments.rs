//! The arguments that belong to the command and not to an analysis.
//!
//! These structs have plain comments, since clap would show a doc comment as the description of the command.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use landbridge_analyses::parsers::count_from_one;
use landbridge_judge::Problem;

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub(crate) struct Running {
    /// The most threads to use; by default one for each core
    #[arg(long, value_name = "N", value_parser = count_from_one)]
    pub threads: Option<usize>,
    /// Print JSON instead of the plain answer: one object, on one line
    #[arg(long)]
    pub json: bool,
    /// Show no summary and no progress bar
    #[arg(long, short)]
    pub quiet: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Seeing")]
pub(crate) struct Seeing {
    /// Print the steps before the answer, with drawings on a small grid
    #[arg(long)]
    pub explain: bool,
    /// Draw the result (.png) or the run (.gif)
    #[arg(long, value_name = "PNG|GIF")]
    picture: Option<PathBuf>,
    /// Write a page to explore the result, which needs no network
    #[arg(long, value_name = "HTML")]
    report: Option<PathBuf>,
}

impl Seeing {
    /// The options that name a file, with that file.
    pub fn files(&self) -> impl Iterator<Item = (&str, Option<&PathBuf>)> {
        [("picture", self.picture.as_ref()), ("report", self.report.as_ref())].into_iter()
    }
}

/// Parses the name or the number of a contest problem.
pub(crate) fn problem() -> impl TypedValueParser<Value = Problem> {
    let names = Problem::ALL.map(|problem| PossibleValue::new(problem.name()).alias(problem.number()));
    PossibleValuesParser::new(names).try_map(|name| {
        let is_named = |problem: &Problem| problem.name().eq_ignore_ascii_case(&name) || problem.number() == name;
        Problem::ALL.into_iter().find(is_named).ok_or("no such problem")
    })
}

//! How an analysis declares itself.

use std::ffi::OsString;

use clap::{ArgGroup, ArgMatches, Args, Command, FromArgMatches};
use landbridge_map::{AboutOutput, AnalysisResult, Error, Files, InputFile, Output, Outputs, PlainParts, Result};

use super::job::{Answer, Job};
use super::keywords::parse_for_python;
use super::masking::Masking;
use super::parsers::with_lenient_values;
use super::problem::{FOR_RASTERS, Problem};

/// The options of an analysis, and what can be done with them.
pub trait Analysis: Send + Sync {
    /// The checks that clap cannot make, and that need no map. They come before a long read.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    fn run(&self, job: &Job) -> Result<Box<dyn AnalysisResult>>;

    /// Runs it, writes the job's files, and gives what is to be printed.
    fn answer(&self, job: &Job) -> Result<Answer> {
        job.deliver(&*self.run(job)?)
    }

    /// Runs it for a function on arrays. With `step`, Python asks for one part of the work, as Dask does for a chunk.
    fn run_on_arrays(&self, _step: Option<&str>, job: &Job) -> Result<Box<dyn PlainParts>> {
        Ok(self.run(job)?)
    }

    /// The raster that is the map if the command is given no INPUT.
    fn stand_in_for_input(&self) -> Option<&InputFile> {
        None
    }

    /// Whether a grid must be built for contest text that gives only points.
    fn needs_a_grid(&self, _files: &Files) -> bool {
        true
    }
}

/// An analysis whose jobs have a mask.
struct Masked {
    options: Box<dyn Analysis>,
    mask: InputFile,
}

impl Analysis for Masked {
    fn run(&self, job: &Job) -> Result<Box<dyn AnalysisResult>> {
        self.options.run(&Job { mask: Some(&self.mask), ..job.clone() })
    }

    fn answer(&self, job: &Job) -> Result<Answer> {
        self.options.answer(&Job { mask: Some(&self.mask), ..job.clone() })
    }

    fn stand_in_for_input(&self) -> Option<&InputFile> {
        self.options.stand_in_for_input()
    }
}

/// What help, Python's docstrings and the manual say of an analysis. The texts name options in backticks.
#[derive(Clone, Copy)]
pub struct About {
    pub name: &'static str,
    /// One line, with no full stop.
    pub summary: &'static str,
    pub description: &'static str,
    /// What the answer is, in a phrase.
    pub answer: &'static str,
    /// Command lines, without the program's name and its own.
    pub examples: &'static [&'static str],
    /// The contest problem that it solves.
    pub problem: Option<Problem>,
    /// What Python calls its result on a map.
    pub result_class: &'static str,
    /// The options that its function on arrays has no use for, or takes in a form of its own.
    pub not_for_arrays: &'static [&'static str],
    /// Whether it can go from files to files without holding the map.
    pub runs_in_strips: bool,
}

impl About {
    /// The summary, with its problem's number.
    pub fn headline(&self) -> String {
        self.problem.map_or(self.summary.into(), |problem| format!("{} (Baekjoon {})", self.summary, problem.number))
    }
}

/// An analysis in the list.
#[derive(Clone, Copy)]
pub struct Entry {
    pub about: About,
    add_options: fn(Command) -> Command,
    options: fn(&ArgMatches) -> Result<Box<dyn Analysis>>,
    outputs: fn() -> Vec<AboutOutput>,
}

impl Entry {
    pub(crate) const fn of<Options: Analysis + Args + 'static, Found: Outputs>(about: About) -> Self {
        Self {
            about,
            add_options: Options::augment_args,
            options: |matches| match Options::from_arg_matches(matches) {
                Ok(options) => Ok(Box::new(options)),
                Err(error) => Err(Error::invalid(error.to_string())),
            },
            outputs: || Found::OUTPUTS.iter().map(Output::about).collect(),
        }
    }

    pub fn add_options(&self, command: Command) -> Command {
        with_lenient_values(Masking::augment_args((self.add_options)(command)))
            .group(ArgGroup::new(FOR_RASTERS).multiple(true))
    }

    pub fn outputs(&self) -> Vec<AboutOutput> {
        (self.outputs)()
    }

    /// The options of a command that was built with [`Self::add_options`].
    pub fn options(&self, matches: &ArgMatches) -> Result<Box<dyn Analysis>> {
        let options = (self.options)(matches)?;
        options.check()?;
        Ok(match Masking::from_arg_matches(matches).expect("the matches are those of its own options").mask {
            Some(mask) => Box::new(Masked { options, mask }),
            None => options,
        })
    }

    /// The options of some flags. Errors name them as Python does.
    pub fn parse(&self, flags: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> Result<Box<dyn Analysis>> {
        self.options(&parse_for_python(self.add_options(Command::new(self.about.name)), flags)?)
    }
}

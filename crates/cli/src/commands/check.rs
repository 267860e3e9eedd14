//! `landbridge check`

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{ArgGroup, Args};
use landbridge_judge::{CheckOptions, DEFAULT_SMALL_CASES, Language, Limits, Problem, Program, RunError, check};
use landbridge_messages::{Wording, say};

use super::check_report::{Checked, Finding};
use super::check_save::save;
use crate::arguments::problem;
use crate::exit::{ANSWERED, NO_ANSWER, print};
use crate::language::{LanguageArgument, Worded};
use crate::terminal::Terminal;

#[derive(Args)]
#[command(group = ArgGroup::new("solution").required(true))]
#[command(override_usage = "landbridge check [OPTIONS] <PROBLEM> <SOURCE_FILE>\n       \
    landbridge check [OPTIONS] <PROBLEM> -- <COMMAND>...")]
#[command(after_help = "Runs the samples, then small cases, then the extremes, and shrinks the first that fails.\n\
    Exits with 0 for AC, and with 1 for WA, RE, TLE, MLE or CE.\n\
    This is no sandbox: check only programs that you would run yourself.\n\nExamples:\n  \
    landbridge check band my_solution.py\n  \
    landbridge check 14868 Main.java --save failures\n  \
    landbridge check settle --time-limit 1 -- ./a.out")]
pub(crate) struct Check {
    /// The problem, by its name or its number: 16234, 14868 or 2842
    #[arg(value_parser = problem(), ignore_case = true)]
    problem: Problem,
    /// A solution to build and run (.py .cpp .c .rs .java .js .go .kt .swift)
    #[arg(group = "solution")]
    source_file: Option<PathBuf>,
    /// A solution to run as it is, without a shell
    #[arg(last = true, group = "solution")]
    command: Vec<OsString>,
    /// How many small cases to run, besides the samples and the extremes
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SMALL_CASES as u32)]
    cases: u32,
    /// Another seed gives other cases
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The processor time for a case [default: the problem's, with extra for a slower language]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The memory for a case [default: the problem's, with extra for some languages]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=1 << 30))]
    memory_limit: Option<u64>,
    /// Keep the failing input and its answer in this folder, as NAME.in and NAME.out
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Print one JSON object instead of the report
    #[arg(long)]
    json: bool,
    /// Show no progress bar
    #[arg(long, short)]
    quiet: bool,
    #[command(flatten)]
    language: LanguageArgument,
}

impl Check {
    pub fn run(&self) -> Result<u8> {
        let wording = self.language.wording();
        let language = match &self.source_file {
            Some(source) => Some(Program::language_of_source(source).map_err(|error| worded(error, wording))?),
            None => Program::language_of_command(&self.command[0]),
        };
        let mut limits = Limits::of(self.problem, language);
        limits.time = self.time_limit.unwrap_or(limits.time);
        limits.memory_mb = self.memory_limit.unwrap_or(limits.memory_mb);
        let mut options = CheckOptions::new(self.problem, limits);
        options.wording = wording;
        options.seed = self.seed;
        options.small_cases = self.cases as usize;
        if let Some(folder) = &self.save {
            let name = format!("--save {}", folder.display());
            let made =
                std::fs::create_dir_all(folder).map_err(|error| landbridge_formats::Error::from(error).in_file(name));
            made.map_err(|error| Worded::of_output(wording, error))?;
        }

        crate::interrupt::clean_up_first();
        let finding = match self.judge(language, &options) {
            Err(RunError::Compilation(words)) => Finding::DoesNotCompile(words),
            other => other.map_err(|error| worded(error, wording))?,
        };
        let chose_wording = self.language.lang.is_some();
        let mut checked =
            Checked { options, chose_wording, language, source: self.source_file.clone(), finding, saved: None };
        if let Some(failure) = checked.failure()
            && (self.save.is_some() || (!self.json && checked.is_too_large_to_print()))
        {
            let saved = save(self.problem, failure, self.save.as_deref());
            checked.saved = Some(saved.map_err(|error| Worded::of_output(wording, error))?);
        }
        print(if self.json { checked.json() } else { checked.text() })?;
        Ok(if checked.verdict() == "AC" { ANSWERED } else { NO_ANSWER })
    }

    fn judge(&self, language: Option<Language>, options: &CheckOptions) -> Result<Finding, RunError> {
        let terminal = Terminal::new(self.quiet);
        terminal.progress(0, 1, || say!(options.wording, "check.building"));
        let solution = match self.source_file.as_ref().zip(language) {
            Some((source, language)) => Program::build(source, language, options.limits)?,
            None => Program::command(&self.command[0], &self.command[1..])?,
        };
        let report = check(&solution, options, |done, total, doing| {
            terminal.progress(done as u64, total as u64, || format!("{done}/{total} {doing}"));
        })?;
        Ok(Finding::Ran(Box::new(report)))
    }
}

fn worded(error: RunError, wording: Wording) -> Worded {
    match error {
        RunError::Io(file, cause) => Worded::of_file(wording, file.display(), cause),
        other => Worded(wording, other.words(wording)),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds from 0.001 to 86400")
}

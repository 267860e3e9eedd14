//! Running a solution on a problem's cases until one fails.

mod reduce;
mod verdict;

use std::time::{Duration, Instant};

pub use verdict::{Fault, Run};

use crate::{Case, DEFAULT_SMALL_CASES, Limits, Problem, RunError, Solution, Stage, suite, suite_len};

/// How long a wrong answer is looked for after a time or memory limit was passed.
const WRONG_ANSWER_SEARCH: Duration = Duration::from_secs(2);
/// No run is given up sooner than this.
const LEAST_PATIENCE: Duration = Duration::from_millis(200);
const CARRIAGE_RETURN_HINT: &str = "Every other case passed, but this input's lines end in CR LF, as in a file saved on \
    Windows, and the solution seems to read the carriage return as a letter: read each row as one word.";

/// What to check a solution against.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The problem.
    pub problem: Problem,
    /// The limits of each run.
    pub limits: Limits,
    /// The seed of the generated cases.
    pub seed: u64,
    /// How many small cases come between the samples and the extremes.
    pub small_cases: usize,
}

impl CheckOptions {
    /// The usual cases, within these limits.
    pub fn new(problem: Problem, limits: Limits) -> Self {
        Self { problem, limits, seed: 0, small_cases: DEFAULT_SMALL_CASES }
    }
}

/// What a check found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// The cases that were run, without the attempts to shrink one.
    pub cases: usize,
    /// The name and the processor time of the slowest case that passed.
    pub slowest: Option<(String, Duration)>,
    /// The most bytes that a passing case held, where the system tells.
    pub peak_memory: Option<u64>,
    /// `None` if every case passed.
    pub failure: Option<Failure>,
}

/// An input on which a solution fails.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The name of the case that failed first.
    pub name: String,
    /// Whether `input` is a smaller one than that case.
    pub is_shrunk: bool,
    /// The whole input.
    pub input: String,
    /// The right answer.
    pub expected: u64,
    /// How the solution fails.
    pub fault: Fault,
    /// What the solution did on `input`.
    pub run: Run,
    /// The mistake, if it is a known one.
    pub hint: Option<&'static str>,
}

/// Runs the samples, the small cases and the extremes, and shrinks the first one that fails.
///
/// `progress` is told the cases done, their total and what is under way.
///
/// # Errors
/// [`RunError::Io`] if the solution cannot be started.
pub fn check(
    solution: &Solution,
    options: &CheckOptions,
    mut progress: impl FnMut(usize, usize, &str),
) -> Result<Report, RunError> {
    let mut judge = Judge { solution, limits: options.limits, report: Report::default(), quickest: None };
    let total = suite_len(options.problem, options.small_cases);
    let mut cases = suite(options.problem, options.seed, options.small_cases);
    while let Some((stage, name, case)) = cases.next() {
        progress(judge.report.cases, total, &name);
        let run = judge.try_case(&name, &case.text(), case.answer())?;
        let Some(fault) = run.fault else { continue };
        let mut found = Found { stage, name, case, fault, run };
        if matches!(fault, Fault::Time | Fault::Memory) {
            progress(judge.report.cases, total, "over a limit; looking for a wrong answer too");
            found = judge.find_wrong_answer(cases)?.unwrap_or(found);
        }
        progress(judge.report.cases, total, &format!("{} on {}; shrinking", found.fault.verdict(), found.name));
        return Ok(Report { failure: Some(judge.reduce(found)), ..judge.report });
    }
    Ok(Report { failure: judge.try_carriage_returns(options)?, ..judge.report })
}

/// A case of the suite that failed.
struct Found {
    stage: Stage,
    name: String,
    case: Case,
    fault: Fault,
    run: Run,
}

struct Judge<'a> {
    solution: &'a Solution,
    limits: Limits,
    report: Report,
    /// The least time on the wall of a run that passed, which is about what the solution needs to start.
    quickest: Option<Duration>,
}

impl Judge<'_> {
    fn run(&self, input: &str, expected: u64, patience: Duration) -> Result<Run, RunError> {
        Ok(Run::judge(&self.solution.run(input, self.limits, patience)?, expected))
    }

    /// Runs a case with the full limits, and counts it.
    fn try_case(&mut self, name: &str, input: &str, expected: u64) -> Result<Run, RunError> {
        let run = self.run(input, expected, Duration::MAX)?;
        self.report.cases += 1;
        if run.fault.is_none() {
            self.quickest = Some(self.quickest.map_or(run.wall_time, |quickest| quickest.min(run.wall_time)));
            self.report.peak_memory = self.report.peak_memory.max(run.memory);
            if self.report.slowest.as_ref().is_none_or(|slowest| run.time > slowest.1) {
                self.report.slowest = Some((name.into(), run.time));
            }
        }
        Ok(run)
    }

    /// The time after which a run on a small case is taken to hang.
    fn patience(&self) -> Duration {
        self.quickest.map_or(WRONG_ANSWER_SEARCH / 4, |quickest| LEAST_PATIENCE + quickest * 4)
    }

    /// A wrong answer teaches more than a limit does, so the remaining cases get a short try.
    fn find_wrong_answer(
        &mut self,
        cases: impl Iterator<Item = (Stage, String, Case)>,
    ) -> Result<Option<Found>, RunError> {
        let deadline = Instant::now() + WRONG_ANSWER_SEARCH + self.patience();
        for (stage, name, case) in cases.take_while(|_| Instant::now() < deadline) {
            let run = self.run(&case.text(), case.answer(), self.patience())?;
            if run.fault == Some(Fault::WrongAnswer) {
                self.report.cases += 1;
                return Ok(Some(Found { stage, name, case, fault: Fault::WrongAnswer, run }));
            }
        }
        Ok(None)
    }

    /// Runs the samples again with Windows line ends. Only `band` has letters, which a carriage return can pass for.
    fn try_carriage_returns(&mut self, options: &CheckOptions) -> Result<Option<Failure>, RunError> {
        if options.problem != Problem::Band {
            return Ok(None);
        }
        for (_, name, case) in suite(options.problem, options.seed, 0).take_while(|case| case.0 == Stage::Sample) {
            let (name, input, expected) = (format!("{name}-crlf"), case.text().replace('\n', "\r\n"), case.answer());
            let run = self.try_case(&name, &input, expected)?;
            if let Some(fault) = run.fault {
                let hint = Some(CARRIAGE_RETURN_HINT);
                return Ok(Some(Failure { name, is_shrunk: false, input, expected, fault, run, hint }));
            }
        }
        Ok(None)
    }
}

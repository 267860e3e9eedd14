//! Names the known mistake that a solution behaves like.
//!
//! Every mistake that could give the failing output is a suspect. Cases on which suspects differ are run until one is
//! left. That one must then predict the outputs on many more, so that a mistake which is not in the catalogue is not
//! taken for its nearest neighbour there.

use super::message::Hint;
use crate::generate::{small_at_scales, with_answer};
use crate::mistakes::{Mistake, Output, Solved, specimens};
use crate::problem::OncePerProblem;
use crate::{Case, Problem};

/// How many cases of each sort confirm a suspect: it prints a wrong number, it finds no range or crashes, it is right.
const CONFIRMATIONS: [usize; 3] = [28, 10, 24];
/// The scales of the probes that are larger than the specimens, where outputs seldom agree by chance, and their counts.
const RICHER_PROBES: [(usize, usize); 3] = [(5, 150), (6, 100), (8, 50)];

/// What a solution was seen to do.
pub(crate) enum Seen {
    Printed(String),
    /// It crashed, or hung on a small case.
    Crashed,
    /// It passed a limit on a large case, which says nothing about its logic.
    Nothing,
}

impl Seen {
    fn output(&self) -> Option<Output> {
        match self {
            Self::Printed(text) => Some(text.trim().parse().map_or(Output::Nonsense, Output::Number)),
            Self::Crashed => Some(Output::Crash),
            Self::Nothing => None,
        }
    }
}

/// Says which known mistake a solution's outputs match, if they match that one and no other.
///
/// `got` is what it printed on the `failing` case, and `run` runs it on a further case: about 70 of them, all quick.
/// Both give `None` for a crash or a time-out.
///
/// ```
/// use landbridge_judge::{Case, Problem, hint};
///
/// let failing = Case::parse(Problem::Spread, "2 2  1 1  1 2").unwrap();
/// let found = hint(&failing, Some("1"), |case| Some(case.answer().max(1).to_string()));
/// assert_eq!(found.unwrap().id(), "spread.grows-first");
/// ```
pub fn hint(failing: &Case, got: Option<&str>, mut run: impl FnMut(&Case) -> Option<String>) -> Option<Hint> {
    let seen = |got: Option<String>| got.map_or(Seen::Crashed, Seen::Printed);
    known_mistake(failing, seen(got.map(Into::into)), |case| seen(run(case)))
}

pub(crate) fn known_mistake(failing: &Case, got: Seen, mut run: impl FnMut(&Case) -> Seen) -> Option<Hint> {
    let problem = failing.problem();
    let (failing, got) = (Solved::from(failing.clone()), got.output()?);
    let mut suspects = Mistake::with_slips(problem);
    suspects.retain(|mistake| mistake.outputs(&failing).iter().any(|output| output.admits(got)));
    if suspects.is_empty() || got == Output::Number(failing.answer) {
        return None;
    }

    let probes = probes(problem);
    let mut question = |suspects: &mut Vec<Mistake>, probe: &Solved| {
        let seen = run(&probe.case).output();
        suspects.retain(|mistake| seen.is_none_or(|seen| mistake.admits(probe, seen)));
        seen.is_some()
    };
    for probe in probes {
        if tells_apart(&suspects, probe) {
            question(&mut suspects, probe);
        }
    }
    let suspect = *suspects.first()?;
    let mut is_confirmed = false;
    for probe in confirmations(suspect, problem, probes) {
        is_confirmed |= question(&mut suspects, probe) && suspect.shows_on(probe);
        suspects.first()?;
    }
    (is_confirmed && suspects.iter().all(|mistake| mistake.key == suspect.key)).then(|| Hint::new(suspect.key))
}

/// The cases that a solution may be questioned with, the simplest first.
fn probes(problem: Problem) -> &'static [Solved] {
    static PROBES: OncePerProblem<Solved> = OncePerProblem::new();
    PROBES.get_or_make(problem, || {
        let richer = small_at_scales(problem, 1, &RICHER_PROBES).chain(large_probes(problem));
        specimens(problem).iter().cloned().chain(richer.map(Solved::from)).collect()
    })
}

/// Cases for the mistakes that no small map shows. Each takes a right solution little time.
fn large_probes(problem: Problem) -> impl Iterator<Item = Case> {
    let (name, size) = match problem {
        Problem::Settle => ("checkers", 50),
        Problem::Spread => ("touching", 2000),
        Problem::Band => ("flat", 50),
    };
    let wanted = problem.kinds().iter().filter(move |kind| kind.name() == name);
    let shapes = wanted.flat_map(move |kind| (0..2).filter_map(move |seed| kind.generate(Some(size), seed)));
    let long_runs = [150, 1100].into_iter().filter(move |_| problem == Problem::Settle);
    shapes.chain(long_runs.filter_map(move |days| with_answer(problem, days)))
}

/// Whether any output on this probe clears at least one suspect.
fn tells_apart(suspects: &[Mistake], probe: &Solved) -> bool {
    if suspects.len() < 2 {
        return false;
    }
    let predictions: Vec<_> = suspects.iter().map(|mistake| mistake.outputs(probe)).collect();
    let suits_all = |&seen: &Output| predictions.iter().all(|outputs| outputs.iter().any(|output| output.admits(seen)));
    predictions.iter().all(|outputs| !outputs.is_empty()) && !predictions.iter().flatten().any(suits_all)
}

/// Cases of all sizes that the suspect fails in either way, and cases that it passes though other mistakes do not.
fn confirmations(suspect: Mistake, problem: Problem, probes: &[Solved]) -> Vec<&Solved> {
    let (mut wrong, mut broken, mut right) = (Vec::new(), Vec::new(), Vec::new());
    for probe in probes {
        let outputs = suspect.outputs(probe);
        let is_number = |output: &Output| matches!(output, Output::Number(_));
        match (suspect.shows_on(probe), outputs.iter().all(is_number)) {
            (true, true) => wrong.push(probe),
            (true, false) => broken.push(probe),
            (false, true) if !outputs.is_empty() => right.push(probe),
            _ => {}
        }
    }
    let catalogue = Mistake::all(problem);
    let mistakes_shown = |probe: &&Solved| catalogue.iter().filter(|mistake| mistake.shows_on(probe)).count();
    let stretch = |probes: &[&Solved], sort: usize| probes.len().div_ceil(CONFIRMATIONS[sort]).max(1);
    let mut chosen = Vec::new();
    chosen.extend(wrong.chunks(stretch(&wrong, 0)).filter_map(|chunk| chunk.last().copied()));
    for chunk in right.chunks(stretch(&right, 2)) {
        chosen.extend(chunk.iter().copied().take(12).max_by_key(mistakes_shown));
    }
    // These may hang, so they come last, when most wrong suspects have been cleared.
    chosen.extend(broken.chunks(stretch(&broken, 1)).filter_map(|chunk| chunk.last().copied()));
    chosen
}

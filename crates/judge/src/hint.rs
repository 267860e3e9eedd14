//! Names the known mistake that a solution behaves like.

use crate::mistakes::{Mistake, Output, Solved, specimens};
use crate::{Case, Problem};

/// How many cases that show the suspected mistake, and how many that do not, must go as it predicts.
const CONFIRMATIONS: usize = 8;

/// Says in a sentence which known mistake a solution makes, if its outputs match that one and no other.
///
/// `got` is what it printed on the `failing` case, and `run` runs it on a further case: about 20 of them, all quick.
/// Both give `None` for a crash or a time-out.
///
/// ```
/// use landbridge_judge::{Case, Problem, hint};
///
/// let failing = Case::parse(Problem::Spread, "2 2  1 1  1 2").unwrap();
/// let found = hint(&failing, Some("1"), |case| Some(case.answer().max(1).to_string()));
/// assert!(found.unwrap().starts_with("It grows before it merges"));
/// ```
pub fn hint(failing: &Case, got: Option<&str>, mut run: impl FnMut(&Case) -> Option<String>) -> Option<&'static str> {
    let problem = failing.problem();
    let (failing, got) = (Solved::from(failing.clone()), output(got)?);
    let mut suspects = Mistake::all(problem);
    suspects.retain(|mistake| got != Some(failing.answer) && mistake.outputs(&failing).contains(&got));
    suspects.first()?;

    let mut probes = specimens(problem);
    probes.extend(large_probes(problem).map(Solved::from));
    let mut question = |suspects: &mut Vec<Mistake>, probe: &Solved| {
        let got = output(run(&probe.case).as_deref());
        suspects.retain(|mistake| got.is_some_and(|got| mistake.outputs(probe).contains(&got)));
    };
    while let Some(probe) = probes.iter().find(|probe| tells_apart(&suspects, probe)) {
        question(&mut suspects, probe);
    }
    for probe in confirmations(*suspects.first()?, problem, &probes) {
        question(&mut suspects, probe);
        suspects.first()?;
    }
    let sentence = suspects.first()?.sentence;
    suspects.iter().all(|mistake| mistake.sentence == sentence).then_some(sentence)
}

/// No known mistake prints anything but one number.
fn output(text: Option<&str>) -> Option<Output> {
    text.map_or(Some(None), |text| text.trim().parse().ok().map(Some))
}

/// Cases for the mistakes that no small map shows. Each takes a right solution little time.
fn large_probes(problem: Problem) -> impl Iterator<Item = Case> {
    let (name, size) = match problem {
        Problem::Settle => ("checkers", 50),
        Problem::Spread => ("touching", 2000),
        Problem::Band => ("flat", 50),
    };
    let wanted = problem.kinds().iter().filter(move |kind| kind.name() == name);
    wanted.flat_map(move |kind| (0..2).filter_map(move |seed| kind.generate(Some(size), seed)))
}

/// Whether any output on this probe clears at least one suspect.
fn tells_apart(suspects: &[Mistake], probe: &Solved) -> bool {
    if suspects.len() < 2 {
        return false;
    }
    let predictions: Vec<_> = suspects.iter().map(|mistake| mistake.outputs(probe)).collect();
    predictions.iter().all(|outputs| !outputs.is_empty())
        && !predictions[0].iter().any(|output| predictions.iter().all(|outputs| outputs.contains(output)))
}

/// Cases of all sizes that the suspect fails, and cases that it passes though other mistakes do not.
/// They keep a mistake that is not in the catalogue from being taken for one that is.
fn confirmations(suspect: Mistake, problem: Problem, probes: &[Solved]) -> Vec<&Solved> {
    let failed: Vec<_> = probes.iter().filter(|probe| suspect.shows_on(probe)).collect();
    let passes = |probe: &&Solved| {
        let outputs = suspect.outputs(probe);
        !outputs.is_empty() && outputs.iter().all(|&output| output == Some(probe.answer))
    };
    let passed: Vec<_> = probes.iter().filter(passes).collect();
    let catalogue = Mistake::all(problem);
    let mistakes_shown = |probe: &&Solved| catalogue.iter().filter(|mistake| mistake.shows_on(probe)).count();
    let stretch = |probes: &[&Solved]| probes.len().div_ceil(CONFIRMATIONS).max(1);
    let failures = failed.chunks(stretch(&failed)).filter_map(|chunk| chunk.last().copied());
    let passes =
        passed.chunks(stretch(&passed)).filter_map(|chunk| chunk.iter().copied().take(30).max_by_key(mistakes_shown));
    failures.chain(passes).collect()
}

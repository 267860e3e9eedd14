//! The cases that a solution must pass, from the easiest to read to the hardest to run.

use crate::generate::small;
use crate::mistakes::{Mistake, Solved, witnesses};
use crate::problem::OncePerProblem;
use crate::random::Random;
use crate::{Case, Problem};

/// The number of small cases that is run unless another is asked for.
pub const DEFAULT_SMALL_CASES: usize = 400;

/// The scale of the random cases, in order, and how many there are of each. A longer run goes round again.
const SCHEDULE: [(usize, usize); 9] =
    [(2, 40), (3, 100), (4, 50), (5, 30), (6, 20), (8, 20), (11, 20), (16, 10), (25, 10)];

/// A part of the suite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The samples of the problem's statement.
    Sample,
    /// Cases that any solution finishes at once.
    Small,
    /// Cases at the limits.
    Extreme,
}

/// The samples, then `small_cases` cases that grow from tiny, then the extremes, each made when it is needed.
///
/// An extreme is named `KIND-SEED`, after the arguments of [`Kind::generate`](crate::Kind::generate) that make it.
pub fn suite(problem: Problem, seed: u64, small_cases: usize) -> impl Iterator<Item = (Stage, String, Case)> {
    let samples = samples(problem).iter().zip(1..).map(move |(text, number)| {
        (Stage::Sample, format!("sample-{number}"), Case::parse(problem, text).expect("the samples are valid"))
    });
    let small = small_cases_of(problem, seed).take(small_cases).zip(1u64..);
    let extremes = problem.kinds().iter().flat_map(move |kind| {
        (0..kind.extremes as u64).map(move |offset| seed.wrapping_add(offset)).filter_map(move |seed| {
            Some((Stage::Extreme, format!("{}-{seed}", kind.name()), kind.generate(None, seed)?))
        })
    });
    samples.chain(small.map(|(case, number)| (Stage::Small, format!("small-{number}"), case))).chain(extremes)
}

/// The number of cases in [`suite`].
pub fn suite_len(problem: Problem, small_cases: usize) -> usize {
    let extremes: usize = problem.kinds().iter().map(|kind| kind.extremes).sum();
    small_cases.saturating_add(sample_count(problem) + extremes)
}

pub(crate) fn sample_count(problem: Problem) -> usize {
    samples(problem).len()
}

fn samples(problem: Problem) -> &'static [&'static str] {
    match problem {
        Problem::Settle => &[
            "2 20 50  50 30  20 40",
            "2 40 50  50 30  20 40",
            "2 20 50  50 30  30 40",
            "3 5 10  10 15 20  20 30 25  40 22 10",
            "4 10 50  10 100 20 90  80 100 60 70  70 20 30 40  50 20 100 10",
        ],
        Problem::Spread => &["5 4  1 1  2 1  2 5  5 2", "10 3  1 1  1 3  1 8"],
        Problem::Band => {
            &["2  P. .K  2 1  3 2", "3  P.. .KK ...  3 2 4  7 4 2  2 3 1", "3  K.P ... K.K  3 3 4  9 5 9  8 3 7"]
        }
    }
}

fn small_cases_of(problem: Problem, seed: u64) -> impl Iterator<Item = Case> {
    let mut random = Random::new(seed);
    let drawn = SCHEDULE.into_iter().cycle().flat_map(move |(scale, count)| {
        let mut cases: Vec<_> = telling(problem, random.bits(), scale).take(count).collect();
        // The shapes of the extremes are tried in small too, where a failure is cheap to run and to shrink.
        if [3, 6, 11, 25].contains(&scale) {
            let side = if problem == Problem::Spread { scale * scale / 3 } else { scale };
            cases.extend(problem.kinds().iter().filter_map(|kind| kind.generate(Some(side), random.bits())));
        }
        cases
    });
    std::iter::once(problem).flat_map(openers).cloned().chain(drawn)
}

/// The smallest maps at the extremes of the values, and a case for each known mistake, the simplest first.
pub(crate) fn openers(problem: Problem) -> &'static [Case] {
    static OPENERS: OncePerProblem<Case> = OncePerProblem::new();
    OPENERS.get_or_make(problem, || make_openers(problem))
}

fn make_openers(problem: Problem) -> Vec<Case> {
    let extremes: &[&str] = match problem {
        Problem::Settle => &[
            "1 1 1  0",
            "1 1 100  100",
            "2 1 1  0 0  0 0",
            "2 100 100  0 100  100 0",
            "2 1 99  0 100  100 0",
            "2 1 1  99 100  100 100",
            "2 1 100  0 0  0 100",
        ],
        Problem::Spread => &[
            "2 2  1 1  2 1",
            "2 2  2 2  2 1",
            "2 2  2 2  1 2",
            "2 2  1 2  1 1",
            "2 2  1 1  2 2",
            "2 2  2 1  1 2",
            "2 4  1 1  1 2  2 1  2 2",
            "4 2  1 2  4 1",
            "4 2  2 1  1 4",
        ],
        Problem::Band => &[
            "2  P. .K  1 1  1 1",
            "2  KK KP  1000000 1000000  1000000 1000000",
            "2  P. .K  1 1  1 1000000",
            "2  .P K.  1 1000000  1 1",
            "2  PK ..  9 10  100 2",
        ],
    };
    let mut cases: Vec<_> = extremes.iter().filter_map(|text| Case::parse(problem, text)).collect();
    cases.extend(witnesses(problem));
    cases.sort_by_key(Case::weight);
    cases.dedup();
    cases
}

/// Endless random cases of one scale. Every other one is the best of a few at showing known mistakes,
/// because a case that is delicate enough for many of those tends to show unknown ones too.
pub(crate) fn telling(problem: Problem, seed: u64, scale: usize) -> impl Iterator<Item = Case> {
    let mut random = Random::new(seed);
    let catalogue = Mistake::all(problem);
    let draws = if scale <= 6 { [8, 1] } else { [1, 1] };
    draws.into_iter().cycle().filter_map(move |draws| {
        if draws == 1 {
            return Some(small(problem, &mut random, scale));
        }
        let drawn = (0..draws).map(|_| Solved::from(small(problem, &mut random, scale)));
        let best = drawn.max_by_key(|solved| catalogue.iter().filter(|mistake| mistake.shows_on(solved)).count());
        best.map(|solved| solved.case)
    })
}

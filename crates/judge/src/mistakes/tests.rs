use std::time::{Duration, Instant};

use super::Output::{self, Crash, Number};
use super::{Mistake, Solved, specimens};
use crate::generate::with_answer;
use crate::{Case, DEFAULT_SMALL_CASES, Hint, Problem, hint, shrink, suite};

#[test]
fn the_variants_give_the_published_wrong_answers() {
    for (problem, key, text, wrong) in [
        (Problem::Settle, "hint.settle.counts-unions", "2 2 2  4 3  4 1", Number(3)),
        (Problem::Settle, "hint.settle.marks-early", "2 3 3  6 0  8 3", Number(0)),
        (Problem::Settle, "hint.settle.sees-new-means", "2 2 4  6 3  1 7", Number(2)),
        (Problem::Spread, "hint.spread.overlap", "4 2  1 1  1 4", Number(2)),
        (Problem::Spread, "hint.spread.grows-first", "2 2  1 1  1 2", Number(1)),
        (Problem::Spread, "hint.spread.off-the-map", "2000 2  2000 2000  2000 1999", Crash),
        (Problem::Band, "hint.band.ignores-office", "2  P. .K  1 2  2 2", Number(0)),
        (Problem::Band, "hint.band.adds-steps", "3  P.. ... ..K  1 5 5  5 5 5  5 5 1", Number(8)),
        (Problem::Band, "hint.band.pointer", "2  P. .K  1 1  1 1", Crash),
    ] {
        let mistake = Mistake::all(problem).into_iter().find(|mistake| mistake.key == key).unwrap();
        let mut outputs = mistake.outputs(&Case::parse(problem, text).unwrap().into());
        outputs.dedup();
        assert_eq!(outputs, [wrong], "{key}");
    }
}

#[test]
fn every_mistake_in_settle_is_caught_shrunk_and_named() {
    catch_shrink_and_name_every_mistake(Problem::Settle);
}

#[test]
fn every_mistake_in_spread_is_caught_shrunk_and_named() {
    catch_shrink_and_name_every_mistake(Problem::Spread);
}

#[test]
fn every_mistake_in_band_is_caught_shrunk_and_named() {
    catch_shrink_and_name_every_mistake(Problem::Band);
}

fn catch_shrink_and_name_every_mistake(problem: Problem) {
    let cases: Vec<_> = suite(problem, 0, DEFAULT_SMALL_CASES).map(|(.., case)| Solved::from(case)).collect();
    let specimens = specimens(problem);
    for mistake in Mistake::with_slips(problem) {
        let run = |case: &Case| {
            let solved = Solved::from(case.clone());
            match mistake.outputs(&solved).last().copied().unwrap_or(Number(solved.answer)) {
                Number(number) => Some(number.to_string()),
                Crash => None,
                Output::Nonsense | Output::NoRange(_) => Some("-1".into()),
            }
        };
        let failing = cases.iter().find(|solved| mistake.shows_on(solved)).expect(mistake.key).case.clone();
        let deadline = Instant::now() + Duration::from_secs(600);
        let shrunk = shrink(failing, deadline, |case| mistake.shows_on(&case.clone().into()));
        assert_eq!(hint(&shrunk, run(&shrunk).as_deref(), run), Some(Hint::new(mistake.key)));
        if let Some(simplest) = specimens.iter().find(|specimen| mistake.shows_on(specimen)) {
            assert!(shrunk.scale() <= simplest.case.scale(), "{}: {}", mistake.key, shrunk.text());
        }
    }
}

#[test]
fn a_case_can_be_made_for_any_answer() {
    for (problem, most) in [(Problem::Settle, 2000), (Problem::Spread, 1999), (Problem::Band, 999_999)] {
        for answer in (0..40).chain([100, 1000, most]) {
            assert_eq!(with_answer(problem, answer).map(|case| case.answer()), Some(answer));
        }
        assert_eq!(with_answer(problem, most + 1), None);
    }
}

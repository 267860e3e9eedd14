use std::time::{Duration, Instant};

use super::{Mistake, Solved, specimens};
use crate::{Case, DEFAULT_SMALL_CASES, Problem, hint, shrink, suite};

#[test]
fn the_variants_give_the_published_wrong_answers() {
    for (problem, start, text, wrong) in [
        (Problem::Settle, "It counts the regions", "2 2 2  4 3  4 1", Some(3)),
        (Problem::Settle, "It marks a neighbour", "2 3 3  6 0  8 3", Some(0)),
        (Problem::Settle, "It writes a region's mean", "2 2 4  6 3  1 7", Some(2)),
        (Problem::Spread, "It merges civilisations only", "4 2  1 1  1 4", Some(2)),
        (Problem::Spread, "It grows before", "2 2  1 1  1 2", Some(1)),
        (Problem::Spread, "It reads a cell past", "2000 2  2000 2000  2000 1999", None),
        (Problem::Band, "It does not test the post office", "2  P. .K  1 2  2 2", Some(0)),
        (Problem::Band, "It adds up", "3  P.. ... ..K  1 5 5  5 5 5  5 5 1", Some(8)),
        (Problem::Band, "It moves a pointer", "2  P. .K  1 1  1 1", None),
    ] {
        let mistake = Mistake::all(problem).into_iter().find(|mistake| mistake.sentence.starts_with(start)).unwrap();
        let mut outputs = mistake.outputs(&Case::parse(problem, text).unwrap().into());
        outputs.dedup();
        assert_eq!(outputs, [wrong], "{start}");
    }
}

#[test]
fn every_mistake_is_caught_shrunk_and_named() {
    for problem in Problem::ALL {
        let cases: Vec<_> = suite(problem, 0, DEFAULT_SMALL_CASES).map(|(.., case)| Solved::from(case)).collect();
        let specimens = specimens(problem);
        for mistake in Mistake::all(problem) {
            let run = |case: &Case| {
                let solved = Solved::from(case.clone());
                mistake.outputs(&solved).last().copied().unwrap_or(Some(solved.answer)).map(|number| number.to_string())
            };
            let failing = cases.iter().find(|solved| mistake.shows_on(solved)).expect(mistake.sentence).case.clone();
            let deadline = Instant::now() + Duration::from_secs(600);
            let shrunk = shrink(failing, deadline, |case| mistake.shows_on(&case.clone().into()));
            assert_eq!(hint(&shrunk, run(&shrunk).as_deref(), run), Some(mistake.sentence));
            if let Some(simplest) = specimens.iter().find(|specimen| mistake.shows_on(specimen)) {
                assert!(shrunk.scale() <= simplest.case.scale(), "{}: {}", mistake.sentence, shrunk.text());
            }
        }
    }
}

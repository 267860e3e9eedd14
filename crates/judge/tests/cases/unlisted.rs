//! Mistakes that the catalogue lacks are caught and shrunk all the same, and get no hint.

use std::time::{Duration, Instant};

use landbridge_judge::{Case, DEFAULT_SMALL_CASES, Problem, hint, shrink, suite};
use landbridge_reference::contest::{Band, Settle, Spread};

/// Returns the shrunk failure.
#[track_caller]
fn expose(problem: Problem, wrong: impl Fn(&Case) -> u64) -> Case {
    let fails = |case: &Case| wrong(case) != case.answer();
    let mut cases = suite(problem, 0, DEFAULT_SMALL_CASES).map(|(.., case)| case);
    let shrunk = shrink(cases.find(fails).expect("a failing case"), Instant::now() + Duration::from_secs(600), fails);
    assert!(fails(&shrunk));
    assert_eq!(hint(&shrunk, Some(&wrong(&shrunk).to_string()), |case| Some(wrong(case).to_string())), None);
    shrunk
}

fn settle(misread: impl Fn(&mut Settle)) -> Case {
    expose(Problem::Settle, |case| {
        let mut input = Settle::parse(&case.text()).unwrap();
        misread(&mut input);
        input.solve()
    })
}

fn spread(misread: impl Fn(&mut Spread)) -> Case {
    expose(Problem::Spread, |case| {
        let mut input = Spread::parse(&case.text()).unwrap();
        misread(&mut input);
        input.solve()
    })
}

fn band(misread: impl Fn(&mut Band)) -> Case {
    expose(Problem::Band, |case| {
        let mut input = Band::parse(&case.text()).unwrap();
        misread(&mut input);
        input.solve()
    })
}

#[test]
fn in_settle() {
    assert_eq!(settle(|input| input.max_diff += 1).size(), 2);
    assert_eq!(settle(|input| input.values.iter_mut().for_each(|value| *value = (*value).min(99))).size(), 2);
    assert_eq!(settle(|input| input.values.iter_mut().skip(8).for_each(|value| *value = 0)).size(), 3);
    assert_eq!(settle(|input| input.values.iter_mut().skip(49 * 50).for_each(|value| *value = 0)).size(), 50);
    assert_eq!(expose(Problem::Settle, |case| case.answer() % 2000).answer(), 2000);
}

#[test]
fn in_spread() {
    assert!(spread(|input| input.sites.truncate(3)).text().lines().next().unwrap().ends_with(" 4"));
    assert_eq!(spread(|input| input.sites.iter_mut().for_each(|site| site.1 %= 256)).text().lines().count(), 3);
    let capped = expose(Problem::Spread, |case| case.answer().min(1000));
    assert_eq!((capped.text().lines().count(), capped.answer()), (3, 1001));
}

#[test]
fn in_band() {
    assert_eq!(band(|input| input.houses.truncate(2)).size(), 2);
    assert_eq!(band(|input| input.heights.iter_mut().for_each(|height| *height %= 65_536)).size(), 2);
    assert_eq!(expose(Problem::Band, |case| case.answer().min(100_000)).size(), 2);
}

#[test]
fn nothing_runs_after_the_deadline() {
    let large = Problem::Band.kinds()[0].generate(Some(20), 0).unwrap();
    assert_eq!(shrink(large.clone(), Instant::now(), |_| panic!("too late")), large);
}

#[test]
fn a_solution_that_always_crashes_or_prints_one_thing_gets_no_hint() {
    for problem in Problem::ALL {
        for output in [None, Some("0"), Some("1"), Some("hello"), Some("")] {
            for (.., case) in suite(problem, 0, 8).take(10) {
                assert_eq!(hint(&case, output, |_| output.map(str::to_owned)), None, "{output:?} on {}", case.text());
            }
        }
    }
}

//! Every case is valid, rightly answered and reproducible.

use landbridge_formats::contest as strict;
use landbridge_judge::{Case, DEFAULT_SMALL_CASES, Kind, Problem, Stage, suite, suite_len};
use landbridge_messages::Wording::English;
use landbridge_reference::contest::{Band, Settle, Spread};

fn kind(problem: Problem, name: &str) -> &'static Kind {
    problem.kinds().iter().find(|kind| kind.name() == name).unwrap()
}

/// The strict reader accepts the text, and the classic solution agrees with the answer.
fn verify(case: &Case, name: &str) {
    let text = case.text();
    let classic = match case.problem() {
        Problem::Settle => {
            strict::settle(English, text.as_bytes(), true).map(|_| Settle::parse(&text).unwrap().solve())
        }
        Problem::Spread => {
            strict::spread(English, text.as_bytes(), true).map(|_| Spread::parse(&text).unwrap().solve())
        }
        Problem::Band => strict::band(English, text.as_bytes(), true).map(|_| Band::parse(&text).unwrap().solve()),
    };
    assert_eq!(case.answer(), classic.unwrap(), "{name}");
    assert!(Case::parse(case.problem(), &text).as_ref() == Some(case), "{name}");
}

#[test]
fn every_kind_is_valid_at_every_small_size() {
    for problem in Problem::ALL {
        for kind in problem.kinds() {
            for (size, seed) in (*problem.sizes().start()..=13).flat_map(|size| (0..12).map(move |seed| (size, seed))) {
                let case = kind.generate(Some(size), seed).unwrap();
                assert_eq!(case.size(), size);
                verify(&case, &format!("{problem:?} {} {size} {seed}", kind.name()));
            }
        }
    }
}

#[test]
fn the_suite_is_valid_and_reaches_the_extreme_answers() {
    for (problem, greatest) in Problem::ALL.into_iter().zip([2000, 1999, 999_999]) {
        let cases: Vec<_> = suite(problem, 0, DEFAULT_SMALL_CASES).collect();
        assert_eq!(cases.len(), suite_len(problem, DEFAULT_SMALL_CASES));
        assert!(cases.is_sorted_by_key(|(stage, ..)| *stage as u8));
        cases.iter().for_each(|(_, name, case)| verify(case, name));
        let extremes = cases.iter().filter(|(stage, ..)| *stage == Stage::Extreme);
        let answers: Vec<_> = extremes.map(|(.., case)| case.answer()).collect();
        assert_eq!((answers.iter().min(), answers.iter().max()), (Some(&0), Some(&greatest)));
    }
}

#[test]
fn the_samples_have_their_official_answers() {
    let answers = |problem| {
        suite(problem, 0, 0)
            .take_while(|(stage, ..)| *stage == Stage::Sample)
            .map(|(.., case)| case.answer())
            .collect::<Vec<_>>()
    };
    assert_eq!(Problem::ALL.map(answers), [vec![1, 0, 1, 2, 3], vec![2, 2], vec![0, 2, 5]]);
}

#[test]
fn a_slow_map_takes_a_round_for_each_cell_up_to_the_limit() {
    for size in Problem::Settle.sizes() {
        for seed in 0..4 {
            let case = kind(Problem::Settle, "slow").generate(Some(size), seed).unwrap();
            assert_eq!(case.answer(), (size * size - 1).min(2000) as u64, "size {size}, seed {seed}");
        }
    }
}

#[test]
fn a_long_region_is_followed_by_a_round_that_depends_on_its_mean() {
    for name in ["edges", "huge", "snake", "spiral", "maze"] {
        for seed in 0..8 {
            assert!(kind(Problem::Settle, name).generate(None, seed).unwrap().answer() >= 2, "{name} {seed}");
        }
    }
}

/// A failure here means that a kind has changed, and with it the cases that users know by their seeds.
#[test]
fn seeds_give_the_same_text_in_every_version() {
    let fnv = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let mut lines = Vec::new();
    for problem in Problem::ALL {
        for kind in problem.kinds() {
            let cases = [(None, 0), (Some(9), 1), (Some(6), 2), (Some(7), u64::MAX)];
            let text: String = cases.iter().map(|&(size, seed)| kind.generate(size, seed).unwrap().text()).collect();
            lines.push(format!("{} {} {:08x}", problem.name(), kind.name(), text.bytes().fold(0x811c_9dc5, fnv)));
        }
    }
    assert_eq!(lines, include_str!("hashes.txt").lines().collect::<Vec<_>>());
}

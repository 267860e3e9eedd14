//! Contest text: the samples, the mistakes that people have published, and bad input.

use landbridge_reference::{Connectivity, settle};

use crate::scratch::Scratch;

const SAMPLES: &[(&str, &str, u64)] = &[
    ("settle", "2 20 50/50 30/20 40", 1),
    ("settle", "2 40 50/50 30/20 40", 0),
    ("settle", "2 20 50/50 30/30 40", 1),
    ("settle", "3 5 10/10 15 20/20 30 25/40 22 10", 2),
    ("settle", "4 10 50/10 100 20 90/80 100 60 70/70 20 30 40/50 20 100 10", 3),
    ("spread", "5 4/1 1/2 1/2 5/5 2", 2),
    ("spread", "10 3/1 1/1 3/1 8", 2),
    ("band", "2/P./.K/2 1/3 2", 0),
    ("band", "3/P../.KK/.../3 2 4/7 4 2/2 3 1", 2),
    ("band", "3/K.P/.../K.K/3 3 4/9 5 9/8 3 7", 5),
];

#[test]
fn the_samples_pass_from_standard_input_and_from_a_file() {
    for &(problem, text, answer) in SAMPLES {
        let scratch = Scratch::with(&[("in.txt", text)]);
        for arguments in ["", "-", "--strict"] {
            scratch.feed(&format!("{problem} {arguments}"), text).answers(answer);
        }
        scratch.run(&format!("{problem} in.txt")).answers(answer);
    }
}

#[test]
fn line_ends_a_byte_order_mark_and_spacing_make_no_difference() {
    let scratch = Scratch::with(&[]);
    for &(problem, text, answer) in SAMPLES {
        let windows = text.replace('/', "\r\n") + "\r\n";
        let loose = format!("/ {} //", text.replace(' ', " \t ").replace('/', " // "));
        for text in [format!("\u{feff}{windows}"), windows, loose, text.replace('/', " ")] {
            scratch.feed(problem, &text).answers(answer);
        }
    }
}

#[test]
fn published_mistakes_are_not_made() {
    let scratch = Scratch::with(&[]);
    let flat = format!("50/P{}/{}{}", ".".repeat(49), format!("{}/", "K".repeat(50)).repeat(49), "7 ".repeat(2500));
    for (problem, text, answer) in [
        ("settle", "2 2 2/4 3/4 1", 2),
        ("settle", "2 3 3/6 0/8 3", 1),
        ("settle", "2 2 4/6 3/1 7", 3),
        ("spread", "4 2/1 1/1 4", 1),
        ("spread", "2 2/1 1/1 2", 0),
        ("spread", "2000 2/2000 2000/2000 1999", 0),
        ("spread", "3 1/2 2", 0),
        ("spread", "3 3/1 1/1 1/3 3", 2),
        ("band", "2/P./.K/1 2/2 2", 1),
        ("band", "3/P../.../..K/1 5 5/5 5 5/5 5 1", 4),
        ("band", "2/P./.K/1 1/1 1", 0),
        ("band", &flat, 0),
    ] {
        scratch.feed(problem, text).answers(answer);
    }
}

#[test]
fn spread_takes_the_most_points_that_the_contest_allows() {
    // A lattice with 4 steps between its points, and one point 807 steps from its corner (1597, 1000).
    let lattice = (1..100_000).map(|point| format!("{} {}/", 1 + point % 400 * 4, 4 + point / 400 * 4));
    let text = format!("2000 100000/{}2000 1404", lattice.collect::<String>());
    Scratch::with(&[]).feed("spread --strict", &text).answers(403);
}

#[test]
fn settle_runs_many_rounds_on_the_largest_grid() {
    let mut state = 1_u64;
    let mut random = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        Some(i128::from((state >> 33) % 101))
    };
    let values: Vec<Vec<_>> = (0..50).map(|_| (0..50).map(|_| random()).collect()).collect();
    let rounds = settle(&values, 1, 20, Connectivity::Four, 2000, |mean| mean).rounds;
    assert!(rounds > 100, "{rounds}");
    let text: String = values.iter().flatten().flatten().map(|value| format!(" {value}")).collect();
    Scratch::with(&[]).feed("settle", &format!("50 1 20{text}")).answers(rounds);
}

#[test]
fn bad_text_is_refused_with_its_line_and_cause() {
    for (problem, text, line, cause) in [
        ("settle", "", 1, "too few"),
        ("settle", "2 1 2/1 2/3", 3, "too few"),
        ("settle", "2 1 2/1 2/3 4 5", 3, "too many"),
        ("settle", "2 1 2/1 x/3 4", 2, "\"x\""),
        ("settle", "2 3 2/1 2/3 4", 1, "R (2)"),
        ("spread", "2 2/1 1/3 1", 3, "off the map"),
        ("spread", "2 2/1 0/2 1", 2, "off the map"),
        ("spread", "2 2/1 1", 2, "too few"),
        ("spread", "2 1/1 1/2 2", 3, "too many"),
        ("band", "2/../.K/1 1/1 1", 3, "no P"),
        ("band", "2/P./PK/1 1/1 1", 3, "second P"),
        ("band", "2/P./../1 1/1 1", 3, "no K"),
        ("band", "2/P./.K/1 1/1 l", 5, "\"l\""),
    ] {
        let (scratch, line) = (Scratch::with(&[("in.txt", text)]), format!("line {line}:"));
        scratch.feed(problem, text).refuses(&["standard input", &line, cause]);
        scratch.run(&format!("{problem} in.txt --json")).refuses(&["in.txt", &line, cause]);
    }
}

#[test]
fn only_strict_holds_text_to_the_limits() {
    let scratch = Scratch::with(&[]);
    for (problem, text, answer, line) in [
        ("settle", "2 0 5/1 3/1 3", 1, "line 1:"),
        ("settle", "2 1 5/1 3/-1 1", 1, "line 3:"),
        ("settle", "1 1 5/101", 0, "line 2:"),
        ("spread", "2001 2/1 1/1 2001", 1000, "line 1:"),
        ("spread", "3 1/2 2", 0, "line 1:"),
        ("spread", "3 3/1 1/1 1/3 3", 2, "line 3:"),
        ("band", "2/P./.K/0 1/1 1", 1, "line 4:"),
        ("band", "2/P./.K/1 1/1 1000001", 1_000_000, "line 5:"),
    ] {
        scratch.feed(problem, text).answers(answer);
        scratch.feed(&format!("{problem} --strict"), text).refuses(&[line, "contest"]);
    }
}

#[test]
fn a_flag_that_repeats_the_text_is_refused() {
    let scratch = Scratch::with(&[]);
    scratch.feed("settle --max-diff 3", "1 1 1/1").refuses(&["--max-diff", "contest text"]);
    scratch.feed("spread --cell 0,0", "2 1/1 1").refuses(&["--cell", "contest text"]);
    scratch.feed("band --site 0,0", "2/P./.K/1 1/1 1").refuses(&["--site", "contest text"]);
}

#[test]
fn max_cells_binds_spread_only_when_it_needs_a_grid() {
    let (scratch, text) = (Scratch::with(&[]), "1000000 2/1 1/1000000 1000000");
    scratch.feed("spread --max-cells 10 --links links.csv", text).answers(999_999);
    scratch.feed("spread --max-cells 10 --out owner.tif", text).refuses(&["--max-cells"]);
}

#[test]
fn a_house_on_nodata_is_named() {
    Scratch::with(&[]).feed("band --nodata 4", "2/P./.K/1 2/3 4").refuses(&["K1 (row 1, column 1)", "--nodata"]);
}

//! The classic solutions and the general forms: both give the known answers, and they agree on random cases.

use landbridge_reference::contest::{Band, Settle, Spread};
use landbridge_reference::{Connectivity, Goal, Grid, Metric, band, corridor, settle, spread};

fn square(size: usize, values: &[i32]) -> Grid<Option<i128>> {
    values.chunks(size).map(|row| row.iter().map(|&value| Some(value.into())).collect()).collect()
}

fn general_settle(problem: &Settle) -> u64 {
    let grid = square(problem.size, &problem.values);
    settle(&grid, problem.min_diff.into(), problem.max_diff.into(), Connectivity::Four, u64::MAX, |mean| mean).rounds
}

fn general_spread(problem: &Spread) -> u64 {
    let mut sources = vec![vec![0; problem.size]; problem.size];
    let distinct: std::collections::BTreeSet<_> = problem.sites.iter().collect();
    for (&(row, col), number) in distinct.into_iter().zip(1..) {
        sources[row][col] = number;
    }
    let open = vec![vec![true; problem.size]; problem.size];
    spread(&sources, Metric::Steps { open: &open, connectivity: Connectivity::Four }).years().unwrap()
}

fn sites(problem: &Band) -> Vec<(usize, usize)> {
    [&[problem.post_office], &problem.houses[..]].concat()
}

fn general_band(problem: &Band) -> (i32, i32) {
    let heights = square(problem.size, &problem.heights);
    let found = band(&heights, &sites(problem), Goal::Narrowest, Connectivity::Eight).unwrap();
    (found.low as i32, found.high as i32)
}

/// The text with each `/` as a line break, in the Unix way and in the Windows way.
fn as_saved(text: &str) -> [String; 2] {
    [text.replace('/', "\n"), format!("\u{feff}{}\r\n", text.replace('/', "\r\n"))]
}

/// A linear congruential generator, so that every run tries the same cases.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }

    fn cell(&mut self, size: usize) -> (usize, usize) {
        (self.below(size), self.below(size))
    }

    fn map(&mut self, size: usize) -> Vec<i32> {
        let span = [2, 6, 20, 100][self.below(4)];
        (0..size * size).map(|_| self.below(span) as i32 - 3).collect()
    }
}

#[test]
fn settle_gives_the_known_answers() {
    for (text, answer) in [
        ("2 20 50/50 30/20 40", 1),
        ("2 40 50/50 30/20 40", 0),
        ("2 20 50/50 30/30 40", 1),
        ("3 5 10/10 15 20/20 30 25/40 22 10", 2),
        ("4 10 50/10 100 20 90/80 100 60 70/70 20 30 40/50 20 100 10", 3),
        ("2 2 2/4 3/4 1", 2),
        ("2 3 3/6 0/8 3", 1),
        ("2 2 4/6 3/1 7", 3),
    ] {
        for saved in as_saved(text) {
            let problem = Settle::parse(&saved).unwrap();
            assert_eq!((problem.solve(), general_settle(&problem)), (answer, answer), "{text}");
        }
    }
}

#[test]
fn spread_gives_the_known_answers() {
    for (text, answer) in [
        ("5 4/1 1/2 1/2 5/5 2", 2),
        ("10 3/1 1/1 3/1 8", 2),
        ("4 2/1 1/1 4", 1),
        ("2 2/1 1/1 2", 0),
        ("3 1/2 2", 0),
        ("3 3/1 1/1 1/3 3", 2),
    ] {
        for saved in as_saved(text) {
            let problem = Spread::parse(&saved).unwrap();
            assert_eq!((problem.solve(), general_spread(&problem)), (answer, answer), "{text}");
        }
    }
}

#[test]
fn band_gives_the_known_answers() {
    for (text, answer) in [
        ("2/P./.K/2 1/3 2", 0),
        ("3/P../.KK/.../3 2 4/7 4 2/2 3 1", 2),
        ("3/K.P/.../K.K/3 3 4/9 5 9/8 3 7", 5),
        ("2/P./.K/1 2/2 2", 1),
        ("3/P../.../..K/1 5 5/5 5 5/5 5 1", 4),
        ("2/P./.K/1 1/1 1", 0),
    ] {
        for saved in as_saved(text) {
            let problem = Band::parse(&saved).unwrap();
            let (low, high) = general_band(&problem);
            assert_eq!((problem.solve(), (high - low) as u64), (answer, answer), "{text}");
        }
    }
}

#[test]
fn settle_runs_many_rounds_on_the_largest_map() {
    let mut random = Random(1);
    let values = (0..2500).map(|_| random.below(101) as i32).collect();
    let problem = Settle { size: 50, min_diff: 2, max_diff: 20, values };
    assert!(problem.solve() > 50);
    assert_eq!(problem.solve(), general_settle(&problem));
}

#[test]
fn spread_takes_the_far_corner_and_the_most_points() {
    assert_eq!(Spread::parse("2000 2\n2000 2000\n2000 1999").unwrap().solve(), 0);
    let lattice = (0..100_000).map(|index| (index / 400 * 7, index % 400 * 5)).collect();
    assert_eq!(Spread { size: 2000, sites: lattice }.solve(), 3);
}

#[test]
fn band_floods_the_largest_flat_map() {
    let problem = Band { size: 50, post_office: (0, 0), houses: vec![(49, 49)], heights: vec![7; 2500] };
    assert_eq!((problem.solve(), general_band(&problem)), (0, (7, 7)));
}

#[test]
fn points_are_counted_from_the_bottom_left() {
    assert_eq!(Spread::parse("5 2 1 1 4 5").unwrap().sites, [(4, 0), (0, 3)]);
}

#[test]
fn broken_text_is_refused() {
    for text in ["", "0 1 1", "2 1 1 5 5 5", "1 1 1 x", "99999999999 1 1"] {
        assert_eq!(Settle::parse(text), None, "{text}");
    }
    for text in ["3 1 0 1", "3 1 1 4", "3 99999999999 1 1", "4001 1 1 1"] {
        assert_eq!(Spread::parse(text), None, "{text}");
    }
    for text in ["2 .. .K 1 1 1 1", "2 PP .K 1 1 1 1", "2 P.. K 1 1 1 1", "2 P. xK 1 1 1 1", "2 P. .K 1 1 1"] {
        assert_eq!(Band::parse(text), None, "{text}");
    }
}

#[test]
fn classic_settle_agrees_with_the_definition() {
    let mut random = Random(2);
    for _ in 0..1000 {
        let (size, min_diff) = (1 + random.below(7), random.below(4) as u32);
        let problem = Settle { size, min_diff, max_diff: min_diff + random.below(20) as u32, values: random.map(size) };
        assert_eq!(problem.solve(), general_settle(&problem), "{problem:?}");
    }
}

#[test]
fn classic_spread_agrees_with_the_definition() {
    let mut random = Random(3);
    for _ in 0..1000 {
        let size = 1 + random.below(16);
        let problem = Spread { size, sites: (0..=random.below(10)).map(|_| random.cell(size)).collect() };
        assert_eq!(problem.solve(), general_spread(&problem), "{problem:?}");
    }
}

#[test]
fn classic_band_and_each_of_its_windows_agree_with_the_definition() {
    let mut random = Random(4);
    for _ in 0..1000 {
        let size = 1 + random.below(6);
        let houses = (0..random.below(4)).map(|_| random.cell(size)).collect();
        let problem = Band { size, post_office: random.cell(size), houses, heights: random.map(size) };
        let heights = square(size, &problem.heights);
        let best = problem.trace(|window| {
            let within =
                |sites: &[_]| corridor(&heights, sites, window.low.into(), window.high.into(), Connectivity::Eight);
            let reached = within(&[problem.post_office]).map_or(vec![false; size * size], |grid| grid.concat());
            assert_eq!((window.reached, window.connected), (&reached[..], within(&sites(&problem)).is_some()));
        });
        assert_eq!(best, general_band(&problem), "{problem:?}");
    }
}

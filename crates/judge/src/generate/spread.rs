//! The kinds of input for `spread`.

use landbridge_reference::contest::Spread;

use super::{Kind, paths};
use crate::Problem;
use crate::case::{Input, Place};
use crate::problem::MAX_POINTS;
use crate::random::Random;

const fn kind(name: &'static str, extremes: usize, about: &'static str, make: fn(&mut Random, usize) -> Input) -> Kind {
    Kind { problem: Problem::Spread, name, about, sizes: 2000..=2000, extremes, make }
}

// The kinds that make a solution flood all four million cells come last, and the suite runs few of them.
pub(super) const KINDS: &[Kind] = &[
    Kind { sizes: 2..=2000, ..kind("random", 0, "any size, any number of points", scattered) },
    Kind { sizes: 2..=8, ..kind("tiny", 0, "up to 5 points on up to 8 × 8", sparse) },
    kind("touching", 4, "two points side by side in a corner", touching),
    kind("cluster", 4, "a few points close together in a corner", cluster),
    kind("line", 2, "points along one side, with uneven gaps", line),
    kind("edges", 1, "points all around the four sides", |random, size| {
        input(size, paths::rim(size).into_iter().step_by(random.count(2..=5).min(size)))
    }),
    kind("block", 3, "the most points, in one solid block", |random, size| {
        let side = size.min(MAX_POINTS.isqrt() + 1);
        ordered(random, size, paths::everywhere(side).map(|(row, col)| (size - side + row, size - side + col)))
    }),
    kind("snake", 3, "the most points, in one chain that makes deep union-find trees", |random, size| {
        ordered(random, size, paths::snake(size, 2))
    }),
    kind("spiral", 1, "the most points, along a spiral with one gap", |random, size| {
        let gap = random.count(2..=(size * size / 2).clamp(2, MAX_POINTS));
        input(size, paths::spiral(size).enumerate().filter(|&(index, _)| index != gap).map(|(_, place)| place))
    }),
    kind("lattice", 3, "the most points, evenly spaced, so that all merge in one year", |random, size| {
        let pitch = 3.min(size - 1);
        ordered(random, size, paths::everywhere(size.div_ceil(pitch)).map(|(row, col)| (row * pitch, col * pitch)))
    }),
    kind("crowd", 1, "the most points, at random (a quarter of the cells on a small map)", |random, size| {
        // In random order, cache misses alone bring a right solution near the time limit on a slow machine.
        let mut sites = random.places(size, (size * size / 4).clamp(2, MAX_POINTS));
        sites.sort_unstable();
        input(size, sites)
    }),
    kind("sparse", 1, "up to 5 points, at random", sparse),
    kind("outlier", 1, "a crowd that waits many years for one far point, given last", |_, size| {
        let side = size.div_ceil(2).min(MAX_POINTS.isqrt() + 1);
        input(size, paths::everywhere(side).take(MAX_POINTS - 1).chain([(size - 1, size - 1)]))
    }),
    kind("corners", 1, "two opposite corners: the greatest answer", |random, size| {
        let col = random.in_turn(&[0, size - 1]);
        input(size, [(size - 1, col), (0, size - 1 - col)])
    }),
];

fn input(size: usize, sites: impl IntoIterator<Item = Place>) -> Input {
    Input::Spread(Spread { size, sites: sites.into_iter().take(MAX_POINTS).collect() })
}

/// Forward, backward or shuffled: each order is the worst for some way of merging.
fn ordered(random: &mut Random, size: usize, sites: impl Iterator<Item = Place>) -> Input {
    let mut sites: Vec<_> = sites.take(MAX_POINTS).collect();
    match random.in_turn(&[0, 1, 2]) {
        0 => {}
        1 => sites.reverse(),
        _ => random.shuffle(&mut sites),
    }
    input(size, sites)
}

fn scattered(random: &mut Random, size: usize) -> Input {
    let most = random.pick(&[10, 100, 1000, 10_000, MAX_POINTS]).min(size * size / 2);
    let count = random.count(2..=most);
    input(size, random.places(size, count))
}

fn sparse(random: &mut Random, size: usize) -> Input {
    let count = random.count(2..=5);
    input(size, random.places(size, count))
}

/// This many points, on a map that may be anything from full to roomy.
pub(super) fn few(random: &mut Random, count: usize) -> Input {
    let least = (count - 1).isqrt() + 1;
    let room = random.pick(&[1, 3, 6, 12, 3 * count]);
    let size = random.count(least..=least + room);
    input(size, random.places(size, count))
}

/// Mirrors places near the top left into one of the four corners.
fn in_a_corner(random: &Random, size: usize, sites: impl IntoIterator<Item = Place>) -> Input {
    let (down, across) = random.in_turn(&[(false, true), (true, false), (true, true), (false, false)]);
    let mirror = |mirrored, at| if mirrored { size - 1 - at } else { at };
    input(size, sites.into_iter().map(|(row, col)| (mirror(down, row), mirror(across, col))))
}

fn touching(random: &mut Random, size: usize) -> Input {
    let second = random.pick(&[(1, 0), (0, 1)]);
    in_a_corner(random, size, [(0, 0), second])
}

fn cluster(random: &mut Random, size: usize) -> Input {
    let count = random.count(3..=300).min(size);
    let sites = random.places(size.min(300), count);
    in_a_corner(random, size, sites)
}

fn line(random: &mut Random, size: usize) -> Input {
    let is_upright = random.in_turn(&[false, true]);
    let stops = (0..size).filter(|&at| at == 0 || at == size - 1 || random.one_in(10));
    input(size, stops.map(|at| if is_upright { (at, size - 1) } else { (0, at) }))
}

//! `spread`'s tests make the landscapes, and call this on each.

use fastrand::Rng;
use landbridge::{Cell, Error, Grid, Metric, Network, NetworkOptions, Sources, SpreadOptions, network, spread};
use landbridge_reference as reference;
use ndarray::Array2;

use crate::cases::*;

pub struct Landscape<'a> {
    pub grid: Grid<'a>,
    pub sources: Sources<'a>,
    pub options: &'a SpreadOptions<'a>,
    /// Each cell's source.
    pub numbers: &'a [Vec<u32>],
    pub is_open: &'a Array2<bool>,
    pub expected: &'a reference::Forest,
}

impl Landscape<'_> {
    /// `move_length` is `None` for a move that is not allowed.
    pub fn compare_networks(&self, rng: &mut Rng, move_length: impl Fn(Cell, Cell) -> Option<f64>) {
        let mut options = NetworkOptions::default();
        options.ground = self.options.clone();
        options.neighbours = rng.u8(..3) == 0;
        let all = reference::links_within(self.expected, f64::INFINITY);
        if !all.is_empty() && rng.bool() {
            // A length that is a sum of floats may round either way.
            let margin = if self.options.metric == Metric::Steps { 1.0 } else { 1.0 + 1e-11 };
            options.within = pick(rng, &all).length * margin;
        }
        let found = network(&self.grid, self.sources, &options).unwrap();

        let mut expected = reference::links_within(self.expected, options.within);
        if options.neighbours {
            let touching = self.touching_territories(&move_length);
            expected.retain(|link| touching.contains(&[link.from, link.to]));
        }
        let pairs: Vec<_> = found.links().iter().map(|link| [link.from, link.to]).collect();
        assert_eq!(pairs, expected.iter().map(|link| [link.from, link.to]).collect::<Vec<_>>());
        let mut paths = found.paths();
        for (index, (link, plain)) in found.links().iter().zip(&expected).enumerate() {
            assert_close(link.length, plain.length);
            let path = paths.of(index).unwrap();
            assert_eq!(link.ends.map(|end| self.numbers[end.row][end.col]), [link.from, link.to]);
            let moves = || path.array_windows().map(|&[from, to]| (from, to));
            assert_close(moves().map(|(from, to)| move_length(from, to).unwrap()).sum(), link.length);
            assert_close(moves().map(|(from, to)| self.options.spacing.distance(from, to)).sum(), link.ground_length);
            let is_squeeze = |(a, b): (Cell, Cell)| !self.is_open[(a.row, b.col)] && !self.is_open[(b.row, a.col)];
            assert_eq!(link.squeezes, self.options.metric != Metric::Straight && moves().any(is_squeeze));
        }

        options.ground.execution = execution(rng);
        let again = network(&self.grid, self.sources, &options).unwrap();
        assert_eq!(again.links(), found.links());
        if pairs.len() < 100 {
            self.compare_corridors(rng, [&found, &again], &pairs);
        }
        if let Some(limit) = pairs.len().checked_sub(1) {
            options.max_links = limit;
            assert_eq!(network(&self.grid, self.sources, &options).unwrap_err(), Error::TooManyLinks { limit });
        }
    }

    /// Where owners tie any is right, so these are `spread`'s, which its own test has checked.
    fn touching_territories(&self, move_length: impl Fn(Cell, Cell) -> Option<f64>) -> Vec<[u32; 2]> {
        let owners = spread(&self.grid, self.sources, self.options).unwrap().nearest().unwrap().owner;
        let owned = || owners.indexed_iter().map(|((row, col), &owner)| (Cell::new(row, col), owner));
        let connectivity = self.options.connectivity.unwrap();
        let mut touching = Vec::new();
        for (cell, owner) in owned() {
            let beside = owned().filter(|&(other, _)| are_neighbours(cell, other, connectivity, None));
            touching.extend(
                beside.filter(|&(other, _)| move_length(cell, other).is_some()).map(|(_, other)| [owner, other]),
            );
        }
        touching
    }

    fn compare_corridors(&self, rng: &mut Rng, networks: [&Network; 2], pairs: &[[u32; 2]]) {
        let longest = networks[0].links().iter().map(|link| link.length).fold(1e-6, f64::max);
        let width = longest * pick(rng, &[0.0, 0.1, 1.0]);
        let [found, again] = networks.map(|network| network.corridors(width).unwrap());
        assert_eq!(found.mapv(f64::to_bits), again.mapv(f64::to_bits));
        let expected = reference::detours(self.expected, pairs);
        let rounding = 1e-9 * longest;
        for ((row, col), &detour) in found.indexed_iter() {
            let plain = expected[row][col].filter(|_| self.is_open[(row, col)]).unwrap_or(f64::INFINITY);
            if detour.is_nan() {
                assert!(plain > width, "{plain} at {row}, {col} is within {width}");
            } else {
                assert!(
                    (detour - plain).abs() <= rounding && detour <= width,
                    "{detour} at {row}, {col} is not {plain}"
                );
            }
        }
    }
}

#[test]
fn far_too_many_links_are_refused_from_a_sample() {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    static WENT_ON: AtomicBool = AtomicBool::new(false);
    let progress = landbridge::Progress::with_observer(|progress| {
        WENT_ON.fetch_or(matches!(progress.state(), Some(("linking the sources", _))), Relaxed);
    });
    let every_cell = Array2::from_shape_fn((100, 100), |(row, col)| (row * 100 + col + 1) as u32);
    let found =
        progress.watch(|| network(&Grid::new(every_cell.view()), Sources::Numbered, &NetworkOptions::default()));
    assert_eq!(found.unwrap_err(), Error::TooManyLinks { limit: landbridge::MAX_LINKS });
    assert!(!WENT_ON.load(Relaxed));
}

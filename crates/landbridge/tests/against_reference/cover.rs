use fastrand::Rng;
use landbridge::{cover_line, cover_overlap, cover_polygon, cover_shares, polygon_area};
use landbridge_reference as reference;

use crate::cases::*;

const ROWS: usize = 9;
const COLS: usize = 12;

/// Points on and around the grid, at multiples of `step` if that is not 0.
fn points(rng: &mut Rng, count: usize, step: f64) -> Vec<[f64; 2]> {
    let mut coordinate = || {
        let anywhere = rng.f64() * 18.0 - 3.0;
        if step == 0.0 { anywhere } else { (anywhere / step).round() * step }
    };
    (0..count).map(|_| [coordinate(), coordinate()]).collect()
}

#[test]
fn a_line_covers_every_cell_that_it_touches() {
    for_seeds(2000, |rng| {
        // Whole and half steps run along edges and through corners.
        let (count, step) = (rng.usize(2..5), pick(rng, &[0.0, 0.5, 1.0]));
        let line = points(rng, count, step);
        let mut covered = vec![vec![false; COLS]; ROWS];
        cover_line(&line, (ROWS, COLS), |row, cols| covered[row][cols].fill(true)).unwrap();
        assert_eq!(covered, reference::cover_line(&line, ROWS, COLS));
    });
}

#[test]
fn a_polygon_covers_the_centres_that_it_holds() {
    for_seeds(2000, |rng| {
        let sizes: Vec<usize> = (0..rng.usize(1..4)).map(|_| rng.usize(3..9)).collect();
        let rings: Vec<_> = sizes.into_iter().map(|count| points(rng, count, 0.0)).collect();
        let mut covered = vec![vec![false; COLS]; ROWS];
        cover_polygon(&rings, (ROWS, COLS), rng.bool(), |row, cols| covered[row][cols].fill(true)).unwrap();
        assert_eq!(covered, reference::cover_polygon(&rings, ROWS, COLS));
    });
}

/// A triangle with its corners on a lattice, or a star with a hole, which either way may run in each direction.
fn simple_polygon(rng: &mut Rng) -> Vec<Vec<[f64; 2]>> {
    if rng.bool() {
        let step = pick(rng, &[0.0, 0.5, 1.0]);
        return vec![points(rng, 3, step)];
    }
    let [row, col] = points(rng, 1, 0.0)[0];
    let flatness = pick(rng, &[1.0, 0.02]);
    let radii: Vec<f64> = (0..rng.usize(3..10)).map(|_| 0.1 + rng.f64() * 9.0).collect();
    let mut ring = |scale: f64| {
        let corner = |(index, radius): (usize, &f64)| {
            let (sine, cosine) = (index as f64 * std::f64::consts::TAU / radii.len() as f64).sin_cos();
            [row + sine * radius * scale * flatness, col + cosine * radius * scale]
        };
        let mut corners: Vec<_> = radii.iter().enumerate().map(corner).collect();
        if rng.bool() {
            corners.reverse();
        }
        corners
    };
    vec![ring(1.0), ring(0.6)]
}

#[test]
fn a_polygon_overlaps_the_cells_of_which_it_takes_a_share() {
    for_seeds(2000, |rng| {
        let rings = simple_polygon(rng);
        let mut shares = vec![vec![0.0; COLS]; ROWS];
        cover_shares(&rings, (ROWS, COLS), |row, cols, share| cols.for_each(|col| shares[row][col] += share)).unwrap();
        for (found, expected) in shares.concat().iter().zip(reference::cover_shares(&rings, ROWS, COLS).concat()) {
            assert!((found - expected).abs() < 1e-10, "{found} is not {expected}");
        }
        // Three corners in a line have no inside, yet still stop a path.
        if polygon_area(&rings) > 0.0 {
            let mut covered = vec![vec![false; COLS]; ROWS];
            cover_overlap(&rings, (ROWS, COLS), |row, cols| covered[row][cols].fill(true)).unwrap();
            assert_eq!(covered, reference::cover_overlap(&rings, ROWS, COLS));
        }
    });
}

#[test]
fn the_area_of_a_polygon_is_the_sum_of_its_shares() {
    for_seeds(200, |rng| {
        let mut rings = simple_polygon(rng);
        rings.iter_mut().flatten().flatten().for_each(|coordinate| *coordinate += 13.0);
        let shares: f64 = reference::cover_shares(&rings, 38, 38).concat().iter().sum();
        assert!((polygon_area(&rings) - shares).abs() < 1e-9);
    });
}

#[test]
fn far_and_missing_points_do_no_harm() {
    let wild = vec![[f64::NAN, 1.0], [-1e300, -1e300], [1e300, -1e300], [1e300, 1e300], [f64::INFINITY, 0.0]];
    let on_the_grid = |row: usize, cols: std::ops::Range<usize>| assert!(row < ROWS && cols.end <= COLS);
    cover_line(&wild, (ROWS, COLS), on_the_grid).unwrap();
    let rings = [wild, Vec::new()];
    cover_polygon(&rings, (ROWS, COLS), false, on_the_grid).unwrap();
    cover_overlap(&rings, (ROWS, COLS), on_the_grid).unwrap();
    cover_shares(&rings, (ROWS, COLS), |row, cols, _| on_the_grid(row, cols)).unwrap();
}

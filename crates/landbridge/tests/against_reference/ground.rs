//! Cells under projections, against lengths and areas added up from small pieces.

use std::f64::consts::{FRAC_PI_2, PI, SQRT_2};

use landbridge::{Cell, Grid, LabelOptions, Spacing, label};
use landbridge_reference as reference;
use ndarray::Array2;

use crate::cases::*;

const RADIUS: f64 = 3.4e6;

/// Takes x and y, in radii, to the latitude and the longitude.
type Projection = fn(f64, f64) -> Option<(f64, f64)>;

fn mercator(x: f64, y: f64) -> Option<(f64, f64)> {
    Some((y.sinh().atan(), x))
}

fn sinusoidal(x: f64, y: f64) -> Option<(f64, f64)> {
    (y.abs() < FRAC_PI_2 && x.abs() <= PI * y.cos()).then(|| (y, x / y.cos()))
}

fn mollweide(x: f64, y: f64) -> Option<(f64, f64)> {
    let angle = (y / SQRT_2).asin();
    let longitude = PI * x / (2.0 * SQRT_2 * angle.cos());
    (longitude.abs() <= PI).then(|| (((2.0 * angle + (2.0 * angle).sin()) / PI).asin(), longitude))
}

fn polar_stereographic(x: f64, y: f64) -> Option<(f64, f64)> {
    Some((FRAC_PI_2 - 2.0 * (x.hypot(y) / 2.0).atan(), y.atan2(x)))
}

/// A map of `rows` rows and twice as many columns, with square cells, whose top left corner is at (-2 `top`, `top`).
fn map_of(projection: Projection, top: f64, rows: usize) -> impl Fn([f64; 2]) -> Option<[f64; 3]> + Copy {
    let cell = 2.0 * top / rows as f64;
    move |[row, col]| {
        let (latitude, longitude) = projection(col * cell - 2.0 * top, top - row * cell)?;
        Some(on_a_sphere(RADIUS, latitude, longitude))
    }
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found / expected - 1.0).abs() < 0.006, "{found} is not near {expected}");
}

#[test]
fn lengths_and_areas_are_those_on_the_ground() {
    let projections: [Projection; 4] = [mercator, sinusoidal, mollweide, polar_stereographic];
    for_seeds(8, |rng| {
        let (rows, top) = (pick(rng, &[300, 2_000, 20_000]), pick(rng, &[0.02, 1.5]));
        let locate = map_of(pick(rng, &projections), top, rows);
        let spacing = Spacing::curved((rows, 2 * rows), locate).unwrap();
        let plain = |place| locate(place).unwrap();
        let centre = |cell: Cell| [cell.row as f64 + 0.5, cell.col as f64 + 0.5];
        // Right at the outline of a world map, the scale may change without bound.
        let margin = (rows as f64 / 200.0).max(3.0);
        let is_inland = |cell: &Cell| {
            let [row, col] = centre(*cell);
            [-margin, margin]
                .iter()
                .all(|down| [-margin, margin].iter().all(|right| locate([row + down, col + right]).is_some()))
        };
        let anywhere = |_| Cell::new(rng.usize(..rows - 1), rng.usize(1..2 * rows - 1));
        let cells: Vec<Cell> = (0..500).map(anywhere).filter(is_inland).collect();
        let great_circle = |from: Cell, to: Cell| {
            let [from, to] = [from, to].map(|cell| plain(centre(cell)));
            let chord = (to[0] - from[0]).hypot(to[1] - from[1]).hypot(to[2] - from[2]);
            2.0 * RADIUS * (chord / (2.0 * RADIUS)).min(1.0).asin()
        };
        for &[cell, far] in cells.array_windows() {
            assert_near(spacing.cell_area(cell), reference::ground_area(&plain, (cell.row, cell.col)));
            for (down, right) in [(0, 1), (1, -1), (1, 0), (1, 1)] {
                let next = Cell::new(cell.row + down, cell.col.wrapping_add_signed(right));
                let expected = reference::ground_length(&plain, centre(cell), centre(next));
                assert_near(spacing.move_length(cell, next), expected);
                assert_near(spacing.move_length(next, cell), expected);
                assert_near(spacing.distance(cell, next), great_circle(cell, next));
            }
            assert_near(spacing.distance(cell, far) + 1.0, great_circle(cell, far) + 1.0);
        }
    });
}

#[test]
fn cells_beyond_the_outline_of_a_world_map_have_no_area() {
    let spacing = Spacing::curved((3000, 6000), map_of(mollweide, 1.5, 3000)).unwrap();
    assert_near((0..3000).map(|row| spacing.area_of(row, 0..6000)).sum(), 4.0 * PI * RADIUS * RADIUS);
}

#[test]
fn regions_are_measured_and_dropped_by_their_area_on_the_ground() {
    for_seeds(8, |rng| {
        let rows = rng.usize(30..60);
        let (shape, locate) =
            ((rows, 2 * rows), map_of(pick(rng, &[mercator as Projection, polar_stereographic]), 1.0, rows));
        let spacing = Spacing::curved(shape, locate).unwrap();
        let values = Array2::from_shape_simple_fn(shape, || rng.u8(1..9));
        let grid = Grid::new(values.view());
        let options = LabelOptions {
            max_diff: 2.into(),
            spacing: spacing.clone(),
            min_area: 2.3 * spacing.cell_area(Cell::new(shape.0 / 2, 0)),
            ..Default::default()
        };
        let found = label(&grid, &options).unwrap();

        let plain = nested(&values.mapv(|value| Some(i128::from(value))));
        let area = |&(row, col): &reference::Cell| spacing.cell_area(Cell::new(row, col));
        let mut regions = reference::label(&plain, 0, 2, reference::Connectivity::Four, 1).members;
        regions.retain(|cells| cells.iter().map(area).sum::<f64>() >= options.min_area);
        assert_eq!(found.count, regions.len());
        for (stats, cells) in found.measure(&grid, &spacing).unwrap().zip(regions) {
            assert_close(stats.area, cells.iter().map(area).sum());
            assert_close(stats.mean * stats.area, cells.iter().map(|cell| area(cell) * f64::from(values[*cell])).sum());
            let mut perimeter = 0.0;
            for &(row, col) in &cells {
                let corner = |down: usize, right: usize| [(row + down) as f64, (col + right) as f64];
                let sides = [
                    ((-1, 0), (0, 0), (0, 1)),
                    ((1, 0), (1, 0), (1, 1)),
                    ((0, -1), (0, 0), (1, 0)),
                    ((0, 1), (0, 1), (1, 1)),
                ];
                for ((down, right), from, to) in sides {
                    if cells.binary_search(&(row.wrapping_add_signed(down), col.wrapping_add_signed(right))).is_err() {
                        let plain = |place| locate(place).unwrap();
                        perimeter += reference::ground_length(&plain, corner(from.0, from.1), corner(to.0, to.1));
                    }
                }
            }
            assert_near(stats.perimeter, perimeter);
        }
    });
}

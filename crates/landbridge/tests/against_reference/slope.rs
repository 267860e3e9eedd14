use landbridge::{Cell, Grid, Spacing, slopes};
use landbridge_reference as reference;
use ndarray::Array2;

use crate::cases::{curved_spacing, execution, for_seeds, nested, pick};

#[test]
fn slopes_equal_the_reference() {
    for_seeds(200, |rng| {
        let (dim, voids) = ((rng.usize(1..12), rng.usize(1..70)), pick(rng, &[0.0, 0.1, 0.6]));
        let heights = Array2::from_shape_simple_fn(dim, || if rng.f64() < voids { -1 } else { rng.i16(0..40) });
        let steps = pick(rng, &[[[30.0, 0.0], [0.0, -7.0]], [[3.0, 4.0], [8.0, -6.0]], [[1.0, 0.0], [3.0, 0.5]]]);
        let spacing = Spacing::Plane { col_step: steps[0], row_step: steps[1] };
        let found = slopes(&Grid::new(heights.view()).with_nodata(-1), &spacing, 0.5, &execution(rng)).unwrap();
        let plain = nested(&heights.mapv(|height| (height >= 0).then(|| f64::from(height) * 0.5)));
        for (cell, slope) in found.indexed_iter() {
            match reference::slope(&plain, cell, steps) {
                Some(expected) => assert!((slope - expected).abs() < 1e-6, "{slope} is not {expected}"),
                None => assert!(slope.is_nan()),
            }
        }
    });
}

#[test]
fn a_cone_has_its_slope_on_the_ground() {
    let dim = (60, 60);
    for spacing in [
        Spacing::Globe { first_latitude: 60.0, latitude_step: -1e-3, longitude_step: 1e-3 },
        curved_spacing(dim, false),
    ] {
        let cone = Array2::from_shape_fn(dim, |(row, col)| spacing.distance(Cell::new(0, 0), Cell::new(row, col)));
        let found = slopes(&Grid::new(cone.view()), &spacing, 1.0, &Default::default()).unwrap();
        for cell in [(50, 10), (40, 40), (10, 50)] {
            assert!((found[cell] - 45.0).abs() < 0.2, "{}", found[cell]);
        }
    }
}

#[test]
fn the_seam_is_no_border() {
    let ridge = ndarray::array![[1, 0, 0, 0]];
    let found = slopes(&Grid::new(ridge.view()).with_seam(true), &Spacing::default(), 2.0, &Default::default());
    assert_eq!(found.unwrap().mapv(f64::round), ndarray::array![[0.0, 45.0, 0.0, 45.0]]);
}

use fastrand::Rng;
use landbridge::{Error, Grid, LabelOptions, Selection, SieveOptions, Sources, Spacing, SpreadOptions};
use landbridge::{count_specks, label, sieve, spread};
use landbridge_reference as reference;
use ndarray::{Array2, array};

use crate::cases::*;

/// Rows from 80° north down, whose cells grow quickly.
const GLOBE: Spacing = Spacing::Globe { first_latitude: 80.0, latitude_step: -1.5, longitude_step: 0.25 };

/// Added row by row, so that regions with as many cells in each row have exactly the same area.
fn area(cells: &[reference::Cell], spacing: &Spacing) -> f64 {
    cells.chunk_by(|a, b| a.0 == b.0).map(|row| row.len() as f64 * spacing.area_of(row[0].0, 0..1)).sum()
}

fn random_options(rng: &mut Rng) -> SieveOptions {
    let mut options = SieveOptions {
        min_cells: pick(rng, &[0, 1, 2, 3, 5, 12, 100]),
        spacing: pick(rng, &[Spacing::rectangle(0.5, 3.0), GLOBE]),
        ..Default::default()
    };
    options.min_area = pick(rng, &[0.0, 0.0, 2.0, 3.5, 20.0]) * options.spacing.area_of(rng.usize(..5), 0..1);
    options.execution = execution(rng);
    options
}

fn is_small(cells: &[reference::Cell], options: &SieveOptions) -> bool {
    cells.len() < options.min_cells || area(cells, &options.spacing) < options.min_area * (1.0 - 1e-9)
}

fn compare<V: Plain>(rng: &mut Rng, case: &Case) {
    let mut options = random_options(rng);
    let (connectivity, plain_connectivity) = connectivity(rng);
    let plain_connectivity = plain_connectivity.around_if(case.wraps);
    options.connectivity = connectivity;
    options.once = rng.u8(..4) == 0;
    let size = |cells: &[reference::Cell]| {
        if options.min_area > 0.0 { area(cells, &options.spacing) } else { cells.len() as f64 }
    };
    let plain = case.plain::<V>();
    let is_small = |cells: &[reference::Cell]| is_small(cells, &options);
    let expected = match options.once {
        true => reference::sieve_once(&plain, plain_connectivity, size, is_small),
        false => reference::sieve(&plain, plain_connectivity, size, is_small),
    };

    let found = sieve(&case.grid(), &options).unwrap();
    assert_eq!(found.values.view().value_type(), case.value_type());
    let before = numbers(&case.values);
    let mut changed_cells = 0;
    for ((row, col), &value) in numbers(&found.values).indexed_iter() {
        let wanted = expected[row][col].map_or(before[(row, col)], V::into);
        let both_nan = value.to_f64().is_nan() && wanted.to_f64().is_nan();
        assert!(value == wanted || both_nan, "at {row}, {col}: {case:?} {options:?}");
        changed_cells += usize::from(expected[row][col] != plain[row][col]);
    }
    assert_eq!(found.changed_cells, changed_cells);

    let Some(&value) = expected.iter().flatten().flatten().next() else { return };
    let zero = value.difference(value);
    let regions = reference::label(&expected, zero, zero, plain_connectivity, 1).members;
    let specks = regions.iter().filter(|cells| is_small(cells)).count();
    let after = Case { values: found.values, mask: case.mask.clone(), ..*case };
    assert_eq!(count_specks(&after.grid(), &options), Ok(specks));
    assert!(found.may_have_specks || specks == 0);
}

/// In noise with a few blocks, the large regions advance by a few specks in each of many passes, and race each other.
#[test]
fn many_passes_equal_the_reference() {
    for_seeds(300, |rng| {
        let (rows, cols) = (rng.usize(3..25), pick(rng, &[12, 30, 66]));
        let classes = pick(rng, &[4, 8, 30]);
        let mut values = Array2::from_shape_simple_fn((rows, cols), || rng.u8(..classes));
        for _ in 0..rng.usize(1..5) {
            let (row, col) = (rng.usize(..=rows - 3), rng.usize(..=cols - 5));
            values.slice_mut(ndarray::s![row..row + 3, col..col + 5]).fill(rng.u8(..3));
        }
        let case = Case { values: values.into(), nodata: pick(rng, &[None, Some(3.into())]), mask: None, wraps: false };
        let case = case.with_any_seam(rng);
        compare::<i128>(rng, &case);
    });
}

/// Pairs of specks that lead to each other need a pass each, which would take hours if each pass read the whole grid.
#[test]
fn a_pass_for_each_speck_takes_linear_time() {
    let specks = [2, 3, 3, 4, 4, 5, 6, 6, 7, 7];
    let values = Array2::from_shape_fn((1, 1_000_000), |(_, col)| if col < 10 { 1 } else { specks[col % 10] });
    let options = SieveOptions { min_cells: 3, ..Default::default() };
    assert_eq!(sieve(&Grid::new(values.view()), &options).unwrap().changed_cells, 999_990);
}

#[test]
fn sieved_grids_equal_the_reference() {
    for_seeds(1000, |rng| {
        let shape = awkward_shape(rng, 500);
        let case = Case::random(rng, shape, 5).with_any_seam(rng);
        if case.value_type().is_float() { compare::<f64>(rng, &case) } else { compare::<i128>(rng, &case) }
    });
}

#[test]
fn labels_and_patches_drop_the_regions_that_are_small() {
    for_seeds(300, |rng| {
        let limits = random_options(rng);
        let mask = Array2::from_shape_simple_fn(awkward_shape(rng, 500), || rng.bool());
        let all = reference::label_mask(&nested(&mask), reference::Connectivity::Four, 1);
        let mut expected = Array2::zeros(mask.dim());
        let mut count = 0;
        for cells in all.members.iter().filter(|cells| !is_small(cells, &limits)) {
            count += 1;
            for &cell in cells {
                expected[cell] = count as u32;
            }
        }

        let grid = Grid::new(mask.view());
        let selection = Selection::new().value(1);
        let options = LabelOptions {
            select: Some(selection.clone()),
            min_cells: limits.min_cells,
            min_area: limits.min_area,
            spacing: limits.spacing.clone(),
            ..Default::default()
        };
        assert_eq!(label(&grid, &options).unwrap().labels, expected);

        let options = SpreadOptions {
            min_cells: limits.min_cells,
            min_area: limits.min_area,
            spacing: limits.spacing.clone(),
            ..Default::default()
        };
        match spread(&grid, Sources::Patches(&selection), &options) {
            Ok(found) => assert_eq!(found.measure_sources().unwrap().len(), count),
            Err(error) => assert_eq!((error, count), (Error::NoSites, 0)),
        }
    });
}

#[test]
fn an_area_that_rounding_leaves_just_short_reaches_the_limit() {
    let values = array![[1, 1, 1, 1, 2, 2, 2]];
    let mut options = SieveOptions { spacing: Spacing::rectangle(1.0, 0.7), ..Default::default() };
    for (min_area, changed_cells) in [(2.1, 0), (2.100_000_01, 3)] {
        options.min_area = min_area;
        assert_eq!(sieve(&Grid::new(values.view()), &options).unwrap().changed_cells, changed_cells);
    }
}

#[test]
fn an_area_below_zero_or_nan_is_refused() {
    let mut options = SieveOptions::default();
    for min_area in [-1.0, f64::NAN] {
        options.min_area = min_area;
        assert!(matches!(sieve(&Grid::new(array![[1]].view()), &options), Err(Error::BadArea { .. })));
    }
}

#[test]
fn empty_grids_stay_empty() {
    for shape in [(0, 0), (0, 5), (5, 0)] {
        let options = SieveOptions { min_area: 1.0, spacing: GLOBE, ..Default::default() };
        let found = sieve(&Grid::new(Array2::<u8>::zeros(shape).view()), &options).unwrap();
        assert_eq!((found.changed_cells, found.values.view().dim()), (0, shape));
    }
}

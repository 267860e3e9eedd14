use fastrand::Rng;
use landbridge::{Grid, Number, Rounding, SettleOptions, Settling, ValueType, Values, settle};
use landbridge_reference as reference;
use ndarray::{Array2, array};

use crate::cases::*;

fn compare<V: Plain>(rng: &mut Rng, case: &Case, rounding: Option<Rounding>, stored: impl Fn(V) -> V + Copy) {
    let (min_diff, max_diff) = case.differences(rng, 10);
    let mut options = SettleOptions::new(min_diff, max_diff);
    let (connectivity, plain_connectivity) = connectivity(rng);
    let plain_connectivity = plain_connectivity.around_if(case.wraps);
    options.connectivity = connectivity;
    options.execution = execution(rng);
    options.rounding = rounding;
    options.max_rounds = pick(rng, &[0, 1, 2, 300, 300, 300]);
    let (min_diff, max_diff) = (V::of(min_diff), V::of(max_diff));
    let plain = case.plain::<V>();
    let expected = reference::settle(&plain, min_diff, max_diff, plain_connectivity, options.max_rounds, stored);

    let mut settling = Settling::new(&case.grid(), &options).unwrap();
    let mut before = plain.clone();
    for _ in 0..expected.rounds.min(3) {
        let after = reference::settle_round(&before, min_diff, max_diff, plain_connectivity, stored);
        let changed = before.iter().flatten().zip(after.iter().flatten()).filter(|(a, b)| a != b).count();
        assert_eq!(settling.step(), Ok(Some(changed)), "{case:?} {options:?}");
        before = after;
    }
    let found = settling.finish().unwrap();
    assert_eq!((found.rounds, found.settled), (expected.rounds, expected.settled), "{case:?} {options:?}");
    let originals = numbers(&case.values);
    for ((row, col), &value) in numbers(&found.values).indexed_iter() {
        match expected.values[row][col] {
            Some(expected) => assert_eq!(value, expected.into(), "{case:?} {options:?}"),
            None => assert_eq!(value.to_f64().abs().to_bits(), originals[(row, col)].to_f64().abs().to_bits()),
        }
    }
    if let Number::Int(_) = found.total_after {
        let total = |cells: &Vec<Vec<Option<V>>>| {
            Number::Int(cells.iter().flatten().flatten().map(|&value| i128::of(value.into())).sum())
        };
        assert_eq!((found.total_before, found.total_after), (total(&plain), total(&expected.values)));
    }
}

#[test]
fn rounds_and_values_equal_the_reference() {
    for_seeds(2500, |rng| {
        let shape = awkward_shape(rng, 400);
        let mut case = Case::random(rng, shape, 40).with_any_seam(rng);
        // Where the two extremes cancel, what is left of a compensated sum depends on the order of its terms.
        match &mut case.values {
            Values::F32(array) => array.mapv_inplace(|value| if value == f32::MIN { f32::MAX } else { value }),
            Values::F64(array) => array.mapv_inplace(|value| if value == f64::MAX { f64::MIN } else { value }),
            _ => {}
        }
        match case.value_type() {
            ValueType::F32 => compare(rng, &case, None, |mean: f64| f64::from(mean as f32)),
            ValueType::F64 => compare(rng, &case, None, |mean: f64| mean),
            _ if rng.u8(..5) == 0 => compare(rng, &case, Some(Rounding::None), |mean: f64| mean),
            _ => compare(rng, &case, None, |mean: i128| mean),
        }
    });
}

/// Its marks are kept for 4,096 cells at a time, and a neighbour may lie more than that away.
#[test]
fn grids_of_many_groups_of_words_equal_the_reference() {
    for_seeds(60, |rng| {
        let shape = pick(rng, &[(100, 127), (90, 130), (3, 4095), (3, 4096), (3, 4160), (3, 8300), (5000, 1)]);
        // With many values few cells join, so that most words are at rest after a round.
        let values = pick(rng, &[40, 300, 2000]);
        let values = Array2::from_shape_simple_fn(shape, || rng.i16(0..values)).into();
        let case = Case { values, nodata: None, mask: None, wraps: false }.with_any_seam(rng);
        compare(rng, &case, None, |mean: i128| mean);
    });
}

#[test]
fn whole_floats_can_be_rounded_down() {
    for_seeds(200, |rng| {
        let values = Array2::from_shape_simple_fn(awkward_shape(rng, 200), || f32::from(rng.i8(-20..20)));
        compare(
            rng,
            &Case { values: values.into(), nodata: None, mask: None, wraps: false },
            Some(Rounding::Floor),
            f64::floor,
        );
    });
}

#[test]
fn means_that_are_not_rounded_keep_the_total() {
    let mut options = SettleOptions::new(1, 5);
    options.rounding = Some(Rounding::None);
    let found = settle(&Grid::new(array![[-1, -2, 50]].view()), &options).unwrap();
    assert_eq!(found.values, array![[-1.5, -1.5, 50.0]].into());
    assert_eq!((found.total_before, found.total_after), (47.into(), 47.into()));
}

#[test]
fn empty_grids_are_settled() {
    for (shape, min_diff) in [((0, 0), 0), ((0, 3), 1), ((3, 0), 0), ((3, 0), 1), ((0, 0), 1)] {
        let found = settle(&Grid::new(Array2::<i16>::zeros(shape).view()), &SettleOptions::new(min_diff, 5)).unwrap();
        assert_eq!((found.rounds, found.settled, found.values.view().dim()), (0, true, shape));
    }
}

#[test]
fn a_mean_that_f32_cannot_hold_is_still_rounded_down() {
    let mut options = SettleOptions::new(1, 5);
    options.rounding = Some(Rounding::Floor);
    let found = settle(&Grid::new(array![[16_777_218_f32, 16_777_220.0]].view()), &options).unwrap();
    assert_eq!(found.values, array![[16_777_218_f32, 16_777_218.0]].into());
}

#[test]
fn sums_of_huge_floats_neither_overflow_nor_lose_the_small_ones() {
    let huge = 2_f64.powi(1023);
    for min_diff in [0, 1] {
        let mean = |values: Array2<f64>| {
            let found = settle(&Grid::new(values.view()), &SettleOptions::new(min_diff, f64::INFINITY)).unwrap();
            found.values.view().get(0, 0).unwrap()
        };
        assert_eq!(mean(array![[huge, 1.5 * huge]]), Number::F64(1.25 * huge));
        assert_eq!(mean(array![[huge, 3.0, -huge]]), 1);
    }
}

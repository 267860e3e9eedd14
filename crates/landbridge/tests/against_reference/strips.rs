//! Labels in strips equal those in memory, which `label.rs` holds to the reference.

use std::io::Cursor;

use fastrand::Rng;
use landbridge::{Error, Execution, Grid, LabelOptions, Number, Selection, Spacing, StripSurvey, ValueType, label};
use ndarray::array;

use crate::cases::*;

fn compare(rng: &mut Rng, shape: (usize, usize), execution: Execution) {
    let case = Case::random(rng, shape, 5).with_any_seam(rng);
    let mut options = LabelOptions::default();
    (options.min_diff, options.max_diff) = case.differences(rng, 3);
    if rng.u8(..3) == 0 {
        options.select = Some(Selection::new().value(case.any_value(rng)).value(case.any_value(rng)));
    }
    options.connectivity = connectivity(rng).0;
    // Threads for each of many small strips would only take time.
    options.execution = Execution { min_cells_per_thread: 300, ..execution };
    options.min_cells = pick(rng, &[1, 1, 2, 5, 40]);
    let globe = Spacing::Globe { first_latitude: 80.0, latitude_step: -0.1, longitude_step: 0.1 };
    options.spacing = if rng.u8(..3) == 0 {
        curved_spacing(shape, case.wraps)
    } else {
        pick(rng, &[Spacing::rectangle(0.3, 0.7), globe])
    };
    options.min_area = pick(rng, &[0.0, 0.0, 3.0, 12.0]) * options.spacing.area_of(shape.0 / 2, 0..1);
    let expected = label(&case.grid(), &options).unwrap();

    let bands: Vec<Case> = pieces(rng, shape.0).into_iter().map(|rows| case.part(rows, 0..shape.1)).collect();
    let strip_cells = pick(rng, &[0, 3 * shape.1, usize::MAX]);
    let mut survey = StripSurvey::new(shape, &options, strip_cells, Box::new(Cursor::new(Vec::new()))).unwrap();
    for band in &bands {
        survey.add(&band.grid()).unwrap();
    }
    let mut found = survey.finish().unwrap();
    assert_eq!((found.count(), found.label_type()), (expected.count as u64, ValueType::U32));
    if rng.bool() {
        found.widen();
    }
    found.measure(&options.spacing).unwrap();
    let label_type = found.label_type();
    let mut labels = Vec::new();
    for band in &bands {
        let take = |strip: landbridge::View| {
            assert_eq!(strip.value_type(), label_type);
            labels.extend(ndarray::indices(strip.dim()).into_iter().map(|(row, col)| strip.get(row, col).unwrap()));
            Ok::<(), Error>(())
        };
        found.add(&band.grid(), take).unwrap();
    }
    assert!(labels.into_iter().eq(expected.labels.iter().map(|&label| Number::from(label))), "{case:?} {options:?}");
    let mut regions = found.finish().unwrap();
    let measured = regions.iter_mut().flat_map(|regions| regions.read()).map(Result::unwrap);
    assert!(measured.eq(expected.measure(&case.grid(), &options.spacing).unwrap()), "{case:?} {options:?}");
}

#[test]
fn any_strips_give_the_labels_and_measures_of_the_whole() {
    for_seeds(1200, |rng| {
        let shape = awkward_shape(rng, 1500);
        let execution = execution(rng);
        compare(rng, shape, execution);
    });
}

/// Even in pieces of the usual length, these have their measures written out several times on the way.
#[test]
fn regions_that_outlast_their_neighbours_are_measured_whole() {
    for_seeds(4, |rng| compare(rng, (400, 250), Execution::default()));
}

#[test]
fn rows_that_change_between_the_passes_are_refused() {
    let (first, second) = (array![[1, 1], [1, 1]], array![[1, 2], [3, 4]]);
    let mut survey = StripSurvey::new((2, 2), &LabelOptions::default(), 0, Box::new(Cursor::new(Vec::new()))).unwrap();
    survey.add(&Grid::new(first.view())).unwrap();
    let outcome = survey.finish().unwrap().add(&Grid::new(second.view()), |_| Ok::<(), Error>(()));
    assert_eq!(outcome, Err(Error::OtherRows));
}

#[test]
fn a_full_spill_is_an_error() {
    let values = array![[1, 2], [3, 4]];
    let mut survey = StripSurvey::new((2, 2), &LabelOptions::default(), 0, Box::new(Cursor::new([0; 3]))).unwrap();
    assert!(matches!(survey.add(&Grid::new(values.view())), Err(Error::Spill { .. })));
}

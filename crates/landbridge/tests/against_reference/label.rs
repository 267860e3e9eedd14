use fastrand::Rng;
use landbridge::{Cell, Grid, LabelOptions, Number, RunLabels, Selection, Spacing, label, label_runs};
use landbridge_reference as reference;
use ndarray::{Array2, array};

use crate::cases::*;

fn compare<V: Plain>(rng: &mut Rng, case: &Case) {
    let mut options = LabelOptions::default();
    let (connectivity, plain_connectivity) = connectivity(rng);
    let plain_connectivity = plain_connectivity.around_if(case.wraps);
    (options.min_diff, options.max_diff) = case.differences(rng, 3);
    (options.connectivity, options.execution, options.min_cells) =
        (connectivity, execution(rng), pick(rng, &[0, 1, 1, 2, 5]));
    let plain = case.plain::<V>();
    let expected = if rng.u8(..3) == 0 {
        let [low, high, single] = [(); 3].map(|()| case.any_value(rng));
        options.select = Some(Selection::new().range(low, high).value(single));
        let selected = |value: &Option<V>| {
            value.map(V::into).is_some_and(|value: Number| (low <= value && value <= high) || value == single)
        };
        let mask = plain.iter().map(|row| row.iter().map(selected).collect()).collect();
        reference::label_mask(&mask, plain_connectivity, options.min_cells)
    } else {
        reference::label(
            &plain,
            V::of(options.min_diff),
            V::of(options.max_diff),
            plain_connectivity,
            options.min_cells,
        )
    };
    let found = label(&case.grid(), &options).unwrap();
    assert_eq!(nested(&found.labels), expected.labels, "{case:?} {options:?}");
    assert_eq!(found.count, expected.members.len());
    let runs = label_runs(&case.grid(), &options).unwrap();
    assert_eq!(runs.count(), expected.members.len());
    compare_pieces(rng, &runs, &expected.labels);

    let stats: Vec<_> = found.measure(&case.grid(), &Spacing::rectangle(2.0, 3.0)).unwrap().collect();
    assert_eq!(stats.len(), found.count);
    for (stats, cells) in stats.iter().zip(&expected.members) {
        let mut values: Vec<Number> = cells.iter().map(|&(row, col)| plain[row][col].unwrap().into()).collect();
        values.sort_by(|a, b| a.partial_cmp(b).unwrap());
        assert_eq!((stats.cells, stats.area), (cells.len(), 6.0 * cells.len() as f64));
        assert_eq!((stats.min, stats.max), (values[0], values[values.len() - 1]));
        let (rows, cols) = (cells.iter().map(|cell| cell.0), cells.iter().map(|cell| cell.1));
        assert_eq!(stats.top_left, Cell::new(rows.clone().min().unwrap(), cols.clone().min().unwrap()));
        assert_eq!(stats.bottom_right, Cell::new(rows.max().unwrap(), cols.max().unwrap()));
        assert_eq!(stats.first, Cell::new(cells[0].0, cells[0].1));
        assert_eq!(stats.perimeter, reference::perimeter(cells, 2.0, 3.0, case.around()));
        let mean: f64 = values.iter().map(|value| value.to_f64() / cells.len() as f64).sum();
        let size = stats.min.to_f64().abs().max(stats.max.to_f64().abs());
        assert!(mean.is_infinite() || (stats.mean - mean).abs() <= 1e-9 * size);
    }
}

/// Paints each row from each column that a piece may start at: to its end, and to anywhere before.
fn compare_pieces(rng: &mut Rng, runs: &RunLabels, expected: &[Vec<u32>]) {
    for (row, labels) in expected.iter().enumerate() {
        for start in (0..labels.len()).step_by(RunLabels::COLUMN_STEP) {
            for end in [labels.len(), rng.usize(start..=labels.len())] {
                let mut piece = vec![u32::MAX; end - start];
                runs.paint(Cell::new(row, start), &mut piece);
                assert_eq!(piece, labels[start..end], "row {row}, from column {start}");
            }
        }
    }
}

#[test]
fn regions_and_their_measures_equal_the_reference() {
    for_seeds(4000, |rng| {
        let shape = awkward_shape(rng, 2000);
        let case = Case::random(rng, shape, 6).with_any_seam(rng);
        if case.value_type().is_float() { compare::<f64>(rng, &case) } else { compare::<i128>(rng, &case) }
    });
}

#[test]
fn fractional_limits_on_integers_round_inward() {
    let values = array![[0, 1, 3, 6]];
    let count = |min: f64, max: f64| {
        let options = LabelOptions { min_diff: min.into(), max_diff: max.into(), ..Default::default() };
        label(&Grid::new(values.view()), &options).unwrap().count
    };
    assert_eq!([count(1.5, 2.5), count(0.2, 0.8), count(0.0, f64::INFINITY)], [3, 4, 1]);
}

#[test]
fn a_nodata_value_that_the_type_cannot_hold_matches_nothing() {
    let values = array![[0_u8, 255, 1]];
    for nodata in [-1.0, 256.0, 0.5, f64::NAN, -3.4e38] {
        assert_eq!(label(&Grid::new(values.view()).with_nodata(nodata), &LabelOptions::default()).unwrap().count, 3);
    }
}

#[test]
fn empty_grids_have_no_regions() {
    for shape in [(0, 0), (0, 5), (5, 0), (0, 1)] {
        let found = label(&Grid::new(Array2::<u8>::zeros(shape).view()), &LabelOptions::default()).unwrap();
        assert_eq!((found.count, found.labels.dim()), (0, shape));
        assert_eq!(
            label_runs(&Grid::new(Array2::<u8>::zeros(shape).view()), &LabelOptions::default()).unwrap().count(),
            0
        );
    }
}

#[test]
fn cells_of_the_whole_globe_add_up_to_the_area_of_the_earth() {
    let globe = Spacing::Globe { first_latitude: 89.5, latitude_step: -1.0, longitude_step: 360.0 };
    assert_close((0..180).map(|row| globe.area_of(row, 0..1)).sum(), 510_065_621.724e6);
}

#[test]
fn a_perimeter_on_the_globe_follows_parallels_and_meridians() {
    let values = Array2::<u8>::zeros((3, 4));
    let grid = Grid::new(values.view());
    let globe = Spacing::Globe { first_latitude: 65.0, latitude_step: -10.0, longitude_step: 5.0 };
    let found = label(&grid, &LabelOptions::default()).unwrap();
    // PROJ's geodesics round the box from 40° to 70° north and 20° wide, in steps of 0.0001°.
    assert_close(found.measure(&grid, &globe).unwrap().next().unwrap().perimeter, 9_150_511.360);
}

use fastrand::Rng;
use landbridge::{Cell, Error, Number, PeaksOptions, peaks};
use landbridge_reference as reference;

use crate::cases::*;

fn compare<V: Plain>(rng: &mut Rng, case: &Case) {
    let (connectivity, plain_connectivity) = connectivity(rng);
    let options = PeaksOptions {
        min_prominence: pick(rng, &[0.into(), 0.into(), 1.into(), 1.5.into(), Number::from(u64::MAX)]),
        pits: rng.bool(),
        connectivity,
        execution: execution(rng),
    };
    let mut expected = reference::peaks(&case.plain::<V>(), options.pits, plain_connectivity.around_if(case.wraps));
    let grid = case.grid();
    let found = match peaks(&grid, &options) {
        Err(Error::NoValidCell) => return assert!(expected.is_empty()),
        found => found.unwrap(),
    };

    expected.retain(|peak| peak.prominence.into() >= options.min_prominence);
    assert_eq!(found.len(), expected.len(), "{case:?}");
    let plain = |cell: Cell| (cell.row, cell.col);
    for ((place, peak), expected) in found.iter().enumerate().zip(expected) {
        assert_eq!((plain(peak.cell), peak.prominence), (expected.summit, expected.prominence.into()), "{case:?}");
        assert_eq!(grid.get(peak.cell), Some(peak.height));
        assert_eq!(peak.saddle.map(|saddle| plain(saddle.cell)), expected.saddle);
        assert_eq!(peak.certain, expected.certain);
        if let Some(saddle) = peak.saddle {
            assert_eq!(grid.get(saddle.cell), Some(saddle.height));
            assert_eq!(found.get(saddle.parent).map(|parent| plain(parent.cell)), expected.parent);
            assert!(saddle.parent < place);
        }
    }
}

fn compare_random(rng: &mut Rng, shape: (usize, usize), levels: i128) {
    let case = Case::random(rng, shape, levels).with_any_seam(rng);
    if case.value_type().is_float() { compare::<f64>(rng, &case) } else { compare::<i128>(rng, &case) }
}

#[test]
fn small_grids_equal_the_reference() {
    for_seeds(3000, |rng| {
        let shape = awkward_shape(rng, 400);
        let levels = pick(rng, &[3, 6, 20]);
        compare_random(rng, shape, levels);
    });
}

#[test]
fn grids_with_hundreds_of_peaks_equal_the_reference() {
    for_seeds(60, |rng| {
        let shape = (rng.usize(50..70), pick(rng, &[64, 70]));
        compare_random(rng, shape, 100);
    });
}

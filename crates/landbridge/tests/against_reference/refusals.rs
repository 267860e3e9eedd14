use landbridge::*;
use ndarray::{Array2, array};

#[test]
fn differences_must_be_in_order() {
    let values = array![[1]];
    for (min, max) in [(2.0, 1.0), (-1.0, 1.0), (0.0, f64::NAN)] {
        let refused = settle(&Grid::new(values.view()), &SettleOptions::new(min, max));
        assert!(matches!(refused, Err(Error::BadDifferences { .. })));
    }
}

#[test]
fn a_fraction_cannot_be_rounded_down() {
    let mut options = SettleOptions::new(1, 2);
    options.rounding = Some(Rounding::Floor);
    let refused = settle(&Grid::new(array![[1.0, f64::NAN, 2.5]].view()), &options).unwrap_err();
    assert_eq!(refused, Error::NotWhole { cell: Cell::new(0, 2), value: 2.5.into() });
}

#[test]
fn bad_sites_are_named() {
    let values = array![[1, 0]];
    let grid = Grid::new(values.view()).with_nodata(0);
    let (good, invalid, off) = (Cell::new(0, 0), Cell::new(0, 1), Cell::new(1, 0));
    for (sites, error) in [
        (&[][..], Error::NoSites),
        (&[good, invalid], Error::SiteOnInvalidCell { site: 1, cell: invalid }),
        (&[off, good], Error::SiteOffGrid { site: 0, cell: off }),
    ] {
        assert_eq!(band(&grid, sites, &BandOptions::default()).unwrap_err(), error);
        assert_eq!(spread(&grid, Sources::Sites(sites), &SpreadOptions::default()).unwrap_err(), error);
    }
}

#[test]
fn bad_costs_are_named() {
    let (values, negative, huge, wide) = (array![[1, 2]], array![[1, -1]], array![[1e308, 1.0]], array![[1, 1, 1]]);
    let refusal = |metric, costs| {
        let options = SpreadOptions { metric, costs: Some(costs), ..Default::default() };
        spread(&Grid::new(values.view()), Sources::Sites(&[Cell::new(0, 0)]), &options).unwrap_err()
    };
    let (cell, table) = (Cell::new(0, 1), [(1.into(), 1.into(), 1.0)]);
    assert_eq!(
        refusal(Metric::Cost, Costs::Grid(Grid::new(negative.view()))),
        Error::NegativeCost { cell, cost: -1.0 }
    );
    assert_eq!(refusal(Metric::Cost, Costs::Grid(Grid::new(huge.view()))), Error::CostTooLarge { cost: 1e308 });
    assert_eq!(refusal(Metric::Cost, Costs::Ranges(&table)), Error::MissingCost { cell, value: 2.into() });
    assert_eq!(refusal(Metric::Steps, Costs::Ranges(&table)), Error::UnusedCosts);
    assert!(matches!(refusal(Metric::Cost, Costs::Grid(Grid::new(wide.view()))), Error::ShapeMismatch { .. }));
}

#[test]
fn a_grid_past_the_limit_is_refused_before_any_work() {
    let one = Array2::<u8>::zeros((1, 1));
    let refused = label(&Grid::new(one.broadcast((70_000, 70_000)).unwrap()), &LabelOptions::default());
    assert_eq!(refused.unwrap_err(), Error::TooLarge { rows: 70_000, cols: 70_000 });
}

#[test]
fn cells_must_have_a_sane_size_and_place() {
    let values = array![[1, 0, 2]];
    let mistagged = Spacing::Globe { first_latitude: 4.7e6, latitude_step: -30.0, longitude_step: 30.0 };
    for spacing in
        [Spacing::rectangle(1e153, 1e153), Spacing::rectangle(0.0, 1.0), Spacing::rectangle(f64::NAN, 1.0), mistagged]
    {
        let options = SpreadOptions { metric: Metric::Straight, spacing, ..Default::default() };
        assert_eq!(
            spread(&Grid::new(values.view()), Sources::Sites(&[Cell::new(0, 0)]), &options).unwrap_err(),
            Error::BadSpacing
        );
    }
}

#[test]
fn a_grid_with_no_cells_cannot_have_an_endless_side() {
    let refused = settle(&Grid::new(Array2::<u8>::zeros((1 << 40, 0)).view()), &SettleOptions::new(1, 2));
    assert!(matches!(refused, Err(Error::TooLarge { .. })));
}

#[test]
fn a_numbered_source_with_no_cell_left_is_named() {
    let values = array![[7, 0, 2, 2, 5]];
    let numbers = Grid::new(values.view());
    let sources_with = |costs: Array2<f64>| {
        let options = SpreadOptions {
            metric: Metric::Cost,
            costs: Some(Costs::Grid(Grid::new(costs.view()))),
            ..Default::default()
        };
        spread(&numbers, Sources::NumberedBy(&numbers), &options).map(|found| found.sources)
    };
    assert_eq!(sources_with(array![[1.0, 1.0, f64::NAN, 1.0, 1.0]]), Ok(3));
    assert_eq!(sources_with(array![[f64::NAN, 1.0, 1.0, 1.0, 1.0]]), Err(Error::SourceBlocked { value: 7.into() }));
    assert_eq!(sources_with(Array2::from_elem((1, 5), f64::NAN)), Err(Error::SourceBlocked { value: 2.into() }));
}

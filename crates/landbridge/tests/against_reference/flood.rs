use fastrand::Rng;
use landbridge::{
    BandOptions, Cell, Error, Flood, FloodOptions, Goal, Grid, Number, Reach, Spacing, Starts, band, flood,
};
use landbridge_reference as reference;
use ndarray::Array2;

use crate::cases::*;

/// One flood, as the reference has it.
struct Expected<V> {
    heights: Vec<Vec<Option<V>>>,
    levels: Vec<Vec<Option<V>>>,
    starts: Vec<reference::Cell>,
    open_voids: Vec<reference::Cell>,
    /// Whether the numbers are taken from the greatest down.
    falling: bool,
    follows_land: bool,
    connectivity: reference::Connectivity,
    spacing: Spacing,
}

impl<V: Plain> Expected<V> {
    /// Each reached cell with its height and its level.
    fn reached(&self) -> impl Iterator<Item = (reference::Cell, V, V)> {
        let cells = ndarray::indices((self.heights.len(), self.heights[0].len())).into_iter();
        cells.filter_map(|(row, col)| Some(((row, col), self.heights[row][col]?, self.levels[row][col]?)))
    }

    fn covers(&self, surface: Number, level: V) -> bool {
        if self.falling { level.into() >= surface } else { level.into() <= surface }
    }

    /// A cell at the surface is water.
    fn reaches(&self, surface: Number, level: V) -> bool {
        self.covers(surface, level) && !(self.follows_land && level.into() == surface)
    }

    fn check_reach(&self, found: Reach) {
        let covered: Vec<_> = self.reached().filter(|&(_, _, level)| self.reaches(found.level, level)).collect();
        let area = |&((row, col), ..): &(reference::Cell, V, V)| self.spacing.cell_area(Cell::new(row, col));
        assert_eq!(found.cells, covered.len());
        assert_close(found.area, covered.iter().map(area).sum());
        let volume: f64 = covered.iter().map(|cell| area(cell) * depth(found.level, cell.1)).sum();
        if volume < 1e290 {
            assert_close(found.volume, volume);
        }
    }
}

fn depth<V: Plain>(surface: Number, height: V) -> f64 {
    match (surface, height.into()) {
        (Number::Int(surface), Number::Int(height)) => surface.abs_diff(height) as f64,
        (surface, height) => (surface.to_f64() - height.to_f64()).abs(),
    }
}

fn compare<V: Plain>(rng: &mut Rng, case: &Case, is_measured: bool) {
    let heights = case.plain::<V>();
    let (connectivity, plain_connectivity) = connectivity(rng);
    let plain_connectivity = plain_connectivity.around_if(case.wraps);
    let mut options = FloodOptions::default();
    (options.falling, options.upside_down, options.drain_voids) = (rng.bool(), rng.bool(), rng.u8(..4) == 0);
    options.connectivity = connectivity;
    options.execution = execution(rng);

    let most_sites = pick(rng, &[1, 3, 200]);
    let sites = sites(rng, &heights, most_sites);
    let mut mask = Array2::from_shape_fn(case.values.view().dim(), |(row, col)| heights[row][col].is_none());
    sites.iter().for_each(|site| mask[(site.row, site.col)] = true);
    let mask = Grid::new(mask.view()).with_nodata(0);
    let starts = pick(rng, &[Starts::Rim, Starts::Rim, Starts::Sites(&sites), Starts::Cells(&mask)]);
    let found = match flood(&case.grid(), starts, &options) {
        Err(Error::NoValidCell) => return assert!(sites.is_empty()),
        found => found.unwrap(),
    };

    let open_voids = match starts {
        Starts::Rim if !options.drain_voids => reference::inner_voids(&heights, plain_connectivity),
        _ => Vec::new(),
    };
    let starts = match starts {
        Starts::Rim => reference::rim(&heights, &open_voids, plain_connectivity),
        _ => sites.iter().map(|site| (site.row, site.col)).collect(),
    };
    let (falling, follows_land) = (options.falling != options.upside_down, options.falling);
    let levels = reference::flood(&heights, &starts, &open_voids, falling, plain_connectivity);
    let globe = Spacing::Globe { first_latitude: 60.0, latitude_step: -0.25, longitude_step: 0.5 };
    let spacing = pick(rng, &[Spacing::rectangle(2.0, 0.3), globe]);
    let expected = Expected {
        heights,
        levels,
        starts,
        open_voids,
        falling,
        follows_land,
        connectivity: plain_connectivity,
        spacing,
    };
    compare_levels(case, &found, &expected);
    if is_measured {
        compare_depressions(case, &found, &expected);
        compare_reach(rng, case, &found, &expected);
    }
}

fn compare_levels<V: Plain>(case: &Case, found: &Flood, expected: &Expected<V>) {
    let (stored, reached) = (numbers(&case.values), found.reached().unwrap());
    let mut unreached = 0;
    for ((row, col), level) in numbers(&found.levels).indexed_iter() {
        let wanted = expected.heights[row][col].and(expected.levels[row][col]).map(Into::into);
        assert_eq!(found.level(Cell::new(row, col)), wanted, "{row}, {col} of {case:?}");
        assert_eq!(reached[(row, col)], wanted.is_some());
        match (expected.heights[row][col], wanted) {
            (None, _) => assert_eq!(level.to_string(), stored[(row, col)].to_string()),
            (Some(_), None) => {
                unreached += 1;
                assert!(expected.reached().all(|(_, _, other)| expected.covers(*level, other)));
            }
            (Some(_), Some(_)) => {}
        }
    }
    assert_eq!(found.unreached, unreached);
}

fn compare_depressions<V: Plain>(case: &Case, found: &Flood, expected: &Expected<V>) {
    let mut raised = nested(&Array2::from_elem(case.values.view().dim(), false));
    for ((row, col), height, level) in expected.reached() {
        raised[row][col] = height != level;
    }
    let labels = reference::label_mask(&raised, expected.connectivity, 1).labels;
    expected.open_voids.iter().for_each(|&(row, col)| raised[row][col] = true);
    let lakes = reference::label_mask(&raised, expected.connectivity, 1);
    let depressions = found.depressions(&case.grid(), &expected.spacing).unwrap();
    assert_eq!(nested(&depressions.labels), labels);
    assert_eq!(depressions.count, depressions.iter().len());

    for ((label, depression), outlet) in (1..).zip(depressions.iter()).zip(found.outlets(&depressions).unwrap()) {
        let members: Vec<_> = expected.reached().filter(|&((row, col), ..)| labels[row][col] == label).collect();
        let area = |row| expected.spacing.area_of(row, 0..1);
        assert_eq!(depression.cells, members.len());
        assert!(members.iter().all(|&(_, _, level)| depression.level == level.into()));
        assert_close(depression.area, members.iter().map(|&((row, _), ..)| area(row)).sum());
        let volume = members.iter().map(|&((row, _), height, level)| area(row) * depth(level.into(), height)).sum();
        if volume < 1e290 {
            assert_close(depression.volume, volume);
        }
        let is_deepest = |&&(_, height, _): &&_| members.iter().all(|other| expected.covers(other.1.into(), height));
        let &((row, col), floor, level) = members.iter().find(is_deepest).unwrap();
        assert_eq!((depression.deepest, depression.depth), (Cell::new(row, col), level.difference(floor).into()));

        let cells = &lakes.members[lakes.labels[row][col] as usize - 1];
        let wanted =
            reference::outlet(&expected.levels, &expected.starts, cells, expected.falling, expected.connectivity);
        assert_eq!(Some((outlet.row, outlet.col)), wanted);
        assert_eq!(case.grid().get(outlet), Some(depression.level));
    }
}

fn compare_reach<V: Plain>(rng: &mut Rng, case: &Case, found: &Flood, expected: &Expected<V>) {
    let grid = case.grid();
    let curve: Vec<Reach> = found.curve(&grid, &expected.spacing).unwrap().collect();
    assert!(curve.windows(2).all(|pair| pair[0].cells < pair[1].cells));
    assert!(expected.reached().all(|(_, _, level)| curve.iter().any(|reach| reach.level == level.into())));
    curve.iter().for_each(|&reach| expected.check_reach(reach));
    let rough: Vec<Reach> = found.curve_of_at_most(3, &grid, &expected.spacing).unwrap().collect();
    assert!(rough.len() <= 3 && (rough.len() == curve.len() || curve.len() > 3 && !rough.is_empty()));
    rough.iter().for_each(|&reach| expected.check_reach(reach));

    let mut levels = vec![pick(rng, &curve).level, pick(rng, &curve).level];
    // Halves are exact in every float type, and integers near 0 are exact as floats.
    if curve.iter().all(|reach| reach.level.to_f64().abs() < 1e9) {
        levels.extend([pick(rng, &[-1.5, 0.5, 1.5]), pick(rng, &[-1e12, 1e12])].map(Number::from));
    }
    rng.shuffle(&mut levels);
    let reaches = found.reach(&grid, &expected.spacing, &levels).unwrap();
    assert_eq!(reaches.iter().map(|reach| reach.level).collect::<Vec<_>>(), levels);
    reaches.iter().for_each(|&reach| expected.check_reach(reach));

    let firsts = found.first_reached(&grid, &levels).unwrap();
    let (own_depths, depths) = (found.depths(&grid, None).unwrap(), found.depths(&grid, Some(levels[0])).unwrap());
    for (cell, height, level) in expected.reached() {
        let first = levels.iter().position(|&surface| expected.reaches(surface, level));
        assert_eq!(firsts[cell] as usize, first.map_or(0, |first| first + 1));
        assert_eq!(found.is_reached_at(Cell::new(cell.0, cell.1), levels[0]), first == Some(0));
        assert_close(own_depths[cell], depth(level.into(), height));
        if first == Some(0) {
            assert_close(depths[cell], depth(levels[0], height));
        }
    }
    assert_eq!(own_depths.iter().filter(|depth| !depth.is_nan()).count(), expected.reached().count());
    assert_eq!(depths.iter().filter(|depth| !depth.is_nan()).count(), reaches[0].cells);
}

fn compare_random(rng: &mut Rng, shape: (usize, usize), levels: i128, is_measured: bool) {
    let case = Case::random(rng, shape, levels).with_any_seam(rng);
    if case.value_type().is_float() {
        compare::<f64>(rng, &case, is_measured)
    } else {
        compare::<i128>(rng, &case, is_measured)
    }
}

#[test]
fn small_grids_equal_the_reference() {
    for_seeds(2000, |rng| {
        let shape = awkward_shape(rng, 300);
        let levels = pick(rng, &[3, 6, 20]);
        compare_random(rng, shape, levels, true);
    });
}

#[test]
fn slabs_of_the_usual_size_equal_the_reference() {
    for_seeds(2, |rng| {
        let shape = (rng.usize(100..130), 2800);
        let mut case = Case::random(rng, shape, 6);
        case.mask = None;
        let heights = numbers(&case.values).mapv(Number::to_f64);
        let plain = nested(&heights.mapv(|height| Some(height).filter(|height| height.is_finite())));
        let options = FloodOptions {
            execution: landbridge::Execution::with_threads(Some(1)),
            drain_voids: true,
            ..Default::default()
        };
        let wraps = rng.bool();
        let found = flood(&Grid::new(heights.view()).with_seam(wraps), Starts::Rim, &options).unwrap();
        let eight = reference::Connectivity::Eight.around_if(wraps);
        let expected = reference::flood(&plain, &reference::rim(&plain, &[], eight), &[], false, eight);
        let level = |(row, col)| found.level(Cell::new(row, col)).map(Number::to_f64);
        assert!(nested(&Array2::from_shape_fn(shape, level)) == expected);
    });
}

#[test]
fn middling_grids_equal_the_reference() {
    for_seeds(150, |rng| {
        let shape = (rng.usize(30..70), pick(rng, &[33, 64, 70]));
        compare_random(rng, shape, 40, false);
    });
}

#[test]
fn a_level_from_one_site_is_the_height_of_the_pass() {
    for_seeds(500, |rng| {
        let shape = awkward_shape(rng, 600);
        let case = Case::random(rng, shape, 12);
        let valid = nested(&Array2::from_shape_fn(shape, |(row, col)| case.grid().get(Cell::new(row, col))));
        let &[start, .., end] = &sites(rng, &valid, 4)[..] else { return };
        let options = FloodOptions { falling: rng.bool(), connectivity: connectivity(rng).0, ..Default::default() };
        let level = flood(&case.grid(), Starts::Sites(&[start]), &options).unwrap().level(end);

        let between = BandOptions {
            goal: if options.falling { Goal::Highest } else { Goal::Lowest },
            connectivity: options.connectivity,
            ..Default::default()
        };
        let pass = band(&case.grid(), &[start, end], &between).ok();
        assert_eq!(level, pass.map(|band| if options.falling { band.low } else { band.high }));
    });
}

#[test]
fn bad_starts_and_levels_are_refused() {
    let heights = ndarray::array![[1.0, f64::NAN]];
    let grid = Grid::new(heights.view());
    let from = |starts| flood(&grid, starts, &FloodOptions::default());
    let cell = Cell::new(0, 1);
    let (on_the_void, none) = ([cell], ndarray::array![[f32::NAN, 1.0]]);
    let only_on_the_void = Grid::new(none.view());
    assert_eq!(from(Starts::Sites(&on_the_void)).unwrap_err(), Error::SiteOnInvalidCell { site: 0, cell });
    assert_eq!(from(Starts::Cells(&only_on_the_void)).unwrap_err(), Error::NoValidStart);
    let found = from(Starts::Rim).unwrap();
    assert!(matches!(found.depths(&grid, Some(f64::NAN.into())), Err(Error::OutOfRange { .. })));
    assert_eq!(found.depths(&only_on_the_void, None).unwrap_err(), Error::OtherHeights);
}

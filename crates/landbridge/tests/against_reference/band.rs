use fastrand::Rng;
use landbridge::{BandOptions, Cell, Connectivity, Error, Goal, Grid, band};
use landbridge_reference as reference;
use ndarray::Array2;

use crate::cases::*;

fn compare<V: Plain>(rng: &mut Rng, case: &Case, most_sites: usize) {
    let plain = case.plain::<V>();
    let sites = sites(rng, &plain, most_sites);
    let plain_sites: Vec<_> = sites.iter().map(|site| (site.row, site.col)).collect();
    let narrowest = (Goal::Narrowest, reference::Goal::Narrowest);
    let (goal, plain_goal) = pick(
        rng,
        &[narrowest, narrowest, (Goal::Lowest, reference::Goal::Lowest), (Goal::Highest, reference::Goal::Highest)],
    );
    let (connectivity, plain_connectivity) = connectivity(rng);
    let plain_connectivity = plain_connectivity.around_if(case.wraps);
    let options = BandOptions { goal, connectivity, execution: execution(rng) };

    let found = match band(&case.grid(), &sites, &options) {
        Ok(found) => found,
        Err(Error::NoSites) => return assert!(sites.is_empty()),
        Err(error) => {
            let valid = plain.iter().map(|row| row.iter().map(Option::is_some).collect()).collect();
            let labels = reference::label_mask(&valid, plain_connectivity, 1).labels;
            let region = |site: usize| labels[sites[site].row][sites[site].col];
            let cut_off: Vec<usize> = (0..sites.len()).filter(|&site| region(site) != region(0)).collect();
            assert!(!cut_off.is_empty());
            return assert_eq!(error, Error::NotConnected { cut_off });
        }
    };
    let expected = reference::band(&plain, &plain_sites, plain_goal, plain_connectivity).unwrap();
    assert_eq!((found.low, found.high), (expected.low.into(), expected.high.into()), "{case:?} {sites:?} {options:?}");
    assert_eq!(found.pass, expected.pass.map(|(row, col)| Cell::new(row, col)));
    assert_eq!(nested(&found.corridor.cells().unwrap()), expected.corridor);

    let (mut spacing, mut move_length) = random_spacing(rng, case.values.view().dim(), case.wraps);
    if rng.u8(..5) == 0 {
        spacing = curved_spacing(case.values.view().dim(), case.wraps);
        let spacing = spacing.clone();
        move_length = Box::new(move |from, to| spacing.move_length(Cell::new(from.0, from.1), Cell::new(to.0, to.1)));
    }
    let one_way = rng.bool();
    // Beside a huge climb, the length of a move is lost in the rounding.
    let is_modest = [found.low, found.high].iter().all(|end| end.to_f64().abs() < 1e6);
    let climb = if is_modest { pick(rng, &[0.0, 0.5, 8.0]) } else { 0.0 };
    let route = match climb {
        0.0 => found.corridor.route(&spacing, one_way, None).unwrap(),
        _ => found
            .corridor
            .route(&spacing, one_way, Some(landbridge::Climb { heights: &case.grid(), cost: climb }))
            .unwrap(),
    };
    assert!(route.iter().all(|cell| expected.corridor[cell.row][cell.col]));
    let rise = |from: reference::Cell, to: reference::Cell| match plain[from.0][from.1].zip(plain[to.0][to.1]) {
        Some((from, to)) if climb > 0.0 => from.difference(to).into().to_f64(),
        _ => 0.0,
    };
    let distance = |from, to| move_length(from, to) + climb * rise(from, to);
    let mut stops = plain_sites.clone();
    stops.extend((!one_way).then_some(stops[0]));
    let mut moves = route.windows(2);
    assert_eq!(route[0], sites[0]);
    for leg in stops.windows(2) {
        let (mut at, mut length) = (leg[0], 0.0);
        while at != leg[1] {
            let &[from, to] = moves.next().unwrap() else { unreachable!() };
            assert!(are_neighbours(from, to, connectivity, case.around()));
            length += distance(at, (to.row, to.col));
            at = (to.row, to.col);
        }
        assert_close(
            length,
            reference::leg_length(&expected.corridor, leg[0], leg[1], plain_connectivity, distance).unwrap(),
        );
    }
    assert!(moves.next().is_none());
}

fn compare_random(rng: &mut Rng, shape: (usize, usize), levels: i128, most_sites: usize) {
    let case = Case::random(rng, shape, levels).with_any_seam(rng);
    if case.value_type().is_float() {
        compare::<f64>(rng, &case, most_sites)
    } else {
        compare::<i128>(rng, &case, most_sites)
    }
}

#[test]
fn small_grids_equal_the_reference() {
    for_seeds(2000, |rng| {
        let shape = awkward_shape(rng, 200);
        compare_random(rng, shape, 24, 4);
    });
}

#[test]
fn grids_large_enough_for_scans_equal_the_reference() {
    for_seeds(300, |rng| {
        let shape = (rng.usize(24..40), pick(rng, &[23, 30, 65]));
        compare_random(rng, shape, 20, 3);
    });
}

/// Heights with thousands of levels, which also use up the scans and so reach the staircase search from them.
/// With some dozens, the scans get down to single lows.
#[test]
fn noise_equals_the_classic_solution() {
    for_seeds(120, |rng| {
        let size = pick(rng, &[20, 24, 24, 27, 30, 50]);
        let highest = pick(rng, &[60, 1_000_000, 1_000_000]);
        let mut heights = Array2::from_shape_simple_fn((size, size), || rng.i32(1..=highest));
        let sites = [Cell::new(rng.usize(..size / 2), rng.usize(..size)), Cell::new(size - 1, rng.usize(..size))];
        let mut letters = vec![vec!['.'; size]; size];
        for (site, letter) in sites.iter().zip(['P', 'K']) {
            (heights[(site.row, site.col)], letters[site.row][site.col]) = (highest / 2, letter);
        }
        let letters: Vec<String> = letters.iter().map(String::from_iter).collect();
        let numbers: Vec<String> = heights.iter().map(i32::to_string).collect();
        let classic =
            reference::contest::Band::parse(&format!("{size}\n{}\n{}", letters.join("\n"), numbers.join(" "))).unwrap();
        let options =
            BandOptions { connectivity: Connectivity::Eight, execution: execution(rng), ..Default::default() };
        let found = band(&Grid::new(heights.view()), &sites, &options).unwrap();
        let (low, high) = classic.trace(|_| ());
        assert_eq!((found.low, found.high), (low.into(), high.into()));
    });
}

use fastrand::Rng;
use landbridge::{
    Cell, Connectivity, Error, Execution, Grid, Metric, Sources, Spacing, Spread, SpreadOptions, spread,
    spread_in_the_open,
};
use landbridge_reference as reference;
use ndarray::Array2;

use crate::cases::*;
use crate::landscapes::Landscape;
use crate::network::compare_networks;

/// Checks the links and their paths against all pairs. `length` is `None` for a move that is not allowed.
fn compare_links(
    found: &Spread,
    expected: &reference::Forest,
    members: &[Vec<reference::Cell>],
    length: impl Fn(Cell, Cell) -> Option<f64>,
) {
    assert_eq!((found.sources, found.groups()), (expected.lengths.len(), expected.groups));
    let mut groups: Vec<u32> = (0..found.sources as u32).collect();
    let mut sizes = vec![1; found.sources];
    for (index, (link, plain)) in found.links.iter().zip(&expected.links).enumerate() {
        assert_close(link.length, plain.length);
        assert_close(link.length, expected.lengths[link.from as usize - 1][link.to as usize - 1].unwrap());
        let (kept, ended) = (groups[link.from as usize - 1], groups[link.to as usize - 1]);
        assert!(link.from < link.to && kept != ended);
        groups.iter_mut().filter(|group| **group == ended).for_each(|group| *group = kept);
        sizes[kept as usize] += sizes[ended as usize];
        let largest = *sizes.iter().max().unwrap();
        assert_eq!((link.groups_left as usize, link.largest_group as usize), (found.sources - index - 1, largest));

        let path = found.path(index).unwrap();
        assert_eq!(found.ends(index), [path[0], path[path.len() - 1]]);
        assert_ends(found.ends(index), [link.from, link.to], members);
        assert_close(path.windows(2).map(|step| length(step[0], step[1]).unwrap()).sum(), link.length);
    }
    let within = found.groups_within(found.longest_link()).unwrap();
    assert!(
        ndarray::indices((found.sources, found.sources))
            .into_iter()
            .all(|(a, b)| (within[a] == within[b]) == (groups[a] == groups[b]))
    );
}

fn compare(rng: &mut Rng, metric: Metric) {
    let land = Landscape::random(rng, metric);
    let mut options = land.options();
    let run = |options: &SpreadOptions| land.with_sources(|sources| spread(&land.grid(), sources, options));
    let found = match run(&options) {
        Err(Error::NoSites) => return assert!(land.members.is_empty()),
        other => other.unwrap(),
    };
    let expected = land.forest();
    compare_links(&found, &expected, &land.members, |from, to| land.move_cost(from, to));
    compare_networks(rng, &land, &expected);
    assert_eq!(found.years(), expected.years().filter(|_| metric == Metric::Steps));
    assert_eq!(found.opened_cells, land.opened_cells());
    let leaders = found.source_cells().unwrap();
    for (cell, &leader) in leaders.indexed_iter() {
        assert_eq!(
            leader as usize,
            land.members.iter().position(|cells| cells.contains(&cell)).map_or(0, |first| first + 1)
        );
    }
    for (index, link) in found.links.iter().enumerate() {
        let walked = land.ground_length(&found.path(index).unwrap());
        assert_close(found.ground_length(index).unwrap(), walked);
        // Another link may be shorter than the way between the two lands, but then no way between their sources is.
        if found.sources == 2 {
            land.assert_shortest_if_free([link.from, link.to], link.length, walked);
        }
    }

    let nearest = found.nearest().unwrap();
    for ((row, col), &owner) in nearest.owner.indexed_iter() {
        let least = expected.distances.iter().filter_map(|from| from[row][col]).reduce(f64::min);
        assert_close(nearest.distance[(row, col)], least.unwrap_or(f64::INFINITY));
        assert_eq!(owner == 0, least.is_none());
        assert!(leaders[(row, col)] == 0 || leaders[(row, col)] == owner);
        least.inspect(|&least| assert_close(expected.distances[owner as usize - 1][row][col].unwrap(), least));
    }
    for (cells, stats) in land.members.iter().zip(found.measure_sources().unwrap()) {
        assert_eq!(stats.cells, cells.len());
        assert_close(stats.area, cells.iter().map(|&(row, col)| land.spacing.cell_area(Cell::new(row, col))).sum());
        assert!(cells.contains(&(stats.middle.row, stats.middle.col)));
    }

    options.execution = on_other_threads(rng, options.execution);
    let again = run(&options).unwrap();
    assert_eq!((&again.links, again.nearest().unwrap().owner), (&found.links, nearest.owner));
    assert!((0..found.links.len()).all(|link| again.path(link) == found.path(link)));

    let mut reordered = again;
    reordered.links.reverse();
    reordered.links.retain(|link| link.from != 1);
    for (place, link) in reordered.links.iter().enumerate() {
        let original = found.links.iter().position(|other| other == link).unwrap();
        assert_eq!(
            (reordered.path(place).unwrap(), reordered.ends(place)),
            (found.path(original).unwrap(), found.ends(original))
        );
    }
}

fn number_sites(shape: (usize, usize), sites: &[Cell]) -> Vec<Vec<u32>> {
    let (mut numbers, mut count) = (vec![vec![0; shape.1]; shape.0], 0);
    for site in sites {
        if numbers[site.row][site.col] == 0 {
            count += 1;
            numbers[site.row][site.col] = count;
        }
    }
    numbers
}

#[test]
fn steps_equal_all_pairs() {
    for_seeds(900, |rng| compare(rng, Metric::Steps));
}

#[test]
fn straight_lines_equal_all_pairs() {
    for_seeds(600, |rng| compare(rng, Metric::Straight));
}

#[test]
fn costs_equal_all_pairs() {
    for_seeds(600, |rng| compare(rng, Metric::Cost));
}

#[test]
fn many_points_in_the_open_equal_prims_algorithm() {
    for_seeds(150, |rng| {
        let side = pick(rng, &[3, 30, 2000, 5000, (1 << 30) - 1]);
        let sites: Vec<Cell> =
            (0..pick(rng, &[2, 40, 700])).map(|_| Cell::new(rng.usize(..side), rng.usize(..side))).collect();
        let connectivity = connectivity(rng).0;
        let steps = |a: Cell, b: Cell| {
            let (rows, cols) = (a.row.abs_diff(b.row), a.col.abs_diff(b.col));
            if connectivity == Connectivity::Four { rows + cols } else { rows.max(cols) }
        };
        let mut waiting: Vec<(usize, Cell)> = sites.iter().map(|&site| (steps(site, sites[0]), site)).collect();
        let mut expected = Vec::new();
        while let Some(nearest) = (0..waiting.len()).min_by_key(|&site| waiting[site].0) {
            let (length, added) = waiting.swap_remove(nearest);
            expected.extend((length > 0).then_some(length as f64));
            waiting.iter_mut().for_each(|(length, site)| *length = steps(*site, added).min(*length));
        }
        expected.sort_by(f64::total_cmp);
        let found = spread_in_the_open((side, side), &sites, connectivity, execution(rng)).unwrap();
        assert_eq!(found.links.iter().map(|link| link.length).collect::<Vec<_>>(), expected);
        let cell_of = |source| sites[found.site_sources.iter().position(|&other| other == source).unwrap()];
        assert!(found.links.iter().all(|link| steps(cell_of(link.from), cell_of(link.to)) as f64 == link.length));
    });
}

/// So many sources make so many offers that those are thinned on the way, in other portions for each number of threads.
#[test]
fn a_great_many_sites_are_linked_as_in_the_open() {
    for_seeds(3, |rng| {
        let shape = (500, 300);
        let is_site = Array2::from_shape_simple_fn(shape, || rng.u8(..3) == 0);
        let sites: Vec<Cell> =
            is_site.indexed_iter().filter(|&(_, &is)| is).map(|((row, col), _)| Cell::new(row, col)).collect();
        let expected = spread_in_the_open(shape, &sites, Connectivity::Four, execution(rng)).unwrap();
        let numbers = number_sites(shape, &sites).concat();
        let numbers = Array2::from_shape_vec(shape, numbers).unwrap();
        let grid = Grid::new(numbers.view());
        let links = [1, 2, 5].map(|threads| {
            let execution = Execution { threads: Some(threads), max_piece_len: usize::MAX, ..execution(rng) };
            let options = SpreadOptions { execution, ..Default::default() };
            spread(&grid, Sources::NumberedBy(&grid), &options).unwrap().links
        });
        assert!(links[0] == links[1] && links[0] == links[2]);
        assert!(links[0].iter().map(|link| link.length).eq(expected.links.iter().map(|link| link.length)));
    });
}

/// Long gaps, blobs and many tiles, which the small grids lack, against every pair of source cells.
#[test]
fn straight_lines_across_larger_grids_equal_all_pairs() {
    for_seeds(60, |rng| {
        let shape = (rng.usize(40..110), rng.usize(40..140));
        let mut numbers = Array2::<u8>::zeros(shape);
        for source in 1..=rng.u8(1..30) {
            let (top, left, radius) = (rng.usize(..shape.0), rng.usize(..shape.1), pick(rng, &[0, 0, 2, 4]));
            for ((row, col), number) in numbers.indexed_iter_mut() {
                if row.abs_diff(top).pow(2) + col.abs_diff(left).pow(2) <= radius * radius {
                    *number = source;
                }
            }
        }
        let (height, width) = pick(rng, &[(1.0, 1.0), (0.3, 0.7), (40.0, 1.0)]);
        let options = SpreadOptions {
            metric: Metric::Straight,
            spacing: Spacing::rectangle(height, width),
            execution: execution(rng),
            ..Default::default()
        };
        let grid = Grid::new(numbers.view());
        let found = spread(&grid, Sources::NumberedBy(&grid), &options).unwrap();
        let sources = found.source_cells().unwrap();
        let distance = reference::planar_distance(height, width);
        let expected = reference::spread(&nested(&sources), reference::Metric::Straight { distance: &distance });
        let cells_of =
            |source| sources.indexed_iter().filter(|&(_, &other)| other == source).map(|(cell, _)| cell).collect();
        let members: Vec<_> = (1..=found.sources as u32).map(cells_of).collect();
        compare_links(&found, &expected, &members, |a, b| Some(distance((a.row, a.col), (b.row, b.col))));

        let nearest = found.nearest().unwrap();
        for ((row, col), &owner) in nearest.owner.indexed_iter() {
            let from = |source: &reference::Grid<Option<f64>>| source[row][col].unwrap();
            assert_close(
                nearest.distance[(row, col)],
                expected.distances.iter().map(from).fold(f64::INFINITY, f64::min),
            );
            assert_close(nearest.distance[(row, col)], from(&expected.distances[owner as usize - 1]));
        }
    });
}

/// Dense sources are linked as if the map were flat, as far as the size of its cells changes little.
#[test]
fn straight_lines_on_a_conformal_map_are_nearly_the_shortest() {
    for_seeds(40, |rng| {
        let (shape, step) = ((rng.usize(8..30), rng.usize(8..30)), pick(rng, &[1e-5, 1.5e-3, 4e-3]));
        let mercator = move |[row, col]: [f64; 2]| Some(on_a_sphere(6e6, (1.5 - row * step).sinh().atan(), col * step));
        let spacing = Spacing::curved(shape, mercator).unwrap();
        let mut sites: Vec<Cell> =
            (0..rng.usize(2..20)).map(|_| Cell::new(rng.usize(..shape.0), rng.usize(..shape.1))).collect();
        sites.extend(rng.bool().then_some(sites[0]));

        let cells = Array2::<u8>::zeros(shape);
        let members: Vec<_> = sites.iter().map(|site| vec![(site.row, site.col)]).collect();
        let distance =
            |a: reference::Cell, b: reference::Cell| spacing.distance(Cell::new(a.0, a.1), Cell::new(b.0, b.1));
        let metric = reference::Metric::Straight { distance: &distance };
        let expected = reference::spread_among_walls(&members, &nested(&cells), metric, &|_, _| false);
        let options =
            SpreadOptions { metric: Metric::Straight, spacing, execution: execution(rng), ..Default::default() };
        let found = spread(&Grid::new(cells.view()), Sources::Sites(&sites), &options).unwrap();
        assert_eq!(found.links.len(), expected.links.len());
        for (link, shortest) in found.links.iter().zip(expected.links) {
            assert!((link.length - shortest.length).abs() <= 2e-3 * shortest.length);
        }
    });
}

//! Small worked cases for the parts of the definitions that the contest forms never reach.

use landbridge_reference::Connectivity::{Eight, Four};
use landbridge_reference::{
    Forest, Goal, Grid, Metric, Value, band, label, label_mask, leg_length, planar_distance, settle, settle_round,
    spread,
};

/// Rows end at `/`, and a word that is no number is an invalid cell.
fn grid<V: std::str::FromStr>(text: &str) -> Grid<Option<V>> {
    text.split('/').map(|row| row.split_whitespace().map(|word| word.parse().ok()).collect()).collect()
}

fn mask(text: &str) -> Grid<bool> {
    text.split('/').map(|row| row.chars().map(|letter| letter == '#').collect()).collect()
}

fn links(forest: &Forest) -> Vec<(u32, u32, f64)> {
    forest.links.iter().map(|link| (link.from, link.to, link.length)).collect()
}

#[test]
fn corners_join_only_with_eight_neighbours() {
    let values = grid::<i128>("1 x/x 1");
    assert_eq!(label(&values, 0, 0, Four, 1).labels, [[1, 0], [0, 2]]);
    assert_eq!(label(&values, 0, 0, Eight, 1).labels, [[1, 0], [0, 1]]);
}

#[test]
fn small_regions_use_up_no_number() {
    let regions = label_mask(&mask("#.#/..#/###"), Four, 2);
    assert_eq!(regions.labels, [[0, 0, 1], [0, 0, 1], [1, 1, 1]]);
    assert_eq!(regions.members, [[(0, 2), (1, 2), (2, 0), (2, 1), (2, 2)]]);
}

#[test]
fn means_round_down_and_survive_extremes() {
    assert_eq!(i128::mean(&[-1, -2]), -2);
    assert_eq!(i128::mean(&[u64::MAX.into(); 3]), u64::MAX.into());
    assert_eq!(f64::mean(&[1.0, 1e100, 1.0, -1e100]), 0.5);
    assert_eq!(f64::mean(&[f64::MAX, f64::MAX, 0.0, 0.0]), f64::MAX / 2.0);
    assert_eq!(f64::mean(&[0.1; 3]), 0.1);
}

#[test]
fn rounding_spares_a_region_of_equal_cells() {
    let values = grid::<f64>("0.5 0.5 x 1 2");
    assert_eq!(settle_round(&values, 0.0, 1.0, Four, f64::floor), grid("0.5 0.5 x 1 1"));
    assert_eq!(settle_round(&values, 0.0, 1.0, Four, |mean| mean), grid("0.5 0.5 x 1.5 1.5"));
}

#[test]
fn settled_looks_one_round_past_the_limit() {
    let stop_at = |limit| {
        let end = settle(&grid::<i128>("0 4 4"), 2, 4, Four, limit, |mean| mean);
        (end.rounds, end.settled, end.values)
    };
    assert_eq!(stop_at(0), (0, false, grid("0 4 4")));
    assert_eq!(stop_at(1), (1, false, grid("2 2 4")));
    assert_eq!(stop_at(2), (2, true, grid("2 3 3")));
}

#[test]
fn steps_go_round_barriers_or_never_arrive() {
    let sources = vec![vec![1, 0, 2, 0, 3], vec![0; 5]];
    let open = mask("#.#.#/###.#");
    let forest = spread(&sources, Metric::Steps { open: &open, connectivity: Four });
    assert_eq!((links(&forest), forest.groups, forest.years()), (vec![(1, 2, 4.0)], 2, None));
    assert_eq!(forest.lengths[0], [Some(0.0), Some(4.0), None]);
    assert_eq!(forest.distances[0], grid("0 x 4 x x/1 2 3 x x"));
    assert_eq!(links(&spread(&sources, Metric::Steps { open: &open, connectivity: Eight })), [(1, 2, 2.0)]);
}

#[test]
fn straight_lines_join_the_nearest_cells_of_two_patches() {
    let sources = vec![vec![1, 1, 0, 0], vec![0, 0, 2, 3]];
    let forest = spread(&sources, Metric::Straight { distance: &planar_distance(3.0, 4.0) });
    assert_eq!(links(&forest), [(2, 3, 4.0), (1, 2, 5.0)]);
}

#[test]
fn a_move_costs_the_mean_of_its_cells_times_its_length() {
    let sources = vec![vec![1, 0, 2, 3], vec![0; 4]];
    let costs = grid("2 100 0 0/x 4 x x");
    let forest =
        spread(&sources, Metric::Cost { costs: &costs, connectivity: Eight, distance: &planar_distance(3.0, 4.0) });
    assert_eq!(links(&forest), [(2, 3, 0.0), (1, 2, 3.0 * 5.0 + 2.0 * 5.0)]);
}

#[test]
fn each_goal_picks_its_own_band() {
    let heights = grid::<i128>("5 1 5/5 7 5/5 4 5/5 6 5/5 9 5");
    let best = |goal| band(&heights, &[(0, 0), (0, 2)], goal, Four).map(|found| (found.low, found.high));
    assert_eq!([Goal::Narrowest, Goal::Lowest, Goal::Highest].map(best), [Some((4, 5)), Some((4, 5)), Some((5, 6))]);
    assert_eq!(band(&grid::<i128>("1 x 1"), &[(0, 0), (0, 2)], Goal::Narrowest, Eight), None);
}

#[test]
fn the_first_of_two_equal_passes_is_the_pass() {
    for (text, goal) in [("1 5 1/1 5 1", Goal::Lowest), ("9 5 9/9 5 9", Goal::Highest)] {
        assert_eq!(band(&grid::<i128>(text), &[(1, 0), (1, 2)], goal, Four).unwrap().pass, Some((0, 1)));
    }
}

#[test]
fn widths_past_the_largest_float_are_still_ordered() {
    let heights = grid::<f64>("-1e308 -1.7e308/1.1e308 1e308");
    let found = band(&heights, &[(0, 0), (1, 1)], Goal::Narrowest, Four).unwrap();
    assert_eq!((found.low, found.high), (-1e308, 1.1e308));
}

#[test]
fn a_leg_stays_inside_the_corridor() {
    let found = band(&grid::<i128>("1 9 1 9 1/9 1 9 9 9"), &[(0, 0), (0, 2)], Goal::Narrowest, Eight).unwrap();
    assert_eq!(found.corridor, mask("#.#../.#..."));
    let leg_to = |end| leg_length(&found.corridor, (0, 0), end, Eight, planar_distance(3.0, 4.0));
    assert_eq!((leg_to((0, 2)), leg_to((0, 4))), (Some(10.0), None));
}

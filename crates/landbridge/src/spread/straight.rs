//! Links and nearest sources along straight lines: by [`Upright`] where it applies, and else by searching a tree.

use super::forest::Candidate;
use super::tiles;
use super::upright::Upright;
use crate::grid::Shape;
use crate::kernels::reserved;
use crate::landscape::{Found, Ground, Layout, Places, Tree, rim_points};
use crate::structures::{DisjointSets, radix_sort};
use crate::{Result, Task, try_filled, zeroed};

/// A search of the tree is about as much work as this many cells.
const CELLS_PER_SEARCH: usize = 16;

/// Linking a cell on a source's rim by the tree takes as long as sweeping this many cells. An inner cell takes one.
const CELLS_PER_RIM_CELL: usize = 100;
/// One row in this many is enough to estimate the rims. Few regular patterns have this period.
const SAMPLE_STEP: usize = 7;

/// Links among which is a spanning tree, shortest first.
pub(super) fn links(places: &Places, sources: usize, ground: &Ground) -> Result<Vec<Candidate<[u32; 2]>>> {
    if sources == 1 {
        return Ok(Vec::new());
    }
    let mut forest = Forest::new(sources)?;
    if let Some(upright) = Upright::of(ground).filter(|_| is_sweep_faster(places, ground.shape)) {
        let offered = upright.links(&places.as_map(ground.shape)?)?;
        if ground.spacing.common_area().is_some() {
            return Ok(offered);
        }
        forest.take_short_links(offered, &upright)?;
    }
    complete_by_tree(forest, places, sources, ground)
}

/// Whether the tree would be more work than a sweep over every cell. Threads have no say, since ties depend on this.
fn is_sweep_faster(places: &Places, Shape { rows, cols, .. }: Shape) -> bool {
    let map = match &places.layout {
        Layout::Points(points) => return points.len() > rows * cols / CELLS_PER_RIM_CELL,
        Layout::Map(map) => map,
    };
    let mut work = 0;
    (0..rows).step_by(SAMPLE_STEP).any(|row| {
        let [above, here, below] =
            [row.saturating_sub(1), row, (row + 1).min(rows - 1)].map(|row| &map[row * cols..][..cols]);
        let all: u32 = here.iter().map(|&source| u32::from(source != 0)).sum();
        let is_inner = |col: usize| {
            let source = here[col];
            (source != 0)
                & (source == here[col - 1])
                & (source == here[col + 1])
                & (source == above[col])
                & (source == below[col])
        };
        let inner: u32 = (1..cols - 1).map(|col| u32::from(is_inner(col))).sum();
        work += (all - inner) as usize * CELLS_PER_RIM_CELL + inner as usize;
        work > rows.div_ceil(SAMPLE_STEP) * cols
    })
}

/// Each cell's nearest source and the distance to it. The sources may be left out if they are not wanted.
pub(super) fn nearest<const WITH_OWNERS: bool>(places: &Places, ground: &Ground) -> Result<(Vec<u32>, Vec<f64>)> {
    match Upright::of(ground).filter(|_| ground.spacing.common_area().is_some()) {
        Some(upright) => upright.nearest::<WITH_OWNERS>(&places.as_map(ground.shape)?),
        None => tiles::nearest(places, ground),
    }
}

/// The links that are known so far, and the groups that they make.
struct Forest {
    groups: DisjointSets,
    links: Vec<Candidate<[u32; 2]>>,
}

impl Forest {
    fn new(sources: usize) -> Result<Self> {
        Ok(Self { groups: DisjointSets::new(sources + 1)?, links: reserved(sources - 1)? })
    }

    /// Kruskal's algorithm, up to the first link that is needed and too long for the sweep.
    fn take_short_links(&mut self, offered: Vec<Candidate<[u32; 2]>>, upright: &Upright) -> Result<()> {
        let task = Task::unnamed();
        let mut pace = task.pace();
        for link in offered {
            let [from, to] = link.sources;
            if self.groups.find(from) != self.groups.find(to) {
                if !upright.is_short_enough(&link) {
                    break;
                }
                self.groups.unite(from, to);
                self.links.push(link);
            }
            pace.advance(1)?;
        }
        Ok(())
    }
}

/// Borůvka's algorithm: in each round every group takes its shortest link to another, which at least halves the groups.
fn complete_by_tree(
    forest: Forest,
    places: &Places,
    sources: usize,
    ground: &Ground,
) -> Result<Vec<Candidate<[u32; 2]>>> {
    const NONE: usize = usize::MAX;
    let Forest { mut groups, mut links } = forest;
    if links.len() + 1 == sources {
        return Ok(links);
    }
    let mut tree = Tree::new(rim_points(places, ground)?, &ground.execution)?;
    if !links.is_empty() {
        tree.regroup(|source| groups.find(source))?;
    }
    // The early rounds make most of the links but take no longer than the others, so links would be no true measure.
    let task = Task::begin("linking the sources", 0);
    let mut pace = task.pace();
    // How near another group can be to each point, and the point there if it is known. Groups only grow,
    // so this bound holds in later rounds too.
    let mut bounds = try_filled(Found { squared: 0.0, point: NONE }, tree.points.len())?;
    while links.len() + 1 < sources {
        let mut shortest = try_filled((NONE, Found { squared: f64::INFINITY, point: NONE }), sources + 1)?;
        let mut sizes: Vec<u32> = zeroed(sources + 1)?;
        for (point, (&group, &bound)) in tree.groups.iter().zip(&bounds).enumerate() {
            pace.advance(1)?;
            sizes[group as usize] += 1;
            let still_foreign = tree.groups.get(bound.point).is_some_and(|&other| other != group);
            if still_foreign && bound.squared < shortest[group as usize].1.squared {
                shortest[group as usize] = (point, bound);
            }
        }
        // The largest group is the most work, and the others will reach it.
        let largest = (1..=sources).max_by_key(|&group| sizes[group]).expect("there are sources");
        shortest[largest] = (NONE, Found { squared: 0.0, point: NONE });
        for (leaf, of_one_group) in tree.leaves() {
            // One search can show that a whole leaf has nothing to offer.
            let is_hopeless = of_one_group.is_some_and(|around| {
                let group = tree.groups[leaf.start];
                let best = shortest[group as usize].1.squared;
                let hopeful = bounds[leaf.clone()].iter().filter(|bound| bound.squared < best);
                hopeful.count() > 1 && !tree.has_a_point_near(around, group, best)
            });
            for (point, bound) in leaf.clone().zip(&mut bounds[leaf]) {
                let group = tree.groups[point];
                let (origin, best) = &mut shortest[group as usize];
                if bound.squared < best.squared {
                    *bound = Found { squared: best.squared, point: NONE };
                    if !is_hopeless {
                        tree.improve(tree.points[point].position, group, bound);
                    }
                    pace.advance(CELLS_PER_SEARCH)?;
                    if bound.point != NONE {
                        *origin = point;
                        *best = *bound;
                    }
                }
            }
        }
        for (origin, found) in shortest.into_iter().filter(|&(origin, _)| origin != NONE) {
            pace.advance(1)?;
            let mut ends = [tree.points[origin], tree.points[found.point]];
            ends.sort_unstable_by_key(|end| end.source);
            if groups.unite(ends[0].source, ends[1].source) {
                let [from, to] = ends.map(|end| ground.shape.cell(end.cell as usize));
                let length = ground.spacing.distance(from, to);
                links.push(Candidate {
                    sources: ends.map(|end| end.source),
                    length,
                    meeting: ends.map(|end| end.cell),
                });
            }
        }
        tree.regroup(|source| groups.find(source))?;
    }
    // The bits of floats that are not negative are in the same order as the floats.
    radix_sort(&mut links, |link| link.length.to_bits())?;
    Ok(links)
}

#[cfg(test)]
mod tests {
    use super::super::forest::span;
    use super::super::test_grounds::both_ways;
    use super::*;
    use crate::{Cell, Metric, Spacing, SpreadOptions};

    #[test]
    fn the_sweep_is_for_sources_with_much_rim() {
        let shape = Shape::new(1000, 1000);
        let is_faster = |is_source: fn(Cell) -> bool| {
            let map = (0..shape.len()).map(|index| is_source(shape.cell(index)).into()).collect();
            is_sweep_faster(&Layout::Map(map).into(), shape)
        };
        assert!(is_faster(|cell| cell.row % 5 == 0 && cell.col % 5 == 0));
        assert!(!is_faster(|cell| cell.row % 20 == 0 && cell.col % 20 == 0));
        assert!(!is_faster(|cell| cell.row < 500 && cell.col < 500));
    }

    /// Each is otherwise given only the sources that suit it.
    #[test]
    fn the_sweep_finds_the_lengths_of_the_tree_on_any_threads() {
        for seed in 0..1500 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let longest = if seed % 25 == 0 { 140 } else { 12 };
            let shape = Shape::new(rng.usize(1..longest), rng.usize(2..longest));
            let (sources, odds) = (rng.usize(2..=shape.len().min(30)), rng.usize(1..=shape.len().div_ceil(8)));
            let mut map = vec![0; shape.len()];
            for (index, source) in map.iter_mut().enumerate() {
                if index < sources {
                    *source = index as u32 + 1;
                } else if rng.usize(..odds) == 0 {
                    *source = rng.u32(1..=sources as u32);
                }
            }
            rng.shuffle(&mut map);
            let [height, width] = [(); 2].map(|()| f64::from(rng.u8(1..4)) * 7.5);
            let spacing = Spacing::Plane { col_step: [width, 0.0], row_step: [0.0, -height] };
            let grounds = both_ways(shape, &spacing);
            let sweep = |ground| span(sources, Upright::of(ground).unwrap().links(&map).unwrap()).unwrap();
            let (links, meetings) = sweep(&grounds[0]);
            assert_eq!(sweep(&grounds[1]), (links.clone(), meetings), "seed {seed}");
            let places = Layout::Map(map.clone()).into();
            let expected = complete_by_tree(Forest::new(sources).unwrap(), &places, sources, &grounds[0]).unwrap();
            assert_eq!(links.len(), expected.len(), "seed {seed}");
            for (link, expected) in links.iter().zip(expected) {
                assert!((link.length - expected.length).abs() < 1e-9, "seed {seed}");
            }
        }
    }

    /// The tree is exact on any spacing.
    #[test]
    fn on_a_conformal_map_the_sweep_is_nearly_exact() {
        let (mut by_the_sweep, mut by_both) = (0, 0);
        for seed in 0..60 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let shape = Shape::new(rng.usize(20..90), rng.usize(20..90));
            let (step, tall) = ([1e-5, 3e-4, 1.5e-3][rng.usize(..3)], [1.0, 2.5][rng.usize(..2)]);
            let mercator = move |[row, col]: [f64; 2]| {
                let (latitude, longitude) = ((1.5 - row * step * tall).sinh().atan(), col * step);
                Some(
                    [latitude.cos() * longitude.cos(), latitude.cos() * longitude.sin(), latitude.sin()]
                        .map(|part| part * 6e6),
                )
            };
            let spacing = Spacing::curved((shape.rows, shape.cols), mercator).unwrap();
            let ground = Ground::new(
                shape,
                None,
                &SpreadOptions { metric: Metric::Straight, spacing, ..SpreadOptions::default() },
            );
            let sources = rng.usize(2..30);
            let mut map: Vec<u32> = (1..=sources as u32).chain(std::iter::repeat(0)).take(shape.len()).collect();
            rng.shuffle(&mut map);
            let (places, upright) = (Layout::Map(map.clone()).into(), Upright::of(&ground).unwrap());

            let mut forest = Forest::new(sources).unwrap();
            forest.take_short_links(upright.links(&map).unwrap(), &upright).unwrap();
            by_the_sweep += usize::from(forest.links.len() + 1 == sources);
            by_both += usize::from((1..sources - 1).contains(&forest.links.len()));
            let [links, exact] = [forest, Forest::new(sources).unwrap()]
                .map(|forest| complete_by_tree(forest, &places, sources, &ground).unwrap());
            assert_eq!(links.len(), exact.len(), "seed {seed}");
            for (link, exact) in links.iter().zip(exact) {
                assert!((link.length / exact.length - 1.0).abs() < 2e-3, "seed {seed}");
            }
        }
        assert!(by_the_sweep > 10 && by_both > 3, "{by_the_sweep} and {by_both}");
    }
}

//! Links and nearest sources along straight lines: by [`Upright`] where it applies, and else by searching a tree.

use super::forest::Candidate;
use super::upright::Upright;
use crate::execution::{in_parallel, split_rows};
use crate::kernels::reserved;
use crate::landscape::{Found, Ground, Places, Tree, rim_points, squared_distance};
use crate::structures::{DisjointSets, radix_sort};
use crate::{Cell, Result, Task, try_filled, zeroed};

/// A search of the tree is about as much work as this many cells.
const CELLS_PER_SEARCH: usize = 16;

/// Sources are linked faster by a tree than by a sweep over the grid if it has more cells than this for each of theirs.
const CELLS_PER_SOURCE_CELL: usize = 128;

/// Up to this many cells the tree takes some hundredths of a second. It is kept there because the sweep, though faster,
/// picks and orders equally long links otherwise, and users have tables of them.
const SMALL_MAP_CELLS: usize = 1 << 21;

/// Links among which is a spanning tree, shortest first.
pub(super) fn links(places: &Places, sources: usize, ground: &Ground) -> Result<Vec<Candidate<[u32; 2]>>> {
    if sources == 1 {
        return Ok(Vec::new());
    }
    let cells = ground.shape.len();
    let suits_a_sweep = cells > SMALL_MAP_CELLS && places.has_over(cells / CELLS_PER_SOURCE_CELL);
    if let Some(upright) = Upright::of(ground).filter(|_| suits_a_sweep) {
        let links = upright.links(&places.as_map(ground.shape)?)?;
        if links.last().is_none_or(|longest| upright.is_short_enough(longest)) {
            return Ok(links);
        }
    }
    links_by_tree(places, sources, ground)
}

/// Each cell's nearest source and the distance to it.
pub(super) fn nearest(places: &Places, ground: &Ground) -> Result<(Vec<u32>, Vec<f64>)> {
    let (mut owner, mut distance, has_cells_left) = match Upright::of(ground) {
        Some(upright) => upright.nearest(&places.as_map(ground.shape)?)?,
        None => (places.to_map(ground.shape)?, zeroed(ground.shape.len())?, true),
    };
    if has_cells_left {
        complete_by_tree(places, ground, &mut owner, &mut distance)?;
    }
    Ok((owner, distance))
}

/// Borůvka's algorithm: in each round every group takes its shortest link to another, which at least halves the groups.
fn links_by_tree(places: &Places, sources: usize, ground: &Ground) -> Result<Vec<Candidate<[u32; 2]>>> {
    const NONE: usize = usize::MAX;
    let mut tree = Tree::new(rim_points(places, ground)?)?;
    // The early rounds make most of the links but take no longer than the others, so links would be no true measure.
    let task = Task::begin("linking the sources", 0);
    let mut pace = task.pace();
    let mut groups = DisjointSets::new(sources + 1)?;
    // How near another group can be to each point, and the point there if it is known. Groups only grow,
    // so this bound holds in later rounds too.
    let mut bounds = try_filled(Found { squared: 0.0, point: NONE }, tree.points.len())?;
    let mut links = reserved(sources - 1)?;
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
        for (point, (&group, bound)) in tree.groups.iter().zip(&mut bounds).enumerate() {
            let (origin, best) = &mut shortest[group as usize];
            if bound.squared < best.squared {
                *bound = Found { squared: best.squared, point: NONE };
                tree.improve(tree.points[point].position, group, bound);
                pace.advance(CELLS_PER_SEARCH)?;
                if bound.point != NONE {
                    *origin = point;
                    *best = *bound;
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

/// Finds the nearest source of each cell that has no owner yet.
fn complete_by_tree(places: &Places, ground: &Ground, owner: &mut [u32], distance: &mut [f64]) -> Result<()> {
    let shape = ground.shape;
    let tree = Tree::new(rim_points(places, ground)?)?;
    let task = Task::begin("finding the nearest sources", shape.len() as u64);
    let strips = ground.execution.strips(shape);
    let jobs = split_rows(&strips, owner, shape.cols).into_iter().zip(split_rows(&strips, distance, shape.cols));
    let searched = in_parallel(jobs.collect(), |((rows, owner), (_, distance))| {
        let mut pace = task.pace();
        for (row, (owner, distance)) in rows.zip(owner.chunks_mut(shape.cols).zip(distance.chunks_mut(shape.cols))) {
            // The last cell's answer is nearly always this one's too, and cuts the search short.
            let mut point = 0;
            for (col, (owner, distance)) in owner.iter_mut().zip(distance).enumerate() {
                pace.advance(1)?;
                if *owner != 0 {
                    continue;
                }
                let cell = Cell::new(row, col);
                let position = ground.spacing.position(cell);
                let mut best = Found { squared: squared_distance(position, tree.points[point].position), point };
                tree.improve(position, 0, &mut best);
                point = best.point;
                *owner = tree.points[point].source;
                *distance = ground.spacing.length_between(position, tree.points[point].position);
            }
        }
        Ok(())
    });
    searched.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::super::forest::span;
    use super::*;
    use crate::grid::Shape;
    use crate::landscape::Layout;
    use crate::{InstructionSet, Metric, Spacing, SpreadOptions};

    /// The tree is held to the reference, whose grids are too small to get the sweep.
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
            let grounds =
                [(1, InstructionSet::PORTABLE), (3, InstructionSet::best())].map(|(threads, instructions)| {
                    let mut options = SpreadOptions {
                        metric: Metric::Straight,
                        spacing: spacing.clone(),
                        ..SpreadOptions::default()
                    };
                    options.execution.threads = Some(threads);
                    options.execution.instructions = instructions;
                    options.execution.min_cells_per_thread = 1;
                    Ground::new(shape, None, &options)
                });
            let sweep = |ground| span(sources, Upright::of(ground).unwrap().links(&map).unwrap()).unwrap();
            let (links, meetings) = sweep(&grounds[0]);
            assert_eq!(sweep(&grounds[1]), (links.clone(), meetings), "seed {seed}");
            let expected = links_by_tree(&Layout::Map(map.clone()).into(), sources, &grounds[0]).unwrap();
            assert_eq!(links.len(), expected.len(), "seed {seed}");
            for (link, expected) in links.iter().zip(expected) {
                assert!((link.length - expected.length).abs() < 1e-9, "seed {seed}");
            }
        }
    }

    /// The tree is exact on any spacing.
    #[test]
    fn on_a_conformal_map_the_sweep_is_nearly_exact() {
        let mut far_cells = 0;
        for seed in 0..60 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let shape = Shape::new(rng.usize(20..90), rng.usize(20..90));
            let (step, tall) = ([1e-5, 1e-4, 3e-4][rng.usize(..3)], [1.0, 2.5][rng.usize(..2)]);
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
            let sources = rng.usize(2..60);
            let mut map: Vec<u32> = (1..=sources as u32).chain(std::iter::repeat(0)).take(shape.len()).collect();
            rng.shuffle(&mut map);
            let (places, upright) = (Layout::Map(map.clone()).into(), Upright::of(&ground).unwrap());

            let (links, _) = span(sources, upright.links(&map).unwrap()).unwrap();
            for (link, exact) in links.iter().zip(links_by_tree(&places, sources, &ground).unwrap()) {
                assert!((link.length / exact.length - 1.0).abs() < 2e-4, "seed {seed}");
            }
            far_cells += upright.nearest(&map).unwrap().0.iter().filter(|&&owner| owner == 0).count();
            let (owners, distances) = nearest(&places, &ground).unwrap();
            let (mut exact_owners, mut exact) = (map.clone(), vec![0.0; shape.len()]);
            complete_by_tree(&places, &ground, &mut exact_owners, &mut exact).unwrap();
            for index in 0..shape.len() {
                let source = shape.cell(map.iter().position(|&source| source == owners[index]).unwrap());
                assert!((distances[index] - exact[index]).abs() <= 0.002 * exact[index], "seed {seed}");
                assert!(ground.spacing.distance(source, shape.cell(index)) <= 1.004 * exact[index], "seed {seed}");
            }
        }
        assert!(far_cells > 0);
    }
}

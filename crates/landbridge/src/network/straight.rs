//! Links along straight lines. Boxes around the sources rule out most pairs, and a k-d tree of each rim does the rest.

use super::link::NetworkLink;
use super::pairs::{Candidates, Linker};
use crate::landscape::{Bounds, Found, Ground, Places, Point, Tree, rim_points, squared_distance};
use crate::structures::{Groups, long_sort};
use crate::{Cell, Result, Task, expect_room, try_collect, try_copy, try_filled, try_push};

/// About what a tree takes beside its points.
const BYTES_A_TREE: usize = 400;

/// The rims of the sources.
pub(super) struct Shapes {
    ground: Ground,
    /// By source, counted from 0.
    trees: Vec<Tree>,
    /// The axis along which the sources lie farthest apart.
    axis: usize,
    /// The sources with their boxes, by the least coordinate on that axis.
    sweep: Vec<(u32, Bounds)>,
    /// Each source's place in the sweep.
    places: Vec<u32>,
}

impl Shapes {
    pub fn new(places: &Places, sources: usize, ground: &Ground) -> Result<Self> {
        let points = rim_points(places, ground)?;
        let task = Task::begin("indexing the sources", sources as u64);
        let rims = Groups::<Point>::new(sources, points[0], |add| {
            for &point in &points {
                add(point.source as usize - 1, point);
            }
            Ok(())
        })?;
        expect_room(sources * BYTES_A_TREE + 2 * size_of_val(&points[..]))?;
        let mut trees = Vec::new();
        for source in 0..sources {
            try_push(&mut trees, Tree::new(try_copy(rims.of(source))?, &ground.execution)?)?;
            task.advance(1)?;
        }

        let all = Bounds::around(&points);
        let extent = |axis: usize| all.greatest[axis] - all.least[axis];
        let axis = (0..3).max_by(|&a, &b| extent(a).total_cmp(&extent(b))).expect("three axes");
        let mut sweep = try_collect((1..).zip(trees.iter().map(|tree| *tree.bounds())))?;
        long_sort(&mut sweep, |a, b| a.1.least[axis].total_cmp(&b.1.least[axis]).then(a.0.cmp(&b.0)))?;
        let mut places = try_filled(0, sources + 1)?;
        for (place, &(source, _)) in (0..).zip(&sweep) {
            places[source as usize] = place;
        }
        Ok(Self { ground: ground.clone(), trees, axis, sweep, places })
    }

    pub fn linker<'a>(&'a self, candidates: &'a Candidates, within: f64) -> impl Linker {
        // The margin keeps rounding from losing a link of exactly that length.
        let reach = self.ground.spacing.between_positions(within) * (1.0 + 1e-6);
        StraightLinker { shapes: self, candidates, within, reach }
    }

    /// The length from the rim of a source to a cell outside it.
    pub fn distance(&self, source: u32, cell: Cell) -> f64 {
        let tree = &self.trees[source as usize - 1];
        let position = self.ground.spacing.position(cell);
        let mut nearest = Found { squared: squared_distance(position, tree.points[0].position), point: 0 };
        tree.improve(position, 0, &mut nearest);
        self.ground.spacing.distance(cell, self.cell(tree.points[nearest.point]))
    }

    /// The nearest cells of two sources, if their positions are less than `reach` apart.
    fn nearest_pair(&self, sources: [u32; 2], reach: f64) -> Option<[Cell; 2]> {
        let [first, second] = sources.map(|source| &self.trees[source as usize - 1]);
        let is_swapped = first.points.len() > second.points.len();
        let (small, large) = if is_swapped { (second, first) } else { (first, second) };
        let mut best = Found { squared: (reach * reach).max(f64::MIN_POSITIVE), point: usize::MAX };
        let mut origin = None;
        for &point in &small.points {
            let before = best.squared;
            if large.bounds().squared_distance(point.position) < before {
                large.improve(point.position, 0, &mut best);
            }
            if best.squared < before {
                origin = Some(point);
            }
        }
        let [near, far] = [self.cell(origin?), self.cell(large.points[best.point])];
        Some(if is_swapped { [far, near] } else { [near, far] })
    }

    fn cell(&self, point: Point) -> Cell {
        self.ground.shape.cell(point.cell as usize)
    }
}

struct StraightLinker<'a> {
    shapes: &'a Shapes,
    candidates: &'a Candidates,
    within: f64,
    /// `within`, between positions.
    reach: f64,
}

impl Linker for StraightLinker<'_> {
    fn link(&mut self, source: u32, links: &mut Vec<NetworkLink>) -> Result<()> {
        let Shapes { sweep, axis, .. } = self.shapes;
        if let Candidates::Listed(neighbours) = self.candidates {
            return neighbours.of(source as usize).iter().try_for_each(|&other| self.try_pair(source, other, links));
        }
        let place = self.shapes.places[source as usize] as usize;
        let (_, own) = &sweep[place];
        let is_in_reach = |(_, bounds): &&(u32, Bounds)| bounds.least[*axis] - own.greatest[*axis] <= self.reach;
        for (other, bounds) in sweep[place + 1..].iter().take_while(is_in_reach) {
            if own.squared_gap(bounds) <= self.reach * self.reach {
                self.try_pair(source, *other, links)?;
            }
        }
        Ok(())
    }
}

impl StraightLinker<'_> {
    fn try_pair(&self, one: u32, other: u32, links: &mut Vec<NetworkLink>) -> Result<()> {
        Task::unnamed().advance(0)?;
        let [from, to] = [one.min(other), one.max(other)];
        let Some(ends) = self.shapes.nearest_pair([from, to], self.reach) else { return Ok(()) };
        let length = self.shapes.ground.spacing.distance(ends[0], ends[1]);
        if length <= self.within {
            try_push(links, NetworkLink { from, to, length, ground_length: length, ends })?;
        }
        Ok(())
    }
}

//! Finding the corners of every part's outline, and linking each to the next, in one scan.
//!
//! A ring keeps its part on the left, as seen with row 0 at the top. So along an upright edge the ring of the cell to
//! the right goes down and that of the cell to the left goes up; along a level edge the ring of the cell above goes right
//! and that of the cell below goes left.
//!
//! Where two cells of one part touch only by a corner, its rings turn round the other two cells. Those lie on opposite
//! sides of the part, so two rings meet there and no ring touches itself.

use bytemuck::{Pod, Zeroable};

use crate::cells::bits;
use crate::kernels::{compare_pairs, reserved, with_simd};
use crate::regions::RegionRuns;
use crate::{Error, InstructionSet, Result, Task, try_filled, zeroed};

/// A point at which a ring turns.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Corner {
    /// Its row and column on the lattice of corners.
    pub point: [u32; 2],
    /// The position of the ring's next corner.
    pub next: u64,
}

/// Where the corners are kept, in scan order.
pub(super) trait CornerList {
    fn len(&self) -> usize;
    fn push(&mut self, corner: Corner);
    fn link(&mut self, from: usize, to: usize);
    /// Takes the position and the part of each corner whose edges run right and down. Every ring's first corner is one.
    fn add_top_left(&mut self, position: usize, part: u32);
}

/// The links lie apart from the points, so that a walk along them stays in the cache.
pub(super) struct Corners {
    pub points: Vec<[u32; 2]>,
    pub links: Vec<u32>,
    pub top_lefts: Vec<(u32, u32)>,
}

impl CornerList for Corners {
    #[inline(always)]
    fn len(&self) -> usize {
        self.links.len()
    }

    #[inline(always)]
    fn push(&mut self, corner: Corner) {
        self.points.push(corner.point);
        self.links.push(corner.next as u32);
    }

    #[inline(always)]
    fn link(&mut self, from: usize, to: usize) {
        self.links[from] = to as u32;
    }

    #[inline(always)]
    fn add_top_left(&mut self, position: usize, part: u32) {
        self.top_lefts.push((position as u32, part));
    }
}

/// The corners at the near end of an edge whose far end the scan has yet to reach.
#[derive(Clone, Copy, Default)]
struct OpenEdge {
    /// The corner whose ring leaves along the edge: down, or to the right.
    leaving: usize,
    /// The corner whose ring arrives along it.
    arriving: usize,
}

impl Corners {
    /// Reports one step of `task` for each cell.
    pub fn find(parts: &RegionRuns, instructions: InstructionSet, task: &Task) -> Result<Self> {
        let cols = parts.shape.cols;
        // Each corner is one of the four of some run. Room that is set aside at once is paged in faster.
        let runs: usize = parts.rows().map(|row| bits::count(row.starts)).sum();
        let corners = Self { points: reserved(4 * runs)?, links: reserved(4 * runs)?, top_lefts: reserved(2 * runs)? };
        let (mut scan, mut pace) = (CornerScan::new(corners, cols, instructions)?, task.pace());
        for runs in parts.rows() {
            scan.add_row(|parts| runs.paint(instructions, parts));
            pace.advance(cols)?;
        }
        let corners = scan.finish();
        // Past this the links have wrapped round, and the last one is needed for a mark.
        if corners.links.len() >= u32::MAX as usize {
            return Err(Error::TooManyCorners);
        }
        Ok(corners)
    }
}

pub(super) struct CornerScan<List> {
    pub list: List,
    row: u32,
    /// The parts of two rows, with a cell of no part at each end.
    below: Vec<u32>,
    above: Vec<u32>,
    /// For each of those rows, the columns of points that have two parts beside them.
    edges: [Vec<u64>; 2],
    upright_edges: Vec<OpenEdge>,
    columns: Vec<u32>,
    instructions: InstructionSet,
}

impl<List: CornerList> CornerScan<List> {
    pub fn new(list: List, cols: usize, instructions: InstructionSet) -> Result<Self> {
        Ok(Self {
            list,
            row: 0,
            below: zeroed(cols + 2)?,
            above: zeroed(cols + 2)?,
            edges: [zeroed(bits::words(cols + 1))?, zeroed(bits::words(cols + 1))?],
            upright_edges: try_filled(OpenEdge::default(), cols + 1)?,
            columns: zeroed(cols + 1 + 64)?,
            instructions,
        })
    }

    /// Adds the corners along the top of the next row, whose parts `paint` writes.
    pub fn add_row(&mut self, paint: impl FnOnce(&mut [u32])) {
        let Self { list, row, below, above, edges, upright_edges, columns, instructions } = self;
        let cols = below.len() - 2;
        std::mem::swap(below, above);
        edges.swap(0, 1);
        paint(&mut below[1..=cols]);
        let [either, own] = edges;
        with_simd!(*instructions, simd => compare_pairs(simd, &below[..=cols], &below[1..], (1, u32::MAX), own));
        either.iter_mut().zip(own).for_each(|(either, own)| *either |= *own);
        let mut level_edge = OpenEdge::default();
        for &col in bits::list_set(either, columns) {
            let at = col as usize;
            let cells = [above[at], above[at + 1], below[at], below[at + 1]];
            Linker(list).visit([*row, col], cells, &mut upright_edges[at], &mut level_edge);
        }
        *row += 1;
    }

    /// The last row of points has no cells below it.
    pub fn finish(mut self) -> List {
        self.add_row(|parts| parts.fill(0));
        self.list
    }
}

struct Linker<'a, List>(&'a mut List);

impl<List: CornerList> Linker<'_, List> {
    /// Adds the corners at a point, given the parts of the four cells round it and the edges that reach it from above and
    /// from the left. Those become the edges that go on down and to the right.
    #[inline(always)]
    fn visit(&mut self, point: [u32; 2], cells: [u32; 4], upright: &mut OpenEdge, level: &mut OpenEdge) {
        let [north_west, north_east, south_west, south_east] = cells;
        if north_west == south_west && north_east == south_east {
            return;
        }
        let north = *upright;
        let west = *level;
        let alone = |part: u32, others: [u32; 3]| part != 0 && others.iter().all(|&other| other != part);

        // A part that has one of the four cells turns round that cell.
        if alone(north_west, [north_east, south_west, south_east]) {
            self.add(point, Some(west), Some(north));
        }
        if alone(north_east, [north_west, south_west, south_east]) {
            level.leaving = self.add(point, Some(north), None);
        }
        if alone(south_west, [north_west, north_east, south_east]) {
            upright.arriving = self.add(point, None, Some(west));
        }
        if alone(south_east, [north_west, north_east, south_west]) {
            let corner = self.add(point, None, None);
            level.arriving = corner;
            upright.leaving = corner;
            self.0.add_top_left(corner, south_east);
        }

        // A part that has two opposite cells turns round each of the others that it lacks.
        if north_west == south_east && north_west != 0 {
            if north_east != north_west {
                level.arriving = self.add(point, None, Some(north));
            }
            if south_west != north_west {
                upright.leaving = self.add(point, Some(west), None);
            }
        }
        if north_east == south_west && north_east != 0 {
            if north_west != north_east {
                self.add(point, Some(north), Some(west));
            }
            if south_east != north_east {
                let corner = self.add(point, None, None);
                upright.arriving = corner;
                level.leaving = corner;
                self.0.add_top_left(corner, north_east);
            }
        }
    }

    /// Adds a corner, and links it along those of its edges that the scan has passed. Returns its position.
    #[inline(always)]
    fn add(&mut self, point: [u32; 2], comes_by: Option<OpenEdge>, goes_by: Option<OpenEdge>) -> usize {
        let position = self.0.len();
        if let Some(edge) = comes_by {
            self.0.link(edge.leaving, position);
        }
        self.0.push(Corner { point, next: goes_by.map_or(position, |edge| edge.arriving) as u64 });
        position
    }
}

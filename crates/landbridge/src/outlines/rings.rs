//! Walking along the links between corners, ring by ring.

use super::corners::Corners;
use crate::kernels::{prefetch, reserved};
use crate::{Result, Task, try_push};

/// The link of a corner that is in a ring already.
const WALKED: u32 = u32::MAX;
/// So many corners past a ring's first are kept in the cache. Most rings end within them.
const LOOK_AHEAD: usize = 1 << 15;
const CORNERS_A_LINE: usize = 8;

/// Rings in the scan order of their first corners, so that a part's outer ring comes before its holes.
#[derive(Clone, Debug)]
pub(super) struct Rings {
    points: Vec<[u32; 2]>,
    /// Where each ring starts in `points`, and then where the last ends.
    starts: Vec<usize>,
}

impl Rings {
    /// The rings, and the part of each.
    pub fn walk(mut corners: Corners) -> Result<(Self, Vec<u32>)> {
        let mut rings = Self { points: reserved(corners.points.len())?, starts: vec![0] };
        let mut parts = Vec::new();
        let task = Task::unnamed();
        let mut pace = task.pace();

        let mut fetched = 0;
        for (first, part) in corners.top_lefts {
            let first = first as usize;
            while fetched < first + LOOK_AHEAD {
                prefetch(&corners.links, fetched);
                prefetch(&corners.points, fetched);
                fetched += CORNERS_A_LINE;
            }
            pace.advance(1)?;
            if corners.links[first] == WALKED {
                continue;
            }
            let mut position = first;
            loop {
                rings.points.push(corners.points[position]);
                position = std::mem::replace(&mut corners.links[position], WALKED) as usize;
                pace.advance(1)?;
                if position == first {
                    break;
                }
            }
            try_push(&mut rings.starts, rings.points.len())?;
            try_push(&mut parts, part)?;
        }
        Ok((rings, parts))
    }

    pub fn points(&self, ring: usize) -> &[[u32; 2]] {
        &self.points[self.starts[ring]..self.starts[ring + 1]]
    }
}

//! The detour that passing through each cell costs: the least, over links (a, b), of d(a) + d(b) - the link's length.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::link::NetworkLink;
use super::straight::Shapes;
use super::surface::Surface;
use crate::execution::share_out;
use crate::landscape::{Ground, Next, Search, Twins};
use crate::{Cell, Result, Task, try_collect, try_filled, try_push};

/// A detour below this part of its link's length is rounding, and a cell that near the width is within it.
const ROUNDING: f64 = 1e-11;

/// The least detour so far of each cell, which threads lower in any order.
struct Detours(Mutex<Vec<f64>>);

impl Detours {
    fn new(ground: &Ground) -> Result<Self> {
        Ok(Self(Mutex::new(try_filled(f64::NAN, ground.shape.len())?)))
    }

    fn lower(&self, found: &mut Vec<(u32, f64)>) {
        let mut detours = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for (cell, detour) in found.drain(..) {
            detours[cell as usize] = detour.min(detours[cell as usize]);
        }
    }

    fn into_cells(self) -> Vec<f64> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A detour as it is reported, if it is within the width.
fn within_width(detour: f64, length: f64, width: f64) -> Option<f64> {
    let rounding = ROUNDING * length;
    match detour {
        _ if detour <= rounding => Some(0.0),
        _ if detour <= width + rounding => Some(detour.min(width)),
        _ => None,
    }
}

/// Two searches serve all the links of a source a. The first finds d(a). The second starts from all its partners b at
/// once, each with a head start of its link's length, and so finds the least d(b) - length. Along a shortest path from b
/// the detour never falls, so that search need not go on from a cell outside the corridor.
pub(super) fn over_surface(surface: &Surface, links: &[NetworkLink], width: f64) -> Result<Vec<f64>> {
    let ground = &surface.moves.ground;
    let by_source = try_collect(links.chunk_by(|a, b| a.from == b.from))?;
    let detours = Detours::new(ground)?;
    let task = Task::begin("finding the corridors", by_source.len() as u64);
    let start = || Ok((Search::new(&surface.moves)?, Search::new(&surface.moves)?, Vec::new()));
    let threads = ground.execution.threads_for(ground.shape.len());
    share_out(by_source.len(), threads, start, |(outward, inward, found), index| {
        let links = by_source[index];
        let longest = links.iter().map(|link| link.length).fold(0.0, f64::max);
        let reach = (longest + width) * (1.0 + 2.0 * ROUNDING);
        surface.start_from(links[0].from, outward)?;
        outward.run(reach, |_, _| Ok(Next::Grow))?;

        inward.clear();
        for link in links {
            let cells = surface.cells.of(link.to as usize);
            // Twins have the same cells and the same length.
            if inward.total(cells[0] as usize) == f64::INFINITY {
                inward.start(cells, longest - link.length)?;
            }
        }
        inward.run(reach, |cell, total| {
            match within_width(outward.total(cell) + (total - longest), longest, width) {
                Some(detour) => try_push(found, (cell as u32, detour)).map(|()| Next::Grow),
                None => Ok(Next::Skip),
            }
        })?;
        detours.lower(found);
        task.advance(1)
    })?;
    Ok(detours.into_cells())
}

/// A step of one cell changes a detour by at most twice its length. So the detour in the middle of a block can show that
/// all of it is outside the corridor; if not, the block is halved.
pub(super) fn in_the_open(
    shapes: &Shapes,
    source_at: &[u32],
    twins: &Twins,
    ground: &Ground,
    links: &[NetworkLink],
    width: f64,
) -> Result<Vec<f64>> {
    let shape = ground.shape;
    let (_, longest_move) = ground.spacing.move_lengths(shape.rows)?.limits(0..8);
    let detours = Detours::new(ground)?;
    let task = Task::begin("finding the corridors", links.len() as u64);
    let threads = ground.execution.threads_for(shape.len());
    share_out(
        links.len(),
        threads,
        || Ok(Vec::new()),
        |found, index| {
            let link = &links[index];
            let inner = Task::unnamed();
            let mut pace = inner.pace();
            let mut blocks: Vec<[Range<usize>; 2]> = vec![[0..shape.rows, 0..shape.cols]];
            while let Some([rows, cols]) = blocks.pop() {
                pace.advance(16)?;
                let middle = Cell::new(rows.start + rows.len() / 2, cols.start + cols.len() / 2);
                let owner = source_at[shape.index(middle)];
                let distance = |source: u32| {
                    if owner != 0 && twins.from(owner).any(|twin| twin == source) {
                        0.0
                    } else {
                        shapes.distance(source, middle)
                    }
                };
                let detour = distance(link.from) + distance(link.to) - link.length;
                let steps_to_a_corner = rows.len().max(cols.len()) / 2;
                let least = detour - 2.0 * longest_move * steps_to_a_corner as f64;
                match within_width(least, link.length, width) {
                    None => {}
                    Some(detour) if steps_to_a_corner == 0 => try_push(found, (shape.index(middle) as u32, detour))?,
                    Some(_) if rows.len() > cols.len() => {
                        blocks.extend([[rows.start..middle.row, cols.clone()], [middle.row..rows.end, cols]]);
                    }
                    Some(_) => blocks.extend([[rows.clone(), cols.start..middle.col], [rows, middle.col..cols.end]]),
                }
            }
            detours.lower(found);
            task.advance(1)
        },
    )?;
    let mut cells = detours.into_cells();
    ground.for_each_invalid(|index| cells[index] = f64::NAN)?;
    Ok(cells)
}

//! Links and nearest sources along straight lines on upright cells, in linear time and with no search.
//!
//! The two ends of a shortest link are nearer to its midpoint than any other source cell is: a third would give a
//! shorter link to one end or the other. That midpoint lies on a row or halfway between two. So every link of the
//! spanning tree joins two neighbouring pieces of the [`Envelope`] on such a line, or runs straight down through one.
//!
//! Under a conformal projection the cells have one shape too, and only their size changes. Over a link that is short
//! beside that change, what is nearest on the map is then as near on the ground as makes no difference.

use super::best_offers::{BestOffers, in_order};
use super::columns::{self, Nearby};
use super::envelope::{Envelope, Piece};
use super::forest::Candidate;
use crate::execution::{in_parallel, split_rows};
use crate::kernels::with_simd;
use crate::landscape::Ground;
use crate::{Cell, Result, Spacing, Task, zeroed};

/// The cells that are written at a time, needed or not, so that most pieces take no loop.
const STRIDE: usize = 8;

/// The most that the cells' size may change along a link. Every pair that might be one is measured, so it is off by only
/// about the square of that.
const MOST_GROWTH_ALONG_A_LINK: f64 = 0.04;

/// Ground whose cells are rectangles with level sides.
pub(super) struct Upright<'a> {
    ground: &'a Ground,
    height: f64,
    width: f64,
    /// How much the size changes from one cell to the next, as a share of it.
    growth: f64,
}

impl<'a> Upright<'a> {
    /// `None` also for cells so long and thin that rounding could hide a gap of one of them.
    pub fn of(ground: &'a Ground) -> Option<Self> {
        let (height, width, growth) = match &ground.spacing {
            &Spacing::Plane { col_step: [width, 0.0], row_step: [0.0, height] } => (height, width, 0.0),
            Spacing::Curved(cells) if !ground.shape.wraps => {
                let rectangles = cells.rectangles()?;
                (rectangles.height, 1.0, rectangles.growth)
            }
            _ => return None,
        };
        let is_usable = (0.01..100.0).contains(&(height / width).abs()) && columns::fits(ground.shape);
        is_usable.then_some(Self { ground, height, width, growth })
    }

    /// Whether [`Self::links`] can be trusted with this link.
    pub fn is_short_enough(&self, link: &Candidate<[u32; 2]>) -> bool {
        let [from, to] = link.meeting.map(|index| self.ground.shape.cell(index as usize));
        let cells = (from.row.abs_diff(to.row) as f64).hypot(from.col.abs_diff(to.col) as f64);
        cells * self.growth <= MOST_GROWTH_ALONG_A_LINK
    }

    /// Links among which is a spanning tree, shortest first. `sources` has each cell's source, or 0.
    pub fn links(&self, sources: &[u32]) -> Result<Vec<Candidate<[u32; 2]>>> {
        let Ground { shape, execution, .. } = *self.ground;
        let task = Task::begin("finding where the sources meet", shape.len() as u64);
        let strips = in_parallel(columns::strips(sources, shape, &execution)?, |strip| {
            let mut envelope = Envelope::new(shape.cols, self.height, self.width)?;
            let mut best = BestOffers::new(&execution);
            let mut pace = task.pace();
            with_simd!(execution.instructions, simd => strip.walk(#[inline(always)] |nearby| {
                for is_halfway in [false, true] {
                    let pieces = envelope.along(simd, &nearby, is_halfway);
                    self.offer_links(pieces, &nearby, 2 * nearby.row + usize::from(is_halfway), sources, &mut best)?;
                }
                pace.advance(shape.cols)
            }))?;
            Ok(best.offers)
        });
        drop(task);
        in_order(strips)
    }

    /// Offers the links whose midpoints lie on a line, which counts half rows.
    #[inline(always)]
    fn offer_links(
        &self,
        pieces: &[Piece],
        nearby: &Nearby,
        line: usize,
        sources: &[u32],
        best: &mut BestOffers,
    ) -> Result<()> {
        let shape = self.ground.shape;
        let source_at = |row: u32, col: u32| sources[row as usize * shape.cols + col as usize];
        let mut offer = |ends: [(u32, u32); 2]| {
            let mut ends = ends.map(|(row, col)| (source_at(row, col), Cell::new(row as usize, col as usize)));
            ends.sort_unstable_by_key(|&(source, _)| source);
            let length = self.ground.spacing.distance(ends[0].1, ends[1].1);
            let meeting = ends.map(|(_, cell)| shape.index(cell) as u32);
            best.offer(Candidate { sources: ends.map(|(source, _)| source), length, meeting })
        };
        let mut before = (pieces[0], source_at(pieces[0].row, pieces[0].col));
        for &piece in pieces {
            let source = source_at(piece.row, piece.col);
            if (source != before.1) & ((piece.row + before.0.row) as usize == line) {
                offer([(before.0.row, before.0.col), (piece.row, piece.col)])?;
            }
            before = (piece, source);

            // Where the line is not midway between two source cells, the piece is compared with itself.
            let below = nearby.below[piece.col as usize] as u32;
            let mirror = std::hint::select_unpredictable((piece.row + below) as usize == line, below, piece.row);
            if source_at(mirror, piece.col) != source {
                offer([(piece.row, piece.col), (mirror, piece.col)])?;
            }
        }
        Ok(())
    }

    /// Each cell's nearest source, if that is wanted, and the distance to it, on a plane.
    pub fn nearest<const WITH_OWNERS: bool>(&self, sources: &[u32]) -> Result<(Vec<u32>, Vec<f64>)> {
        let Ground { shape, execution, .. } = *self.ground;
        let task = Task::begin("finding the nearest sources", shape.len() as u64);
        let owners_a_row = if WITH_OWNERS { shape.cols } else { 0 };
        let (mut owner, mut distance) = (zeroed(shape.rows * owners_a_row)?, zeroed(shape.len())?);
        let rows = execution.strips(shape);
        let outputs =
            split_rows(&rows, &mut owner, owners_a_row).into_iter().zip(split_rows(&rows, &mut distance, shape.cols));
        let jobs = columns::strips(sources, shape, &execution)?.into_iter().zip(outputs);
        let filled = in_parallel(jobs.collect(), |(strip, ((_, owner), (_, distance)))| {
            let mut envelope = Envelope::new(shape.cols, self.height, self.width)?;
            let (mut owners, mut squares) = (zeroed(shape.cols + STRIDE)?, zeroed(shape.cols + STRIDE)?);
            let first_row = strip.rows.start;
            let mut pace = task.pace();
            with_simd!(execution.instructions, simd => strip.walk(#[inline(always)] |nearby| {
                self.fill_row::<WITH_OWNERS>(envelope.along(simd, &nearby, false), nearby.row, sources, &mut owners, &mut squares);
                let start = (nearby.row - first_row) * shape.cols;
                if WITH_OWNERS {
                    owner[start..][..shape.cols].copy_from_slice(&owners[..shape.cols]);
                }
                for (distance, square) in distance[start..][..shape.cols].iter_mut().zip(&squares) {
                    *distance = square.sqrt();
                }
                pace.advance(shape.cols)
            }))
        });
        filled.into_iter().collect::<Result<()>>()?;
        Ok((owner, distance))
    }

    /// Writes each cell's owner and the square of its distance. What a piece writes past its end, the next overwrites.
    #[inline(always)]
    fn fill_row<const WITH_OWNERS: bool>(
        &self,
        pieces: &[Piece],
        row: usize,
        sources: &[u32],
        owners: &mut [u32],
        squares: &mut [f64],
    ) {
        let cols = self.ground.shape.cols;
        let offsets: [f64; STRIDE] = std::array::from_fn(|lane| lane as f64);
        let mut start = 0;
        for (index, piece) in pieces.iter().enumerate() {
            let until = pieces.get(index + 1).map_or(f64::INFINITY, |next| next.from + 1.0);
            let end = (until as u32 as usize).min(cols);
            let owner = if WITH_OWNERS { sources[piece.row as usize * cols + piece.col as usize] } else { 0 };
            let down = (f64::from(piece.row) - row as f64) * self.height;
            loop {
                let first = f64::from(start as u32) - f64::from(piece.col);
                let across = offsets.map(|offset| (first + offset) * self.width);
                squares[start..][..STRIDE].copy_from_slice(&across.map(|across| across * across + down * down));
                if WITH_OWNERS {
                    owners[start..][..STRIDE].fill(owner);
                }
                start += STRIDE;
                if start >= end {
                    break;
                }
            }
            start = end;
        }
    }
}

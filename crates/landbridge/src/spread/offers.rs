//! Links offered where the lands of two sources touch.
//!
//! A minimum spanning forest of these offers is one of the sources themselves (Mehlhorn, 1988).

use super::best_offers::{BestOffers, in_order};
use super::forest::Candidate;
use crate::cells::{Differences, bits};
use crate::execution::in_parallel;
use crate::grid::{Pairs, Rows};
use crate::kernels::with_simd;
use crate::landscape::Ground;
use crate::{Cell, Connectivity, Grid, Result, Task, zeroed};

/// The offers, with the neighbours at which each meets. `length` takes the index of a cell,
/// that of its neighbour, and the cell and the direction of the move.
pub(super) fn collect(
    owner: &[u32],
    ground: &Ground,
    length: impl Fn(usize, usize, Cell, usize) -> f64 + Sync,
) -> Result<Vec<Candidate<[u32; 2]>>> {
    let shape = ground.shape;
    let task = Task::begin("finding where the sources meet", shape.len() as u64);
    let owners = Grid::new(ndarray::ArrayView2::from_shape((shape.rows, shape.cols), owner).expect("one owner a cell"));
    // Each comparison, how far its cell is to the right of its bit, and the direction to the neighbour.
    let sides = [(Pairs::Right, 0, 1), (Pairs::Up, 0, 2), (Pairs::Rising, 0, 6), (Pairs::Falling, 1, 4)];
    let sides = if ground.connectivity == Connectivity::Four { &sides[..2] } else { &sides[..] };

    let borders = Borders { owner, ground, length };
    let mut strips = in_parallel(ground.execution.strips(shape), |strip| {
        let mut rows = Rows::new(&owners, ground.execution.instructions)?;
        let mut pace = task.pace();
        let mut differ = zeroed(bits::words(shape.cols))?;
        let mut columns = zeroed(shape.cols + 64)?;
        let mut best = BestOffers::new(&ground.execution);
        with_simd!(ground.execution.instructions, _simd => {
            for row in strip {
                // The top row has no neighbours above it.
                let sides = if row == 0 { &sides[..1] } else { sides };
                for &(pairs, shift, direction) in sides {
                    rows.compare(row, pairs, Differences::UNEQUAL, &mut differ);
                    for &col in bits::list_set(&differ, &mut columns) {
                        let cell = Cell::new(row, col as usize + shift);
                        borders.offer(&mut best, cell, direction, shape.offset(shape.index(cell), direction))?;
                    }
                }
                pace.advance(shape.cols)?;
            }
            Ok(best.offers)
        })
    });
    let mut across_the_seam = BestOffers::new(&ground.execution);
    for (cell, direction, next) in shape.seam_moves(ground.connectivity) {
        if owner[shape.index(cell)] != owner[shape.index(next)] {
            borders.offer(&mut across_the_seam, cell, direction, shape.index(next))?;
        }
    }
    strips.push(Ok(across_the_seam.offers));
    drop(task);
    in_order(strips)
}

struct Borders<'a, Length> {
    owner: &'a [u32],
    ground: &'a Ground,
    length: Length,
}

impl<Length: Fn(usize, usize, Cell, usize) -> f64> Borders<'_, Length> {
    #[inline(always)]
    fn offer(&self, best: &mut BestOffers, cell: Cell, direction: usize, neighbour: usize) -> Result<()> {
        let index = self.ground.shape.index(cell);
        let (a, b) = (self.owner[index], self.owner[neighbour]);
        if a == 0 || b == 0 || !self.ground.allows(index, direction) {
            return Ok(());
        }
        let meeting = std::hint::select_unpredictable(a < b, [index, neighbour], [neighbour, index]);
        let length = (self.length)(index, neighbour, cell, direction);
        best.offer(Candidate { sources: [a.min(b), a.max(b)], length, meeting: meeting.map(|cell| cell as u32) })
    }
}

//! Growing the sources where some cells cost nothing. Many paths then cost the same, and the shortest of them is taken.

use super::field::{Field, Lengths};
use super::forest::Candidate;
use crate::cells::bits;
use crate::landscape::{Moves, Next, Search, move_cost};
use crate::structures::long_sort;
use crate::{Result, Task, try_collect, try_push};

/// `owner` holds the sources. The offers come cheapest first, and then shortest.
pub(super) fn grow(mut owner: Vec<u32>, moves: &Moves) -> Result<(Field, Vec<Candidate<[u32; 2]>>)> {
    let (ground, shape) = (&moves.ground, moves.ground.shape);
    let task = ground.begin_growing();
    let mut pace = task.pace();
    let mut search = Search::new(moves)?;
    search.start(&try_collect((0..).zip(&owner).filter(|&(_, &source)| source != 0).map(|(index, _)| index))?, 0.0)?;
    let mut in_order = Vec::new();
    search.run(f64::INFINITY, |index, _| {
        pace.advance(1)?;
        try_push(&mut in_order, index as u32).map(|()| Next::Grow)
    })?;
    drop(pace);
    drop(task);

    let task = Task::begin("finding where the sources meet", 2 * in_order.len() as u64);
    task.in_batches(in_order.len(), |batch| {
        for &index in &in_order[batch] {
            if let Some((index, direction)) = search.way_back(index as usize).next() {
                owner[index] = owner[shape.step(index, direction)];
            }
        }
    })?;
    let (mut offers, mut pace) = (Vec::new(), task.pace());
    for index in in_order.into_iter().map(|index| index as usize) {
        pace.advance(1)?;
        let (cell, mut foreign) = (shape.cell(index), 0);
        shape.for_neighbours(cell, ground.connectivity, |direction, next| {
            foreign |= u64::from(owner[next] > owner[index]) << direction;
        });
        for direction in bits::ones(foreign & ground.open_moves(index)) {
            let (next, step) = (shape.step(index, direction), moves.lengths.from(cell)[direction]);
            let length =
                search.total(index) + search.total(next) + move_cost(moves.costs[index], moves.costs[next], step);
            let offer =
                Candidate { sources: [owner[index], owner[next]], length, meeting: [index as u32, next as u32] };
            try_push(&mut offers, (offer, search.walked(index) + search.walked(next) + step))?;
        }
    }
    let order =
        |(offer, walked): &(Candidate<[u32; 2]>, f64)| (offer.length.to_bits(), walked.to_bits(), offer.meeting);
    long_sort(&mut offers, |a, b| order(a).cmp(&order(b)))?;
    let (totals, back) = search.into_totals_and_ways_back();
    Ok((
        Field { owner, lengths: Lengths::Costs { totals, back } },
        try_collect(offers.into_iter().map(|(offer, _)| offer))?,
    ))
}

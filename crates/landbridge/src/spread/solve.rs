//! Growing the sources by the algorithm that suits the ground.

use super::field::{Field, Lengths};
use super::forest::Candidate;
use super::territories::{State, Territories};
use super::{blocks, free, manhattan, offers, steps};
use crate::landscape::{CellCosts, Ground, Layout, Metric, Moves, SourceCells, move_cost};
use crate::{Result, try_collect, try_extend};

/// `costs` are given exactly under [`Metric::Cost`].
pub(super) fn solve(ground: Ground, sources: SourceCells, costs: Option<CellCosts>) -> Result<Territories> {
    let SourceCells { count, places, site_sources, values } = sources;
    let shape = ground.shape;
    // A grid holds only one of the sources on a cell, so no search over it finds the links between them.
    let shared_cells = places.shared_cells(shape, count)?;
    let twins = places.twins.try_clone()?;
    let between_twins = twins.pairs().iter().zip(shared_cells).map(|(&sources, cell)| Candidate {
        sources,
        length: 0.0,
        meeting: [shape.index(cell) as u32; 2],
    });
    let mut offers = try_collect(between_twins)?;
    let are_points_in_the_open = matches!(places.layout, Layout::Points(_)) && ground.is_open() && !shape.wraps;
    let state =
        if ground.metric == Metric::Straight || costs.is_none() && are_points_in_the_open && manhattan::fits(shape) {
            State::Sources(places)
        } else {
            let (field, where_lands_touch) = grow(places.into_map(shape)?, count, &ground, costs)?;
            try_extend(&mut offers, where_lands_touch)?;
            State::Grown(field, twins)
        };
    Ok(Territories { sources: count, site_sources, source_values: values, opened_cells: 0, ground, state, offers })
}

/// Grows all sources at once, and lists the links on offer where their lands touch.
fn grow(
    sources: Vec<u32>,
    count: usize,
    ground: &Ground,
    costs: Option<CellCosts>,
) -> Result<(Field, Vec<Candidate<[u32; 2]>>)> {
    let moves = costs.map(|costs| Moves::by_cost(ground, costs)).transpose()?;
    let field = match &moves {
        Some(moves) if moves.has_free_cells => return free::grow(sources, moves),
        Some(moves) => blocks::by_cost(sources, count, moves)?,
        None => steps::grow(sources, ground)?,
    };
    let offers = match (&field.lengths, &moves) {
        (Lengths::Costs { totals, .. }, Some(Moves { costs, lengths, .. })) => {
            offers::collect(&field.owner, ground, |a, b, cell, direction| {
                totals[a] + totals[b] + move_cost(costs[a], costs[b], lengths.one_from(cell, direction))
            })
        }
        (Lengths::Steps(steps), _) => {
            offers::collect(&field.owner, ground, |a, b, _, _| f64::from(steps[a] + 1 + steps[b]))
        }
        (Lengths::Costs { .. }, None) => unreachable!("only costs give totals"),
    };
    Ok((field, offers?))
}

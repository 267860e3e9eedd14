//! Finding the forest by the algorithm that suits the ground.

use super::field::{Field, Lengths};
use super::forest::{self, Candidate};
use super::result::{Spread, State};
use super::{blocks, free, manhattan, offers, steps, straight};
use crate::Result;
use crate::landscape::{CellCosts, Ground, Layout, Metric, Moves, SourceCells, move_cost};

/// `costs` are given exactly under [`Metric::Cost`].
pub(super) fn solve(ground: Ground, sources: SourceCells, costs: Option<CellCosts>) -> Result<Spread> {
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
    let (links, meetings, state) = match (&places.layout, costs) {
        _ if ground.metric == Metric::Straight => {
            let (links, meetings) =
                forest::span(count, between_twins.chain(straight::links(&places, count, &ground)?))?;
            (links, meetings, State::Sources(places))
        }
        (Layout::Points(points), None) if ground.is_open() && !shape.wraps && manhattan::fits(shape) => {
            let links = manhattan::links(points, shape, ground.connectivity, &ground.execution)?;
            (links, Vec::new(), State::Sources(places))
        }
        (_, costs) => {
            let (field, offers) = grow(places.into_map(shape)?, count, &ground, costs)?;
            let (links, meetings) = forest::span(count, between_twins.chain(offers))?;
            (links, meetings, State::Grown(field, twins))
        }
    };
    Ok(Spread { sources: count, links, site_sources, source_values: values, opened_cells: 0, ground, state, meetings })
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

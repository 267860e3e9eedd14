//! Finding the forest by the algorithm that suits the ground.

use super::field::{Field, Lengths};
use super::forest::{self, Candidate};
use super::result::{Spread, State};
use super::{blocks, manhattan, offers, steps, straight};
use crate::Result;
use crate::landscape::{Ground, Metric, Places, SourceCells, move_cost};

/// `costs` are given exactly under [`Metric::Cost`].
pub(super) fn solve(ground: Ground, sources: SourceCells, costs: Option<Vec<f64>>) -> Result<Spread> {
    let SourceCells { count, places, site_sources, values } = sources;
    let (links, meetings, state) = match (places, costs) {
        (places, _) if ground.metric == Metric::Straight => {
            let (links, meetings) = forest::span(count, straight::links(&places, count, &ground)?)?;
            (links, meetings, State::Sources(places))
        }
        (Places::Points(points), None) if ground.is_open() && manhattan::fits(ground.shape) => {
            let links = manhattan::links(&points, ground.shape, ground.connectivity, &ground.execution)?;
            (links, Vec::new(), State::Sources(Places::Points(points)))
        }
        (places, costs) => {
            let (field, offers) = grow(places, count, &ground, costs.as_deref())?;
            let (links, meetings) = forest::span(count, offers)?;
            (links, meetings, State::Grown(field))
        }
    };
    Ok(Spread { sources: count, links, site_sources, source_values: values, ground, state, meetings })
}

/// Grows all sources at once, and lists the links on offer where their lands touch.
fn grow(
    places: Places,
    count: usize,
    ground: &Ground,
    costs: Option<&[f64]>,
) -> Result<(Field, Vec<Candidate<[u32; 2]>>)> {
    let sources = places.into_map(ground.shape)?;
    let moves = ground.spacing.move_lengths(ground.shape.rows)?;
    let field = match costs {
        Some(costs) => blocks::by_cost(sources, count, costs, &moves, ground)?,
        None => steps::grow(sources, ground)?,
    };
    let costs = costs.unwrap_or_default();
    let offers = match &field.lengths {
        Lengths::Steps(steps) => offers::collect(&field.owner, ground, |a, b, _, _| f64::from(steps[a] + 1 + steps[b])),
        Lengths::Costs { totals, .. } => offers::collect(&field.owner, ground, |a, b, row, direction| {
            totals[a] + totals[b] + move_cost(costs[a], costs[b], moves.from(crate::Cell::new(row, 0))[direction])
        }),
    };
    Ok((field, offers?))
}

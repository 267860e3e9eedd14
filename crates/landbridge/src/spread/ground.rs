//! The ground that sources spread over, and the choice of the algorithm that suits it.

use super::field::{Field, Lengths};
use super::result::{Spread, State};
use super::sources::{Places, SourceCells};
use super::{Metric, SpreadOptions, chamfer, flood, forest, manhattan, offers, straight};
use crate::grid::Shape;
use crate::structures::bits::BitGrid;
use crate::{Connectivity, Execution, Result, Spacing};

#[derive(Clone, Debug)]
pub(super) struct Ground {
    pub shape: Shape,
    /// `None` when every cell is valid.
    valid: Option<BitGrid>,
    pub metric: Metric,
    pub connectivity: Connectivity,
    pub spacing: Spacing,
    pub execution: Execution,
}

impl Ground {
    pub fn new(shape: Shape, valid: Option<BitGrid>, options: &SpreadOptions) -> Self {
        let SpreadOptions { metric, spacing, execution, .. } = *options;
        Self {
            shape,
            valid: valid.filter(|valid| !valid.is_full()),
            metric,
            connectivity: options.neighbours(),
            spacing,
            execution,
        }
    }

    pub fn for_each_invalid(&self, visit: impl FnMut(usize)) {
        if let Some(valid) = &self.valid {
            valid.for_each_clear(visit);
        }
    }

    pub fn grow_by_steps(&self, sources: Vec<u32>) -> Result<Field> {
        if self.valid.is_none() && chamfer::fits(self.shape) {
            chamfer::sweep(sources, self.shape, self.connectivity, &self.execution)
        } else {
            flood::by_steps(sources, self)
        }
    }

    /// `costs` are given exactly under [`Metric::Cost`].
    pub fn solve(self, sources: SourceCells, costs: Option<Vec<f64>>) -> Result<Spread> {
        let SourceCells { count, places, site_sources, values } = sources;
        let ((links, meetings), state) = match (places, costs) {
            (places, _) if self.metric == Metric::Straight => {
                (forest::span(count, straight::links(&places, count, &self)), State::Sources(places))
            }
            (Places::Points(points), None) if self.valid.is_none() && manhattan::fits(self.shape) => {
                let links = manhattan::links(&points, self.shape, self.connectivity, &self.execution);
                ((links, Vec::new()), State::Sources(Places::Points(points)))
            }
            (places, costs) => {
                let (sources, moves) = (places.into_map(self.shape)?, self.spacing.move_lengths(self.shape.rows));
                let field = match &costs {
                    Some(costs) => flood::by_cost(sources, costs, &moves, &self)?,
                    None => self.grow_by_steps(sources)?,
                };
                let costs = costs.unwrap_or_default();
                let offers = match &field.lengths {
                    Lengths::Steps(steps) => {
                        offers::collect(&field.owner, &self, |a, b, _, _| f64::from(steps[a] + 1 + steps[b]))
                    }
                    Lengths::Costs { totals, .. } => offers::collect(&field.owner, &self, |a, b, row, direction| {
                        totals[a] + totals[b] + flood::move_cost(costs[a], costs[b], moves.of_row(row)[direction])
                    }),
                };
                (forest::span(count, offers), State::Grown(field))
            }
        };
        Ok(Spread { sources: count, links, site_sources, source_values: values, ground: self, state, meetings })
    }
}

//! The cost of a move, and the order in which Dijkstra's algorithm takes cells.

use super::costs::CellCosts;
use crate::grid::MoveLengths;
use crate::{Error, Result};

/// The cost of one move between cells of these costs.
#[inline(always)]
pub(crate) fn move_cost(a: f64, b: f64, length: f64) -> f64 {
    (a + b) * (0.5 * length)
}

/// The keys by which totals wait in the queue.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Order {
    /// Cells whose totals differ by less than the cheapest move cannot improve each other,
    /// so they may share a key and need no sorting. This is the number of keys for each unit of cost.
    Buckets(f64),
    /// The bits of the total: for free cells, or costs too far apart for buckets to be exact.
    Exact,
}

impl Order {
    pub fn new(costs: &CellCosts, moves: &MoveLengths) -> Result<Self> {
        let CellCosts { cheapest, dearest, .. } = *costs;
        let (shortest, longest) = moves.limits(0..8);
        let greatest_total = move_cost(dearest, dearest, longest) * costs.cells.len() as f64;
        if greatest_total.is_infinite() {
            return Err(Error::CostTooLarge { cost: dearest });
        }
        // Below 2⁴⁴ keys, rounding moves a total by far less than the hundredth of a bucket that is left spare.
        let keys_per_unit = 1.01 / (cheapest * shortest);
        Ok(if greatest_total * keys_per_unit < (1_u64 << 44) as f64 && keys_per_unit > 0.0 {
            Self::Buckets(keys_per_unit)
        } else {
            Self::Exact
        })
    }

    #[inline(always)]
    pub fn key(&self, total: f64) -> u64 {
        match self {
            Self::Buckets(keys_per_unit) => (total * keys_per_unit) as i64 as u64,
            Self::Exact => total.to_bits(),
        }
    }
}

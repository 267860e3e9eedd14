//! What every view shows of the input: one value, and perhaps one cost, for each block of cells.

use landbridge::cell_costs;
use ndarray::Array2;

use crate::reduction::Reduction;
use crate::{Result, Scene};

pub struct Blocks {
    /// Stored values, with NaN where a cell is invalid or has no cost.
    pub values: Array2<f64>,
    /// Whether each has nothing to show: it is invalid and no ground, or has no cost.
    pub blocked: Array2<bool>,
    /// The costs, unless all are the same.
    pub costs: Option<Array2<f64>>,
}

impl Blocks {
    pub fn of(scene: &Scene, reduction: &Reduction) -> Result<Self> {
        let all_costs = match &scene.ground {
            // A contest's square may be large, and takes no memory while nothing is in its way.
            Some(options) if !scene.is_contest => Some(cell_costs(&scene.grid, scene.habitat, options)?),
            _ => None,
        };
        reduction.expect_room(2 * size_of::<f64>() + 1)?;
        let mut values = reduction.sample_grid(&scene.grid);
        let Some(costs) = all_costs.map(|costs| reduction.sample(&costs)) else {
            return Ok(Self { blocked: values.mapv(f64::is_nan), values, costs: None });
        };
        values.zip_mut_with(&costs, |value, cost| *value = if cost.is_nan() { f64::NAN } else { *value });
        let mut known = costs.iter().filter(|cost| !cost.is_nan());
        let do_differ = known.next().is_some_and(|first| known.any(|cost| cost != first));
        Ok(Self { values, blocked: costs.mapv(f64::is_nan), costs: if do_differ { Some(costs) } else { None } })
    }
}

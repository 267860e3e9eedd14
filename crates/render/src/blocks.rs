//! What every view shows of the input: one value, and perhaps one cost, for each block of cells.

use landbridge::{Grid, cell_costs};
use ndarray::Array2;

use crate::reduction::Reduction;
use crate::{Result, Scene};

/// Why a block has no value, where the reason is not that data are missing.
#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    Outside = 1,
    Sea = 2,
}

/// Those of all blocks, if there may be any.
pub fn gaps(scene: &Scene, reduction: &Reduction) -> Option<Array2<Option<Gap>>> {
    let lacks = |grid: &Option<Grid>, cell| grid.as_ref().is_some_and(|grid| grid.get(cell).is_none());
    (scene.inside.is_some() || scene.ashore.is_some()).then(|| {
        reduction.sample_with(|cell| match (lacks(&scene.inside, cell), lacks(&scene.ashore, cell)) {
            (true, _) => Some(Gap::Outside),
            (false, true) => Some(Gap::Sea),
            (false, false) => None,
        })
    })
}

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

//! What lies between the sources: barriers, costs and burned features.

use std::sync::Arc;

use landbridge::{Cell, Connectivity, Grid, Metric, Overlay, Selection, SpreadOptions};
use landbridge_formats::vector::Layer;
use landbridge_geo::{Error, Result};
use landbridge_render::Scene;
use ndarray::Array2;

use crate::context::Context;
use crate::costs::{Costs, FittedCosts};
use crate::covering::burned_cells;
use crate::least_size::LeastSize;
use crate::map::Map;

/// How hard each cell is to cross, in real units. By default only invalid cells are in the way.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Ground {
    /// Cells of these values are invalid.
    pub barrier: Option<Selection>,
    /// The cost of crossing each cell.
    pub costs: Option<Costs>,
    /// The cells that these features cover block, or have `burn_cost`. They are no habitat.
    pub burn: Option<Arc<Layer>>,
    /// What the burned cells cost, instead of blocking.
    pub burn_cost: Option<f64>,
    /// Forbids a diagonal move between two cells that block.
    pub no_squeeze: bool,
}

impl Ground {
    /// The metric asked for, or else the cost metric if there are costs, or else `usual`.
    pub(crate) fn metric(&self, asked: Option<Metric>, usual: Metric) -> Result<Metric> {
        let has_costs = self.costs.is_some() || self.burn_cost.is_some();
        match asked {
            Some(metric) if has_costs && metric != Metric::Cost => {
                Err(Error::invalid("`cost`, `cost_table` and `burn_cost` need `metric=\"cost\"`"))
            }
            Some(metric) => Ok(metric),
            None => Ok(if has_costs { Metric::Cost } else { usual }),
        }
    }

    pub(crate) fn fitted_to(&self, map: &Map, context: Context) -> Result<FittedGround> {
        let burn = match (&self.burn, self.burn_cost) {
            (None, None) => Burn::Nothing,
            (None, Some(_)) => return Err(Error::invalid("`burn_cost` needs `burn`")),
            (Some(_), Some(cost)) if !(0.0..f64::INFINITY).contains(&cost) => {
                return Err(Error::invalid(format!("`burn_cost` must be finite and zero or more, not {cost}")));
            }
            (Some(layer), Some(cost)) => Burn::Costs { burned: burned_cells(layer, map, context)?, cost },
            (Some(layer), None) => {
                let mut open = map.valid()?;
                open.zip_mut_with(&burned_cells(layer, map, context)?, |open, &burned| *open &= !burned);
                Burn::Blocks { open }
            }
        };
        Ok(FittedGround {
            map: map.clone(),
            barrier: map.units().stored_selection(&self.barrier.clone().unwrap_or_default()),
            costs: self.costs.as_ref().map(|costs| costs.fitted_to(map)).transpose()?,
            burn,
            no_squeeze: self.no_squeeze,
        })
    }
}

/// The ground of one map, as the engine takes it.
#[derive(Debug)]
pub(crate) struct FittedGround {
    pub map: Map,
    /// In stored values.
    barrier: Selection,
    pub costs: Option<FittedCosts>,
    burn: Burn,
    no_squeeze: bool,
}

#[derive(Debug)]
enum Burn {
    Nothing,
    Blocks { open: Array2<bool> },
    Costs { burned: Array2<bool>, cost: f64 },
}

impl FittedGround {
    /// The map without its barriers.
    pub fn unburned(&self) -> Grid<'_> {
        self.map.grid().without(&self.barrier)
    }

    /// The map without its barriers and the burned cells that block.
    pub fn grid(&self) -> Grid<'_> {
        let grid = self.unburned();
        match &self.burn {
            Burn::Blocks { open } => grid.with_valid(open.view()).expect("the mask has the map's shape"),
            Burn::Nothing | Burn::Costs { .. } => grid,
        }
    }

    /// Tells whether a cell can be crossed, and so can hold a site.
    pub fn crossable(&self) -> impl Fn(Cell) -> bool {
        let grid = self.grid();
        let unblocked = self.costs.as_ref().map(|costs| costs.unblocked(&self.map));
        move |cell| {
            let has_cost =
                || self.has_burn_cost(cell) || unblocked.as_ref().is_none_or(|grid| grid.get(cell).is_some());
            grid.get(cell).is_some() && has_cost()
        }
    }

    /// Tells whether a cell can be part of a patch or of a numbered source.
    pub fn habitable(&self) -> impl Fn(Cell) -> bool {
        let can_cross = self.crossable();
        move |cell| can_cross(cell) && !self.has_burn_cost(cell)
    }

    /// The options that take cells out of [`grid`](Self::grid), for a message.
    pub fn what_blocks(&self) -> &'static str {
        match self.burn {
            Burn::Blocks { .. } if self.barrier.ranges().is_empty() => "`burn`",
            Burn::Blocks { .. } => "`barrier` with `burn`",
            Burn::Nothing | Burn::Costs { .. } => "`barrier`",
        }
    }

    /// Tells whether a valid cell of the map is burned, unless none is.
    pub fn burned(&self) -> Option<impl Fn(Cell) -> bool> {
        let (mask, marks_burned) = match &self.burn {
            Burn::Nothing => return None,
            Burn::Blocks { open } => (open, false),
            Burn::Costs { burned, .. } => (burned, true),
        };
        let grid = self.map.grid();
        Some(move |cell: Cell| mask[(cell.row, cell.col)] == marks_burned && grid.get(cell).is_some())
    }

    fn has_burn_cost(&self, cell: Cell) -> bool {
        matches!(&self.burn, Burn::Costs { burned, .. } if burned[(cell.row, cell.col)])
    }

    /// The engine's options for a search over this ground.
    pub fn options(
        &self,
        metric: Metric,
        connectivity: Option<Connectivity>,
        least: LeastSize,
        context: Context,
    ) -> Result<SpreadOptions<'_>> {
        let map = &self.map;
        let mut options = SpreadOptions::default();
        options.metric = metric;
        options.connectivity = connectivity;
        options.min_cells = least.cells;
        (options.min_area, _) = least.area_on(map)?;
        options.costs = self.costs.as_ref().map(FittedCosts::for_engine);
        if let Burn::Costs { burned, cost } = &self.burn {
            options.overlay = Some(Overlay::new(Grid::new(burned.view()).with_nodata(0), *cost));
        }
        options.no_squeeze = self.no_squeeze;
        options.execution = context.execution();
        if metric == Metric::Steps {
            // Steps can be counted on a map whose cells cannot be measured. Only its table is then refused.
            options.spacing = map.spacing().unwrap_or_default();
        } else {
            options.spacing = map.spacing()?;
        }
        if metric == Metric::Straight && matches!(self.burn, Burn::Blocks { .. }) {
            context.warn("a straight line flies over burned cells; to go around them, give `metric=\"cost\"`");
        }
        Ok(options)
    }

    /// Puts this ground under a scene.
    pub fn introduce<'a>(&'a self, scene: &mut Scene<'a>, metric: Metric) -> Result<()> {
        scene.grid = self.grid();
        scene.ground = Some(self.options(metric, None, LeastSize::default(), Context::default())?);
        Ok(())
    }

    /// The unit of lengths under a metric.
    pub fn unit(&self, metric: Metric) -> String {
        let unit = self.map.georeference().length_unit();
        match metric {
            Metric::Steps => "steps".into(),
            Metric::Straight => unit.into(),
            Metric::Cost => format!("cost × {unit}"),
        }
    }
}

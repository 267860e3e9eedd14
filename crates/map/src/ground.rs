//! What lies between the sources: barriers, costs and burned features.

use std::sync::Arc;

use landbridge::{Burn, Cell, Connectivity, Corners, Grid, Metric, Selection, SpreadOptions};
use landbridge_formats::vector::Layer;
use landbridge_geo::{Error, Result};
use landbridge_render::Scene;
use ndarray::Array2;

use crate::context::Context;
use crate::costs::{Costs, FittedCosts};
use crate::covering::burned_cells;
use crate::least_size::LeastSize;
use crate::map::Map;
use crate::results::Json;
use crate::sources::Sources;

/// How hard each cell is to cross, in real units. By default only invalid cells are in the way.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Ground {
    /// Cells of these values block.
    pub barrier: Option<Selection>,
    /// The cost of crossing each cell.
    pub costs: Option<Costs>,
    /// The cells that these features cover block, or have `burn_cost`. They are no habitat.
    pub burn: Option<Arc<Layer>>,
    /// What the burned cells cost, instead of blocking. That opens nodata and barriers too, as a bridge does.
    pub burn_cost: Option<f64>,
    /// Opens every corner, so that a diagonal move passes through a thin wall.
    pub squeeze: bool,
    /// Closes every corner between two invalid cells, even those of a thin channel.
    pub no_squeeze: bool,
}

impl Ground {
    /// The default metric. A path goes round any obstacle that was put in its way, and is otherwise straight.
    /// With `counts_steps`, only costs change it from steps.
    pub fn usual_metric(has_costs: bool, has_obstacles: bool, counts_steps: bool) -> Metric {
        match (has_costs, counts_steps, has_obstacles) {
            (true, ..) | (false, false, true) => Metric::Cost,
            (false, true, _) => Metric::Steps,
            (false, false, false) => Metric::Straight,
        }
    }

    /// The rule that the options of these names stand for.
    ///
    /// # Errors
    /// If both are set.
    pub fn corners(squeeze: bool, no_squeeze: bool) -> Result<Corners> {
        match (squeeze, no_squeeze) {
            (true, true) => Err(Error::invalid("`squeeze` and `no_squeeze` contradict each other")),
            (true, false) => Ok(Corners::Open),
            (false, true) => Ok(Corners::AllBetweenInvalid),
            (false, false) => Ok(Corners::Walls),
        }
    }

    /// The metric asked for, or else the [usual](Self::usual_metric) one.
    pub(crate) fn metric(&self, asked: Option<Metric>, counts_steps: bool) -> Result<Metric> {
        let has_costs = self.costs.is_some() || self.burn_cost.is_some();
        if has_costs && asked.is_some_and(|metric| metric != Metric::Cost) {
            return Err(Error::invalid("`cost`, `cost_table` and `burn_cost` need `metric=\"cost\"`"));
        }
        Ok(asked.unwrap_or(Self::usual_metric(has_costs, self.barrier.is_some() || self.burn.is_some(), counts_steps)))
    }

    pub(crate) fn fitted_to(&self, map: &Map, context: Context) -> Result<FittedGround> {
        match (&self.burn, self.burn_cost) {
            (None, Some(_)) => return Err(Error::invalid("`burn_cost` needs `burn`")),
            (Some(_), Some(cost)) if !(0.0..f64::INFINITY).contains(&cost) => {
                return Err(Error::invalid(format!("`burn_cost` must be finite and zero or more, not {cost}")));
            }
            _ => {}
        }
        let corners = Self::corners(self.squeeze, self.no_squeeze)?;
        let units = map.units();
        Ok(FittedGround {
            map: map.clone(),
            barrier: units.stored_selection(&self.barrier.clone().unwrap_or_default()),
            habitat: None,
            costs: self.costs.as_ref().map(|costs| costs.fitted_to(map)).transpose()?,
            burned: self.burn.as_ref().map(|layer| burned_cells(layer, map, context)).transpose()?,
            burn_cost: self.burn_cost,
            corners,
        })
    }
}

/// The ground of one map, as the engine takes it.
#[derive(Debug)]
pub(crate) struct FittedGround {
    pub map: Map,
    /// In stored values, as is the selection of the patches.
    barrier: Selection,
    habitat: Option<Selection>,
    pub costs: Option<FittedCosts>,
    burned: Option<Array2<bool>>,
    burn_cost: Option<f64>,
    corners: Corners,
}

impl FittedGround {
    /// Patches change what blocks, so views of the ground need to know of them.
    pub fn under(self, sources: &Sources) -> Self {
        let Sources::Patches(select) = sources else { return self };
        Self { habitat: Some(self.map.units().stored_selection(select)), ..self }
    }

    /// The map without its barriers.
    pub fn without_barriers(&self) -> Grid<'_> {
        self.map.grid().without(&self.barrier)
    }

    /// Tells whether a cell can be crossed, and so can hold a site. It leaves out what only patches bring.
    pub fn crossable(&self) -> impl Fn(Cell) -> bool {
        let was_crossable = self.crossable_unburned();
        move |cell| if self.is_burned(cell) { self.burn_cost.is_some() } else { was_crossable(cell) }
    }

    /// [`Self::crossable`] if nothing were burned.
    pub fn crossable_unburned(&self) -> impl Fn(Cell) -> bool {
        let barrier = self.map.grid().only(&self.barrier);
        let unblocked = self.costs.as_ref().map_or_else(|| self.map.grid(), |costs| costs.unblocked(&self.map));
        move |cell| unblocked.get(cell).is_some() && barrier.get(cell).is_none()
    }

    /// Tells whether a cell can be part of a numbered source.
    pub fn habitable(&self) -> impl Fn(Cell) -> bool {
        let can_cross = self.crossable();
        move |cell| can_cross(cell) && !self.is_burned(cell)
    }

    /// Tells whether a cell is burned, unless none is.
    pub fn burned(&self) -> Option<impl Fn(Cell) -> bool> {
        self.burned.as_ref().map(|_| |cell| self.is_burned(cell))
    }

    fn is_burned(&self, cell: Cell) -> bool {
        self.burned.as_ref().is_some_and(|burned| burned.get((cell.row, cell.col)) == Some(&true))
    }

    /// Adds to a summary how many cells a burn with a cost has opened.
    pub fn with_opened_cells(&self, summary: Json, opened_cells: usize) -> Json {
        if self.burn_cost.is_some() { summary.with("opened_cells", opened_cells) } else { summary }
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
        options.barrier = (!self.barrier.ranges().is_empty()).then(|| map.grid().only(&self.barrier));
        options.burn =
            self.burned.as_ref().map(|burned| Burn::new(Grid::new(burned.view()).with_nodata(0), self.burn_cost));
        options.corners = self.corners;
        options.execution = context.execution();
        // Steps can be counted on a map whose cells cannot be measured. Only its table is then refused.
        options.spacing = if metric == Metric::Steps {
            map.spacing().unwrap_or_default()
        } else {
            map.blame(map.georeference().spacing_for_lengths())?
        };
        if metric == Metric::Straight && self.burned.is_some() {
            context.warn("a straight line flies over burned cells; to go around them, give `metric=\"cost\"`");
        }
        Ok(options)
    }

    /// Puts this ground under a scene.
    pub fn introduce<'a>(&'a self, scene: &mut Scene<'a>, metric: Metric) -> Result<()> {
        scene.grid = self.without_barriers();
        scene.habitat = self.habitat.as_ref();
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

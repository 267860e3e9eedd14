//! What lies between the sources: barriers, costs and burned features.

use std::sync::Arc;

use landbridge::{Burn, Cell, Connectivity, Corners, Grid, Metric, Selection, SpreadOptions};
use landbridge_formats::vector::Layer;
use landbridge_formats::{Error, Result};
use landbridge_render::Scene;
use ndarray::Array2;

use crate::context::Context;
use crate::costs::{Costs, FittedCosts};
use crate::covering::burned_cells;
use crate::json::Json;
use crate::least_size::LeastSize;
use crate::map::Map;
use crate::results::{GridCells, OutputGrid};
use crate::sites::Joins;
use crate::slope::SlopeCosts;

/// How hard each cell is to cross, in real units. By default only invalid cells are in the way.
#[derive(Clone, Debug, Default)]
pub struct CostSurface {
    /// Cells of these values block.
    pub barrier: Option<Selection>,
    /// Instead of values: the valid cells of this raster block.
    pub barrier_cells: Option<Map>,
    /// The cost of crossing each cell.
    pub costs: Option<Costs>,
    /// What multiplies that.
    pub slope: Option<SlopeCosts>,
    /// The cells that these features cover block, or have `burn_cost`. They are no habitat.
    pub burn: Option<Arc<Layer>>,
    /// What the burned cells cost, instead of blocking. That opens nodata and barriers too, as a bridge does.
    pub burn_cost: Option<f64>,
    /// Which diagonal moves a thin wall stops.
    pub corners: Corners,
    pub metric: Option<Metric>,
    pub connectivity: Option<Connectivity>,
}

impl CostSurface {
    /// By default a path goes round any obstacle that was put in its way, and is otherwise straight. With
    /// `counts_steps`, only costs change that default from steps.
    pub fn metric(&self, counts_steps: bool) -> Result<Metric> {
        let has_costs = self.costs.is_some() || self.slope.is_some() || self.burn_cost.is_some();
        match self.metric {
            None | Some(Metric::Cost) if has_costs => Ok(Metric::Cost),
            Some(_) if has_costs => {
                Err(Error::invalid("`cost`, `cost_table`, `slope_table` and `burn_cost` need `metric=\"cost\"`"))
            }
            Some(asked) => Ok(asked),
            None if counts_steps => Ok(Metric::Steps),
            None if self.has_obstacles() => Ok(Metric::Cost),
            None => Ok(Metric::Straight),
        }
    }

    /// Which valid cells a path can move between, for snapping. Where barriers may close any corner, none is counted on.
    pub fn joins(&self, metric: Metric) -> Joins {
        match (self.connectivity, metric) {
            (Some(Connectivity::Four), _) | (None, Metric::Steps) => Joins::Sides,
            _ if self.corners == Corners::Open || metric == Metric::Straight => Joins::Corners,
            _ if self.corners == Corners::AllBetweenInvalid || self.has_obstacles() => Joins::Sides,
            _ => Joins::OpenCorners,
        }
    }

    fn has_obstacles(&self) -> bool {
        self.barrier.is_some() || self.barrier_cells.is_some() || self.burn.is_some()
    }

    pub fn fitted_to(&self, map: &Map, context: Context) -> Result<FittedSurface> {
        let units = map.units();
        Ok(FittedSurface {
            map: map.clone(),
            barrier: units.stored_selection(&self.barrier.clone().unwrap_or_default()),
            barrier_cells: self.barrier_cells.clone(),
            habitat: None,
            costs: self.costs.as_ref().map(|costs| costs.fitted_to(map)).transpose()?,
            factors: self.slope.as_ref().map(|slope| slope.factors(map, context)).transpose()?,
            burned: self.burn.as_ref().map(|layer| burned_cells(layer, map, context)).transpose()?,
            burn_cost: self.burn_cost,
            corners: self.corners,
            connectivity: self.connectivity,
        })
    }
}

/// The ground of one map, as the engine takes it.
#[derive(Debug)]
pub struct FittedSurface {
    pub map: Map,
    /// In stored values, as is the selection of the patches.
    barrier: Selection,
    habitat: Option<Selection>,
    barrier_cells: Option<Map>,
    pub costs: Option<FittedCosts>,
    factors: Option<Array2<f64>>,
    burned: Option<Array2<bool>>,
    burn_cost: Option<f64>,
    corners: Corners,
    connectivity: Option<Connectivity>,
}

impl FittedSurface {
    /// Patches change what blocks, so views of the ground need to know of them.
    pub fn under(self, patches: Option<&Selection>) -> Self {
        Self { habitat: patches.map(|select| self.map.units().stored_selection(select)), ..self }
    }

    /// The map without its barriers.
    pub fn without_barriers(&self) -> Grid<'_> {
        self.map.grid().without(&self.barrier)
    }

    /// A grid whose valid cells are the barriers, if there are any.
    fn barriers(&self) -> Option<Grid<'_>> {
        let of_values = || (!self.barrier.ranges().is_empty()).then(|| self.map.grid().only(&self.barrier));
        self.barrier_cells.as_ref().map(Map::grid).or_else(of_values)
    }

    /// Tells whether a cell can be crossed, and so can hold a site. It leaves out what only patches bring.
    pub fn crossable(&self) -> impl Fn(Cell) -> bool {
        let was_crossable = self.crossable_unburned();
        move |cell| {
            if self.is_burned(cell) {
                self.burn_cost.is_some() && self.map.is_inside(cell)
            } else {
                was_crossable(cell)
            }
        }
    }

    /// [`Self::crossable`] if nothing were burned.
    pub fn crossable_unburned(&self) -> impl Fn(Cell) -> bool {
        let barrier = self.barriers();
        let unblocked = self.costs.as_ref().map_or_else(|| self.map.grid(), |costs| costs.unblocked(&self.map));
        let factors = self.factors();
        move |cell| {
            unblocked.get(cell).is_some()
                && barrier.as_ref().is_none_or(|barrier| barrier.get(cell).is_none())
                && factors.as_ref().is_none_or(|factors| factors.get(cell).is_some())
                && self.map.is_inside(cell)
        }
    }

    fn factors(&self) -> Option<Grid<'_>> {
        self.factors.as_ref().map(|factors| Grid::new(factors.view()))
    }

    /// What it costs to cross each cell, with NaN where it blocks.
    pub fn cell_costs(&self, metric: Metric) -> Result<OutputGrid<'_>> {
        let options = self.options(metric, LeastSize::default(), Context::default())?;
        let costs =
            self.map.with_file_name(landbridge::cell_costs(&self.map.grid(), self.habitat.as_ref(), &options))?;
        Ok(OutputGrid::Measures(GridCells::Owned(costs.into())))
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
    pub fn options(&self, metric: Metric, least: LeastSize, context: Context) -> Result<SpreadOptions<'_>> {
        let map = &self.map;
        let (min_area, _) = least.area_on(map)?;
        let mut options = SpreadOptions {
            metric,
            connectivity: self.connectivity,
            min_cells: least.cells,
            min_area,
            costs: self.costs.as_ref().map(FittedCosts::for_engine),
            cost_factors: self.factors(),
            inside: map.inside(),
            barrier: self.barriers(),
            burn: self.burned.as_ref().map(|burned| Burn::new(Grid::new(burned.view()).with_nodata(0), self.burn_cost)),
            corners: self.corners,
            execution: context.execution(),
            ..SpreadOptions::default()
        };
        // Steps can be counted on a map whose cells cannot be measured. Only its table is then refused.
        options.spacing = if metric == Metric::Steps {
            map.spacing().unwrap_or_default()
        } else {
            map.with_file_name(map.georeference().spacing_for_lengths())?
        };
        if metric == Metric::Straight && self.burned.is_some() {
            context.warn("a straight line flies over burned cells; to go around them, give `metric=\"cost\"`");
        }
        Ok(options)
    }

    /// Puts this ground under a scene.
    pub fn add_to_scene<'a>(&'a self, scene: &mut Scene<'a>, metric: Metric) -> Result<()> {
        scene.grid = self.without_barriers();
        scene.habitat = self.habitat.as_ref();
        scene.ground = Some(self.options(metric, LeastSize::default(), Context::default())?);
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

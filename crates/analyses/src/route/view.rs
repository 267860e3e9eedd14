//! What the views show of a route: the ground around it, its legs, and its rings.

use landbridge::{Cell, Metric, SourceStats, try_collect};
use landbridge_geo::Window;
use landbridge_map::{Context, Result, Sources};
use landbridge_render::Scene;
use landbridge_render::reduction::Reduction;
use ndarray::Array2;

use super::result::{Found, Ring, RouteResult, Shown, measure_rings};

/// A map of at most so many rows and columns is shown whole.
const SMALL_SIDE: usize = 128;
const LEAST_MARGIN: usize = 16;
/// With no reach, lengths are shown in at most so many rings.
const MOST_RINGS: f64 = 8.0;

impl RouteResult {
    pub(super) fn shown(&self) -> Result<&Shown> {
        self.later.shown.get_or_find(|| {
            let (map, window) = (self.ground.map(), self.window_to_show()?);
            let part = map.part_at(window);
            let surface = self.ground.surface.cut_to(map, &part);
            let fitted = surface.fitted_to(&part, Context::default())?.under(self.plan.sources.patches());
            let relief = self
                .ground
                .heights
                .as_ref()
                .map(|_| Ok::<_, landbridge_map::Error>((surface.heights_on(&part), fitted.open_cells()?)));
            Ok(Shown { window, relief: relief.transpose()?, surface: fitted })
        })
    }

    /// A short way would be lost on a large map.
    fn window_to_show(&self) -> Result<Window> {
        let dim = self.ground.map().georeference().dim();
        if dim.0.max(dim.1) <= SMALL_SIDE || !matches!(self.plan.sources, Sources::Sites(_)) {
            return Ok(Window::whole(dim));
        }
        let sites = self.ground.routes.measure_sources()?.into_iter().map(|site| site.middle);
        let tight = match &self.found {
            Found::Legs(_) => {
                Window::around(sites.chain(self.ways().flat_map(|(.., leg)| leg.cells.iter().copied())), 0, dim)
            }
            Found::Rings(nearest, ..) | Found::Lengths(nearest, _) => {
                let reached = nearest.owner.indexed_iter().filter(|&(_, &owner)| owner != 0);
                Window::around(reached.map(|((row, col), _)| Cell::new(row, col)), 0, dim)
            }
        };
        let last = Cell::new(tight.row_range().end - 1, tight.col_range().end - 1);
        Ok(Window::around([tight.origin, last].into_iter(), LEAST_MARGIN.max(tight.rows.max(tight.cols) / 6), dim))
    }

    pub(super) fn shown_scene(&self) -> Result<Scene<'_>> {
        let Shown { window, surface, relief } = self.shown()?;
        let mut scene = surface.map.scene();
        match relief {
            Some((heights, is_open)) => {
                (scene.grid, scene.units) = (heights.grid().with_valid(is_open.view())?, heights.units());
                (scene.height_unit, scene.ashore) = (heights.height_unit(), heights.inside());
                (scene.grid, scene.palette) = (scene.grid.with_seam(surface.map.grid().wraps()), None);
            }
            None => surface.add_to_scene(&mut scene, Metric::Cost)?,
        }
        self.ground.naming.add_to_scene(&mut scene);
        scene.sites.iter_mut().for_each(|(cell, _)| *cell = window.own(*cell).unwrap_or_default());
        Ok(scene)
    }

    /// The cells of each leg that has a way, as the views count them.
    pub(super) fn shown_paths(&self) -> Result<Vec<Vec<Cell>>> {
        let window = self.shown()?.window;
        self.ways().map(|(.., leg)| Ok(try_collect(leg.cells.iter().filter_map(|&cell| window.own(cell)))?)).collect()
    }

    /// The source in each block and the size of each, unless the sources are sites.
    pub(super) fn shown_patches(&self, reduction: &Reduction) -> Result<Option<(Array2<u32>, Vec<SourceStats>)>> {
        if matches!(self.plan.sources, Sources::Sites(_)) {
            return Ok(None);
        }
        let routes = &self.ground.routes;
        Ok(Some((reduction.sample_or_any(&routes.source_cells()?)?, routes.measure_sources()?)))
    }

    /// The length of each block and the rings, which from a lone source with no reach are at round lengths.
    pub(super) fn shown_rings(&self, reduction: &Reduction) -> Result<Option<(Array2<f64>, Vec<Ring>)>> {
        let (nearest, rings) = match &self.found {
            Found::Legs(_) => return Ok(None),
            Found::Rings(nearest, rings, _) => (nearest, rings.clone()),
            Found::Lengths(nearest, greatest) => {
                (nearest, measure_rings(nearest, &self.round_limits(*greatest), &self.ground.map().spacing()?)?)
            }
        };
        let origin = self.shown()?.window.origin;
        reduction.expect_room(size_of::<f64>())?;
        Ok(Some((
            reduction.sample_with(|cell| nearest.distance[(origin.row + cell.row, origin.col + cell.col)]),
            rings,
        )))
    }

    fn round_limits(&self, greatest: f64) -> Vec<f64> {
        let least_step = (greatest / MOST_RINGS).max(f64::MIN_POSITIVE);
        let power = 10_f64.powf(least_step.log10().floor());
        let minutes = [1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0].map(|minutes| minutes / 60.0);
        let is_in_minutes = self.plan.on_foot.is_some() && (0.01..1.0).contains(&least_step);
        let steps = if is_in_minutes { &minutes[..] } else { &[power, 2.0 * power, 5.0 * power, 10.0 * power] };
        let step = steps.iter().copied().find(|&step| step >= least_step).unwrap_or(least_step);
        (1..=(greatest / step).ceil().max(1.0) as u32).map(|ring| f64::from(ring) * step).collect()
    }
}

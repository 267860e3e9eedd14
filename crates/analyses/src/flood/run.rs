//! From options in real units to the engine's flood.

use std::borrow::Cow;

use landbridge::{
    Cell, Depression, Depressions, Flood, FloodOptions, Grid, LabelOptions, Number, Reach, Selection, Sources, Starts,
    try_collect,
};
use landbridge_map::{Context, CostSurface, Lazy, LeastSize, Map, Need, PlacedSources, Result, Stage, ZonalColumns};
use landbridge_render::figure;
use ndarray::Array2;

use super::options::Options;
use crate::shared::Job;

/// The levels, and each cell's basin.
pub const NEED: Need = Need { copies: 1, bytes: 4 };

pub const NO_START: &str = "`select` matches no valid cell; if the sea is nodata, give `nodata=None`";

pub struct FloodResult {
    pub map: Map,
    pub flood: Flood,
    /// The real levels that were asked for, in the order of the flood.
    pub levels: Vec<Number>,
    /// What is reached at each, in stored units.
    pub reaches: Vec<Reach>,
    pub has_starts: bool,
    pub min_depth: Option<Number>,
    pub sites: Vec<(Cell, String)>,
    pub zonal: ZonalColumns,
    pub(super) standing: Lazy<Option<Reach>>,
    depressions: Lazy<Depressions>,
    count: Lazy<usize>,
}

impl FloodResult {
    /// They can be counted on a map whose cells cannot be measured.
    pub fn depressions(&self) -> Result<&Depressions> {
        self.depressions.get_or_find(|| {
            let mut found = self.all_depressions()?;
            if self.min_depth.is_some() {
                found.keep(|one| self.is_deep_enough(one))?;
            }
            Ok(found)
        })
    }

    /// How many [`Self::depressions`] there are, which takes far less than finding them.
    pub fn count_depressions(&self) -> Result<usize> {
        if self.min_depth.is_some() || self.depressions.is_known() {
            return Ok(self.depressions()?.count);
        }
        self.count.get_or_find(|| self.map.with_file_name(self.flood.count_depressions(&self.map.grid()))).copied()
    }

    /// That of each of [`Self::depressions`]. The shallow ones are needed to find them.
    pub fn outlets(&self) -> Result<Vec<Cell>> {
        if self.min_depth.is_none() {
            return self.map.with_file_name(self.flood.outlets(self.depressions()?));
        }
        let all = self.all_depressions()?;
        let outlets = all.iter().zip(self.map.with_file_name(self.flood.outlets(&all))?);
        Ok(try_collect(outlets.filter(|&(one, _)| self.is_deep_enough(one)).map(|(_, outlet)| outlet))?)
    }

    fn all_depressions(&self) -> Result<Depressions> {
        self.map.with_file_name(self.flood.depressions(&self.map.grid(), &self.map.spacing().unwrap_or_default()))
    }

    fn is_deep_enough(&self, depression: Depression) -> bool {
        self.min_depth.is_none_or(|least| depression.depth >= self.map.units().stored_difference(least))
    }

    /// The cells of the table's rows, numbered from 1, and how many rows there are.
    pub fn areas(&self) -> Result<(Cow<'_, Array2<u32>>, usize)> {
        if self.reaches.is_empty() {
            return self.depressions().map(|depressions| (Cow::Borrowed(&depressions.labels), depressions.count));
        }
        let levels = try_collect(self.reaches.iter().map(|reach| reach.level))?;
        Ok((Cow::Owned(self.map.with_file_name(self.flood.first_reached(&self.map.grid(), &levels))?), levels.len()))
    }
}

pub fn run(given: &Options, job: &Job) -> Result<FloodResult> {
    let (mask, context) = (job.inputs.given_raster("starts"), job.context);
    let has_starts = mask.is_some() || given.starts.are_given();
    let levels = given.levels(has_starts)?;
    let (map, starts) = given.starts.read_if_given(job, NEED)?;
    let layers = given.zonal.open(&map, job)?;
    context.stage(Stage::Analysing);
    let spacing = (!levels.is_empty()).then(|| map.spacing()).transpose()?;
    let options = given.on(&map, context);

    let (grid, least, mut sites) = (map.grid(), given.starts.size.least(), Vec::new());
    let flood = match (starts, mask) {
        (Some(_), Some(_)) => return Err(map.fault("give `starts`, or else `select`, `sources`, `sites` or `cells`")),
        (Some(starts), None) => {
            let surface = CostSurface::default().fitted_to(&map, context)?;
            let placed = PlacedSources::new(&starts, least, &surface, options.connectivity.into(), context)?;
            sites = placed.named_sites();
            placed.with_engine_sources(|starts| from_starts(&map, starts, least, &options))?
        }
        (None, Some(mask)) => map.with_file_name(landbridge::flood(&grid, Starts::Cells(&mask.grid()), &options))?,
        (None, None) => map.with_file_name(landbridge::flood(&grid, Starts::Rim, &options))?,
    };
    let stored_levels = try_collect(levels.iter().map(|&level| map.units().stored(level)))?;
    let reaches =
        spacing.map(|spacing| map.with_file_name(flood.reach(&grid, &spacing, &stored_levels))).transpose()?;
    let (reaches, depressions) = (reaches.unwrap_or_default(), Lazy::default());
    let mut result = FloodResult {
        map,
        flood,
        levels,
        reaches,
        has_starts,
        min_depth: given.min_depth,
        sites,
        zonal: ZonalColumns::default(),
        standing: Lazy::default(),
        depressions,
        count: Lazy::default(),
    };
    result.zonal = layers.measure(&result.map, || result.areas(), context)?;
    result.overview().warn_of_the_levels(context);
    if given.falling && result.levels.is_empty() && !result.sites.is_empty() {
        warn_of_the_land(&result, context)?;
    }
    Ok(result)
}

fn from_starts(map: &Map, starts: Sources, least: LeastSize, options: &FloodOptions) -> Result<Flood> {
    let flood = |starts: Starts| map.with_file_name(landbridge::flood(&map.grid(), starts, options));
    let select = match starts {
        Sources::Sites(cells) => return flood(Starts::Sites(cells)),
        Sources::Listed { cells, .. } => return flood(Starts::Cells(&landbridge::Grid::new(cells).with_nodata(0))),
        Sources::Patches(select) => select,
        Sources::NumberedBy(numbers) => return flood(Starts::Cells(&numbers.clone().with_nodata(0))),
    };
    let selected = map.grid().only(select);
    if selected.count_valid()? == 0 {
        return Err(map.fault(NO_START));
    }
    if !least.drops_any() {
        return flood(Starts::Cells(&selected));
    }
    let patches = large_patches(map, select, least, options)?;
    flood(Starts::Cells(&Grid::new(patches.view()).with_nodata(0)))
}

fn large_patches(map: &Map, select: &Selection, least: LeastSize, flood: &FloodOptions) -> Result<Array2<u32>> {
    let (min_area, spacing) = least.area_on(map)?;
    let options = LabelOptions {
        select: Some(select.clone()),
        min_cells: least.cells,
        min_area,
        spacing,
        connectivity: flood.connectivity,
        execution: flood.execution,
        ..LabelOptions::default()
    };
    let patches = map.with_file_name(landbridge::label(&map.grid(), &options))?;
    if patches.count == 0 {
        return Err(map.fault("every patch of `select` is smaller than `min_cells` or `min_area`"));
    }
    Ok(patches.labels)
}

/// Warns where a falling flood takes the mainland for an island.
fn warn_of_the_land(result: &FloodResult, context: Context) -> Result<()> {
    let (map, grid) = (&result.map, result.map.grid());
    let is_at_a_start = |level| result.sites.iter().any(|&(site, _)| grid.get(site) == Some(level));
    if let Some(capped) = result.depressions()?.iter().find(|island| is_at_a_start(island.level)) {
        let height = figure(map.units().real(capped.level));
        context.warn(format!(
            "levels stop at the start's own height, {height}, so the higher ground around it counts as an island; \
             to start from all high surface, give `select`"
        ));
    }
    Ok(())
}

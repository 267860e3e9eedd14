//! The flags that say what to link, and over what ground.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, Result, bail};
use clap::Args;
use landbridge::{Metric, Selection};
use landbridge_formats::{values, vector};
use landbridge_map::{Area, Context, Costs, Ground, LeastSize, Map, Sources, read_layer};

use crate::arguments::{choice, not_negative};
use crate::sites::SiteArguments;

const METRICS: &[(&str, Metric)] = &[("steps", Metric::Steps), ("straight", Metric::Straight), ("cost", Metric::Cost)];

#[derive(Args)]
pub(crate) struct SourceArguments {
    /// The sources are the patches of these values, such as 41,42 or 21..24 or 300..
    #[arg(long, value_name = "VALUES", value_parser = values::parse, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["sites", "site", "cell", "snap", "skip_invalid"], help_heading = "Sources")]
    select: Option<Selection>,
    /// Drop the patches of fewer cells than this
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Sources")]
    min_cells: usize,
    /// Drop the patches of less area than this, such as 5ha, 2km2 or 900 in map units squared
    #[arg(long, value_name = "AREA", help_heading = "Sources")]
    min_area: Option<Area>,
    /// The sources are the features of a Shapefile, GeoPackage or GeoJSON, or the values of an aligned raster
    #[arg(long, value_name = "FILE", help_heading = "Sources")]
    #[arg(conflicts_with_all = ["select", "sites", "site", "cell", "snap"])]
    sources: Option<PathBuf>,
    /// The field that holds each feature's ID; all features with one ID are one source [default: their position]
    #[arg(long, value_name = "FIELD", requires = "sources", help_heading = "Sources")]
    id: Option<String>,
    #[command(flatten)]
    sites: SiteArguments,
}

impl SourceArguments {
    pub fn paths(&self) -> [Option<&Path>; 2] {
        [self.sources.as_deref(), self.sites.path()]
    }

    /// Each flag that contest text has no use for, and whether it was given.
    pub fn flags(&self) -> Vec<(&'static str, bool)> {
        [&self.sites.flags()[..], &[("--select", self.select.is_some()), ("--sources", self.has_file())]].concat()
    }

    /// For a command that can do without.
    pub fn are_given(&self) -> Result<bool> {
        let (placing, naming): (Vec<_>, Vec<_>) = self
            .flags()
            .into_iter()
            .filter(|&(_, is_given)| is_given)
            .partition(|(flag, _)| ["--snap", "--skip-invalid"].contains(flag));
        match placing.first() {
            Some((flag, _)) if naming.is_empty() => bail!("{flag} needs sites: --sites, --site or --cell"),
            _ => Ok(!naming.is_empty()),
        }
    }

    pub fn are_patches(&self) -> bool {
        self.select.is_some()
    }

    pub fn has_file(&self) -> bool {
        self.sources.is_some()
    }

    pub fn least_size(&self) -> LeastSize {
        LeastSize::new(self.min_cells, self.min_area)
    }

    /// Reads the features of the sources with their values of another field.
    pub fn read_weights(&self, field: &str, context: Context) -> Result<Arc<vector::Layer>> {
        let path = self.sources.as_deref().filter(|path| vector::is_vector(path));
        Ok(read_layer(
            path.context("--weight names a field, so it needs a vector file in --sources")?,
            Some(field),
            context,
        )?)
    }

    /// Reads the sources and the map that `open` gives. Sites come first, so that a fault in them shows at once.
    pub fn read_with(&self, open: impl FnOnce() -> Result<Map>, context: Context) -> Result<(Map, Sources)> {
        if let Some(path) = &self.sources {
            let map = open()?;
            let sources = Sources::read(path, self.id.as_deref(), self.sites.skip_invalid, &map, context)?;
            return Ok((map, sources));
        }
        let missing = "a raster needs sources: --select, --sources, --sites, --site or --cell";
        let sources = match &self.select {
            Some(select) => Sources::Patches(select.clone()),
            None => Sources::Sites(self.sites.read(context)?.context(missing)?),
        };
        Ok((open()?, sources))
    }
}

#[derive(Args)]
pub(crate) struct GroundArguments {
    /// How length is measured: in moves, in a straight line, or by cost [default: cost if there are costs, a barrier or a burn, else straight]
    #[arg(long, value_parser = choice(METRICS), ignore_case = true, help_heading = "Ground")]
    pub metric: Option<Metric>,
    /// A resistance raster aligned with INPUT, which may be left out with --sources; implies --metric cost
    #[arg(long, value_name = "RASTER", conflicts_with = "cost_table", help_heading = "Ground")]
    pub cost: Option<PathBuf>,
    /// A table with the columns value,cost for every value of INPUT, or ranges of them; implies --metric cost
    #[arg(long, value_name = "CSV", help_heading = "Ground")]
    cost_table: Option<PathBuf>,
    /// Block the cells of these values
    #[arg(long, value_name = "VALUES", value_parser = values::parse, allow_hyphen_values = true)]
    #[arg(help_heading = "Ground")]
    barrier: Option<Selection>,
    /// Block the cells that the features of a vector file cover, such as a road's
    #[arg(long, value_name = "FILE", help_heading = "Ground")]
    burn: Option<PathBuf>,
    /// Give the burned cells this cost instead of blocking them, even on nodata and barriers; implies --metric cost
    #[arg(long, value_name = "C", value_parser = not_negative, allow_hyphen_values = true, requires = "burn")]
    #[arg(help_heading = "Ground")]
    burn_cost: Option<landbridge::Number>,
    /// Let a diagonal move pass through any thin wall, as in ArcGIS, GRASS and Linkage Mapper
    #[arg(long, conflicts_with = "no_squeeze", help_heading = "Ground")]
    squeeze: bool,
    /// Forbid every diagonal move between two blocked cells, even along a thin channel
    #[arg(long, help_heading = "Ground")]
    no_squeeze: bool,
}

impl GroundArguments {
    pub fn paths(&self) -> [Option<&Path>; 3] {
        [self.cost.as_deref(), self.cost_table.as_deref(), self.burn.as_deref()]
    }

    /// Each flag that contest text has no use for, and whether it was given.
    pub fn flags(&self) -> [(&'static str, bool); 3] {
        [
            ("--barrier", self.barrier.is_some()),
            ("--cost-table", self.cost_table.is_some()),
            ("--burn", self.burn.is_some()),
        ]
    }

    pub fn is_by_cost(&self) -> bool {
        let has_costs = self.cost.is_some() || self.cost_table.is_some() || self.burn_cost.is_some();
        self.metric.map_or(has_costs, |metric| metric == Metric::Cost)
    }

    pub fn read(&self, map: &Map, context: Context) -> Result<Ground> {
        let mut ground = Ground::default();
        ground.barrier = self.barrier.clone();
        ground.costs = match (&self.cost_table, &self.cost) {
            (Some(table), _) => Some(Costs::read_table(table, context)?),
            (None, Some(raster)) => Some(Costs::read_raster(raster, map, context)?),
            (None, None) => None,
        };
        ground.burn = self.burn.as_deref().map(|path| read_layer(path, None, context)).transpose()?;
        ground.burn_cost = self.burn_cost.map(landbridge::Number::to_f64);
        ground.squeeze = self.squeeze;
        ground.no_squeeze = self.no_squeeze;
        Ok(ground)
    }
}

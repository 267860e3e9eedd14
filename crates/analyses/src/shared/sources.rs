//! The options that say where an analysis starts.

use clap::Args;
use landbridge::Selection;
use landbridge_map::sites::{ListedSites, Sites};
use landbridge_map::{Context, Error, Features, InputFile, Map, Need, Output, Product, Result, Sources, Table, values};

use super::job::Job;
use super::large::first_given;
use super::parsers::FileToRead;
use super::problem::FOR_RASTERS;
use super::sites::SiteOptions;
use super::size::SizeOptions;

#[derive(Args)]
#[command(next_help_heading = "Sources")]
pub struct SourceOptions {
    /// The sources are the patches of these values, such as 41,42 or 21..24 or 300..
    #[arg(long, value_name = "VALUES", value_parser = values::parse, group = FOR_RASTERS)]
    #[arg(conflicts_with_all = ["sites", "site", "cells", "snap", "skip_invalid"])]
    select: Option<Selection>,
    #[command(flatten)]
    pub size: SizeOptions,
    /// The sources are the features of a Shapefile, GeoPackage or GeoJSON, or the values other than 0 of a raster on any
    /// grid
    #[arg(long, value_name = "VECTOR|RASTER", value_parser = FileToRead, group = FOR_RASTERS)]
    #[arg(conflicts_with_all = ["select", "sites", "site", "cells", "snap"])]
    pub sources: Option<InputFile>,
    /// The field that holds each feature's ID, by default its position; all features with one ID are one source
    #[arg(long, value_name = "FIELD", group = FOR_RASTERS)]
    id: Option<String>,
    #[command(flatten)]
    sites: SiteOptions,
}

impl SourceOptions {
    pub fn are_given(&self) -> bool {
        self.select.is_some() || self.sources.is_some() || self.sites.are_given()
    }

    pub fn selection(&self) -> Option<&Selection> {
        self.select.as_ref()
    }

    /// The option for which the sources cannot be found in strips.
    pub fn obstacle_to_strips(&self) -> Option<String> {
        let least = self.size.least();
        first_given([
            ("sources", self.sources.is_some()),
            ("snap", self.sites.snaps()),
            ("min_area", least.area.is_some()),
            ("min_cells", least.drops_any()),
        ])
    }

    pub fn are_patches(&self) -> bool {
        self.select.is_some()
    }

    /// The job's map and its sources.
    pub fn read(&self, job: &Job, need: Need) -> Result<(Map, Sources)> {
        if let Some(file) = &self.sources {
            let (map, skip_invalid) = (job.map(need)?, self.sites.skip_invalid);
            let sources = Sources::of_file(file, self.id.as_deref(), skip_invalid, &map, job.inputs, job.context)?;
            return Ok((map, sources));
        }
        self.expect_no_id()?;
        // Sites come before the map, so that a fault in them shows at once.
        let sources = self.sites.read(job)?.map(Sources::Sites).or_else(|| self.select.clone().map(Sources::Patches));
        let sources = sources.ok_or_else(|| {
            Error::invalid("give the sources as `select`, `sources` or `sites`, or as points or cells")
        })?;
        Ok((job.map(need)?, sources))
    }

    /// The sources, if they are sites that were given by their positions.
    pub fn listed_sites(&self, job: &Job) -> Result<Option<ListedSites>> {
        if !self.sites.are_given() {
            return Ok(None);
        }
        self.expect_no_id()?;
        Ok(if let Some(Sites::Listed(listed)) = self.sites.read(job)? { Some(listed) } else { None })
    }

    /// Gives `work` what [`Self::read`] would. If it `keeps_near` its sources, and they are sites in a file that can be read in
    /// part, it gets only as much of the map as it asks for.
    pub fn read_near<T>(
        &self,
        job: &Job,
        need: Need,
        keeps_near: bool,
        work: impl Fn(Map, Sources, &Job) -> Result<T>,
    ) -> Result<T> {
        let Some(sites) = self.listed_sites(job)?.filter(|_| keeps_near && job.mask.is_none()) else {
            return self.read(job, need).and_then(|(map, sources)| work(map, sources, job));
        };
        let (whole, sources) = (job.whole_map(need)?, Sources::Sites(Sites::Listed(sites.clone())));
        if whole.map.has_cells() {
            return work(whole.map, sources, job);
        }
        let work = |map, context: Context| work(map, sources.clone(), &Job { context, ..job.clone() });
        whole.around(&sites.cells_on(&whole.map)?, 0, need, job.context, work)
    }

    /// [`Self::read`] for an analysis that can do without sources.
    pub fn read_if_given(&self, job: &Job, need: Need) -> Result<(Map, Option<Sources>)> {
        if self.are_given() {
            return self.read(job, need).map(|(map, sources)| (map, Some(sources)));
        }
        self.expect_no_option_without_sources()?;
        Ok((job.map(need)?, None))
    }

    pub fn expect_no_option_without_sources(&self) -> Result<()> {
        if self.are_given() {
            return Ok(());
        }
        if self.sites.snap > 0 || self.sites.skip_invalid {
            return Err(Error::invalid("`snap` and `skip_invalid` need sites"));
        }
        self.expect_no_id()?;
        self.size.least().expect_no_limit()
    }

    /// clap waives a `requires` where an option is given that conflicts with the required one.
    fn expect_no_id(&self) -> Result<()> {
        if self.id.is_some() { Err(Error::invalid("`id` names a field, so it needs `sources`")) } else { Ok(()) }
    }
}

/// The output of the sources' outlines.
pub const fn source_polygons<R>(
    table: fn(&R) -> Result<Table<'_>>,
    shapes: fn(&R) -> Result<Features<'_>>,
) -> Output<R> {
    Output {
        option: "polygons",
        attribute: "polygons",
        what: "each source's outline, with the table's columns",
        details: "",
        product: Product::Polygons(table, shapes),
    }
}

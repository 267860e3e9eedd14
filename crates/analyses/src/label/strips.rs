//! Labelling files in two passes over strips.

use std::collections::HashSet;
use std::path::Path;

use landbridge::{Grid, RegionStats, StripLabels, StripSurvey, Task, View};
use landbridge_formats::raster::StripReader;
use landbridge_formats::write::{GridFormat, StripWriter};
use landbridge_map::{Context, Error, Map, Mask, Result, Stage, Writer, ZonalFigures, ZonalTotals};

use super::budget::{CELLS_OF_A_LAYER, Portions};
use super::options::Options;
use super::run::NOTHING_SELECTED;
use super::summary::{Count, region_columns};
use crate::shared::Job;

/// A job that is to run in strips. Its files equal those of a run in memory, cell for cell.
pub struct InStrips<'a> {
    pub(super) reader: StripReader<'a>,
    /// It has no cells.
    pub(super) map: Map,
    /// The reader and the map are cut to its window.
    pub(super) mask: Option<Mask>,
    pub(super) options: &'a Options,
    pub(super) job: &'a Job<'a>,
    pub(super) portions: Portions,
}

impl InStrips<'_> {
    /// Counts the regions and, if any file is wanted, reads the map again to write it.
    pub fn run(&self, context: Context) -> Result<Count> {
        let context = Context { threads: Some(self.portions.threads), ..context };
        self.job.files.check(&self.map, context)?;
        let layers = self.options.zonal.open(&self.map, self.job)?;
        let mut labels = self.first_pass(context)?;
        let count = Count { regions: labels.count() as usize, dim: self.map.georeference().dim() };

        let (out, table) = (self.job.files.path_of("out"), self.job.files.path_of("table"));
        if table.is_some() {
            self.map.with_file_name(labels.measure(&self.map.spacing()?))?;
        }
        let totals = || layers.totals(&self.map, count.regions, CELLS_OF_A_LAYER, self.portions.zonal_bytes);
        let mut totals = (!layers.is_empty()).then(totals).transpose()?;
        let mut writer = Writer::new(&self.map, context);
        if let Some(path) = out {
            self.write_labels(path, &mut labels, &mut totals, &mut writer, context)?;
        } else if table.is_some() {
            context.in_thread_pool(|| self.second_pass(&mut labels, &mut totals, |_| Ok(())))?;
        } else {
            return Ok(count);
        }
        let regions = labels.finish().map_err(|error| self.with_place(error))?;
        if let Some(path) = table {
            context.stage(Stage::Writing(path));
            let zonal = totals.map(|totals| totals.finish(context)).transpose()?;
            self.write_table(path, regions, zonal, &mut writer)?;
        }
        writer.commit()?;
        Ok(count)
    }

    fn first_pass(&self, context: Context) -> Result<StripLabels> {
        let options = self.options.on(&self.map, context)?;
        let spill = tempfile::tempfile()
            .map_err(|error| self.with_place(landbridge::Error::Spill { cause: error.to_string() }))?;
        let dim = self.map.georeference().dim();
        let mut survey =
            self.map.with_file_name(StripSurvey::new(dim, &options, self.portions.cells_labelled, Box::new(spill)))?;
        context.stage(Stage::Analysing);
        let (warnings, cells_inside) = context.in_thread_pool(|| {
            self.for_each_strip("counting the regions", |grid| survey.add(grid).map_err(|error| self.with_place(error)))
        })?;
        context.warn_of_each(&warnings);
        if let Some(mask) = &self.mask {
            mask.report(cells_inside, &self.map, self.job.inputs, context)?;
        }
        if options.select.is_some() && !survey.has_cells() {
            return Err(self.map.fault(NOTHING_SELECTED));
        }
        survey.finish().map_err(|error| self.with_place(error))
    }

    fn second_pass(
        &self,
        labels: &mut StripLabels,
        totals: &mut Option<ZonalTotals>,
        mut take: impl FnMut(View) -> Result<()>,
    ) -> Result<()> {
        /// Keeps the engine's errors, which are about the map, apart from those of the output.
        enum Failure {
            Engine(landbridge::Error),
            Output(Error),
        }
        impl From<landbridge::Error> for Failure {
            fn from(error: landbridge::Error) -> Self {
                Self::Engine(error)
            }
        }
        let mut next_row = 0;
        let number = |grid: &Grid| {
            totals.as_mut().map_or(Ok(()), |totals| totals.add_map_rows(grid, next_row))?;
            let mut add_up_and_take = |strip: View| {
                totals.as_mut().map_or(Ok(()), |totals| totals.add_zones(strip, next_row))?;
                next_row += strip.dim().0;
                take(strip)
            };
            match labels.add(grid, |strip| add_up_and_take(strip).map_err(Failure::Output)) {
                Ok(()) => Ok(()),
                Err(Failure::Engine(error)) => Err(self.with_place(error)),
                Err(Failure::Output(error)) => Err(error),
            }
        };
        self.for_each_strip("numbering the regions", number).map(drop)
    }

    fn write_labels(
        &self,
        path: &Path,
        labels: &mut StripLabels,
        totals: &mut Option<ZonalTotals>,
        writer: &mut Writer,
        context: Context,
    ) -> Result<()> {
        context.stage(Stage::Writing(path));
        let georeference = self.map.georeference();
        let format = GridFormat::for_path(path, georeference)?;
        writer.file(path, |file| {
            context.in_thread_pool(|| {
                let mut out =
                    StripWriter::new(format, file, georeference, labels.label_type(), self.portions.tile_rows)?;
                self.second_pass(labels, totals, |strip| out.add(strip))?;
                out.finish()
            })
        })?;
        writer.companions(path)
    }

    fn write_table(
        &self,
        path: &Path,
        regions: impl Iterator<Item = landbridge::Result<RegionStats>>,
        zonal: Option<ZonalFigures>,
        writer: &mut Writer,
    ) -> Result<()> {
        let mut outcome = Ok(());
        let regions = regions.map_while(|region| region.map_err(|error| outcome = Err(self.with_place(error))).ok());
        let columns = region_columns(&self.map, regions);
        writer.table(path, zonal.iter().fold(columns, |columns, zonal| zonal.add_to(columns)).finish())?;
        outcome?;
        zonal.map_or(Ok(()), ZonalFigures::outcome)?;
        writer.companions(path)
    }

    /// Returns the warnings that reading gave, once each, and how many cells are inside the mask.
    fn for_each_strip(
        &self,
        stage: &'static str,
        mut visit: impl FnMut(&Grid) -> Result<()>,
    ) -> Result<(Vec<String>, usize)> {
        let task = Task::begin(stage, self.map.georeference().dim().0 as u64);
        let (mut warnings, mut seen) = (Vec::new(), HashSet::new());
        let mut cells_inside = 0;
        for rows in self.reader.strips(self.portions.rows_read) {
            let mut raster = self.reader.read(rows.clone())?;
            if let Some(mask) = &self.mask {
                let mut valid = mask.inside(rows.clone(), CELLS_OF_A_LAYER)?;
                cells_inside += valid.iter().filter(|&&inside| inside).count();
                if let Some(own) = &raster.mask {
                    valid &= own;
                }
                raster.mask = Some(valid);
            }
            visit(&raster.grid())?;
            warnings.extend(raster.warnings.into_iter().filter(|warning| seen.insert(warning.clone())));
            task.advance(rows.len() as u64)?;
        }
        Ok((warnings, cells_inside))
    }

    /// Names the map or, if the spill failed, its folder.
    fn with_place(&self, error: landbridge::Error) -> Error {
        match error {
            landbridge::Error::Spill { .. } => {
                let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
                let cause = format!("{error}; set {variable} to a folder with room");
                Error::from(std::io::Error::other(cause)).in_file(std::env::temp_dir())
            }
            _ => Error::from(error).in_file(self.map.name()),
        }
    }
}

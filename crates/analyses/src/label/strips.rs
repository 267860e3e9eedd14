//! Labelling files in two passes over strips.

use std::cell::RefCell;

use landbridge::{Cell, Grid, SpilledGrid, StripLabels, StripRegions, StripSurvey, ValueType, View, outlines_spilled};
use landbridge_formats::raster::Raster;
use landbridge_map::{Error, Features, GridCells, OutputGrid, Result, Stage, Table, Writer, ZonalFigures, ZonalTotals};

use super::budget::Portions;
use super::options::Options;
use super::run::NOTHING_SELECTED;
use super::summary::{Count, region_columns};
use crate::shared::Job;
use crate::shared::large::{CELLS_OF_A_LAYER, Strips, temporary_file};

/// A job that is to run in strips. Its files equal those of a run in memory, cell for cell.
pub(super) struct InStrips<'a> {
    pub strips: Strips<'a>,
    pub options: &'a Options,
    pub job: &'a Job<'a>,
    pub portions: Portions,
}

impl InStrips<'_> {
    /// Counts the regions and, if any file is wanted, reads the map again to write it.
    pub fn run(&self) -> Result<Count> {
        let (map, context, files) = (&self.strips.map, self.strips.context, self.job.files);
        let layers = self.options.zonal.open(map, self.job)?;
        let mut labels = self.first_pass()?;
        let count = Count { regions: labels.count() as usize, dim: map.georeference().dim() };
        if files.wanted().next().is_none() {
            return Ok(count);
        }
        if files.wants("table") || files.wants("polygons") {
            map.with_file_name(labels.measure(&map.spacing()?))?;
        }
        let totals = || layers.totals(map, count.regions, CELLS_OF_A_LAYER, self.portions.zonal_bytes);
        let mut totals = (!layers.is_empty()).then(totals).transpose()?;
        let mut kept = self.room_for_the_labels(&labels)?;
        let mut writer = Writer::new(map, context);
        let mut number = |take: &mut dyn FnMut(OutputGrid) -> Result<()>| {
            self.second_pass(&mut labels, &mut totals, |first_row, strip| {
                kept.as_mut().map_or(Ok(()), |kept| kept.write(Cell::new(first_row, 0), &Grid::new(strip)))?;
                take(OutputGrid::Numbers(GridCells::Borrowed(strip)))
            })
        };
        match files.path_of("out") {
            Some(path) => writer.grid_in_strips(path, self.portions.tile_rows, number)?,
            None => context.in_thread_pool(|| number(&mut |_| Ok(())))?,
        }
        if let Some(mut regions) = map.with_file_name(labels.finish())? {
            let zonal = totals.map(|totals| totals.finish(context)).transpose()?;
            if let Some(path) = files.path_of("table") {
                context.stage(Stage::Writing(path));
                self.with_table(&mut regions, zonal.as_ref(), |table| writer.table(path, table))?;
                writer.companions(path)?;
            }
            if let Some((kept, workspace)) = kept.zip(self.portions.workspace) {
                let outlines = map.with_file_name(outlines_spilled(&kept, &context.execution(), &workspace))?;
                drop(kept);
                let outlines = RefCell::new(outlines);
                let polygons = move |index: usize| outlines.borrow_mut().polygons(index as u32 + 1);
                files.path_of("polygons").into_iter().for_each(|path| context.stage(Stage::Writing(path)));
                self.with_table(&mut regions, zonal.as_ref(), |table| {
                    files.write_features(&mut writer, Features::outlined(table, polygons))
                })?;
            }
            zonal.map_or(Ok(()), ZonalFigures::outcome)?;
        }
        writer.commit()?;
        Ok(count)
    }

    /// Polygons are traced from the labels once all are known.
    fn room_for_the_labels(&self, labels: &StripLabels) -> Result<Option<SpilledGrid>> {
        let Some(workspace) = &self.portions.workspace else { return Ok(None) };
        let (map, georeference) = (&self.strips.map, self.strips.map.georeference());
        if labels.label_type() != ValueType::U32 {
            return map.with_file_name(Err(Error::too_large("it has too many regions for `polygons`")));
        }
        Ok(Some(SpilledGrid::new(georeference.dim(), ValueType::U32, false, workspace)?))
    }

    fn first_pass(&self) -> Result<StripLabels> {
        let (map, context) = (&self.strips.map, self.strips.context);
        let options = self.options.on(map, context)?;
        let spill = temporary_file().map_err(|error| landbridge::Error::Spill { cause: error.to_string() })?;
        let dim = map.georeference().dim();
        let mut survey = map.with_file_name(StripSurvey::new(dim, &options, self.portions.cells_labelled, spill))?;
        context.stage(Stage::Analysing);
        self.strips.read("counting the regions", |strip| map.with_file_name(survey.add(&strip.grid())))?;
        if options.select.is_some() && !survey.has_cells() {
            return Err(map.fault(NOTHING_SELECTED));
        }
        map.with_file_name(survey.finish())
    }

    /// `take` is given the labels of each strip, and its first row.
    fn second_pass(
        &self,
        labels: &mut StripLabels,
        totals: &mut Option<ZonalTotals>,
        mut take: impl FnMut(usize, View) -> Result<()>,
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
        let number = |raster: &Raster| {
            let grid = raster.grid();
            totals.as_mut().map_or(Ok(()), |totals| totals.add_map_rows(&grid, next_row))?;
            let mut add_up_and_take = |strip: View| {
                totals.as_mut().map_or(Ok(()), |totals| totals.add_zones(strip, next_row))?;
                next_row += strip.dim().0;
                take(next_row - strip.dim().0, strip)
            };
            match labels.add(&grid, |strip| add_up_and_take(strip).map_err(Failure::Output)) {
                Ok(()) => Ok(()),
                Err(Failure::Engine(error)) => self.strips.map.with_file_name(Err(error)),
                Err(Failure::Output(error)) => Err(error),
            }
        };
        self.strips.read_again("numbering the regions", number).map(drop)
    }

    fn with_table(
        &self,
        regions: &mut StripRegions,
        zonal: Option<&ZonalFigures>,
        write: impl FnOnce(Table) -> Result<()>,
    ) -> Result<()> {
        let (map, mut outcome) = (&self.strips.map, Ok(()));
        let regions = regions.read().map_while(|region| region.map_err(|error| outcome = Err(error)).ok());
        write(zonal.iter().fold(region_columns(map, regions), |columns, zonal| zonal.add_to(columns)).finish())?;
        map.with_file_name(outcome)
    }
}

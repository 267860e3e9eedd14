//! Reading a map a strip at a time.

use std::collections::HashSet;

use landbridge::{Cell, MAX_CELLS, SpilledGrid, Task, Workspace};
use landbridge_formats::raster::{Raster, StripReader};
use landbridge_map::{Context, Map, Mask, Result, Stage};

use super::budget::CELLS_OF_A_LAYER;
use crate::shared::Job;

/// The map of a job that is to run in strips.
pub struct Strips<'a> {
    pub(super) reader: StripReader<'a>,
    /// It has no cells.
    pub map: Map,
    /// The reader and the map are cut to its window.
    pub(super) mask: Option<Mask>,
    pub(super) job: &'a Job<'a>,
    pub(super) rows_read: usize,
    /// The job's, with no more threads than the memory allows.
    pub context: Context<'a>,
}

impl Strips<'_> {
    /// Reads the map for the first time, and warns as reading it whole does.
    pub fn read(&self, stage: &'static str, visit: impl FnMut(&Raster) -> Result<()> + Send) -> Result<()> {
        let context = self.context;
        let (warnings, cells_inside) = context.in_thread_pool(|| self.read_again(stage, visit))?;
        context.warn_of_each(&warnings);
        self.mask.as_ref().map_or(Ok(()), |mask| mask.report(cells_inside, &self.map, self.job.inputs, context))
    }

    /// Returns the warnings that reading gave, once each, and how many cells are inside the mask.
    pub fn read_again(
        &self,
        stage: &'static str,
        mut visit: impl FnMut(&Raster) -> Result<()>,
    ) -> Result<(Vec<String>, usize)> {
        let task = Task::begin(stage, self.map.georeference().dim().0 as u64);
        let (mut warnings, mut seen) = (Vec::new(), HashSet::new());
        let mut cells_inside = 0;
        for rows in self.reader.strips(self.rows_read) {
            let mut raster = self.reader.read(rows.clone())?;
            if let Some(mask) = &self.mask {
                let mut valid = mask.inside(rows.clone(), CELLS_OF_A_LAYER)?;
                cells_inside += valid.iter().filter(|&&inside| inside).count();
                if let Some(own) = &raster.mask {
                    valid &= own;
                }
                raster.mask = Some(valid);
            }
            visit(&raster)?;
            warnings.extend(raster.warnings.into_iter().filter(|warning| seen.insert(warning.clone())));
            task.advance(rows.len() as u64)?;
        }
        Ok((warnings, cells_inside))
    }

    /// Copies the cells to temporary files, and gives them with the map that they belong to.
    pub fn spill(self, workspace: &Workspace) -> Result<(Map, SpilledGrid)> {
        let (mut map, georeference) = (self.map.clone(), self.map.georeference());
        let (rows, cols) = georeference.dim();
        if rows * cols > MAX_CELLS {
            return map.with_file_name(Err(landbridge::Error::TooLarge { rows, cols }));
        }
        let mut cells = SpilledGrid::new(georeference.dim(), map.value_type(), georeference.wraps(), workspace)?;
        let mut next_row = 0;
        self.read("reading", |strip| {
            if next_row == 0 {
                map = map.clone().like_strip(strip);
            }
            self.map.with_file_name(cells.write(Cell::new(next_row, 0), &strip.grid()))?;
            next_row += strip.values.view().dim().0;
            Ok(())
        })?;
        self.context.stage(Stage::Analysing);
        Ok((map, cells))
    }
}

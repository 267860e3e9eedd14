//! The sizes of the sources that their cells do not measure: thin ones, and those that share another's cells.

use landbridge::{Cell, SourceStats, Spacing, Task, try_collect, try_extend};
use landbridge_formats::Result;
use landbridge_geo::significant;

use crate::covering::Footprint;
use crate::runs::{Run, hold, merge};

/// The shares of cells are good to more digits than this, so a plot of 1,404 m² comes out as that.
const DIGITS: usize = 11;

/// How much of the map is a source's own.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct OwnSize {
    cells: usize,
    area: f64,
    first: Cell,
}

impl OwnSize {
    /// Puts it in place of what the engine measured.
    pub fn correct(self, stats: &mut SourceStats) {
        if self.cells != stats.cells {
            stats.middle = self.first;
        }
        stats.cells = self.cells;
        stats.area = significant(self.area, DIGITS).to_f64();
    }
}

/// The features of one ID.
pub(super) struct Features<'a>(pub Vec<&'a Footprint>);

impl Features<'_> {
    pub fn have_slivers(&self) -> bool {
        self.0.iter().any(|footprint| footprint.slivers.is_some())
    }

    /// All the cells that they cover.
    pub fn runs(&self) -> Result<Vec<Run>> {
        self.merged(|footprint| &footprint.runs)
    }

    fn merged(&self, of_one: impl Fn(&Footprint) -> &[Run]) -> Result<Vec<Run>> {
        let mut runs = Vec::new();
        try_extend(&mut runs, self.0.iter().flat_map(|footprint| of_one(footprint)).copied())?;
        merge(&mut runs);
        Ok(runs)
    }

    /// Adds their cells to the sizes of the sources that `counts_for` names, and their slivers to the areas of those
    /// that `weighs_for` names. Sources are counted from 1. Cells that are borrowed have no area, since their holder
    /// counts them, unless there is only one: that is how a site is measured.
    pub fn measure(
        &self,
        spacing: &Spacing,
        are_borrowed: bool,
        counts_for: impl Fn(Cell) -> Option<u32>,
        weighs_for: impl Fn(Cell) -> Option<u32>,
        sizes: &mut [Option<OwnSize>],
    ) -> Result<()> {
        let task = Task::unnamed();
        let mut pace = task.pace();
        let mut whole = self.merged(Footprint::whole)?;
        if are_borrowed && whole.iter().map(|run| run.cols().len()).sum::<usize>() > 1 {
            whole.clear();
        }
        for cell in self.runs()?.into_iter().flat_map(Run::cells) {
            pace.advance(1)?;
            let Some(source) = counts_for(cell) else { continue };
            let size = sizes[source as usize - 1].get_or_insert(OwnSize { first: cell, ..OwnSize::default() });
            size.cells += 1;
            if hold(&whole, cell) {
                size.area += spacing.cell_area(cell);
            }
        }
        let slivers = try_collect(self.0.iter().filter_map(|footprint| footprint.slivers.as_deref()))?;
        for &(run, share) in slivers.iter().flat_map(|slivers| &slivers.shares) {
            for cell in run.cells() {
                if let Some(size) = weighs_for(cell).and_then(|source| sizes[source as usize - 1].as_mut()) {
                    size.area += share * spacing.cell_area(cell);
                }
            }
            pace.advance(run.cols().len())?;
        }
        Ok(())
    }
}

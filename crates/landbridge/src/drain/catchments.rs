//! The land that drains to each of some cells.

use ndarray::Array2;

use super::result::Drainage;
use crate::cells::bits;
use crate::{Cell, Error, Result, Task, try_filled, try_push, zeroed};

/// The catchments of some outlets, each without those above it.
#[derive(Clone, Debug)]
pub struct Catchments {
    /// The first outlet that each cell drains to, counted from 1, or 0. Of several outlets on one cell, the first has all.
    pub labels: Array2<u32>,
    /// One for each outlet.
    pub all: Vec<Catchment>,
}

/// The land that drains to one outlet before any other.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Catchment {
    /// Its number of cells.
    pub cells: usize,
    /// Its area, in the square of the spacing's unit.
    pub area: f64,
    /// The outlet that its own drains to next, or 0.
    pub downstream: u32,
    /// Whether any cell of the rim drains to its outlet, so that land beyond the map may too.
    pub is_cut_short: bool,
}

impl Drainage {
    /// Takes time in proportion to the catchments' cells.
    ///
    /// # Errors
    /// [`Error::SiteOffGrid`], or [`Error::SiteOnInvalidCell`] for a cell that water does not pass.
    pub fn catchments(&self, outlets: &[Cell]) -> Result<Catchments> {
        let (shape, task) = (self.shape, Task::begin("finding the catchments", 0));
        let (mut labels, mut all) = (zeroed::<u32>(shape.len())?, try_filled(Catchment::default(), outlets.len())?);
        for (site, &cell) in outlets.iter().enumerate().rev() {
            match (shape.contains(cell), self.holds(cell)) {
                (false, _) => return Err(Error::SiteOffGrid { site, cell }),
                (_, false) => return Err(Error::SiteOnInvalidCell { site, cell }),
                _ => labels[shape.index(cell)] = site as u32 + 1,
            }
        }
        let (mut waiting, mut pace) = (Vec::new(), task.pace());
        for (label, &outlet) in (1..).zip(outlets) {
            if labels[shape.index(outlet)] == label {
                try_push(&mut waiting, shape.index(outlet) as u32)?;
            }
            while let Some(index) = waiting.pop().map(|index| index as usize) {
                for donor in bits::ones(self.donors(index)).map(|direction| shape.step(index, direction)) {
                    if labels[donor] == 0 {
                        labels[donor] = label;
                        try_push(&mut waiting, donor as u32)?;
                    }
                }
                pace.advance(1)?;
            }
        }
        for (row, labels) in labels.chunks(shape.cols).enumerate() {
            let mut col = 0;
            let sizes = self.spacing.row_sizes(row);
            for run in labels.chunk_by(u32::eq) {
                if let Some(catchment) = all.get_mut((run[0] as usize).wrapping_sub(1)) {
                    catchment.cells += run.len();
                    catchment.area += (col..col + run.len()).map(|col| sizes.area(col)).sum::<f64>();
                }
                col += run.len();
            }
            pace.advance(shape.cols)?;
        }
        if let Some(area) = self.spacing.common_area() {
            all.iter_mut().for_each(|catchment| catchment.area = catchment.cells as f64 * area);
        }
        self.link(outlets, &labels, &mut all)?;
        Ok(Catchments { labels: shape.array(labels), all })
    }

    /// Tells each catchment where it drains, and whether the rim drains to it.
    fn link(&self, outlets: &[Cell], labels: &[u32], all: &mut [Catchment]) -> Result<()> {
        let label_below = |index: usize| self.next_index(index).map_or(0, |next| labels[next]);
        for (catchment, &outlet) in all.iter_mut().zip(outlets) {
            catchment.downstream = label_below(self.shape.index(outlet));
        }
        self.rim.for_each_set(|index| {
            all.get_mut((label_below(index) as usize).wrapping_sub(1))
                .into_iter()
                .for_each(|own| own.is_cut_short = true);
        })?;
        pass_on_cut_short(all, outlets.iter().map(|&outlet| labels[self.shape.index(outlet)]));
        Ok(())
    }
}

/// What is cut short cuts short all below it, and any other whose outlet has its label.
pub(super) fn pass_on_cut_short(all: &mut [Catchment], labels_at_outlets: impl Iterator<Item = u32>) {
    for first in 0..all.len() {
        let mut label = if all[first].is_cut_short { all[first].downstream as usize } else { 0 };
        while label != 0 && !std::mem::replace(&mut all[label - 1].is_cut_short, true) {
            label = all[label - 1].downstream as usize;
        }
    }
    for (site, label) in labels_at_outlets.enumerate() {
        all[site].is_cut_short = all[label as usize - 1].is_cut_short;
    }
}

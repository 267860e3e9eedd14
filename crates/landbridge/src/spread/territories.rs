//! The sources of a spread and the ground that is nearest to each, before any link is asked for.

use std::sync::Arc;

use ndarray::Array2;

use super::field::Field;
use super::forest::{self, Candidate};
use super::result::Spread;
use super::{manhattan, steps, straight};
use crate::landscape::{Ground, Layout, Metric, Places, SourceStats, Twins, measure_sources};
use crate::{Cell, Number, Result, Task, try_copy, zeroed};

/// The result of [`territories`](crate::territories). It borrows nothing from the grid.
#[derive(Debug)]
pub struct Territories {
    /// The number of sources.
    pub sources: usize,
    /// As [`Spread::site_sources`].
    pub site_sources: Vec<u32>,
    /// As [`Spread::source_values`].
    pub source_values: Vec<Number>,
    pub(super) opened_cells: usize,
    pub(super) ground: Ground,
    pub(super) state: State,
    /// The links between sources on one cell and then, in a field, those where two sources' lands touch.
    pub(super) offers: Vec<Candidate<[u32; 2]>>,
}

#[derive(Clone, Debug)]
pub(super) enum State {
    Sources(Places),
    Grown(Field, Twins),
}

/// Each cell's nearest source.
#[derive(Clone, Debug)]
pub struct Nearest {
    /// The source's number, or 0 for a cell that no source reaches. Straight lines reach invalid cells too.
    /// Of several sources on the same cells, the first owns all.
    pub owner: Array2<u32>,
    /// The length from it, or infinity where the owner is 0.
    pub distance: Array2<f64>,
}

impl Territories {
    /// The threads and instructions that later work on it may use.
    pub fn execution(&self) -> crate::Execution {
        self.ground.execution
    }

    /// How the lengths are measured.
    pub fn metric(&self) -> Metric {
        self.ground.metric
    }

    /// Finds how the sources merge.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`](crate::Error::OutOfMemory) or [`Error::Cancelled`](crate::Error::Cancelled).
    pub fn link(self: &Arc<Self>) -> Result<Spread> {
        let (ground, sources, offers) = (&self.ground, self.sources, self.offers.iter().copied());
        let (links, meetings) = match &self.state {
            State::Sources(places) if self.metric() == Metric::Straight => {
                forest::span(sources, offers.chain(straight::links(places, sources, ground)?))?
            }
            State::Sources(Places { layout: Layout::Points(points), .. }) => {
                (manhattan::links(points, ground.shape, ground.connectivity, &ground.execution)?, Vec::new())
            }
            _ => forest::span(sources, offers)?,
        };
        let (site_sources, source_values) = (try_copy(&self.site_sources)?, try_copy(&self.source_values)?);
        let (opened_cells, territories) = (self.opened_cells, self.clone());
        Ok(Spread { sources, links, site_sources, source_values, opened_cells, territories, meetings })
    }

    /// The first source that each cell is part of, or 0.
    ///
    /// # Errors
    /// [`Error::TooLarge`](crate::Error::TooLarge) or [`Error::OutOfMemory`](crate::Error::OutOfMemory).
    pub fn source_cells(&self) -> Result<Array2<u32>> {
        let shape = self.ground.shape.checked()?;
        let mut sources = zeroed(shape.len())?;
        self.for_each_source_cell(|cell, source| {
            let first: &mut u32 = &mut sources[shape.index(cell)];
            if *first == 0 {
                *first = source as u32 + 1;
            }
        })?;
        Ok(shape.array(sources))
    }

    /// Each cell's nearest source and the length from it.
    ///
    /// # Errors
    /// [`Error::TooLarge`](crate::Error::TooLarge) or [`Error::OutOfMemory`](crate::Error::OutOfMemory).
    pub fn nearest(&self) -> Result<Nearest> {
        let ground = &self.ground;
        let shape = ground.shape.checked()?;
        let of_field = |field: &Field| -> Result<_> {
            let mut owner = zeroed(shape.len())?;
            let mut distance = zeroed(shape.len())?;
            Task::begin("finding the nearest sources", shape.len() as u64).in_batches(shape.len(), |batch| {
                owner[batch.clone()].copy_from_slice(&field.owner[batch.clone()]);
                for (index, distance) in batch.clone().zip(&mut distance[batch]) {
                    *distance = field.length(index);
                }
            })?;
            Ok((owner, distance))
        };
        let (owner, distance) = match &self.state {
            State::Grown(field, _) => of_field(field)?,
            State::Sources(places) if self.metric() == Metric::Straight => straight::nearest::<true>(places, ground)?,
            State::Sources(places) => of_field(&steps::grow(places.to_map(shape)?, ground)?)?,
        };
        Ok(Nearest { owner: shape.array(owner), distance: shape.array(distance) })
    }

    /// The distances of [`nearest`](Self::nearest), which along straight lines take less time than with the owners.
    ///
    /// # Errors
    /// Those of that method.
    pub fn distances(&self) -> Result<Array2<f64>> {
        match &self.state {
            State::Sources(places) if self.metric() == Metric::Straight => {
                Ok(self.ground.shape.checked()?.array(straight::nearest::<false>(places, &self.ground)?.1))
            }
            _ => Ok(self.nearest()?.distance),
        }
    }

    /// The size and place of each source, in order.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`](crate::Error::OutOfMemory) or [`Error::Cancelled`](crate::Error::Cancelled).
    pub fn measure_sources(&self) -> Result<Vec<SourceStats>> {
        measure_sources(self.sources, &self.ground.spacing, |visit| self.for_each_source_cell(visit))
    }

    /// Visits each cell of a source, with that source counted from 0.
    fn for_each_source_cell(&self, mut visit: impl FnMut(Cell, usize)) -> Result<()> {
        let shape = self.ground.shape;
        match &self.state {
            State::Sources(places) => places.for_each(shape, |cell, source| {
                visit(cell, source as usize - 1);
                Ok(())
            }),
            State::Grown(field, twins) => Task::unnamed().in_batches(shape.len(), |batch| {
                for index in batch {
                    if field.is_source(index) {
                        twins.from(field.owner[index]).for_each(|source| visit(shape.cell(index), source as usize - 1));
                    }
                }
            }),
        }
    }
}

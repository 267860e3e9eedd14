//! The forest of a spread, and what can be asked of it.

use std::sync::Arc;

use ndarray::Array2;

use super::territories::{Nearest, State, Territories};
use super::{Link, manhattan};
use crate::landscape::{Layout, Metric, Places, SourceStats};
use crate::structures::{DisjointSets, FloatSum};
use crate::{Cell, Number, Result, Spacing, Task, try_collect, try_extend};

/// How the sources merge. It borrows nothing from the grid.
#[derive(Clone, Debug)]
pub struct Spread {
    /// The number of sources.
    pub sources: usize,
    /// The minimum spanning forest of the sources, shortest link first.
    pub links: Vec<Link>,
    /// For [`Sources::Sites`](crate::Sources::Sites), the source of each site.
    pub site_sources: Vec<u32>,
    /// For [`Sources::NumberedBy`](crate::Sources::NumberedBy), the value of each source.
    pub source_values: Vec<Number>,
    /// How many cells could be crossed only because an [`Edit`](crate::Edit) gave them a cost.
    pub opened_cells: usize,
    /// What it was found from.
    pub territories: Arc<Territories>,
    /// Two cells for each link, in the order in which they were found:
    /// its ends for straight lines, and in a field the neighbours at which its halves meet.
    pub(super) meetings: Vec<[u32; 2]>,
}

impl Spread {
    /// How the lengths were measured.
    pub fn metric(&self) -> Metric {
        self.territories.ground.metric
    }

    /// The number of groups left at the end: 1 unless obstacles keep some sources apart.
    pub fn groups(&self) -> usize {
        self.sources - self.links.len()
    }

    /// The length of the last link, or 0 if there is none.
    pub fn longest_link(&self) -> f64 {
        self.links.last().map_or(0.0, |link| link.length)
    }

    /// The sum of the links' lengths.
    pub fn total_length(&self) -> f64 {
        let mut total = FloatSum::ZERO;
        for link in &self.links {
            total.add(link.length);
        }
        total.divided_by(1.0)
    }

    /// The year in which all sources are one, if the metric is [`Metric::Steps`] and that year comes.
    /// Both ends of a link grow by one move a year, so a link of length `d` closes in year `d / 2`.
    pub fn years(&self) -> Option<u64> {
        if self.metric() != Metric::Steps || self.groups() != 1 {
            return None;
        }
        Some(self.longest_link() as u64 / 2)
    }

    /// The group of each source once the links up to `length` have closed.
    /// Groups are numbered from 1 in the order of their first sources.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`](crate::Error::OutOfMemory) or [`Error::Cancelled`](crate::Error::Cancelled).
    pub fn groups_within(&self, length: f64) -> Result<Vec<u32>> {
        let task = Task::begin("grouping the sources", (self.links.len() + self.sources + 1) as u64);
        let mut groups = DisjointSets::new(self.sources + 1)?;
        task.in_batches(self.links.len(), |batch| {
            for link in self.links[batch].iter().filter(|link| link.length <= length) {
                groups.unite(link.from, link.to);
            }
        })?;
        let mut numbers = groups.into_numbers(&task)?;
        numbers.remove(0);
        Ok(numbers)
    }

    /// The cells at which `links[link]` leaves `from` and reaches `to`.
    ///
    /// # Panics
    /// If there is no such link.
    pub fn ends(&self, link: usize) -> [Cell; 2] {
        match &self.territories.state {
            State::Sources(Places { layout: Layout::Points(points), .. }) => {
                [self.links[link].from, self.links[link].to].map(|source| points[source as usize - 1])
            }
            State::Sources(_) => self.meeting(link),
            State::Grown(field, _) => {
                self.meeting(link).map(|cell| field.way_back(cell, &self.territories.ground).last().unwrap_or(cell))
            }
        }
    }

    /// A shortest path of `links[link]`, from `from` to `to`: every cell of it, or the two ends of a straight line.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`](crate::Error::OutOfMemory) or [`Error::Cancelled`](crate::Error::Cancelled).
    ///
    /// # Panics
    /// If there is no such link.
    pub fn path(&self, link: usize) -> Result<Vec<Cell>> {
        Task::unnamed().advance(0)?;
        if let State::Grown(field, _) = &self.territories.state {
            let [first_half, second_half] =
                self.meeting(link).map(|cell| field.way_back(cell, &self.territories.ground));
            let mut path = try_collect(first_half)?;
            path.reverse();
            try_extend(&mut path, second_half)?;
            return Ok(path);
        }
        let [from, to] = self.ends(link);
        if self.metric() == Metric::Straight || from == to {
            try_collect([from, to])
        } else {
            manhattan::path(from, to, self.territories.ground.connectivity)
        }
    }

    /// The length of the path of `links[link]` on the ground, in the spacing's unit, whatever it costs.
    ///
    /// # Errors
    /// Those of [`Self::path`].
    ///
    /// # Panics
    /// If there is no such link.
    pub fn ground_length(&self, link: usize) -> Result<f64> {
        let spacing = &self.territories.ground.spacing;
        if matches!(self.territories.state, State::Sources(_))
            && self.metric() == Metric::Steps
            && *spacing == Spacing::default()
        {
            // A contest's square may be too large to walk across.
            let [from, to] = self.ends(link);
            return Ok(manhattan::path_length(from, to, self.territories.ground.connectivity));
        }
        let length = |from, to| {
            if self.metric() == Metric::Straight { spacing.distance(from, to) } else { spacing.move_length(from, to) }
        };
        Ok(self.path(link)?.array_windows().map(|&[from, to]| length(from, to)).sum())
    }

    /// As [`Territories::source_cells`].
    ///
    /// # Errors
    /// Those of that method.
    pub fn source_cells(&self) -> Result<Array2<u32>> {
        self.territories.source_cells()
    }

    /// As [`Territories::nearest`].
    ///
    /// # Errors
    /// Those of that method.
    pub fn nearest(&self) -> Result<Nearest> {
        self.territories.nearest()
    }

    /// As [`Territories::measure_sources`].
    ///
    /// # Errors
    /// Those of that method.
    pub fn measure_sources(&self) -> Result<Vec<SourceStats>> {
        self.territories.measure_sources()
    }

    fn meeting(&self, link: usize) -> [Cell; 2] {
        // A caller may have filtered or reordered `links`. Each merge leaves one group fewer, which tells which it was.
        let merge = self.sources - 1 - self.links[link].groups_left as usize;
        self.meetings[merge].map(|index| self.territories.ground.shape.cell(index as usize))
    }
}

//! Walking up from outlets, for their catchments and their streams.

use super::{ON_THE_RIM, STREAM, SpilledDrainage};
use crate::cells::bits;
use crate::drain::catchments::{Catchment, pass_on_cut_short};
use crate::drain::state::{END, OUTSIDE, back, direction_in};
use crate::{Cell, Error, Result, Task, try_filled, try_push};

/// A cell of a stream, with the streams into it that are still to be walked.
struct Junction {
    index: u32,
    unwalked: u8,
    /// The greatest order that has come in, and its own so far.
    greatest: u8,
    order: u8,
}

impl SpilledDrainage {
    /// A bit for each neighbour that drains to a cell, and one for each of those that has a flag.
    #[inline(always)]
    fn donors(&mut self, index: usize, flag: u8) -> [u64; 2] {
        let (mut all, mut flagged) = (0, 0);
        for (direction, way) in self.ways.around(index).into_iter().enumerate() {
            all |= u64::from(direction_in(way) == back(direction)) << direction;
            flagged |= u64::from(way & flag != 0) << direction;
        }
        [all, all & flagged]
    }

    /// As [`Drainage::catchments`](crate::Drainage::catchments). Their cells are then in [`labels`](Self::labels).
    ///
    /// # Errors
    /// Those of that method; [`Error::Spill`].
    pub fn catchments(&mut self, outlets: &[Cell]) -> Result<Vec<Catchment>> {
        let (shape, task) = (self.shape, Task::begin("finding the catchments", 0));
        self.labels.pages.clear();
        for (site, &cell) in outlets.iter().enumerate().rev() {
            match shape.contains(cell).then(|| direction_in(self.ways.at(cell))) {
                None => return Err(Error::SiteOffGrid { site, cell }),
                Some(OUTSIDE) => return Err(Error::SiteOnInvalidCell { site, cell }),
                Some(_) => *self.labels.get_mut(shape.index(cell)) = site as u32 + 1,
            }
        }
        let mut all = try_filled(Catchment::default(), outlets.len())?;
        let (mut waiting, mut pace, common_area) = (Vec::new(), task.pace(), self.spacing.common_area());
        for (label, (&outlet, catchment)) in (1..).zip(outlets.iter().zip(&mut all)) {
            if self.labels.at(outlet) == label {
                try_push(&mut waiting, shape.index(outlet) as u32)?;
            }
            while let Some(index) = waiting.pop().map(|index| index as usize) {
                let [donors, on_the_rim] = self.donors(index, ON_THE_RIM);
                catchment.cells += 1;
                catchment.area += common_area.map_or_else(|| self.spacing.cell_area(shape.cell(index)), |_| 0.0);
                catchment.is_cut_short |= on_the_rim != 0;
                for donor in bits::ones(donors).map(|direction| shape.step(index, direction)) {
                    let own = self.labels.get_mut(donor);
                    if *own == 0 {
                        *own = label;
                        try_push(&mut waiting, donor as u32)?;
                    }
                }
                pace.advance(1)?;
            }
            catchment.area = common_area.map_or(catchment.area, |area| area * catchment.cells as f64);
        }
        for (catchment, &outlet) in all.iter_mut().zip(outlets) {
            let direction = direction_in(self.ways.at(outlet));
            catchment.downstream =
                if direction < END { self.labels.at(shape.beside(outlet, direction.into())) } else { 0 };
        }
        self.ways.pages.check().and(self.labels.pages.check())?;
        pass_on_cut_short(&mut all, outlets.iter().map(|&outlet| self.labels.at(outlet)));
        Ok(all)
    }

    /// How many [streams](crate::Drainage::streams) there are, and their greatest order.
    ///
    /// # Errors
    /// [`Error::Spill`].
    pub fn count_streams(&mut self) -> Result<(usize, u32)> {
        let task = Task::begin("tracing the streams", 0);
        let (mut count, mut greatest_order, mut way, mut pace) = (0, 0, Vec::new(), task.pace());
        for end in 0..self.large_ends.len() {
            let mut next = Some(self.shape.index(self.large_ends[end].0));
            loop {
                if let Some(index) = next.take() {
                    let [_, inflows] = self.donors(index, STREAM);
                    // Each stream starts at a head or a junction, but none at an outlet.
                    count += usize::from(inflows.count_ones() != 1 && !way.is_empty());
                    try_push(
                        &mut way,
                        Junction { index: index as u32, unwalked: inflows as u8, greatest: 0, order: 1 },
                    )?;
                    pace.advance(1)?;
                }
                let here = way.last_mut().expect("the walk is not over");
                if here.unwalked != 0 {
                    next = Some(self.shape.step(here.index as usize, here.unwalked.trailing_zeros() as usize));
                    here.unwalked &= here.unwalked - 1;
                    continue;
                }
                let order = way.pop().map_or(0, |done| done.order);
                let Some(below) = way.last_mut() else { break };
                below.order = below.order.max(order + u8::from(order == below.greatest));
                (below.greatest, greatest_order) = (below.greatest.max(order), greatest_order.max(order));
            }
        }
        self.ways.pages.check().map(|()| (count, greatest_order.into()))
    }
}

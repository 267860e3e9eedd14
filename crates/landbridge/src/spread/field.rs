//! Each cell's nearest source and the way back to it.

use crate::Cell;
use crate::landscape::Ground;

/// The steps of a cell that no source reaches.
pub(super) const UNREACHED: u32 = u32::MAX - 1;
/// The direction back from a cell of a source, or from one that no source reaches.
pub(super) const NO_WAY_BACK: u8 = 8;

#[derive(Clone, Debug)]
pub(super) struct Field {
    /// The nearest source, or 0 where none reaches.
    pub owner: Vec<u32>,
    pub lengths: Lengths,
}

#[derive(Clone, Debug)]
pub(super) enum Lengths {
    Steps(Vec<u32>),
    /// Free cells give a path stretches of equal cost, so the way back has to be recorded.
    Costs {
        totals: Vec<f64>,
        back: Vec<u8>,
    },
}

impl Field {
    /// The length from a cell's nearest source, or infinity.
    pub fn length(&self, index: usize) -> f64 {
        match &self.lengths {
            _ if self.owner[index] == 0 => f64::INFINITY,
            Lengths::Steps(steps) => steps[index].into(),
            Lengths::Costs { totals, .. } => totals[index],
        }
    }

    #[inline]
    pub fn is_source(&self, index: usize) -> bool {
        match &self.lengths {
            Lengths::Steps(steps) => steps[index] == 0,
            Lengths::Costs { back, .. } => back[index] == NO_WAY_BACK && self.owner[index] != 0,
        }
    }

    /// A shortest path from a reached cell to its nearest source.
    pub fn way_back(&self, from: Cell, ground: &Ground) -> impl Iterator<Item = Cell> {
        let shape = ground.shape;
        let step_back = move |&cell: &Cell| {
            let index = shape.index(cell);
            let mut previous = None;
            match &self.lengths {
                _ if self.is_source(index) => {}
                Lengths::Costs { back, .. } => previous = Some(shape.step(index, back[index].into())),
                Lengths::Steps(steps) => shape.for_neighbours(cell, ground.connectivity, |direction, neighbour| {
                    let is_nearer = steps[neighbour] == steps[index] - 1 && self.owner[neighbour] == self.owner[index];
                    if is_nearer && ground.allows(index, direction) {
                        previous.get_or_insert(neighbour);
                    }
                }),
            }
            previous.map(|index| shape.cell(index))
        };
        std::iter::successors(Some(from), step_back)
    }
}

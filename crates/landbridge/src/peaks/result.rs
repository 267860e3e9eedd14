//! The peaks that were found.

use crate::cells::Order;
use crate::grid::Shape;
use crate::merge_tree::Turn;
use crate::{Cell, Number};

/// The peaks, the most prominent first. Of equally prominent ones the higher comes first, and then row by row.
#[derive(Clone, Debug)]
pub struct Peaks {
    pub(super) records: Vec<Record>,
    pub(super) order: Order,
    pub(super) shape: Shape,
}

/// A summit, and how it stands among the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Peak {
    /// The summit: the first cell of its height.
    pub cell: Cell,
    /// The summit's height.
    pub height: Number,
    /// How far it stands above its saddle or, without one, above the lowest cell that it is connected to.
    /// It is exact for integers, and an `f64` for floats.
    pub prominence: Number,
    /// Where it joins higher ground, unless it is the highest of all that it is connected to.
    pub saddle: Option<Saddle>,
    /// False if the ground above its saddle touches the rim, as a higher saddle may then lie off the map.
    pub certain: bool,
}

/// The highest cell by which a peak is joined to a higher one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Saddle {
    /// Where it lies.
    pub cell: Cell,
    /// Its height.
    pub height: Number,
    /// The highest peak on the other side, as its place among the peaks, from 0. It always comes before this one.
    pub parent: usize,
}

/// A [`Peak`] in a quarter of the room.
#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    pub summit: Turn,
    /// The saddle, or with no parent only the rank of the lowest cell.
    pub foot: Turn,
    pub parent: Option<u32>,
    pub certain: bool,
}

impl Peaks {
    /// The number of peaks.
    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// Whether no peak is prominent enough.
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// The peak at this place, from 0.
    pub fn get(&self, place: usize) -> Option<Peak> {
        self.records.get(place).map(|record| self.peak(record))
    }

    /// Each peak, in order.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Peak> {
        self.records.iter().map(
            #[inline(always)]
            |record| self.peak(record),
        )
    }

    #[inline(always)]
    fn peak(&self, &Record { summit, foot, parent, certain }: &Record) -> Peak {
        let saddle = |parent: u32| Saddle {
            cell: self.shape.cell(foot.cell as usize),
            height: self.order.number(foot.rank),
            parent: parent as usize,
        };
        Peak {
            cell: self.shape.cell(summit.cell as usize),
            height: self.order.number(summit.rank),
            prominence: self.order.difference(summit.rank, foot.rank),
            saddle: parent.map(saddle),
            certain,
        }
    }
}

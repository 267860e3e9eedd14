//! The cells of a text raster, in the narrowest of `i32`, `i64` and `f64` that holds them as they are written.

use landbridge::{Number, Values};

use crate::Result;
use crate::cells::{array, push};

pub(super) enum TextCells {
    Narrow(Vec<i32>),
    Wide(Vec<i64>),
    Float(Vec<f64>),
}

fn converted<T: Copy, U: bytemuck::Zeroable>(cells: &[T], convert: impl Fn(T) -> U) -> Result<Vec<U>> {
    let mut wider = landbridge::zeroed(cells.len())?;
    wider.iter_mut().zip(cells).for_each(|(wide, &cell)| *wide = convert(cell));
    Ok(wider)
}

impl TextCells {
    pub fn new() -> Self {
        Self::Narrow(Vec::new())
    }

    /// Widens the type to hold `number`. Cells outside the window count too, so that every window has one type.
    pub fn make_room_for(&mut self, number: Number) -> Result<()> {
        let fits = |bits: u32| matches!(number, Number::Int(whole) if matches!(whole >> (bits - 1), 0 | -1));
        match self {
            Self::Narrow(cells) if !fits(64) => *self = Self::Float(converted(cells, f64::from)?),
            Self::Narrow(cells) if !fits(32) => *self = Self::Wide(converted(cells, i64::from)?),
            Self::Wide(cells) if !fits(64) => *self = Self::Float(converted(cells, |cell| cell as f64)?),
            _ => {}
        }
        Ok(())
    }

    pub fn push(&mut self, number: Number) -> Result<()> {
        self.make_room_for(number)?;
        match (self, number) {
            (Self::Narrow(cells), Number::Int(whole)) => push(cells, whole as i32),
            (Self::Wide(cells), Number::Int(whole)) => push(cells, whole as i64),
            (Self::Float(cells), _) => push(cells, number.to_f64()),
            _ => unreachable!("a fraction makes the cells floats"),
        }
    }

    pub fn into_values(self, dim: (usize, usize)) -> Values {
        match self {
            Self::Narrow(cells) => array(dim, cells).into(),
            Self::Wide(cells) => array(dim, cells).into(),
            Self::Float(cells) => array(dim, cells).into(),
        }
    }
}

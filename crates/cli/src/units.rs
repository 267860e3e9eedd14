//! Between the numbers that a raster stores, in which it is analysed, and the real units that users give and get.

use landbridge::{Grid, Number, Selection};
use landbridge_formats::raster::Scaling;
use ndarray::Array2;

/// A raster's scale and offset, if it has any.
#[derive(Clone, Copy, Default)]
pub(crate) struct Units(pub Option<Scaling>);

pub(crate) fn significant(value: f64, digits: usize) -> Number {
    Number::F64(format!("{value:.*e}", digits - 1).parse().unwrap_or(value))
}

impl Units {
    /// Whether greater stored numbers are lesser real values.
    pub fn is_reversed(self) -> bool {
        self.0.is_some_and(|scaling| scaling.scale < 0.0)
    }

    pub fn real(self, stored: Number) -> Number {
        self.real_total(stored, || 1)
    }

    /// The real value of a sum of `count` stored numbers.
    pub fn real_total(self, stored: Number, count: impl FnOnce() -> usize) -> Number {
        let Some(Scaling { scale, offset }) = self.0 else { return stored };
        // A decimal scale is not exact in binary: 1234 × 0.1 should print as 123.4.
        significant(stored.to_f64() * scale + offset * count() as f64, 14)
    }

    pub fn real_difference(self, stored: Number) -> Number {
        Self(self.0.map(|scaling| Scaling { scale: scaling.scale.abs(), offset: 0.0 })).real(stored)
    }

    pub fn stored(self, real: Number) -> Number {
        self.0.map_or(real, |scaling| scaling.stored(real))
    }

    pub fn stored_difference(self, real: Number) -> Number {
        self.0.map_or(real, |scaling| scaling.stored_difference(real))
    }

    pub fn stored_selection(self, real: &Selection) -> Selection {
        real.ranges().iter().fold(Selection::new(), |stored, &(low, high)| {
            let (low, high) = if self.is_reversed() { (high, low) } else { (low, high) };
            stored.range(self.stored(low), self.stored(high))
        })
    }
}

/// `convert` of each cell, and NaN for the invalid ones.
pub(crate) fn to_floats(grid: &Grid, convert: impl Fn(f64) -> f64) -> landbridge::Result<Array2<f64>> {
    let cells = landbridge::zeroed(grid.rows() * grid.cols())?;
    let mut floats = Array2::from_shape_vec((grid.rows(), grid.cols()), cells).expect("one value for each cell");
    grid.for_each_row(|row, values| {
        floats.row_mut(row).iter_mut().zip(values).for_each(|(cell, &value)| *cell = convert(value))
    });
    Ok(floats)
}

//! Whether all cells are nearly rectangles of one shape, as they are under a conformal projection such as Mercator's.

use super::survey::Sample;

/// As a share of a length, how far the cells' shape may be from that of the rectangle.
const MOST_DEFORMED: f64 = 0.001;

/// The shape that all cells share, though their size changes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rectangles {
    /// The height of a cell in its widths.
    pub height: f64,
    /// The most that the size changes from one cell to the next, as a share of it.
    pub growth: f64,
}

/// What the samples so far have shown.
pub(super) struct Likeness {
    least_height: f64,
    greatest_height: f64,
    lean: f64,
    growth: f64,
}

impl Likeness {
    pub fn new() -> Self {
        Self { least_height: f64::INFINITY, greatest_height: 0.0, lean: 0.0, growth: 0.0 }
    }

    /// Takes the samples of a patch whose side has this many cells.
    pub fn add(&mut self, samples: &[[Sample; 3]; 3], side: f64) {
        for [width, height, falling, rising] in samples.as_flattened().iter().map(Sample::lengths) {
            self.least_height = self.least_height.min(height / width);
            self.greatest_height = self.greatest_height.max(height / width);
            self.lean = self.lean.max((falling / rising).ln().abs() / 2.0);
        }
        let change = |from: Sample, to: Sample| (to.lengths()[0] / from.lengths()[0]).ln() / side;
        let growth = change(samples[0][1], samples[2][1]).hypot(change(samples[1][0], samples[1][2]));
        self.growth = self.growth.max(growth);
    }

    pub fn rectangles(&self) -> Option<Rectangles> {
        let height = self.least_height.midpoint(self.greatest_height);
        let is_alike = self.greatest_height / height - 1.0 + self.lean <= MOST_DEFORMED;
        is_alike.then_some(Rectangles { height, growth: self.growth })
    }
}

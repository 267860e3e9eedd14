//! Functions on the unit square that are quadratic along each side.

/// `N` such functions. The term at `[i][j]` multiplies `down^i × right^j`.
#[derive(Clone, Debug)]
pub(super) struct Quadratic<const N: usize>([[[f64; N]; 3]; 3]);

/// The terms of the parabolas that take these values at 0, 1/2 and 1.
fn through<const N: usize>([first, middle, last]: [[f64; N]; 3]) -> [[f64; N]; 3] {
    // Differences come first, so that a constant stays exactly that.
    let rise = |lane: usize| (middle[lane] - first[lane], last[lane] - first[lane]);
    [
        first,
        std::array::from_fn(|lane| 4.0 * rise(lane).0 - rise(lane).1),
        std::array::from_fn(|lane| 2.0 * rise(lane).1 - 4.0 * rise(lane).0),
    ]
}

impl<const N: usize> Quadratic<N> {
    /// The functions that take these values at the corners, the middles of the sides and the centre.
    pub fn through(values: [[[f64; N]; 3]; 3]) -> Self {
        let along_rows = values.map(through);
        let by_column: [_; 3] = std::array::from_fn(|power| through(along_rows.map(|terms| terms[power])));
        Self(std::array::from_fn(|down| by_column.map(|terms| terms[down])))
    }

    #[inline(always)]
    pub fn at(&self, [down, right]: [f64; 2]) -> [f64; N] {
        let mut values = [0.0; N];
        for terms in self.0.iter().rev() {
            for lane in 0..N {
                let along = terms[0][lane] + right * (terms[1][lane] + right * terms[2][lane]);
                values[lane] = values[lane] * down + along;
            }
        }
        values
    }

    /// The terms of one function's parabola along a row.
    #[inline(always)]
    pub fn along_row(&self, down: f64, lane: usize) -> [f64; 3] {
        let [constant, slope, bend] = &self.0;
        let mut terms = [0.0; 3];
        for (power, term) in terms.iter_mut().enumerate() {
            *term = constant[power][lane] + down * (slope[power][lane] + down * bend[power][lane]);
        }
        terms
    }
}

impl Quadratic<1> {
    /// The sum over `count` points of one row, which lie `step` apart around `middle`.
    #[inline]
    pub fn sum_around(&self, middle: [f64; 2], count: f64, step: f64) -> f64 {
        let [constant, slope, bend] = self.along_row(middle[0], 0);
        count * (constant + middle[1] * (slope + middle[1] * bend) + bend * step * step * (count * count - 1.0) / 12.0)
    }
}

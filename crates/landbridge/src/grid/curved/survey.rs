//! Measuring the ground at single points of a grid.

use crate::grid::shape::MOVES;

/// In cells. A shorter step would lose digits to rounding, and a longer one would feel the curve.
const STEP: f64 = 1.0 / 16.0;
/// They find the planet's outline to within a cell of the largest maps.
const BISECTIONS: usize = 16;

type Vector = [f64; 3];

/// Takes a fractional row and column to a point in metres from the planet's centre, if there is ground there.
pub(super) type Locate = dyn Fn([f64; 2]) -> Option<Vector> + Send + Sync;

/// The ground at one point.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    point: Vector,
    /// How the point moves from one row to the next, and from one column to the next.
    down: Vector,
    right: Vector,
}

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

fn unit(vector: Vector) -> Vector {
    vector.map(|part| part / dot(vector, vector).sqrt())
}

impl Sample {
    pub fn at(locate: &Locate, [row, col]: [f64; 2]) -> Option<Self> {
        let point = locate([row, col])?;
        let slope = |[down, right]: [f64; 2]| {
            let (before, after) = (locate([row - down, col - right])?, locate([row + down, col + right])?);
            Some([0, 1, 2].map(|axis| (after[axis] - before[axis]) / (2.0 * STEP)))
        };
        let sample = Self { point, down: slope([STEP, 0.0])?, right: slope([0.0, STEP])? };
        sample.area().is_finite().then_some(sample)
    }

    /// The last ground on the way from `inland`, whose sample this is, to a place that has none.
    pub fn toward(mut self, locate: &Locate, mut inland: [f64; 2], mut beyond: [f64; 2]) -> Self {
        for _ in 0..BISECTIONS {
            let middle = [0, 1].map(|axis| inland[axis].midpoint(beyond[axis]));
            match Self::at(locate, middle) {
                Some(sample) => (self, inland) = (sample, middle),
                None => beyond = middle,
            }
        }
        self
    }

    pub fn radius(&self) -> f64 {
        dot(self.point, self.point).sqrt()
    }

    /// The direction from the planet's centre, on axes that point along the row, across it and up at `home`.
    pub fn direction_from(&self, home: &Self) -> Vector {
        let up = unit(home.point);
        let across = unit(cross(up, home.right));
        let axes = [cross(across, up), across, up];
        // At a pole, a row has no direction.
        if across[0].is_finite() { axes.map(|axis| dot(axis, unit(self.point))) } else { unit(self.point) }
    }

    /// The length of each pair of opposite moves.
    pub fn lengths(&self) -> [f64; 4] {
        std::array::from_fn(|pair| self.squared_length(MOVES[2 * pair]).sqrt())
    }

    pub fn area(&self) -> f64 {
        (dot(self.down, self.down) * dot(self.right, self.right) - dot(self.down, self.right).powi(2)).max(0.0).sqrt()
    }

    fn squared_length(&self, (rows, cols): (isize, isize)) -> f64 {
        let step = [0, 1, 2].map(|axis| rows as f64 * self.down[axis] + cols as f64 * self.right[axis]);
        dot(step, step)
    }

    /// The three shortest steps to other cells that point different ways, by Lagrange's reduction.
    /// Where cells lean far over, they are not those to its neighbours.
    pub fn shortest_steps(&self) -> [(isize, isize); 3] {
        /// At a pole the cells have no width, and the reduction no end.
        const MOST_ROUNDS: usize = 64;
        let length = |step| self.squared_length(step);
        let (mut short, mut long) = ((0, 1), (1, 0));
        let mut third = (1, 1);
        for _ in 0..MOST_ROUNDS {
            if length(long) < length(short) {
                std::mem::swap(&mut short, &mut long);
            }
            let (sum, difference) = ((long.0 + short.0, long.1 + short.1), (long.0 - short.0, long.1 - short.1));
            third = if length(sum) < length(difference) { sum } else { difference };
            if length(third) >= length(long) {
                break;
            }
            std::mem::swap(&mut long, &mut third);
        }
        [short, long, third]
    }
}

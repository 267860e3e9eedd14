//! Random grids of every type, and random ways to run on them.

use std::ops::Range;

use fastrand::Rng;
use landbridge::{Cell, Connectivity, Execution, Grid, InstructionSet, Number, Spacing, ValueType, Values, each_type};
use landbridge_reference as reference;
use ndarray::{Array2, Axis, ShapeBuilder, s};

/// Runs `test` on seeds from 0, and names the seed of a failure.
pub fn for_seeds(count: u64, test: impl Fn(&mut Rng) + std::panic::RefUnwindSafe) {
    let effort = std::env::var("LANDBRIDGE_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    for seed in 0..count * effort {
        assert!(std::panic::catch_unwind(|| test(&mut Rng::with_seed(seed))).is_ok(), "seed {seed} failed");
    }
}

pub fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

/// Mostly widths around the vector and word sizes, with single rows and columns.
pub fn awkward_shape(rng: &mut Rng, most_cells: usize) -> (usize, usize) {
    let cols = pick(rng, &[1, 2, 3, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 66, 127, 128, 129, 130, 200]);
    (rng.usize(1..=(most_cells / cols).clamp(1, 40)), cols.min(most_cells))
}

/// Cuts `0..len` into pieces, which may be single places or the whole.
pub fn pieces(rng: &mut Rng, len: usize) -> Vec<Range<usize>> {
    let longest = pick(rng, &[1, 3, 8, len]);
    let mut pieces: Vec<Range<usize>> = Vec::new();
    let mut start = 0;
    while start < len {
        let end = len.min(start + rng.usize(1..=longest));
        pieces.push(start..end);
        start = end;
    }
    pieces
}

/// Threads and pieces for the smallest grid, as a large one would get them.
pub fn execution(rng: &mut Rng) -> Execution {
    let max_piece_len = pick(rng, &[1, 2, 5, 12, usize::MAX, usize::MAX]);
    on_other_threads(rng, Execution { min_cells_per_thread: 1, max_piece_len, ..Execution::default() })
}

/// Changes only what can change no result.
pub fn on_other_threads(rng: &mut Rng, execution: Execution) -> Execution {
    // Starting a thread takes longer than a small case, so many are rare.
    let threads = if rng.u8(..16) == 0 { pick(rng, &[7, 16]) } else { pick(rng, &[1, 1, 2, 3]) };
    let threads = if std::env::var_os("LANDBRIDGE_ONE_THREAD").is_some() { 1 } else { threads };
    let instructions = pick(rng, &Vec::from_iter(InstructionSet::all()));
    Execution { threads: Some(threads), instructions, ..execution }
}

pub fn connectivity(rng: &mut Rng) -> (Connectivity, reference::Connectivity) {
    pick(
        rng,
        &[(Connectivity::Four, reference::Connectivity::Four), (Connectivity::Eight, reference::Connectivity::Eight)],
    )
}

pub type Distance = Box<dyn Fn((usize, usize), (usize, usize)) -> f64>;

/// At times true, if the shape can have a seam.
pub fn seam(rng: &mut Rng, (_, cols): (usize, usize)) -> bool {
    cols >= 3 && rng.u8(..4) == 0
}

pub fn on_a_sphere(radius: f64, latitude: f64, longitude: f64) -> [f64; 3] {
    [latitude.cos() * longitude.cos(), latitude.cos() * longitude.sin(), latitude.sin()].map(|part| part * radius)
}

/// A Mercator map of a whole planet, or a small sinusoidal one whose cells lean far over.
pub fn curved_spacing((rows, cols): (usize, usize), wraps: bool) -> Spacing {
    let locate = move |[row, col]: [f64; 2]| {
        if wraps {
            let latitude = (0.5 - 0.02 * row * 40.0 / rows.max(40) as f64).sinh().atan();
            return Some(on_a_sphere(1e6, latitude, col / cols as f64 * std::f64::consts::TAU));
        }
        let latitude = 0.9 - 1e-4 * row;
        Some(on_a_sphere(1e6, latitude, (1.5 + 1e-4 * col) / latitude.cos()))
    };
    Spacing::curved((rows, cols), locate).unwrap()
}

/// A spacing, and its distance by a formula that the engine does not use. With a seam it goes round the world.
pub fn random_spacing(rng: &mut Rng, (rows, cols): (usize, usize), wraps: bool) -> (Spacing, Distance) {
    if wraps || rng.u8(..4) == 0 {
        let (first_latitude, latitude_step) = (pick(rng, &[85.0, 10.0]), -90.0 / rows as f64);
        let longitude_step = if wraps { 360.0 } else { pick(rng, &[5.0, 359.0]) } / cols as f64;
        let haversine = move |a: (usize, usize), b: (usize, usize)| {
            let [north, south] = [a.0, b.0].map(|row| (first_latitude + row as f64 * latitude_step).to_radians());
            let apart = (a.1.abs_diff(b.1) as f64 * longitude_step).to_radians();
            let squared =
                ((north - south) / 2.0).sin().powi(2) + north.cos() * south.cos() * (apart / 2.0).sin().powi(2);
            2.0 * 6_371_008.8 * squared.sqrt().min(1.0).asin()
        };
        return (Spacing::Globe { first_latitude, latitude_step, longitude_step }, Box::new(haversine));
    }
    let (col_step, row_step) = pick(
        rng,
        &[([1.0, 0.0], [0.0, 1.0]), ([30.0, 0.0], [0.0, -7.0]), ([3.0, 4.0], [8.0, -6.0]), ([1.0, 0.0], [3.0, 0.5])],
    );
    let planar = move |a: (usize, usize), b: (usize, usize)| {
        let (rows, cols) = (a.0 as f64 - b.0 as f64, a.1 as f64 - b.1 as f64);
        f64::hypot(cols * col_step[0] + rows * row_step[0], cols * col_step[1] + rows * row_step[1])
    };
    (Spacing::Plane { col_step, row_step }, Box::new(planar))
}

pub fn nested<T: Clone>(array: &Array2<T>) -> Vec<Vec<T>> {
    array.rows().into_iter().map(|row| row.to_vec()).collect()
}

/// On a map of the whole world, column `around` is column 0 again.
pub fn are_neighbours(a: Cell, b: Cell, connectivity: Connectivity, around: Option<usize>) -> bool {
    let (rows, cols) = (a.row.abs_diff(b.row), a.col.abs_diff(b.col));
    let cols = around.map_or(cols, |around| cols.min(around - cols));
    if connectivity == Connectivity::Four { rows + cols == 1 } else { rows.max(cols) == 1 }
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64) {
    assert!(
        found == expected || (found - expected).abs() <= 1e-9 * expected.abs().min(found.abs()),
        "{found} is not {expected}"
    );
}

/// The reference's two kinds of value.
pub trait Plain: reference::Value + Copy + std::fmt::Debug + Into<Number> {
    fn of(number: Number) -> Self;
}

impl Plain for i128 {
    fn of(number: Number) -> Self {
        let Number::Int(whole) = number else { panic!("{number} is no integer") };
        whole
    }
}

impl Plain for f64 {
    fn of(number: Number) -> Self {
        number.to_f64()
    }
}

#[derive(Debug)]
pub struct Case {
    pub values: Values,
    pub nodata: Option<Number>,
    pub mask: Option<Array2<bool>>,
    pub wraps: bool,
}

impl Case {
    /// Noise or patches of up to `levels` consecutive values, at times with the type's extremes and invalid cells.
    pub fn random(rng: &mut Rng, shape: (usize, usize), levels: i128) -> Self {
        let levels = rng.i128(1..=levels).max(rng.i128(1..=levels));
        let repeat = pick(rng, &[0.0, 0.0, 0.5, 0.97]);
        let mut steps = Array2::zeros(shape.set_f(rng.u8(..4) == 0));
        for (row, col) in ndarray::indices(shape) {
            let near = if rng.bool() { (row.saturating_sub(1), col) } else { (row, col.saturating_sub(1)) };
            steps[(row, col)] = if rng.f64() < repeat { steps[near] } else { rng.i128(0..levels) };
        }
        if rng.u8(..8) == 0 {
            steps.invert_axis(Axis(rng.usize(..2)));
        }
        let extremes = pick(rng, &[0.0, 0.0, 0.1, 0.9]);
        macro_rules! whole {
            ($type:ty) => {{
                let (least, most) = (<$type>::MIN as i128, <$type>::MAX as i128);
                let base = pick(rng, &[least, (-levels / 2).max(least), most - levels + 1]);
                let value = |step| {
                    if rng.f64() < extremes { pick(rng, &[least, least + 1, most - 1, most]) } else { base + step }
                };
                steps.mapv(value).mapv(|value| value as $type).into()
            }};
        }
        macro_rules! real {
            ($type:ty) => {{
                let odd =
                    [<$type>::MIN, <$type>::MAX, <$type>::NAN, <$type>::INFINITY, <$type>::NEG_INFINITY, -0.0, 0.0];
                let unit = pick(rng, &[1.0, 0.5, 0.1]);
                steps
                    .mapv(|step| if rng.f64() < extremes { pick(rng, &odd) } else { (step - 2) as $type * unit })
                    .into()
            }};
        }
        let values: Values = match rng.u8(..11) {
            0 => steps.mapv(|step| step % 2 == 1).into(),
            1 => whole!(u8),
            2 => whole!(i8),
            3 => whole!(u16),
            4 => whole!(i16),
            5 => whole!(u32),
            6 => whole!(i32),
            7 => whole!(u64),
            8 => whole!(i64),
            9 => real!(f32),
            _ => real!(f64),
        };
        let mut case = Self { values, nodata: None, mask: None, wraps: false };
        case.nodata = (rng.u8(..4) == 0).then(|| case.any_value(rng));
        let masked = pick(rng, &[0.05, 0.3]);
        case.mask =
            (rng.u8(..4) == 0).then(|| Array2::from_shape_simple_fn(shape.set_f(rng.bool()), || rng.f64() > masked));
        case
    }

    /// The same cells, at times on a map of the whole world.
    pub fn with_any_seam(self, rng: &mut Rng) -> Self {
        Self { wraps: seam(rng, self.values.view().dim()), ..self }
    }

    /// The number of columns, if the first follows the last.
    pub fn around(&self) -> Option<usize> {
        self.wraps.then_some(self.values.view().dim().1)
    }

    pub fn any_value(&self, rng: &mut Rng) -> Number {
        let (rows, cols) = self.values.view().dim();
        self.values.view().get(rng.usize(..rows), rng.usize(..cols)).unwrap()
    }

    pub fn value_type(&self) -> ValueType {
        self.values.view().value_type()
    }

    pub fn grid(&self) -> Grid<'_> {
        let grid = self.nodata.into_iter().fold(Grid::new(self.values.view()).with_seam(self.wraps), Grid::with_nodata);
        self.mask.iter().fold(grid, |grid, mask| grid.with_valid(mask.view()).unwrap())
    }

    /// A rectangle of the cells.
    pub fn part(&self, rows: Range<usize>, cols: Range<usize>) -> Self {
        let part = s![rows, cols.clone()];
        Self {
            values: each_type!(Values, &self.values, array => array.slice(part).to_owned().into()),
            nodata: self.nodata,
            wraps: self.wraps && cols.len() == self.values.view().dim().1,
            mask: self.mask.as_ref().map(|mask| mask.slice(part).to_owned()),
        }
    }

    /// The cells as the reference takes them, worked out without the engine's idea of validity.
    pub fn plain<V: Plain>(&self) -> Vec<Vec<Option<V>>> {
        let numbers = numbers(&self.values);
        nested(&Array2::from_shape_fn(numbers.dim(), |cell| {
            let number = numbers[cell];
            let masked = self.mask.as_ref().is_some_and(|mask| !mask[cell]);
            (number.to_f64().is_finite() && Some(number) != self.nodata && !masked).then(|| V::of(number))
        }))
    }

    /// Limits on differences, at times beyond the cell type.
    pub fn differences(&self, rng: &mut Rng, levels: i128) -> (Number, Number) {
        let least = pick(rng, &[0, 0, 1, 1, 2, 3]);
        let most = least + rng.i128(0..levels);
        match (self.value_type().is_float(), rng.u8(..10)) {
            (true, 0) => ((least as f64).into(), f64::MAX.into()),
            (true, _) => ((least as f64 / 2.0).into(), (most as f64 / 2.0).into()),
            (false, 0) => (least.into(), pick(rng, &[255, 256, 65535, 1 << 32, (1 << 64) - 2, 1_i128 << 70]).into()),
            (false, 1) => (pick(rng, &[254, 256, 65534, (1_i128 << 64) - 2]).into(), (1_i128 << 64).into()),
            (false, _) => (least.into(), most.into()),
        }
    }
}

pub fn numbers(values: &Values) -> Array2<Number> {
    each_type!(Values, values, array => array.mapv(Number::from))
}

/// Up to `most` cells, repeats allowed, of those that are `Some`.
pub fn sites<T>(rng: &mut Rng, cells: &[Vec<Option<T>>], most: usize) -> Vec<Cell> {
    let all = ndarray::indices((cells.len(), cells[0].len())).into_iter();
    let valid: Vec<Cell> =
        all.filter(|&(row, col)| cells[row][col].is_some()).map(|(row, col)| Cell::new(row, col)).collect();
    let count = if valid.is_empty() { 0 } else { rng.usize(1..=most) };
    (0..count).map(|_| pick(rng, &valid)).collect()
}

#[track_caller]
pub fn assert_ends(ends: [Cell; 2], sources: [u32; 2], members: &[Vec<reference::Cell>]) {
    for (end, source) in ends.into_iter().zip(sources) {
        assert!(members[source as usize - 1].contains(&(end.row, end.col)), "{end} is not of source {source}");
    }
}

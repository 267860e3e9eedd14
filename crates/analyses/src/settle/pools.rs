//! The regions that pool their values in one round of `settle`. The steps and the page both show these.

use landbridge::{Cell, Grid, LabelOptions, Number, SettleOptions, Values, label, try_filled};
use ndarray::Array2;

use landbridge_map::Result;
use landbridge_render::Scene;

/// The regions of two cells or more.
pub struct Pools {
    /// Each cell's region, from 1, or 0.
    pub labels: Array2<u32>,
    pub pools: Vec<Pool>,
}

/// One region, in stored numbers.
#[derive(Clone, Copy)]
pub struct Pool {
    pub cells: usize,
    /// How many of them change.
    pub changed: usize,
    pub sum: Number,
    pub mean: Number,
}

impl Pool {
    pub fn is_rounded_down(&self) -> bool {
        matches!((self.sum, self.mean), (Number::Int(sum), Number::Int(mean)) if mean * self.cells as i128 != sum)
    }
}

/// Finds the pools of any round of one run.
pub struct PoolFinder {
    /// A mean may equal the nodata value, so validity comes from the input.
    valid: Array2<bool>,
    wraps: bool,
    joining: LabelOptions,
}

impl PoolFinder {
    pub fn new(scene: &Scene, options: &SettleOptions) -> Result<Self> {
        let shape = (scene.grid.rows(), scene.grid.cols());
        landbridge::expect_room(shape.0 * shape.1)?;
        let joining = LabelOptions {
            min_diff: options.min_diff,
            max_diff: options.max_diff,
            connectivity: options.connectivity,
            min_cells: 2,
            ..LabelOptions::default()
        };
        let valid = Array2::from_shape_fn(shape, |(row, col)| scene.grid.get(Cell::new(row, col)).is_some());
        Ok(Self { valid, wraps: scene.grid.wraps(), joining })
    }

    /// The pools of the round that turns `before` into `after`.
    pub fn find(&self, before: &Values, after: &Values) -> Result<Pools> {
        let (before, after) = (before.view(), after.view());
        let regions = label(&Grid::new(before).with_seam(self.wraps).with_valid(self.valid.view())?, &self.joining)?;
        let empty = Pool { cells: 0, changed: 0, sum: 0.into(), mean: 0.into() };
        let mut pools = try_filled(empty, regions.count)?;
        for ((row, col), &region) in regions.labels.indexed_iter().filter(|&(_, &region)| region != 0) {
            let (old, new) = before.get(row, col).zip(after.get(row, col)).expect("all three have one shape");
            let pool = &mut pools[region as usize - 1];
            pool.cells += 1;
            pool.changed += usize::from(old != new);
            pool.mean = new;
            pool.sum = match (pool.sum, old) {
                (Number::Int(sum), Number::Int(value)) => Number::Int(sum + value),
                (sum, value) => Number::F64(sum.to_f64() + value.to_f64()),
            };
        }
        Ok(Pools { labels: regions.labels, pools })
    }
}

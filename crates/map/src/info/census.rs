//! A count of a grid's values.

use landbridge::{Cell, Grid, Number, Spacing, Task, ValueType};
use landbridge_formats::Result;

/// With more distinct values than this, they are not listed.
pub(super) const MAX_CLASSES: usize = 256;
/// From here on, neighbouring integers may round to one float.
const INEXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

pub(super) struct Class {
    pub stored: Number,
    pub cells: usize,
    pub area: f64,
}

pub(super) struct Census {
    pub valid_cells: usize,
    /// The least and the greatest stored value.
    pub range: Option<[Number; 2]>,
    /// In ascending order, unless there are too many.
    pub classes: Option<Vec<Class>>,
}

impl Census {
    /// With no `spacing`, the areas are NaN.
    pub fn of(grid: &Grid, spacing: Option<&Spacing>) -> Result<Self> {
        let mut census = Self { valid_cells: 0, range: None, classes: Some(Vec::new()) };
        let task = Task::begin("counting", grid.rows() as u64);
        grid.for_each_row(|row, floats| -> Result<()> {
            let sizes = spacing.map(|spacing| spacing.row_sizes(row));
            let mut col = 0;
            for run in floats.chunk_by(|left, right| left == right && left.abs() < INEXACT) {
                if let Some(stored) = exact(run[0], grid, Cell::new(row, col)) {
                    census
                        .add(stored, run.len(), || sizes.map_or(f64::NAN, |sizes| sizes.area_of(col..col + run.len())));
                }
                col += run.len();
            }
            Ok(task.advance(1)?)
        })?;
        Ok(census)
    }

    fn add(&mut self, stored: Number, cells: usize, area: impl Fn() -> f64) {
        self.valid_cells += cells;
        let [low, high] = self.range.get_or_insert([stored; 2]);
        if stored < *low {
            *low = stored;
        } else if stored > *high {
            *high = stored;
        }
        let Some(classes) = &mut self.classes else { return };
        let index = classes.partition_point(|class| class.stored < stored);
        if classes.get(index).is_none_or(|class| class.stored != stored) {
            classes.insert(index, Class { stored, cells: 0, area: 0.0 });
        }
        classes[index].cells += cells;
        classes[index].area += area();
        if classes.len() > MAX_CLASSES {
            self.classes = None;
        }
    }
}

/// The stored value of a cell that reads as `float`, if it is valid.
fn exact(float: f64, grid: &Grid, cell: Cell) -> Option<Number> {
    match grid.value_type() {
        _ if float.is_nan() => None,
        ValueType::F32 => Some(Number::F32(float as f32)),
        ValueType::F64 => Some(Number::F64(float)),
        _ if float.abs() < INEXACT => Some(Number::Int(float as i128)),
        _ => grid.get(cell),
    }
}

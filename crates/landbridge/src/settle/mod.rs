//! How long until neighbours stop evening out?

mod level;
mod merge;
mod survey;
mod sweep;

use crate::grid::{Differences, Rows};
use crate::structures::bits;
use crate::{Connectivity, Execution, Grid, Number, Result, ValueType, Values};
use level::{Level, Scale};
use survey::{Survey, Total};

/// What becomes of a mean that is not whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// It is rounded toward minus infinity. The grid must hold whole values.
    Floor,
    /// It is kept as nearly as the grid's float type can. An integer grid first becomes `f64`.
    None,
}

/// The options of [`settle`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SettleOptions {
    /// The least difference at which neighbours join.
    pub min_diff: Number,
    /// The greatest difference at which neighbours join.
    pub max_diff: Number,
    /// By default, [`Rounding::Floor`] on integer grids and [`Rounding::None`] on float grids.
    pub rounding: Option<Rounding>,
    /// The most rounds to run; by default 1,000,000.
    pub max_rounds: u64,
    /// Which cells are neighbours; by default 4.
    pub connectivity: Connectivity,
    /// Threads and instructions.
    pub execution: Execution,
}

impl SettleOptions {
    /// The defaults, with these limits on the difference.
    pub fn new(min_diff: impl Into<Number>, max_diff: impl Into<Number>) -> Self {
        Self {
            min_diff: min_diff.into(),
            max_diff: max_diff.into(),
            rounding: None,
            max_rounds: 1_000_000,
            connectivity: Connectivity::Four,
            execution: Execution::default(),
        }
    }
}

/// A grid after its last round.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settled {
    /// The number of rounds that changed a cell.
    pub rounds: u64,
    /// False if `max_rounds` stopped a grid that another round would change.
    pub settled: bool,
    /// The final grid. Invalid cells keep their values.
    pub values: Values,
    /// The sum of the valid cells at the start.
    pub total_before: Number,
    /// The sum of the valid cells at the end.
    pub total_after: Number,
}

/// Repeats rounds until one changes no cell. In a round, every region (as in [`label`](crate::label))
/// of the grid as it stands takes its mean.
///
/// After the first, a round takes time in proportion to the cells that it or the last round changed.
///
/// # Errors
/// [`Error::BadDifferences`](crate::Error::BadDifferences) unless `0 <= min_diff <= max_diff`;
/// [`Error::NotWhole`](crate::Error::NotWhole) for [`Rounding::Floor`] on fractions.
///
/// # Examples
/// ```
/// use landbridge::{Grid, SettleOptions, settle};
/// use ndarray::array;
///
/// let people = array![[50, 30],
///                     [30, 40]];
/// let found = settle(&Grid::new(people.view()), &SettleOptions::new(20, 50))?;
/// assert_eq!(found.rounds, 1);
/// assert_eq!(found.values, array![[36, 36],
///                                 [36, 40]].into());
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn settle(grid: &Grid, options: &SettleOptions) -> Result<Settled> {
    Settling::new(grid, options)?.finish()
}

/// [`settle`], one round at a time, for a caller that shows progress or may stop. It borrows nothing from the grid.
///
/// # Examples
/// ```
/// use landbridge::{Grid, SettleOptions, Settling};
///
/// let people = ndarray::array![[10, 15, 20], [20, 30, 25], [40, 22, 10]];
/// let mut settling = Settling::new(&Grid::new(people.view()), &SettleOptions::new(5, 10))?;
/// assert_eq!([settling.step(), settling.step(), settling.step()], [Some(5), Some(3), None]);
/// assert_eq!(settling.finish()?.rounds, 2);
/// # Ok::<(), landbridge::Error>(())
/// ```
pub struct Settling {
    cells: Box<dyn Rounds>,
    survey: Survey,
    output: ValueType,
    rounds: u64,
    max_rounds: u64,
    settled: bool,
}

trait Rounds: Send {
    /// Runs a round and returns how many cells it changed.
    fn step(&mut self) -> usize;
    /// Writes the keys of a row's valid cells, and anything for the others.
    fn write_keys(&mut self, row: usize, keys: &mut [u64]);
}

impl Settling {
    /// Prepares the first round.
    ///
    /// # Errors
    /// Those of [`settle`].
    pub fn new(grid: &Grid, options: &SettleOptions) -> Result<Self> {
        let differences = Differences::new(options.min_diff, options.max_diff)?;
        grid.checked_shape()?;
        let input = grid.value_type();
        let floor = options.rounding.map_or(!input.is_float(), |rounding| rounding == Rounding::Floor);
        if floor && input.is_float() {
            survey::expect_whole(grid)?;
        }
        let output = if floor || input.is_float() { input } else { ValueType::F64 };
        let survey = Survey::new(grid, output, options.execution.instructions)?;
        let scale = Scale { input, least_key: survey.keys.low, span: survey.keys.high - survey.keys.low, floor };
        let start = match output {
            ValueType::F32 => start::<f32>,
            ValueType::F64 => start::<f64>,
            _ if scale.span < i16::ABSENT.unsigned_abs().into() => start::<i16>,
            _ if scale.span < i32::ABSENT.unsigned_abs().into() => start::<i32>,
            _ if scale.span < i64::ABSENT.unsigned_abs() => start::<i64>,
            _ => start::<i128>,
        };
        let cells = start(grid, differences, scale, options)?;
        Ok(Self { cells, survey, output, rounds: 0, max_rounds: options.max_rounds, settled: false })
    }

    /// Runs a round and returns how many cells it changed, or `None` once the grid has settled or `max_rounds` have run.
    pub fn step(&mut self) -> Option<usize> {
        if self.settled || self.rounds == self.max_rounds {
            return None;
        }
        let changed = self.cells.step();
        self.settled = changed == 0;
        self.rounds += u64::from(!self.settled);
        (!self.settled).then_some(changed)
    }

    /// The number of rounds so far that changed a cell.
    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    /// A copy of the grid as it stands.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`](crate::Error::OutOfMemory).
    pub fn values(&mut self) -> Result<Values> {
        Ok(self.values_and_total()?.0)
    }

    /// Runs the remaining rounds.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`](crate::Error::OutOfMemory).
    pub fn finish(mut self) -> Result<Settled> {
        while self.step().is_some() {}
        let (values, total_after) = self.values_and_total()?;
        let settled = self.settled || self.cells.step() == 0;
        Ok(Settled { rounds: self.rounds, settled, values, total_before: self.survey.total, total_after })
    }

    fn values_and_total(&mut self) -> Result<(Values, Number)> {
        let Survey { valid, invalid_keys, .. } = &self.survey;
        let mut invalid_keys = invalid_keys.iter();
        let mut total = Total::new(self.output);
        let values = Values::from_keys(self.output, valid.shape, &mut |row, keys| {
            self.cells.write_keys(row, keys);
            total.add_row(keys, valid.row(row));
            bits::for_each_clear(valid.row(row), keys.len(), |col| {
                keys[col] = *invalid_keys.next().expect("one key each")
            });
        })?;
        Ok((values, total.number()))
    }
}

fn start<L: Level>(
    grid: &Grid,
    differences: Differences,
    scale: Scale,
    options: &SettleOptions,
) -> Result<Box<dyn Rounds>> {
    Ok(if options.min_diff == 0 {
        Box::new(merge::Merge::<L>::new(grid, differences, scale, options)?)
    } else if options.connectivity == Connectivity::Four {
        Box::new(sweep::Sweep::<L, 2>::new(grid, differences, scale, options)?)
    } else {
        Box::new(sweep::Sweep::<L, 4>::new(grid, differences, scale, options)?)
    })
}

/// Writes the grid's rows `stride` apart, with its invalid cells absent.
fn read_levels<L: Level>(grid: &Grid, scale: &Scale, options: &SettleOptions, out: &mut [L], stride: usize) {
    let mut rows = Rows::new(grid, options.execution.instructions);
    let mut keys = vec![0; grid.cols()];
    for row in 0..grid.rows() {
        let valid = rows.keys(row, &mut keys);
        let levels = &mut out[row * stride..][..grid.cols()];
        levels.iter_mut().zip(&keys).for_each(|(level, &key)| *level = L::from_key(key, scale));
        bits::for_each_clear(valid, grid.cols(), |col| levels[col] = L::ABSENT);
    }
}

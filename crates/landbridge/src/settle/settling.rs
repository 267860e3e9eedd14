//! Running the rounds one at a time, and the grid that they leave.

use super::level::{Level, Scale};
use super::options::{Rounding, SettleOptions};
use super::rounds::Rounds;
use super::survey::{self, Survey, Total};
use super::{merge, sweep};
use crate::cells::{Differences, bits};
use crate::{Connectivity, Error, Grid, InstructionSet, Number, Result, Task, ValueType, Values};

/// A grid after its last round.
#[derive(Clone, Debug)]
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

/// [`settle`](crate::settle), one round at a time, for a caller that shows progress or may stop. It borrows nothing from the grid.
///
/// # Examples
/// ```
/// use landbridge::{Grid, SettleOptions, Settling};
///
/// let people = ndarray::array![[10, 15, 20], [20, 30, 25], [40, 22, 10]];
/// let mut settling = Settling::new(&Grid::new(people.view()), &SettleOptions::new(5, 10))?;
/// assert_eq!([settling.step()?, settling.step()?, settling.step()?], [Some(5), Some(3), None]);
/// assert_eq!(settling.finish()?.rounds, 2);
/// # Ok::<(), landbridge::Error>(())
/// ```
pub struct Settling {
    cells: Box<dyn Rounds>,
    survey: Survey,
    output: ValueType,
    instructions: InstructionSet,
    rounds: u64,
    max_rounds: u64,
    settled: bool,
    /// Why a round was left half done.
    failure: Option<Error>,
}

impl Settling {
    /// Prepares the first round.
    ///
    /// # Errors
    /// Those of [`settle`](crate::settle).
    pub fn new(grid: &Grid, options: &SettleOptions) -> Result<Self> {
        let differences = Differences::new(options.min_diff, options.max_diff)?;
        grid.checked_shape()?;
        let _task = Task::begin("preparing the rounds", 0);
        let input = grid.value_type();
        let floor = match options.rounding {
            Some(rounding) => rounding == Rounding::Floor,
            None => !input.is_float(),
        };
        if floor && input.is_float() {
            survey::expect_whole(grid)?;
        }
        let output = if floor || input.is_float() { input } else { ValueType::F64 };
        let instructions = options.execution.instructions;
        let survey = Survey::new(grid, output, instructions)?;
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
        Ok(Self {
            cells,
            survey,
            output,
            instructions,
            rounds: 0,
            max_rounds: options.max_rounds,
            settled: false,
            failure: None,
        })
    }

    /// Runs a round and returns how many cells it changed, or `None` once the grid has settled or `max_rounds` have run.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] or [`Error::Cancelled`]. The round is then half done, so every later call fails too.
    pub fn step(&mut self) -> Result<Option<usize>> {
        self.expect_whole_rounds()?;
        if self.settled || self.rounds == self.max_rounds {
            return Ok(None);
        }
        let changed = self.cells.step(&Task::unnamed()).inspect_err(|error| self.failure = Some(error.clone()))?;
        if changed == 0 {
            self.settled = true;
            return Ok(None);
        }
        self.rounds += 1;
        Ok(Some(changed))
    }

    /// The number of rounds so far that changed a cell.
    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    /// A copy of the grid as it stands.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] or [`Error::Cancelled`].
    pub fn values(&mut self) -> Result<Values> {
        Ok(self.values_and_total()?.0)
    }

    /// Runs the remaining rounds.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] or [`Error::Cancelled`].
    pub fn finish(mut self) -> Result<Settled> {
        let task = Task::begin("settling", 0);
        while self.step()?.is_some() {}
        let (values, total_after) = self.values_and_total()?;
        let settled = self.settled || self.cells.step(&task)? == 0;
        Ok(Settled { rounds: self.rounds, settled, values, total_before: self.survey.total, total_after })
    }

    fn expect_whole_rounds(&self) -> Result<()> {
        self.failure.clone().map_or(Ok(()), Err)
    }

    fn values_and_total(&mut self) -> Result<(Values, Number)> {
        self.expect_whole_rounds()?;
        let Survey { valid, invalid_keys, .. } = &self.survey;
        let mut invalid_keys = invalid_keys.iter();
        let mut total = Total::new(self.output, self.instructions);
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

//! Which regions are specks, and what fills them?

mod fill;
mod heirs;
mod neighbours;
mod options;
mod passes;
mod spilled;

pub use options::SieveOptions;
pub use spilled::{count_specks_spilled, sieve_spilled};

use crate::cells::Differences;
use crate::regions::{RegionRuns, Rule, SizeLimit, Sizes};
use crate::structures::Groups;
use crate::{Grid, Result, Task, Values, each_type, try_collect, zeroed};
use fill::Filling;
use neighbours::{for_each_meeting, largest_neighbours};
use passes::Passes;

/// A grid without its specks.
#[derive(Clone, Debug)]
pub struct Sieved {
    /// The new values, in the grid's type. Invalid cells keep theirs.
    pub values: Values,
    /// How many cells have another value than before.
    pub changed_cells: usize,
    /// False if every speck was filled. Otherwise [`count_specks`] tells how many are left.
    pub may_have_specks: bool,
}

/// Gives each small region of equal values the value of its largest neighbouring region; if that is small too, of that
/// one's largest neighbour, and so on. Where the chain never reaches a region that is large enough, it stays. This pass
/// is repeated until nothing changes, so the only specks left are those that invalid cells part from every large region.
///
/// Sizes are those at the start of a pass. Of equally large neighbours, the one that a row-by-row scan finds first wins,
/// as in GDAL. Takes near-linear time however many passes there are. One pass needs, beside the result, up to 8 bytes a
/// run of equal values and 24 a region.
///
/// # Errors
/// [`Error::BadArea`](crate::Error::BadArea); [`Error::BadSpacing`](crate::Error::BadSpacing) if `min_area` is given.
///
/// # Examples
/// ```
/// use landbridge::{Grid, SieveOptions, sieve};
/// use ndarray::array;
///
/// let cover = array![[1, 1, 2],
///                    [1, 7, 2]];
/// let options = SieveOptions { min_cells: 2, ..Default::default() };
/// let sieved = sieve(&Grid::new(cover.view()), &options)?;
/// assert_eq!(sieved.values, array![[1, 1, 2],
///                                  [1, 1, 2]].into());
/// assert_eq!(sieved.changed_cells, 1);
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn sieve(grid: &Grid, options: &SieveOptions) -> Result<Sieved> {
    // Each cell is scanned, counted, compared with its neighbours and copied.
    let task = Task::begin("sieving", 4 * grid.checked_shape()?.len() as u64);
    let regions = SizedRegions::of(grid, options, &task)?;
    let heirs = heirs::follow_chains(&regions.largest_neighbours()?, &regions.sizes)?;
    let first = regions.fill(&heirs)?;
    if options.once || first.changed_cells == 0 || !first.may_have_specks {
        return Ok(first);
    }
    drop((regions, heirs));
    drop(task);

    // The first pass leaves few specks, so the graph of their neighbours is made only now. That compares each cell twice more.
    let grid = grid.clone().with_values(first.values.view());
    let task = Task::begin("sieving again", 6 * grid.shape().len() as u64);
    let regions = SizedRegions::of(&grid, options, &task)?;
    let rest = regions.fill(&regions.last_heirs()?)?;
    // No cell changes twice.
    Ok(Sieved { changed_cells: first.changed_cells + rest.changed_cells, ..rest })
}

/// How many regions of equal values are small. Takes near-linear time.
///
/// # Errors
/// Those of [`sieve`].
///
/// # Examples
/// ```
/// let options = landbridge::SieveOptions { min_cells: 2, ..Default::default() };
/// let cover = ndarray::array![[1, 1, 2, 3]];
/// assert_eq!(landbridge::count_specks(&landbridge::Grid::new(cover.view()), &options)?, 2);
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn count_specks(grid: &Grid, options: &SieveOptions) -> Result<usize> {
    let task = Task::begin("counting the specks", 2 * grid.checked_shape()?.len() as u64);
    Ok(SizedRegions::of(grid, options, &task)?.specks().count())
}

/// The regions of equal values.
struct SizedRegions<'a> {
    grid: &'a Grid<'a>,
    options: &'a SieveOptions,
    task: &'a Task,
    runs: RegionRuns,
    sizes: Sizes,
    /// The index of one cell of each region.
    samples: Vec<u32>,
}

impl<'a> SizedRegions<'a> {
    fn of(grid: &'a Grid, options: &'a SieveOptions, task: &'a Task) -> Result<Self> {
        let limit = SizeLimit::new(options.min_cells, options.min_area, &options.spacing, grid.shape())?;
        let equal_values = Rule::Differences(grid, Differences::new(0.into(), 0.into())?);
        let runs = RegionRuns::find(equal_values, options.connectivity, &options.execution, task)?;
        let mut samples = zeroed(runs.count + 1)?;
        let instructions = options.execution.instructions;
        let sizes = runs.sizes(limit, instructions, task, |region, cell| samples[region as usize] = cell as u32)?;
        Ok(Self { grid, options, task, runs, sizes, samples })
    }

    fn specks(&self) -> impl Iterator<Item = usize> {
        (1..=self.runs.count).filter(|&region| self.sizes.is_small(region))
    }

    fn largest_neighbours(&self) -> Result<Vec<u32>> {
        let Self { runs, sizes, task, .. } = self;
        let (connectivity, instructions) = (self.options.connectivity, self.options.execution.instructions);
        if sizes.areas.is_empty() {
            return largest_neighbours(runs, &sizes.cells, connectivity, instructions, task);
        }
        if self.options.min_cells <= 1 {
            return largest_neighbours(runs, &sizes.areas, connectivity, instructions, task);
        }
        // A speck of a few wide cells must not count for more than a region that is large enough.
        let ranks = try_collect(sizes.areas.iter().enumerate().map(|(region, &area)| (!sizes.is_small(region), area)))?;
        largest_neighbours(runs, &ranks, connectivity, instructions, task)
    }

    /// The region whose value each has when a pass changes nothing, or 0.
    fn last_heirs(&self) -> Result<Vec<u32>> {
        let (connectivity, instructions) = (self.options.connectivity, self.options.execution.instructions);
        let neighbours = Groups::new(self.runs.count + 1, 0, |add| {
            for_each_meeting(&self.runs, connectivity, instructions, self.task, |a, b| {
                for (region, neighbour) in [(a, b), (b, a)] {
                    if a != b && a != 0 && b != 0 && self.sizes.is_small(region as usize) {
                        add(region as usize, neighbour);
                    }
                }
            })
        })?;
        let key_of = |region: u32| self.grid.key(self.runs.shape.cell(self.samples[region as usize] as usize));
        let sizes = &self.sizes;
        let size_of = |region: usize| sizes.areas.get(region).copied().unwrap_or(sizes.cells[region].into());
        Passes::new(&neighbours, &key_of, self.largest_neighbours()?, |region| {
            (!sizes.is_small(region), size_of(region))
        })?
        .until_nothing_changes()
    }

    fn fill(&self, heirs: &[u32]) -> Result<Sieved> {
        let instructions = self.options.execution.instructions;
        let filling = Filling { runs: &self.runs, heirs, instructions, task: self.task };
        let may_have_specks = self.specks().any(|speck| heirs[speck] == 0);
        each_type!(View, self.grid.view(), array => {
            let (values, changed_cells) = filling.apply(array, |heir| {
                let sample = self.runs.shape.cell(self.samples[heir as usize] as usize);
                array[(sample.row, sample.col)]
            })?;
            Ok(Sieved { values: values.into(), changed_cells, may_have_specks })
        })
    }
}

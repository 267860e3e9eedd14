//! The first pass, and the walk back that finds the leaders.

use super::frontier::{DROPPED, Frontier, NOWHERE, Step};
use super::numbering::{Stored, StripLabels};
use crate::cells::Differences;
use crate::grid::Shape;
use crate::spill::{Spill, Store};
use crate::{Error, Grid, LabelOptions, MAX_CELLS, Result, Task, try_collect, try_filled, try_push, zeroed};

/// With wider rows, the nodes of a strip could not be numbered in 32 bits.
const MOST_COLS: usize = 1 << 29;

/// The first of two passes of [`label`](crate::label) over a grid that need not fit in memory.
///
/// Both take near-linear time. Beside the rows that they are given, they hold [`Self::BYTES_A_CELL`] for each cell of
/// a strip and [`Self::BYTES_A_COLUMN`] for each column. The spill takes at most 4 bytes for each column of each strip.
///
/// # Examples
/// ```
/// use landbridge::{Error, Grid, LabelOptions, StripSurvey};
///
/// let rows = [ndarray::array![[7, 0, 7]], ndarray::array![[7, 7, 7]]];
/// let spill = Box::new(std::io::Cursor::new(Vec::new()));
/// let mut survey = StripSurvey::new((2, 3), &LabelOptions::default(), 1 << 20, spill)?;
/// for row in &rows {
///     survey.add(&Grid::new(row.view()))?;
/// }
/// let mut found = survey.finish()?;
/// assert_eq!(found.count(), 2);
/// found.add(&Grid::new(rows[0].view()), |labels| {
///     assert_eq!(labels.get(0, 2), Some(1.into()));
///     Ok::<(), Error>(())
/// })?;
/// # Ok::<(), Error>(())
/// ```
pub struct StripSurvey {
    frontier: Frontier,
    store: Store,
    /// For each strip, what became of each region of the frontier above it: its place on the next frontier, or past
    /// those its root among the regions that closed with it, or [`DROPPED`].
    fates: Vec<Stored>,
    /// The cells and the units of area of each region of the frontier.
    sizes: Vec<[u64; 2]>,
    count: u64,
    has_cells: bool,
}

impl StripSurvey {
    /// The most that either pass holds for each cell of a strip.
    pub const BYTES_A_CELL: usize = 40;
    /// The most that either pass holds for each column.
    pub const BYTES_A_COLUMN: usize = 160;

    /// Prepares to label a grid of this many rows and columns, in strips of at most `strip_cells` cells or one row.
    ///
    /// # Errors
    /// Those of [`label`](crate::label); [`Error::OutOfRange`] past 2²⁹ columns or [`MAX_CELLS`] rows.
    pub fn new(
        (rows, cols): (usize, usize),
        options: &LabelOptions,
        strip_cells: usize,
        spill: Box<dyn Spill>,
    ) -> Result<Self> {
        Differences::new(options.min_diff, options.max_diff)?;
        if cols > MOST_COLS {
            return Err(Error::OutOfRange {
                what: "the number of columns",
                range: "at most 536870912",
                value: cols as f64,
            });
        }
        if rows > MAX_CELLS {
            return Err(Error::OutOfRange {
                what: "the number of rows",
                range: "at most 4294966271",
                value: rows as f64,
            });
        }
        let frontier = Frontier::new(Shape::new(rows, cols), options, strip_cells.min(MAX_CELLS))?;
        Ok(Self {
            frontier,
            store: Store::new(spill),
            fates: Vec::new(),
            sizes: Vec::new(),
            count: 0,
            has_cells: false,
        })
    }

    /// Takes the next rows, however many. All must have a seam, or none.
    ///
    /// # Errors
    /// [`Error::OtherRows`] if they do not fit those before; [`Error::Spill`].
    pub fn add(&mut self, rows: &Grid) -> Result<()> {
        for strip in self.frontier.strips_of(rows)? {
            let step = self.frontier.advance(&rows.of_rows(strip))?;
            self.has_cells |= step.regions.count > 0;
            self.close_regions(&step)?;
        }
        Ok(())
    }

    /// Whether any cell so far is in a region, however small.
    pub fn has_cells(&self) -> bool {
        self.has_cells
    }

    /// Counts the regions that end with a strip, and spills the fates of the frontier above it.
    fn close_regions(&mut self, step: &Step) -> Result<()> {
        let mut totals: Vec<[u64; 2]> = zeroed(step.roots.len())?;
        if let Some(sizes) = &step.sizes {
            let of_pieces = step.pieces.iter().map(|&label| sizes.of(label as usize));
            for (&root, [cells, units]) in step.roots.iter().zip(self.sizes.iter().copied().chain(of_pieces)) {
                totals[root as usize][0] += cells;
                totals[root as usize][1] += units;
            }
        }
        let is_kept = |root: usize| step.sizes.is_none() || !self.frontier.limit.is_small(totals[root]);

        let kept_labels = (1..=step.regions.count).filter(|&label| step.keeps(label)).count();
        let kept_pieces = step.pieces.iter().filter(|&&label| step.keeps(label as usize)).count();
        self.count += (kept_labels - kept_pieces) as u64;
        self.sizes.clear();
        for root in (0..step.roots.len()).filter(|&node| step.roots[node] as usize == node) {
            match step.places[root] {
                NOWHERE => self.count += u64::from(is_kept(root)),
                _ => try_push(&mut self.sizes, totals[root])?,
            }
        }

        let fate = |&root: &u32| match step.places[root as usize] {
            NOWHERE if is_kept(root as usize) => step.new_len as u32 + root,
            NOWHERE => DROPPED,
            place => place,
        };
        let start = self.store.append(&try_collect(step.roots[..step.old_len].iter().map(fate))?)?;
        try_push(&mut self.fates, Stored { start, len: step.old_len })
    }

    /// Ends the first pass. The fates in the spill give way to the leaders.
    ///
    /// # Errors
    /// [`Error::OtherRows`] unless all rows were given; [`Error::Spill`].
    pub fn finish(mut self) -> Result<StripLabels> {
        self.frontier.rewind()?;
        let task = Task::unnamed();
        let mut later_leaders: Vec<u32> = Vec::new();
        for &Stored { start, len } in self.fates.iter().rev() {
            task.advance(0)?;
            let mut leaders: Vec<u32> = self.store.read(start, len)?;
            let mut first_with = try_filled(NOWHERE, later_leaders.len() + len)?;
            for (place, entry) in (0..).zip(&mut leaders) {
                let destiny = later_leaders.get(*entry as usize).copied().unwrap_or(*entry);
                *entry = DROPPED;
                if let Some(first) = first_with.get_mut(destiny as usize) {
                    *first = place.min(*first);
                    *entry = *first;
                }
            }
            self.store.write(start, &leaders)?;
            later_leaders = leaders;
        }
        Ok(StripLabels::new(self.frontier, self.store, self.fates, self.count))
    }
}

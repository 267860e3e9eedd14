//! What shape has each region?

mod corners;
mod rings;
mod spilled;

use ndarray::ArrayView2;

use crate::cells::Differences;
use crate::kernels::reserved;
use crate::regions::{RegionRuns, Rule, RunLister};
use crate::structures::Groups;
use crate::{Cell, Connectivity, Error, Execution, Grid, Result, Task, try_collect};
use corners::Corners;
use rings::Rings;
pub use spilled::{SpilledOutlines, outlines_spilled};

/// The polygons of every number of a grid, from [`outlines`].
#[derive(Clone, Debug)]
pub struct Outlines {
    rings: Rings,
    /// Parts are numbered from 1.
    rings_by_part: Groups<usize>,
    /// Here parts are counted from 0.
    parts_by_number: Groups<usize>,
}

/// Traces the cells of each number from 1 to `count` along their edges. A number may have many parts, or none, and 0
/// is nothing.
///
/// Takes near-linear time. The result has 8 bytes a corner, and up to 16 more are needed meanwhile.
///
/// # Errors
/// [`Error::NumberPastCount`] if a cell holds more than `count`; [`Error::TooManyCorners`].
///
/// # Examples
/// ```
/// use landbridge::{Cell, Execution, outlines};
///
/// let labels = ndarray::array![[1, 1, 0],
///                              [0, 0, 1]];
/// let polygons = outlines(labels.view(), 1, &Execution::default())?.polygons(1)?;
/// assert_eq!(polygons.len(), 2);
/// assert_eq!(polygons[0], [[Cell::new(0, 0), Cell::new(1, 0), Cell::new(1, 2), Cell::new(0, 2)]]);
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn outlines(labels: ArrayView2<u32>, count: usize, execution: &Execution) -> Result<Outlines> {
    let grid = Grid::new(labels).with_nodata(0);
    // Each cell is scanned for parts, and then for corners.
    let task = Task::begin("tracing the outlines", 2 * grid.checked_shape()?.len() as u64);
    let equal_numbers = Rule::Differences(&grid, Differences::new(0.into(), 0.into())?);
    let parts = RegionRuns::find(equal_numbers, Connectivity::Four, execution, &task)?;
    let numbers = part_numbers(&parts, labels, count)?;
    let corners = Corners::find(&parts, execution.instructions, &task)?;
    drop(parts);

    let (rings, ring_parts) = Rings::walk(corners)?;
    let last_number = numbers.iter().copied().max().unwrap_or(0);
    Ok(Outlines {
        rings,
        rings_by_part: by_owner(&ring_parts, numbers.len())?,
        parts_by_number: by_owner(&numbers, last_number as usize)?,
    })
}

/// The number that each part's cells hold.
fn part_numbers(parts: &RegionRuns, labels: ArrayView2<u32>, count: usize) -> Result<Vec<u32>> {
    let mut numbers = reserved(parts.count)?;
    let mut lister = RunLister::new(parts.shape.cols)?;
    let task = Task::unnamed();
    let mut pace = task.pace();
    for row in parts.rows() {
        for (columns, part) in lister.list(row) {
            if part as usize > numbers.len() {
                let number = labels[(row.row, columns.start)];
                if number as usize > count {
                    return Err(Error::NumberPastCount { cell: Cell::new(row.row, columns.start), number, count });
                }
                numbers.push(number);
            }
        }
        pace.advance(parts.shape.cols)?;
    }
    Ok(numbers)
}

impl Outlines {
    /// One polygon for each set of the number's cells that hangs together by sides, in scan order. Each is its outer
    /// ring and then its holes.
    ///
    /// A ring lists the points at which it turns, from the first in scan order, and does not repeat that one. The point
    /// `(row, col)` is the top left corner of that cell. With row 0 at the top, outer rings run counter-clockwise and
    /// holes clockwise. No ring touches itself, and rings meet only at points, so the polygons are valid by the OGC's rules.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] or [`Error::Cancelled`].
    pub fn polygons(&self, number: u32) -> Result<Vec<Vec<Vec<Cell>>>> {
        if number as usize >= self.parts_by_number.len() {
            return Ok(Vec::new());
        }
        let parts = self.parts_by_number.of(number as usize);
        let mut polygons = reserved(parts.len())?;
        for &position in parts {
            let rings = self.rings_by_part.of(position + 1);
            let mut polygon = reserved(rings.len())?;
            for &ring in rings {
                let points = self.rings.points(ring).iter();
                polygon.push(try_collect(points.map(|&[row, col]| Cell::new(row as usize, col as usize)))?);
            }
            polygons.push(polygon);
        }
        Ok(polygons)
    }
}

/// The positions of `owners` in ascending order, grouped by the owner, of whom none is above `last_owner`.
fn by_owner(owners: &[u32], last_owner: usize) -> Result<Groups<usize>> {
    let task = Task::unnamed();
    Groups::new(last_owner + 1, 0, |add| {
        let mut pace = task.pace();
        for (position, &owner) in owners.iter().enumerate() {
            add(owner as usize, position);
            pace.advance(1)?;
        }
        Ok(())
    })
}

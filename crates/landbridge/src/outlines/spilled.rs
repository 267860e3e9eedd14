//! The outlines of a grid in temporary storage. Its corners are a paged list, and rings are walked only when asked for.

use ndarray::ArrayView2;

use super::corners::{Corner, CornerList, CornerScan};
use crate::spill::Paged;
use crate::{
    Cell, Connectivity, Error, Execution, LabelOptions, Result, SpilledGrid, StripSurvey, Task, Values, View,
    Workspace, try_push,
};

/// What a corner takes while its polygon is made and written.
const BYTES_A_CORNER: usize = 64;

/// The result of [`outlines_spilled`].
pub struct SpilledOutlines {
    corners: Paged<Corner>,
    corner_count: usize,
    /// For each top left corner: its position, its part, and the one before it of the same number or 0. They count from 1.
    top_lefts: Paged<[u64; 3]>,
    top_left_count: usize,
    /// The last of those of each number.
    latest: Paged<u64>,
    /// Those of the row that is being scanned.
    new_top_lefts: Vec<(usize, u32)>,
    most_corners: usize,
}

/// [`outlines`](crate::outlines) for a grid of `u32`, whose numbers take 8 bytes of storage each and their corners 22.
///
/// # Errors
/// [`Error::OtherRows`] for another type; [`Error::Spill`].
pub fn outlines_spilled(labels: &SpilledGrid, execution: &Execution, workspace: &Workspace) -> Result<SpilledOutlines> {
    let shape = labels.shape;
    let task = Task::begin("tracing the outlines", 2 * shape.rows as u64);
    let options = LabelOptions { connectivity: Connectivity::Four, execution: *execution, ..LabelOptions::default() };
    let cells = workspace.cells_at_a_time() / 2;
    let mut survey = StripSurvey::new((shape.rows, shape.cols), &options, cells, workspace.spill()?)?;
    labels.for_each_strip(|_, strip| {
        survey.add(&strip.grid().with_nodata(0).with_seam(false))?;
        task.advance(strip.values.view().dim().0 as u64)
    })?;
    let mut parts = survey.finish()?;

    let outlines = SpilledOutlines {
        corners: Paged::new(bytemuck::Zeroable::zeroed(), &workspace.share(24))?,
        corner_count: 0,
        top_lefts: Paged::new([0; 3], &workspace.share(6))?,
        top_left_count: 0,
        latest: Paged::new(0, &workspace.share(2))?,
        new_top_lefts: Vec::new(),
        most_corners: workspace.share(60).bytes / BYTES_A_CORNER,
    };
    let mut scan = CornerScan::new(outlines, shape.cols, execution.instructions)?;
    labels.for_each_strip(|_, strip| {
        let Values::U32(numbers) = &strip.values else { return Err(Error::OtherRows) };
        let mut rows = numbers.rows().into_iter();
        parts.add(&strip.grid().with_nodata(0).with_seam(false), |parts| {
            let parts: ArrayView2<u32> =
                if let View::U32(parts) = parts { parts } else { return Err(Error::OtherRows) };
            for (parts, numbers) in parts.rows().into_iter().zip(&mut rows) {
                scan.add_row(|row| parts.assign_to(row));
                scan.list.file_top_lefts(|col| (parts[col], numbers[col]));
            }
            scan.list.check()?;
            task.advance(parts.nrows() as u64)
        })
    })?;
    Ok(scan.finish())
}

impl CornerList for SpilledOutlines {
    #[inline(always)]
    fn len(&self) -> usize {
        self.corner_count
    }

    #[inline(always)]
    fn push(&mut self, corner: Corner) {
        *self.corners.get_mut(self.corner_count) = corner;
        self.corner_count += 1;
    }

    #[inline(always)]
    fn link(&mut self, from: usize, to: usize) {
        self.corners.get_mut(from).next = to as u64;
    }

    #[inline(always)]
    fn add_top_left(&mut self, position: usize, part: u32) {
        self.new_top_lefts.push((position, part));
    }
}

impl SpilledOutlines {
    /// Links each new top left corner to the others of its number. `cell_at` gives the part and the number of a cell below them.
    fn file_top_lefts(&mut self, cell_at: impl Fn(usize) -> (u32, u32)) {
        for (position, part) in self.new_top_lefts.drain(..) {
            // The corner of a hole has its part's cell to the left of it, and any other to the right.
            let col = self.corners.get(position).point[1] as usize;
            let (_, number) =
                Some(cell_at(col)).filter(|&(own, _)| own == part).unwrap_or_else(|| cell_at(col.max(1) - 1));
            self.top_left_count += 1;
            let before = std::mem::replace(self.latest.get_mut(number as usize), self.top_left_count as u64);
            *self.top_lefts.get_mut(self.top_left_count) = [position as u64, part.into(), before];
        }
    }

    fn check(&self) -> Result<()> {
        self.corners.check().and(self.top_lefts.check()).and(self.latest.check())
    }

    /// As [`Outlines::polygons`](crate::Outlines::polygons).
    ///
    /// # Errors
    /// [`Error::PastTheWorkspace`] if they have too many corners; [`Error::Spill`].
    pub fn polygons(&mut self, number: u32) -> Result<Vec<Vec<Vec<Cell>>>> {
        const TOO_LARGE: Error = Error::PastTheWorkspace { what: "the outline of a very large region" };
        let (mut starts, mut next) = (Vec::new(), self.latest.get(number as usize));
        while next != 0 {
            let [position, part, before] = self.top_lefts.get(next as usize);
            try_push(&mut starts, (part, position))?;
            next = before;
            if 2 * starts.len() > self.most_corners {
                return Err(TOO_LARGE);
            }
        }
        starts.sort_unstable();

        let (mut polygons, mut corners) = (Vec::new(), 0);
        let task = Task::unnamed();
        let mut pace = task.pace();
        for of_a_part in starts.chunk_by(|one, other| one.0 == other.0) {
            let (mut rings, mut is_walked) = (Vec::new(), crate::zeroed::<bool>(of_a_part.len())?);
            for (place, &(_, first)) in of_a_part.iter().enumerate() {
                if is_walked[place] {
                    continue;
                }
                let (mut ring, mut position) = (Vec::new(), first);
                while ring.is_empty() || position != first {
                    let Corner { point: [row, col], next } = self.corners.get(position as usize);
                    try_push(&mut ring, Cell::new(row as usize, col as usize))?;
                    if let Ok(passed) = of_a_part.binary_search_by_key(&position, |&(_, start)| start) {
                        is_walked[passed] = true;
                    }
                    (position, corners) = (next, corners + 1);
                    self.corners.check().and(pace.advance(1))?;
                    if corners > self.most_corners {
                        return Err(TOO_LARGE);
                    }
                }
                try_push(&mut rings, ring)?;
            }
            try_push(&mut polygons, rings)?;
        }
        self.check().map(|()| polygons)
    }
}

//! Sets of cells, as stretches of rows.

use std::ops::Range;

use landbridge::Cell;

/// Neighbouring cells of one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Run {
    pub row: usize,
    pub start: usize,
    pub end: usize,
}

impl Run {
    pub fn new(row: usize, cols: Range<usize>) -> Self {
        Self { row, start: cols.start, end: cols.end }
    }

    pub fn cols(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.cols().map(move |col| Cell::new(self.row, col))
    }
}

/// Sorts the runs and joins those that meet, so that each cell comes once.
pub fn merge(runs: &mut Vec<Run>) {
    runs.sort_unstable();
    runs.dedup_by(|next, kept| {
        let meets = next.row == kept.row && next.start <= kept.end;
        if meets {
            kept.end = kept.end.max(next.end);
        }
        meets
    });
}

/// Whether one of some merged runs has a cell.
pub fn hold(runs: &[Run], cell: Cell) -> bool {
    let next = runs.partition_point(|run| (run.row, run.end) <= (cell.row, cell.col));
    runs.get(next).is_some_and(|run| run.row == cell.row && run.start <= cell.col)
}

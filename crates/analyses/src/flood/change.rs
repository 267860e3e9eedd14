//! What a rise or a fall changes: where the water stands before it, and which land it takes or gives.

use landbridge::{Cell, Grid, LabelOptions, Reach, RegionStats, Selection, try_collect, try_filled};
use landbridge_map::Result;
use ndarray::Array2;

use super::run::FloodResult;

/// The largest pieces of the land that lies between two levels.
pub struct ChangedLand {
    /// Each cell's place in `pieces` from 1, or 0.
    pub cells: Array2<u32>,
    pub pieces: Vec<Piece>,
    /// How many there are in all.
    pub count: usize,
}

pub struct Piece {
    pub area: f64,
    /// Its nearest cell to the middle of its box.
    pub middle: Cell,
}

impl FloodResult {
    /// What is reached where the water [stands today](super::summary::Overview::standing_level).
    pub(super) fn standing(&self) -> Result<Option<Reach>> {
        let overview = self.overview();
        let first_start = || Ok(overview.first_of(self.flood.starts().filter_map(|cell| self.flood.level(cell))));
        self.standing
            .get_or_find(|| {
                let (Some(level), Ok(spacing)) = (overview.standing_level(first_start)?, self.map.spacing()) else {
                    return Ok(None);
                };
                Ok(self.flood.reach(&self.map.grid(), &spacing, &[level])?.pop())
            })
            .copied()
    }

    pub(super) fn first_and_last(&self) -> Result<Option<[Reach; 2]>> {
        Ok(self.overview().first_and_last(self.standing()?))
    }

    /// At most `most` pieces of what lies between those levels.
    pub(super) fn changed_land(&self, most: usize) -> Result<Option<ChangedLand>> {
        const AT_THE_LAST: u32 = 2;
        let Some([first, last]) = self.first_and_last()? else { return Ok(None) };
        let reached = self.flood.first_reached(&self.map.grid(), &[first.level, last.level])?;
        let reached = Grid::new(reached.view()).with_seam(self.map.grid().wraps());
        let options = LabelOptions {
            select: Some(Selection::new().value(AT_THE_LAST)),
            connectivity: self.flood.options().connectivity,
            execution: self.flood.options().execution,
            ..LabelOptions::default()
        };
        let found = landbridge::label(&reached, &options)?;
        let mut largest: Vec<(u32, RegionStats)> =
            try_collect((1..).zip(found.measure(&reached, &self.map.spacing()?)?))?;
        largest.sort_unstable_by(|one, other| other.1.area.total_cmp(&one.1.area).then(one.0.cmp(&other.0)));
        largest.truncate(most);

        let mut places = try_filled(0, found.count + 1)?;
        (1..).zip(&largest).for_each(|(place, (label, _))| places[*label as usize] = place);
        let cells = found.labels.mapv_into(|label| places[label as usize]);
        let mut pieces = try_collect(largest.iter().map(|(_, stats)| Piece { area: stats.area, middle: stats.first }))?;
        for ((row, col), &place) in cells.indexed_iter().filter(|&(_, &place)| place != 0) {
            let (piece, (_, stats)) = (&mut pieces[place as usize - 1], &largest[place as usize - 1]);
            let gap = |cell: Cell| {
                (2 * cell.row).abs_diff(stats.top_left.row + stats.bottom_right.row)
                    + (2 * cell.col).abs_diff(stats.top_left.col + stats.bottom_right.col)
            };
            piece.middle = std::cmp::min_by_key(piece.middle, Cell::new(row, col), |&cell| gap(cell));
        }
        Ok(Some(ChangedLand { cells, pieces, count: found.count }))
    }
}

//! What a rise or a fall changes: where the water stands before it, and which land it takes or gives.

use landbridge::{Cell, Grid, LabelOptions, Number, Reach, RegionStats, Selection, try_collect, try_filled};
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
    /// What is reached where the water stands today, unless that is unknown or is the first level that was asked for.
    /// It is height 0 if the flood passes that, since a start may lie on a sea bed, and otherwise the lowest start.
    pub(super) fn standing(&self) -> Result<Option<Reach>> {
        self.standing
            .get_or_find(|| {
                let (Some(level), Ok(spacing)) = (self.standing_level(), self.map.spacing()) else { return Ok(None) };
                Ok(self.flood.reach(&self.map.grid(), &spacing, &[level])?.pop())
            })
            .copied()
    }

    fn standing_level(&self) -> Option<Number> {
        let (units, is_falling) = (self.map.units(), self.flood.options().falling);
        if self.levels.is_empty() && (is_falling || !self.has_starts) {
            return None;
        }
        let along = |real: Number| if is_falling { -real.to_f64() } else { real.to_f64() };
        let order = |&one: &Number, &other: &Number| along(units.real(one)).total_cmp(&along(units.real(other)));
        let (grid, first) = (self.map.grid(), self.levels.first().map_or(f64::INFINITY, |&first| along(first)));
        let start = match self.sites.is_empty() {
            false => self.sites.iter().filter_map(|&(cell, _)| grid.get(cell)).min_by(order),
            true => self.flood.starts().filter_map(|cell| grid.get(cell)).min_by(order),
        }?;
        match along(units.real(start)) {
            ..=0.0 if first >= 0.0 => (first > 0.0).then(|| units.stored(0.into())),
            height => (self.has_starts && !is_falling && height < first).then_some(start),
        }
    }

    /// The levels from which and to which the flood moves, if it has two.
    pub(super) fn first_and_last(&self) -> Result<Option<[Reach; 2]>> {
        let first = self.standing()?.or(self.reaches.first().copied().filter(|_| self.reaches.len() > 1));
        Ok(first.zip(self.reaches.last()).map(|(first, &last)| [first, last]))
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

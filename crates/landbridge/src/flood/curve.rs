//! How much the water has reached at each level.

use super::result::{Areas, Flood};
use crate::structures::radix_sort;
use crate::{Grid, Number, Result, Spacing, try_collect, try_push};

/// Below this many tallies, joining those of equal levels is not worth a sort.
const FEW_TALLIES: usize = 1 << 16;

/// What the water covers at one level.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// The level.
    pub level: Number,
    /// The number of cells whose own level is not past it.
    pub cells: usize,
    /// Their area, in the square of the spacing's unit.
    pub area: f64,
    /// The water between them and the level, or when falling the land, as area times height.
    pub volume: f64,
}

/// Some cells and the water on them up to a rank, in units of [`Areas`].
#[derive(Clone, Copy, Default)]
struct Tally {
    rank: u64,
    cells: usize,
    area: f64,
    volume: f64,
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.cells += other.cells;
        self.area += other.area;
        self.volume += other.volume;
    }
}

impl Flood {
    /// What is reached at each of some levels, in the order given. Takes O(n log k) time for k levels.
    ///
    /// # Errors
    /// [`Error::OutOfRange`](crate::Error::OutOfRange) for a level that is not finite;
    /// [`Error::BadSpacing`](crate::Error::BadSpacing); [`Error::OtherHeights`](crate::Error::OtherHeights).
    ///
    /// # Examples
    /// ```
    /// use landbridge::{Cell, FloodOptions, Grid, Spacing, Starts, flood};
    ///
    /// let coast = ndarray::array![[0, 1, 4, 0]];
    /// let heights = Grid::new(coast.view());
    /// let sea = flood(&heights, Starts::Sites(&[Cell::new(0, 0)]), &FloodOptions::default())?;
    /// let at_two = sea.reach(&heights, &Spacing::default(), &[2.into()])?[0];
    /// assert_eq!((at_two.cells, at_two.volume), (2, 3.0));
    /// # Ok::<(), landbridge::Error>(())
    /// ```
    pub fn reach(&self, heights: &Grid, spacing: &Spacing, levels: &[Number]) -> Result<Vec<Reach>> {
        let areas = Areas::new(spacing, heights.rows())?;
        let surfaces = self.surfaces(levels)?;
        let empty = surfaces.iter().flatten().map(|surface| Tally { rank: surface.rank, ..Tally::default() });
        let mut tallies = try_collect(empty)?;
        join_equal_levels(&mut tallies)?;
        self.for_each_row(heights, "measuring the flood", |row| {
            let weights = areas.weights(row.row);
            for col in row.reached() {
                let first = tallies.partition_point(|tally| tally.rank < row.levels[col]);
                if let Some(tally) = tallies.get_mut(first) {
                    let weight = weights(col);
                    let volume = self.order.gap(row.heights[col], tally.rank) * weight;
                    tally.add(Tally { rank: tally.rank, cells: 1, area: weight, volume });
                }
            }
            Ok(())
        })?;
        self.accumulate(&mut tallies);
        try_collect(levels.iter().zip(surfaces).map(|(&level, surface)| {
            let Some(surface) = surface else { return Reach { level, cells: 0, area: 0.0, volume: 0.0 } };
            let tally = tallies[tallies.partition_point(|tally| tally.rank < surface.rank)];
            let volume = (tally.volume + tally.area * surface.excess).max(0.0);
            Reach { level, cells: tally.cells, area: tally.area * areas.unit, volume: volume * areas.unit }
        }))
    }

    /// What is reached at every level at which that grows, in the order of the flood. Takes linear time.
    ///
    /// # Errors
    /// [`Error::BadSpacing`](crate::Error::BadSpacing); [`Error::OtherHeights`](crate::Error::OtherHeights).
    pub fn curve(&self, heights: &Grid, spacing: &Spacing) -> Result<impl Iterator<Item = Reach> + use<>> {
        let areas = Areas::new(spacing, heights.rows())?;
        let mut tallies: Vec<Tally> = Vec::new();
        let mut distinct = 0;
        self.for_each_row(heights, "measuring the flood", |row| {
            let weights = areas.weights(row.row);
            for col in row.reached() {
                let (rank, weight) = (row.levels[col], weights(col));
                let volume = self.order.gap(row.heights[col], rank) * weight;
                let cell = Tally { rank, cells: 1, area: weight, volume };
                match tallies.last_mut() {
                    Some(last) if last.rank == rank => last.add(cell),
                    _ => try_push(&mut tallies, cell)?,
                }
            }
            // Memory then grows with the levels, and not with the cells.
            if tallies.len() > FEW_TALLIES.max(2 * distinct) {
                join_equal_levels(&mut tallies)?;
                distinct = tallies.len();
            }
            Ok(())
        })?;
        join_equal_levels(&mut tallies)?;
        self.accumulate(&mut tallies);
        let (order, unit) = (self.order, areas.unit);
        Ok(tallies.into_iter().map(move |Tally { rank, cells, area, volume }| Reach {
            level: order.number(rank),
            cells,
            area: area * unit,
            volume: volume * unit,
        }))
    }

    /// Adds to each tally all before it, and the layer of water between them. No term is negative, so none cancels.
    fn accumulate(&self, tallies: &mut [Tally]) {
        for next in 1..tallies.len() {
            let mut before = tallies[next - 1];
            if before.cells > 0 {
                before.volume += before.area * self.order.gap(before.rank, tallies[next].rank);
                tallies[next].add(before);
            }
        }
    }
}

/// Sorts the tallies, and leaves one for each rank.
fn join_equal_levels(tallies: &mut Vec<Tally>) -> Result<()> {
    let least = tallies.iter().map(|tally| tally.rank).min().unwrap_or(0);
    radix_sort(tallies, |tally| tally.rank - least)?;
    tallies.dedup_by(|next, kept| {
        let is_equal = next.rank == kept.rank;
        if is_equal {
            kept.add(*next);
        }
        is_equal
    });
    Ok(())
}

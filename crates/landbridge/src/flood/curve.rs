//! How much the water has reached at each level.

use super::result::{Areas, Flood};
use crate::structures::radix_sort;
use crate::{Grid, Number, Result, Spacing, try_collect, try_push};

/// Below this many tallies, joining those of equal levels is not worth a sort.
const FEW_TALLIES: usize = 1 << 16;

/// What the water covers at one level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reach {
    /// The level.
    pub level: Number,
    /// The number of cells whose own level is not above it or, when falling, is above it.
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
    /// The rank of the first of them, in a curve.
    first_rank: u64,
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
        let areas = Areas::new(spacing, self)?;
        let surfaces = self.surfaces(levels)?;
        let mut distinct = try_collect(surfaces.iter().flatten().copied())?;
        distinct.sort_unstable_by_key(|surface| surface.last);
        distinct.dedup_by_key(|surface| surface.last);
        let first_to_cover = |rank: u64| distinct.partition_point(|surface| surface.last < rank);
        let mut tallies = try_collect(distinct.iter().map(|surface| Tally { rank: surface.rank, ..Tally::default() }))?;
        self.for_each_row(heights, "measuring the flood", |row| {
            let weights = areas.weights(row.row);
            for col in row.reached() {
                if let Some(tally) = tallies.get_mut(first_to_cover(row.levels[col])) {
                    let weight = weights(col);
                    let volume = self.order.gap(row.heights[col], tally.rank) * weight;
                    tally.add(Tally { cells: 1, area: weight, volume, ..*tally });
                }
            }
            Ok(())
        })?;
        self.accumulate(&mut tallies);
        try_collect(levels.iter().zip(surfaces).map(|(&level, surface)| {
            let Some(surface) = surface else { return Reach { level, cells: 0, area: 0.0, volume: 0.0 } };
            let tally = tallies[first_to_cover(surface.last)];
            let volume = (tally.volume + tally.area * surface.excess).max(0.0);
            Reach { level, cells: tally.cells, area: tally.area * areas.unit, volume: volume * areas.unit }
        }))
    }

    /// What is reached at each level that a cell has, in the order of the flood. Takes linear time.
    ///
    /// # Errors
    /// [`Error::BadSpacing`](crate::Error::BadSpacing); [`Error::OtherHeights`](crate::Error::OtherHeights).
    pub fn curve(&self, heights: &Grid, spacing: &Spacing) -> Result<impl Iterator<Item = Reach> + use<>> {
        self.curve_of_at_most(usize::MAX, heights, spacing)
    }

    /// The same for at most so many of the levels, from all over their range. Its memory goes with that number.
    ///
    /// # Errors
    /// Those of [`curve`](Self::curve).
    pub fn curve_of_at_most(
        &self,
        most: usize,
        heights: &Grid,
        spacing: &Spacing,
    ) -> Result<impl Iterator<Item = Reach> + use<>> {
        let areas = Areas::new(spacing, self)?;
        let mut tallies: Vec<Tally> = Vec::new();
        let (mut distinct, mut ignored_bits) = (0, 0);
        self.for_each_row(heights, "measuring the flood", |row| {
            let weights = areas.weights(row.row);
            for col in row.reached() {
                let (rank, weight) = (row.levels[col], weights(col));
                let volume = self.order.gap(row.heights[col], rank) * weight;
                let cell = Tally { rank, first_rank: rank, cells: 1, area: weight, volume };
                match tallies.last_mut() {
                    Some(last) if last.rank == rank => last.add(cell),
                    _ => try_push(&mut tallies, cell)?,
                }
            }
            // Memory then grows with the levels, and not with the cells.
            if tallies.len() > self.options.execution.piece_len(FEW_TALLIES).max(2 * distinct) {
                self.join_levels(&mut tallies, most, &mut ignored_bits)?;
                distinct = tallies.len();
            }
            Ok(())
        })?;
        self.join_levels(&mut tallies, most, &mut ignored_bits)?;
        self.accumulate(&mut tallies);
        if self.options.falling {
            // The cells of a level are still water when the sea stands at it.
            for next in (0..tallies.len()).rev() {
                let before = next.checked_sub(1).map(|before| tallies[before]).unwrap_or_default();
                tallies[next] = self.carried(before, tallies[next].first_rank);
            }
        }
        let (order, unit) = (self.order, areas.unit);
        Ok(tallies.into_iter().map(move |Tally { rank, cells, area, volume, .. }| Reach {
            level: order.number(rank),
            cells,
            area: area * unit,
            volume: volume * unit,
        }))
    }

    /// Adds to each tally all before it, and the layer of water between them. No term is negative, so none cancels.
    fn accumulate(&self, tallies: &mut [Tally]) {
        for next in 1..tallies.len() {
            let before = self.carried(tallies[next - 1], tallies[next].rank);
            tallies[next].add(before);
        }
    }

    /// The same cells with the surface at a later rank.
    fn carried(&self, tally: Tally, rank: u64) -> Tally {
        let layer = if tally.cells > 0 { tally.area * self.order.gap(tally.rank, rank) } else { 0.0 };
        Tally { rank, volume: tally.volume + layer, ..tally }
    }

    /// Sorts the tallies, and joins those whose ranks differ only in the ignored bits, of which it takes as many as it must.
    fn join_levels(&self, tallies: &mut Vec<Tally>, most: usize, ignored_bits: &mut u32) -> Result<()> {
        let least = tallies.iter().map(|tally| tally.rank >> *ignored_bits).min().unwrap_or(0);
        radix_sort(tallies, |tally| (tally.rank >> *ignored_bits) - least)?;
        loop {
            tallies.dedup_by(|next, kept| {
                let is_alike = (next.rank ^ kept.rank) >> *ignored_bits == 0;
                if is_alike {
                    let (rank, first_rank) = (next.rank.max(kept.rank), next.first_rank.min(kept.first_rank));
                    *kept = Tally { first_rank, ..self.carried(*kept, rank) };
                    kept.add(self.carried(*next, rank));
                }
                is_alike
            });
            if tallies.len() <= most.max(2) {
                return Ok(());
            }
            *ignored_bits += 1;
        }
    }
}

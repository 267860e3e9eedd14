//! Rounds in which equal neighbours do not join, by flooding from the cells that the last round changed.
//!
//! Two cells that both kept their values and joined before were in one region, so they are equal now.
//! Every link therefore touches a changed cell.

use std::hint::select_unpredictable;

use super::level::{Level, Scale};
use super::{Rounds, read_levels};
use crate::grid::{Differences, MOVES, Shape};
use crate::{Connectivity, Error, Grid, Result, SettleOptions, zeroed};

pub(super) struct Flood<L: Level> {
    cols: usize,
    connectivity: Connectivity,
    limits: L::Limits,
    scale: Scale,
    /// The cells inside a border of absent ones, which spares the flood all tests of position.
    levels: Vec<L>,
    changed: Vec<u32>,
    /// The cells of this round's regions, region after region, and their levels before it.
    members: Vec<u32>,
    member_levels: Vec<L>,
    /// Where each region ends in `members`, and its mean.
    regions: Vec<(u32, L)>,
}

impl<L: Level> Flood<L> {
    pub fn new(grid: &Grid, differences: Differences, scale: Scale, options: &SettleOptions) -> Result<Self> {
        let Shape { rows, cols } = grid.shape();
        // One border cell serves as the end of a row and as the start of the next.
        let bordered =
            Shape { rows: rows + 2, cols: cols + 1 }.checked().map_err(|_| Error::TooLarge { rows, cols })?;
        let mut levels = zeroed(bordered.len() + 1)?;
        levels.fill(L::ABSENT);
        read_levels(grid, &scale, options, &mut levels[cols + 2..], cols + 1);
        let mut changed = zeroed(rows * cols + 1)?;
        changed.clear();
        changed.extend((0..).zip(&levels).filter(|(_, level)| !level.is_absent()).map(|(index, _): (u32, _)| index));
        Ok(Self {
            cols,
            connectivity: options.connectivity,
            limits: L::limits(differences, &scale),
            scale,
            levels,
            changed,
            members: zeroed(rows * cols + 1)?,
            member_levels: zeroed(rows * cols + 1)?,
            regions: Vec::new(),
        })
    }

    fn offsets<const NEIGHBOURS: usize>(&self) -> [isize; NEIGHBOURS] {
        std::array::from_fn(|direction| MOVES[direction].0 * (self.cols as isize + 1) + MOVES[direction].1)
    }

    /// Drops the changed cells that join nothing. Doing so first, without a branch, spares the flood most of its
    /// mispredictions.
    fn keep_linked<const NEIGHBOURS: usize>(&mut self) {
        let offsets = self.offsets::<NEIGHBOURS>();
        let (levels, changed) = (&self.levels[..], &mut self.changed[..]);
        let mut kept = 0;
        for place in 0..changed.len() {
            let index = changed[place] as usize;
            let joins = |offset| levels[index].joins(levels[index.wrapping_add_signed(offset)], self.limits);
            changed[kept] = index as u32;
            kept += usize::from(offsets.iter().fold(false, |linked, &offset| linked | joins(offset)));
        }
        self.changed.truncate(kept);
    }

    /// Lists the regions that hold a changed cell, and leaves their cells absent.
    fn find_regions<const NEIGHBOURS: usize>(&mut self) {
        let offsets = self.offsets::<NEIGHBOURS>();
        let (levels, members) = (&mut self.levels[..], &mut self.members[..]);
        let member_levels = &mut self.member_levels[..members.len()];
        self.regions.clear();
        let mut end = 0;
        for &seed in &self.changed {
            if levels[seed as usize].is_absent() {
                continue;
            }
            let (start, mut next, mut sum) = (end, end, L::NO_SUM);
            (members[end], member_levels[end]) = (seed, std::mem::replace(&mut levels[seed as usize], L::ABSENT));
            end += 1;
            while next < end {
                let (index, level) = (members[next] as usize, member_levels[next]);
                next += 1;
                level.add_to(&mut sum, 1);
                for offset in offsets {
                    let neighbour = index.wrapping_add_signed(offset);
                    let other = levels[neighbour];
                    let joins = level.joins(other, self.limits);
                    (members[end], member_levels[end]) = (neighbour as u32, other);
                    end += usize::from(joins);
                    levels[neighbour] = select_unpredictable(joins, L::ABSENT, other);
                }
            }
            self.regions.push((end as u32, L::mean(sum, (end - start) as u32, &self.scale)));
        }
    }

    fn write_means(&mut self) {
        let total = self.regions.last().map_or(0, |&(end, _)| end as usize);
        self.changed.resize(total, 0);
        let (levels, changed, regions) = (&mut self.levels[..], &mut self.changed[..], &self.regions[..]);
        let (mut region, mut count) = (0, 0);
        for (place, (&index, &before)) in (1..).zip(self.members[..total].iter().zip(&self.member_levels)) {
            let (end, mean) = regions[region];
            levels[index as usize] = mean;
            changed[count] = index;
            count += usize::from(mean != before);
            region += usize::from(place == end);
        }
        self.changed.truncate(count);
    }

    fn round<const NEIGHBOURS: usize>(&mut self) -> usize {
        self.keep_linked::<NEIGHBOURS>();
        self.find_regions::<NEIGHBOURS>();
        self.write_means();
        self.changed.len()
    }
}

impl<L: Level> Rounds for Flood<L> {
    fn step(&mut self) -> usize {
        match self.connectivity {
            Connectivity::Four => self.round::<4>(),
            Connectivity::Eight => self.round::<8>(),
        }
    }

    fn write_keys(&mut self, row: usize, keys: &mut [u64]) {
        let levels = &self.levels[(row + 1) * (self.cols + 1) + 1..];
        keys.iter_mut().zip(levels).for_each(|(key, level)| *key = level.to_key(&self.scale));
    }
}

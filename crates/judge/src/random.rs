//! SplitMix64. It is kept here because a seed must give the same case in every version and on every machine.

use std::ops::RangeInclusive;

use crate::case::Place;

pub(crate) struct Random {
    seed: u64,
    state: u64,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { seed, state: seed }
    }

    /// Successive seeds take the choices in turn, so a few seeds are sure to cover them all.
    pub fn in_turn<T: Copy>(&self, choices: &[T]) -> T {
        choices[(self.seed % choices.len() as u64) as usize]
    }

    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn below(&mut self, end: usize) -> usize {
        (self.bits() % end as u64) as usize
    }

    pub fn count(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub fn value(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.below((range.end() - range.start() + 1) as usize) as i32
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A square map of values.
    pub fn map(&mut self, size: usize, range: RangeInclusive<i32>) -> Vec<i32> {
        (0..size * size).map(|_| self.value(range.clone())).collect()
    }

    /// Distinct places on a square map: `count` of them, or all if there are fewer.
    pub fn places(&mut self, size: usize, count: usize) -> Vec<Place> {
        let mut taken = vec![false; size * size];
        let draws = std::iter::repeat_with(|| self.below(size * size));
        let fresh = draws.filter(|&index| !std::mem::replace(&mut taken[index], true));
        fresh.take(count.min(size * size)).map(|index| (index / size, index % size)).collect()
    }
}

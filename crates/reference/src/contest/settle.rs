//! Baekjoon 16234: flood the whole grid each day.

use super::{SIDES, Words, step};

/// A square of countries. Neighbours open their border when their populations differ by the right amount.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settle {
    /// N, the number of rows and of columns.
    pub size: usize,
    /// L, the least difference that opens a border.
    pub min_diff: u32,
    /// R, the greatest difference that opens a border.
    pub max_diff: u32,
    /// The N × N populations, row by row.
    pub values: Vec<i32>,
}

impl Settle {
    /// Reads `N L R` and then N rows of N values.
    pub fn parse(text: &str) -> Option<Self> {
        let (size, mut words) = Words::after_size(text)?;
        Some(Self { size, min_diff: words.number()?, max_diff: words.number()?, values: words.map(size)? })
    }

    /// The number of days on which a population changes. Each day takes O(N²) time.
    pub fn solve(&self) -> u64 {
        let size = self.size;
        let mut values = self.values.clone();
        let mut seen = vec![false; size * size];
        // The flood's queue. Nothing is removed from it, so it ends up as the list of the region's cells.
        let mut region = Vec::with_capacity(size * size);
        let mut days = 0;
        loop {
            seen.fill(false);
            let mut changed = false;
            for row in 0..size {
                for col in 0..size {
                    if !seen[row * size + col] {
                        region.clear();
                        region.push((row, col));
                        seen[row * size + col] = true;
                        changed |= self.even_out(&mut region, &mut values, &mut seen);
                    }
                }
            }
            if !changed {
                return days;
            }
            days += 1;
        }
    }

    /// Grows `region` from its first cell and gives all its cells their mean. Says whether that changed any.
    fn even_out(&self, region: &mut Vec<(usize, usize)>, values: &mut [i32], seen: &mut [bool]) -> bool {
        let size = self.size;
        let mut sum = 0;
        let mut head = 0;
        while let Some(&cell) = region.get(head) {
            head += 1;
            let value = values[cell.0 * size + cell.1];
            sum += i64::from(value);
            for direction in SIDES {
                let Some((row, col)) = step(size, cell, direction) else { continue };
                let next = row * size + col;
                if !seen[next] && (self.min_diff..=self.max_diff).contains(&value.abs_diff(values[next])) {
                    seen[next] = true;
                    region.push((row, col));
                }
            }
        }
        if region.len() == 1 {
            return false;
        }
        // Writing in place is safe only because today's later floods never compare against a seen cell.
        let mean = sum.div_euclid(region.len() as i64) as i32;
        let mut changed = false;
        for &(row, col) in region.iter() {
            changed |= values[row * size + col] != mean;
            values[row * size + col] = mean;
        }
        changed
    }
}

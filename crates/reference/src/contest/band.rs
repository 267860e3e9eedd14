//! Baekjoon 2842: two pointers over the sorted heights, with a flood for each window.

use super::{SIDES_AND_CORNERS, Words, step};
use crate::grid::Cell;

/// A square village in which a postman must reach every house over as small a range of heights as he can.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Band {
    /// N, the number of rows and of columns.
    pub size: usize,
    /// The cell marked `P`.
    pub post_office: Cell,
    /// The cells marked `K`.
    pub houses: Vec<Cell>,
    /// The N × N heights, row by row.
    pub heights: Vec<i32>,
}

/// One step of the two-pointer walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window<'a> {
    /// The least height allowed.
    pub low: i32,
    /// The greatest height allowed.
    pub high: i32,
    /// Row by row, the cells that the postman reaches: none if the post office is outside the window.
    pub reached: &'a [bool],
    /// Whether he reaches every house. If so `low` moves up next; if not, `high` does.
    pub connected: bool,
}

impl Band {
    /// Reads `N`, N rows of N letters (one `P`, any number of `K`, else `.`), and N rows of N heights.
    pub fn parse(text: &str) -> Option<Self> {
        let (size, mut words) = Words::after_size(text)?;
        let (mut post_office, mut houses) = (None, Vec::new());
        for row in 0..size {
            let letters = words.word().filter(|letters| letters.len() == size)?;
            for (col, letter) in letters.bytes().enumerate() {
                match letter {
                    b'P' if post_office.is_none() => post_office = Some((row, col)),
                    b'K' => houses.push((row, col)),
                    b'.' => {}
                    _ => return None,
                }
            }
        }
        Some(Self { size, post_office: post_office?, houses, heights: words.map(size)? })
    }

    /// The least `high - low` that connects the post office and the houses. Takes up to 2 N² floods, so O(N⁴) time.
    pub fn solve(&self) -> u64 {
        let (low, high) = self.trace(|_| {});
        low.abs_diff(high).into()
    }

    /// Shows `observe` each window in turn, and returns the narrowest `(low, high)`, the lowest of them if several tie.
    ///
    /// ```
    /// let village = landbridge_reference::contest::Band::parse("2  P. .K  1 5  5 2").unwrap();
    /// let mut walk = Vec::new();
    /// assert_eq!(village.trace(|window| walk.push((window.low, window.high, window.connected))), (1, 2));
    /// assert_eq!(walk, [(1, 1, false), (1, 2, true), (2, 2, false), (2, 5, false)]);
    /// ```
    pub fn trace(&self, mut observe: impl FnMut(Window<'_>)) -> (i32, i32) {
        let mut levels = self.heights.clone();
        levels.sort_unstable();
        levels.dedup();

        let mut reached = vec![false; self.heights.len()];
        let mut waiting = Vec::with_capacity(self.heights.len());
        // The whole range opens every cell, so it always works.
        let mut best = (levels[0], levels[levels.len() - 1]);
        let (mut bottom, mut top) = (0, 0);
        // Raising the bottom only closes cells, so a top that failed would fail again: neither pointer goes back.
        while bottom <= top && top < levels.len() {
            let (low, high) = (levels[bottom], levels[top]);
            let connected = self.flood(low, high, &mut reached, &mut waiting);
            observe(Window { low, high, reached: &reached, connected });
            if connected {
                if low.abs_diff(high) < best.0.abs_diff(best.1) {
                    best = (low, high);
                }
                bottom += 1;
            } else {
                top += 1;
            }
        }
        best
    }

    /// Marks the cells that the postman reaches within `low..=high`. Says whether every house is among them.
    fn flood(&self, low: i32, high: i32, reached: &mut [bool], waiting: &mut Vec<Cell>) -> bool {
        let size = self.size;
        let allowed = |index: usize| (low..=high).contains(&self.heights[index]);
        reached.fill(false);
        let start = self.post_office.0 * size + self.post_office.1;
        if !allowed(start) {
            return false;
        }
        reached[start] = true;
        waiting.push(self.post_office);
        while let Some(cell) = waiting.pop() {
            for direction in SIDES_AND_CORNERS {
                let Some((row, col)) = step(size, cell, direction) else { continue };
                let next = row * size + col;
                if !reached[next] && allowed(next) {
                    reached[next] = true;
                    waiting.push((row, col));
                }
            }
        }
        self.houses.iter().all(|&(row, col)| reached[row * size + col])
    }
}

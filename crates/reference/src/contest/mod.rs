//! The three contest problems, solved the classic way.
//!
//! A map is one flat array: cell `(row, col)` of a map of `size` columns is at `row * size + col`.
//! Each `parse` reads what a judge would send, with any spacing and a size of up to [`MAX_SIZE`], and gives `None`
//! if that is not there. It is no validator: the `landbridge` command says what is wrong with a text.

mod band;
mod settle;
mod spread;

pub use band::{Band, Window};
pub use settle::Settle;
pub use spread::Spread;

use std::str::{FromStr, SplitAsciiWhitespace};

use crate::grid::Cell;

/// The largest N that `parse` accepts: twice the largest of the three contests.
pub const MAX_SIZE: usize = 4000;

const SIDES: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
const SIDES_AND_CORNERS: [(isize, isize); 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// The cell one move away, unless that is off the map.
fn step(size: usize, (row, col): Cell, (down, right): (isize, isize)) -> Option<Cell> {
    // A step below 0 wraps to a huge number, so one comparison tests both edges.
    let (row, col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
    (row < size && col < size).then_some((row, col))
}

/// The words of a contest text, whose first word is the size of the map.
struct Words<'a>(SplitAsciiWhitespace<'a>);

impl<'a> Words<'a> {
    fn after_size(text: &'a str) -> Option<(usize, Self)> {
        let mut words = Words(text.trim_start_matches('\u{feff}').split_ascii_whitespace());
        let size = words.number().filter(|size| (1..=MAX_SIZE).contains(size))?;
        Some((size, words))
    }

    fn word(&mut self) -> Option<&'a str> {
        self.0.next()
    }

    fn number<T: FromStr>(&mut self) -> Option<T> {
        self.word()?.parse().ok()
    }

    fn map(&mut self, size: usize) -> Option<Vec<i32>> {
        (0..size * size).map(|_| self.number()).collect()
    }
}

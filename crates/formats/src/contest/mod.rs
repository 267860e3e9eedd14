//! The input text of the three contest problems.
//!
//! Any spacing is accepted. With `strict`, the sizes and values must also keep to the contest's limits.
//! Errors give the line; [`Error::in_file`](crate::Error::in_file) adds the file's name.

mod tokens;

use std::collections::HashSet;

use landbridge::{Cell, Task, Values, try_collect, try_push, try_reserve};
use landbridge_messages::{Wording, say};

use crate::cells::array;
use crate::text::{decode, quoted};
use crate::{Error, Result};
use tokens::{Limit, Tokens};

/// The largest N, so that N × N and every distance fit their types.
const MAX_SIZE: i64 = i32::MAX as i64;

/// `N L R`, then N rows of N values.
#[derive(Clone, Debug, PartialEq)]
pub struct Settle {
    /// The grid: `i32` where every value fits, and `i64` otherwise.
    pub values: Values,
    /// L.
    pub min_diff: i64,
    /// R.
    pub max_diff: i64,
}

/// `N K`, then K points `x y`, counted from 1 at the bottom left.
#[derive(Clone, Debug, PartialEq)]
pub struct Spread {
    /// N, the number of rows and of columns.
    pub size: usize,
    /// The points in the order given, at row N - y and column x - 1.
    pub points: Vec<Cell>,
}

/// `N`, then N rows of N letters, then N rows of N heights.
#[derive(Clone, Debug, PartialEq)]
pub struct Band {
    /// The grid: `i32` where every height fits, and `i64` otherwise.
    pub heights: Values,
    /// The P, then the Ks row by row.
    pub sites: Vec<Cell>,
}

/// Parses the input of `settle`.
///
/// # Examples
/// ```
/// use landbridge_messages::Wording;
/// let input = landbridge_formats::contest::settle(Wording::English, b"2 20 50\n50 30\n20 40\n", true)?;
/// assert_eq!((input.min_diff, input.max_diff), (20, 50));
/// # Ok::<(), landbridge_formats::Error>(())
/// ```
pub fn settle(wording: Wording, bytes: &[u8], strict: bool) -> Result<Settle> {
    let text = decode(bytes)?;
    let mut tokens = Tokens::new(&text, wording);
    let size = tokens.number(&Limit::choose(strict, 1..=50, 1..=MAX_SIZE), || "N".into())? as usize;
    let differences = Limit::choose(strict, 1..=100, 0..=i64::MAX);
    let min_diff = tokens.number(&differences, || "L".into())?;
    let max_diff = tokens.number(&differences, || "R".into())?;
    if min_diff > max_diff {
        return Err(tokens.error(say!(wording, "input.reversed", min_diff, max_diff)));
    }
    let values = square(tokens, size, &Limit::choose(strict, 0..=100, i64::MIN..=i64::MAX), "input.population")?;
    Ok(Settle { values, min_diff, max_diff })
}

/// Parses the input of `spread`. No grid is allocated.
pub fn spread(wording: Wording, bytes: &[u8], strict: bool) -> Result<Spread> {
    let text = decode(bytes)?;
    let mut tokens = Tokens::new(&text, wording);
    let size = tokens.number(&Limit::choose(strict, 2..=2000, 1..=MAX_SIZE), || "N".into())?;
    let count = tokens.number(&Limit::choose(strict, 2..=100_000, 1..=i64::MAX), || "K".into())?;
    let on_map = Limit { values: 1..=size, complaint: "input.off-the-map" };
    let mut points = Vec::new();
    try_reserve(&mut points, count.min(tokens.room() as i64 / 2 + 1) as usize)?;
    let task = Task::begin("reading", count as u64);
    let mut seen = HashSet::new();
    if strict {
        seen.try_reserve(count as usize).map_err(|_| Error::out_of_memory(count as usize * size_of::<[i64; 2]>()))?;
    }
    for point in 1..count.saturating_add(1) {
        let x = tokens.number(&on_map, move || say!(wording, "input.coordinate", axis = "x", point, count))?;
        let y = tokens.number(&on_map, move || say!(wording, "input.coordinate", axis = "y", point, count))?;
        if strict && !seen.insert((x, y)) {
            return Err(tokens.error(say!(wording, "input.repeated", x, y)));
        }
        points.push(Cell::new((size - y) as usize, (x - 1) as usize));
        task.advance(1)?;
    }
    tokens.finish(|| say!(wording, "input.last-point", count))?;
    Ok(Spread { size: size as usize, points })
}

/// Parses the input of `band`.
pub fn band(wording: Wording, bytes: &[u8], strict: bool) -> Result<Band> {
    let text = decode(bytes)?;
    let mut tokens = Tokens::new(&text, wording);
    let size = tokens.number(&Limit::choose(strict, 2..=50, 1..=MAX_SIZE), || "N".into())? as usize;
    let sites = village(&mut tokens, size)?;
    let heights = square(tokens, size, &Limit::choose(strict, 1..=1_000_000, i64::MIN..=i64::MAX), "input.height")?;
    Ok(Band { heights, sites })
}

/// Reads the map of letters, and returns the post office and then the houses.
fn village(tokens: &mut Tokens<'_>, size: usize) -> Result<Vec<Cell>> {
    let wording = tokens.wording;
    let mut office = None;
    let mut sites = Vec::new();
    for cell in (0..size).flat_map(|row| (0..size).map(move |col| Cell::new(row, col))) {
        let what = || say!(wording, "input.letter", col = cell.col + 1, row = cell.row + 1, size);
        match tokens.letter() {
            Some('.') => {}
            Some('K' | 'k') => try_push(&mut sites, cell)?,
            Some('P' | 'p') if office.is_none() => office = Some(cell),
            Some('P' | 'p') => return Err(tokens.error(wording.text("input.second-office"))),
            Some(other) => {
                let word = quoted(&other.to_string());
                return Err(tokens.error(say!(wording, "input.not-a-letter", what = what(), word)));
            }
            None => return Err(tokens.error(say!(wording, "input.too-few-letters", what = what()))),
        }
    }
    let office = office.ok_or_else(|| tokens.error(wording.text("input.no-office")))?;
    if sites.is_empty() {
        return Err(tokens.error(wording.text("input.no-house")));
    }
    try_reserve(&mut sites, 1)?;
    sites.insert(0, office);
    Ok(sites)
}

/// Reads the N × N numbers that end the text. `noun` is the key of what one is called.
fn square(mut tokens: Tokens<'_>, size: usize, limit: &Limit, noun: &'static str) -> Result<Values> {
    let wording = tokens.wording;
    let mut cells = Vec::new();
    try_reserve(&mut cells, size.saturating_mul(size).min(tokens.room()))?;
    let task = Task::begin("reading", size as u64);
    for row in 1..size + 1 {
        for col in 1..size + 1 {
            let what = move || say!(wording, "input.number", noun = wording.text(noun), col, row, size);
            cells.push(tokens.number(limit, what)?);
        }
        task.advance(1)?;
    }
    tokens.finish(|| say!(wording, "input.last-number", noun = wording.text(noun), size))?;
    if cells.iter().any(|&value| i32::try_from(value).is_err()) {
        return Ok(array((size, size), cells).into());
    }
    Ok(array((size, size), try_collect(cells.iter().map(|&value| value as i32))?).into())
}

//! The tables in crates/geo/data, whose README describes the columns.
//!
//! They stay text and are searched where they lie, so they cost nothing when the program starts.

use std::cmp::Ordering;
use std::str::FromStr;

pub(super) static GEOGRAPHIC: Table = Table(include_str!("../../data/geographic.tsv"));
pub(super) static PROJECTED: Table = Table(include_str!("../../data/projected.tsv"));
pub(super) static COMPOUND: Table = Table(include_str!("../../data/compound.tsv"));
pub(super) static HEIGHTS: Table = Table(include_str!("../../data/heights.tsv"));
pub(super) static LENGTHS: Table = Table(include_str!("../../data/lengths.tsv"));

/// Esri's own codes start here, and the EPSG's lie below.
pub(super) const FIRST_ESRI_CODE: u32 = 32768;

/// Lines of fields, in the order of the code with which each starts.
pub(super) struct Table(&'static str);

#[derive(Clone, Copy)]
pub(super) struct Row(&'static str);

impl Table {
    pub fn row(&self, code: u32) -> Option<Row> {
        let mut rest = self.0;
        while !rest.is_empty() {
            let first_half = &rest.as_bytes()[..rest.len() / 2];
            let start = first_half.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
            let (line, after) = rest[start..].split_once('\n')?;
            let row = Row(line.trim_end_matches('\r'));
            match row.number::<u32>(0)?.cmp(&code) {
                Ordering::Equal => return Some(row),
                Ordering::Less => rest = after,
                Ordering::Greater => rest = &rest[..start],
            }
        }
        None
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> + use<> {
        self.0.lines().map(Row)
    }

    /// The rows that have this text anywhere, found without splitting the others.
    pub fn rows_holding(&self, text: &'static str) -> impl Iterator<Item = Row> + use<> {
        self.rows().filter(move |row| row.0.contains(text))
    }

    /// The first row that has this code in a column.
    pub fn row_with(&self, column: usize, code: u16) -> Option<Row> {
        self.rows().find(|row| row.number(column) == Some(code))
    }
}

impl Row {
    pub fn text(self, column: usize) -> &'static str {
        self.0.split('\t').nth(column).unwrap_or_default()
    }

    pub fn number<T: FromStr>(self, column: usize) -> Option<T> {
        self.text(column).parse().ok()
    }
}

/// Whether two names differ only in letter case, spaces and punctuation.
pub(super) fn same_name(one: &str, other: &str) -> bool {
    letters(one).eq(letters(other))
}

pub(super) fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase())
}

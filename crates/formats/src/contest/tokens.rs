//! The numbers and letters of contest text. Lines are counted only when there is an error to report.

use std::num::IntErrorKind;
use std::ops::RangeInclusive;

use landbridge_messages::{Wording, say};

use crate::text::{line_of, quoted};
use crate::{Error, Result};

pub(super) struct Tokens<'a> {
    text: &'a str,
    next: usize,
    /// Where the token last read starts.
    last: usize,
    pub wording: Wording,
}

/// Web pages also hide zero-width spaces in their samples.
fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}' | '\u{1a}')
}

/// The value and length of the one to seven digits that start `bytes`, if a space follows them.
///
/// All eight bytes are handled as one word, since a branch on each digit is mispredicted once a number.
#[inline(always)]
fn short_number(bytes: &[u8; 8]) -> Option<(i64, usize)> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let digits = u64::from_le_bytes(*bytes) ^ (EACH_BYTE * 0x30);
    let above_nine = (digits.wrapping_add(EACH_BYTE * 0x76) | digits) & (EACH_BYTE * 0x80);
    let len = above_nine.trailing_zeros() as usize / 8;
    if len == 0 || !bytes.get(len)?.is_ascii_whitespace() {
        return None;
    }
    let digits = digits << (64 - 8 * len);
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    Some(((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64, len))
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, wording: Wording) -> Self {
        Self { text, next: 0, last: 0, wording }
    }

    /// The most numbers that the rest of the text could hold.
    pub fn room(&self) -> usize {
        (self.text.len() - self.next).div_ceil(2)
    }

    /// The next number, which must lie in `range`. `what` names it, and is called only for an error.
    #[inline(always)]
    pub fn number(&mut self, range: &Limit, what: impl Fn() -> String) -> Result<i64> {
        let bytes = self.text.as_bytes();
        while bytes.get(self.next).is_some_and(|&byte| byte == b'\n' || byte == b' ') {
            self.next += 1;
        }
        match bytes[self.next..].first_chunk().and_then(short_number) {
            Some((value, len)) if range.values.contains(&value) => {
                self.last = self.next;
                self.next += len + 1;
                Ok(value)
            }
            _ => self.any_number(range, &what),
        }
    }

    #[cold]
    fn any_number(&mut self, range: &Limit, what: &dyn Fn() -> String) -> Result<i64> {
        let wording = self.wording;
        let Some(word) = self.word() else {
            return Err(self.error(say!(wording, "input.too-few-numbers", what = what())));
        };
        let value: i64 = word.parse().map_err(|error: std::num::ParseIntError| {
            let is_too_large = matches!(error.kind(), IntErrorKind::PosOverflow | IntErrorKind::NegOverflow);
            let key = if is_too_large { "input.too-large" } else { "input.not-a-number" };
            self.error(say!(wording, key, what = what(), word = quoted(word)))
        })?;
        if range.values.contains(&value) {
            return Ok(value);
        }
        let (low, high) = (range.values.start(), range.values.end());
        let allowed = say!(wording, if *high == i64::MAX { "input.or-more" } else { "input.range" }, low, high);
        Err(self.error(say!(wording, range.complaint, what = what(), value, allowed)))
    }

    /// The next character that is not a space.
    pub fn letter(&mut self) -> Option<char> {
        let rest = self.text[self.next..].trim_start_matches(is_space);
        let letter = rest.chars().next()?;
        self.last = self.text.len() - rest.len();
        self.next = self.last + letter.len_utf8();
        Some(letter)
    }

    fn word(&mut self) -> Option<&'a str> {
        self.letter()?;
        let word = self.text[self.last..].split(is_space).next()?;
        self.next = self.last + word.len();
        Some(word)
    }

    /// Checks that nothing is left after `what`.
    pub fn finish(mut self, what: impl FnOnce() -> String) -> Result<()> {
        match self.word() {
            Some(word) => {
                Err(self.error(say!(self.wording, "input.too-many-numbers", word = quoted(word), what = what())))
            }
            None => Ok(()),
        }
    }

    /// An error on the line of the token last read.
    #[cold]
    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::invalid(cause).on_line(line_of(self.text, &self.text[self.last..]))
    }
}

/// The values that a number may have, and the key of the message for one that it may not.
pub(super) struct Limit {
    pub values: RangeInclusive<i64>,
    pub complaint: &'static str,
}

impl Limit {
    /// The contest's own range when `strict`, and otherwise the range that has a meaning.
    pub fn choose(strict: bool, contest: RangeInclusive<i64>, general: RangeInclusive<i64>) -> Self {
        if strict {
            Self { values: contest, complaint: "input.outside-the-contest" }
        } else {
            Self { values: general, complaint: "input.meaningless" }
        }
    }
}

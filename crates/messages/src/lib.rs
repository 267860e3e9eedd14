//! The message catalogue: what landbridge says about the contest problems, in English and in Korean.
//!
//! The messages are in `catalogue/`, where a key such as `explain.year` starts with the name of its file:
//!
//! ```text
//! explain.settle.day
//!   en: Day {day} changes {count} {count|country|countries}.
//!   ko: {day}일째: 나라 {count}곳의 인구가 바뀝니다.
//!   map: Round {day} changes {count} {count|cell|cells}.
//! ```
//!
//! `{count}` stands for an argument, and `{count|one|many}` for the word that goes with it. The `map` line is there only
//! where a raster needs other words than the contest's.
//!
//! ```
//! use landbridge_messages::{Wording, say};
//!
//! assert_eq!(say!(Wording::English, "explain.settle.day", day = 3, count = 1), "Day 3 changes 1 country.");
//! assert_eq!(say!(Wording::Maps, "explain.settle.day", day = 3, count = 2), "Round 3 changes 2 cells.");
//! ```

mod catalogue;
mod pattern;
#[cfg(test)]
mod tests;
mod wording;

pub use wording::Wording;

/// The message of a key, with its arguments filled in. As in `format!`, `name` is short for `name = name`.
#[macro_export]
macro_rules! say {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($wording:expr, $key:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $wording.say($key, &[$((stringify!($name), &$crate::say!(@value $name $($value)?))),*])
    };
}

//! Choosing among the versions of a message.

use std::fmt::Display;

use crate::catalogue::{self, Message};
use crate::pattern;

/// A language, and whose terms it uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wording {
    /// English for rasters: rounds, cells, regions, sources and sites.
    Maps,
    /// English with the problems' own terms: days, countries, unions, civilisations and houses.
    English,
    /// Korean with the problems' own terms.
    Korean,
}

impl Wording {
    /// Korean for a locale such as `ko_KR.UTF-8` or `ko-KR`, and English for any other.
    pub fn of_locale(locale: &str) -> Self {
        let language = locale.split(['_', '-', '.', '@']).next().unwrap_or_default();
        if language.eq_ignore_ascii_case("ko") { Self::Korean } else { Self::English }
    }

    /// The code of the language, as HTML takes it.
    pub fn code(self) -> &'static str {
        if self == Self::Korean { "ko" } else { "en" }
    }

    /// A message that has no arguments. An unknown key stands for itself.
    pub fn text(self, key: &'static str) -> &'static str {
        catalogue::find(key).map_or(key, |message| self.choose(message))
    }

    /// A message with its arguments filled in. [`say!`](crate::say) is shorter to write.
    pub fn say(self, key: &'static str, arguments: &[(&str, &dyn Display)]) -> String {
        pattern::fill(self.text(key), arguments)
    }

    /// Every key of one file, with its message as it is written there.
    pub fn all_in(self, file: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
        catalogue::file(file).into_iter().flatten().map(move |(&key, message)| (key, self.choose(message)))
    }

    /// The message of one file whose English is `english`, for code that was told no language when it said that.
    pub fn translated(self, file: &str, english: &str) -> Option<&'static str> {
        catalogue::file(file)?.values().find(|message| message.english == english).map(|message| self.choose(message))
    }

    fn choose(self, message: &Message) -> &'static str {
        match self {
            Self::Maps => message.for_maps.unwrap_or(message.english),
            Self::English => message.english,
            Self::Korean => message.korean,
        }
    }
}

//! A hint that has yet to be put into a language.

use landbridge_messages::{Wording, say};

/// What was found out about a failure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    key: &'static str,
    /// The output that the sentence quotes, if it quotes one.
    number: String,
}

impl Hint {
    pub(crate) fn new(key: &'static str) -> Self {
        Self::quoting(key, "")
    }

    pub(crate) fn quoting(key: &'static str, number: &str) -> Self {
        Self { key, number: number.into() }
    }

    /// A name that is the same in every language, such as `band.four-directions`.
    pub fn id(&self) -> &'static str {
        self.key.split_once('.').map_or(self.key, |(_file, id)| id)
    }

    /// The hint in a language.
    pub fn say(&self, wording: Wording) -> String {
        say!(wording, self.key, number = self.number)
    }
}

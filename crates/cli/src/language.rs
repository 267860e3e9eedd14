//! `--lang`, and errors that are already in the learner's language.

use std::{fmt, io};

use clap::Args;
use landbridge_analyses::parsers::choice;
use landbridge_messages::{Wording, say};

// The language of what a learner reads.
#[derive(Args)]
pub(crate) struct LanguageArgument {
    /// The language for contest problems, Korean or English; by default the locale's
    #[arg(long, value_parser = choice(&[("ko", Wording::Korean), ("en", Wording::English)]), ignore_case = true)]
    #[arg(value_name = "ko|en", hide_possible_values = true)]
    pub lang: Option<Wording>,
}

impl LanguageArgument {
    pub fn wording(&self) -> Wording {
        self.lang.unwrap_or_else(|| Wording::of_locale(&locale().unwrap_or_default()))
    }
}

/// A terminal on macOS sets these variables too. On Windows only a Unix shell does.
fn locale() -> Option<String> {
    let set = |name: &str| std::env::var(name).ok().filter(|locale| !locale.is_empty());
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(set);
    #[cfg(windows)]
    let locale = locale.or_else(sys_locale::get_locale);
    locale
}

/// An error whose message is in this language, as the word before it should then be.
#[derive(Debug)]
pub(crate) struct Worded(pub Wording, pub String);

impl Worded {
    pub fn of(wording: Wording, error: impl fmt::Display) -> Self {
        Self(wording, format!("{error:#}"))
    }

    pub fn of_output(wording: Wording, error: landbridge_formats::Error) -> Self {
        Self::of(wording, error.of_an_output_in(wording))
    }

    /// The system's own words are in English, so the commonest cause is also given in the language.
    pub fn of_file(wording: Wording, file: impl fmt::Display, cause: io::Error) -> Self {
        let is_absent = cause.kind() == io::ErrorKind::NotFound;
        Self(wording, if is_absent { say!(wording, "input.no-file", file, cause) } else { format!("{file}: {cause}") })
    }
}

impl fmt::Display for Worded {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.1)
    }
}

impl std::error::Error for Worded {}

//! What an analysis reports: the plain answer or a JSON object, and a few words for a person.

use std::fmt::{self, Display};

use anyhow::Result;
use landbridge::Number;

use crate::arguments::Common;
use crate::terminal::Terminal;
use crate::{ANSWERED, NO_ANSWER, print};

pub(crate) struct Answer {
    /// `None` when the sites can never connect.
    pub value: Option<Number>,
    pub json: Json,
    /// The answer in words, or why there is none.
    pub summary: String,
    /// What `--explain` prints before the answer.
    pub steps: String,
}

impl Answer {
    pub fn new(value: Option<Number>, json: Json, summary: String) -> Self {
        Self { value, json, summary, steps: String::new() }
    }

    /// The summary as a sentence of its own.
    pub fn sentence(&self) -> String {
        if self.value.is_some() { self.summary.clone() } else { format!("No answer: {}", self.summary) }
    }

    /// Prints the answer and returns the exit code.
    pub fn report(self, common: &Common, terminal: Terminal) -> Result<u8> {
        if self.steps.is_empty() || self.value.is_none() {
            terminal.finish(&self.summary, self.value.is_some());
        } else {
            // The steps end with the summary already.
            drop(terminal);
        }
        print(&self.steps)?;
        if common.json {
            print(format!("{}\n", self.json))?;
        } else if let Some(value) = self.value {
            print(format!("{value}\n"))?;
        }
        Ok(if self.value.is_some() { ANSWERED } else { NO_ANSWER })
    }
}

/// A JSON object whose numbers keep all their digits, even past 64 bits.
#[derive(Default)]
pub(crate) struct Json(Vec<String>);

impl Json {
    /// Adds a value whose text is JSON already: an integer, a boolean or another object.
    pub fn with(self, key: &str, value: impl Display) -> Self {
        self.or_null(key, Some(value))
    }

    pub fn or_null(mut self, key: &str, value: Option<impl Display>) -> Self {
        self.0.push(value.map_or_else(|| format!("\"{key}\":null"), |value| format!("\"{key}\":{value}")));
        self
    }

    pub fn number(self, key: &str, number: impl Into<Option<Number>>) -> Self {
        self.or_null(key, number.into().filter(|number| number.to_f64().is_finite()))
    }
}

impl Display for Json {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{{{}}}", self.0.join(","))
    }
}

/// The first few of `count` names, and how many more there are.
pub(crate) fn some_of(names: impl Iterator<Item = String>, count: usize) -> String {
    const SHOWN: usize = 8;
    let shown = names.take(SHOWN).collect::<Vec<_>>().join(", ");
    if count > SHOWN { format!("{shown} and {} more", count - SHOWN) } else { shown }
}

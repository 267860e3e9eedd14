//! A summary as one JSON object.

use std::fmt::{self, Display};

use landbridge::Number;

/// A JSON object whose numbers keep all their digits, even past 64 bits. It prints on one line.
#[derive(Clone, Debug, Default)]
pub struct Json(Vec<String>);

impl Json {
    /// Adds a value whose text is JSON already: an integer, a boolean or another object.
    pub fn with(mut self, key: &str, value: impl Display) -> Self {
        self.0.push(format!("\"{key}\":{value}"));
        self
    }

    pub fn or_null(self, key: &str, value: Option<impl Display>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self.with(key, "null"),
        }
    }

    pub fn list(self, key: &str, items: impl Iterator<Item = impl Display>) -> Self {
        let items: Vec<String> = items.map(|item| item.to_string()).collect();
        self.with(key, format!("[{}]", items.join(",")))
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

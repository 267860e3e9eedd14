//! The values of options, from their text. A parser's error says what it expects.

use std::any::TypeId;
use std::ffi::OsStr;
use std::str::FromStr;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Command};
use landbridge::{Connectivity, Number};
use landbridge_map::{Error, InputFile, Length};

/// Lets values be in any letter case and, unless they are names, start with a minus sign.
pub fn with_lenient_values(command: Command) -> Command {
    let lenient = |option: Arg| {
        let value_type = option.get_value_parser().type_id();
        let is_a_name = value_type == TypeId::of::<InputFile>() || value_type == TypeId::of::<String>();
        if option.get_action().takes_values() && !option.is_positional() && !is_a_name {
            option.allow_hyphen_values(true).ignore_case(true)
        } else {
            option
        }
    };
    command.mut_args(lenient)
}

/// A file to read. The name of the option's value says what it holds: see [`Kind`](super::Kind).
#[derive(Clone)]
pub struct FileToRead;

impl TypedValueParser for FileToRead {
    type Value = InputFile;

    fn parse_ref(&self, command: &Command, option: Option<&Arg>, text: &OsStr) -> Result<InputFile, clap::Error> {
        let path = PathBufValueParser::new().parse_ref(command, option, text)?;
        Ok(InputFile { option: option.map_or(String::new(), |option| option.get_id().to_string()), path })
    }
}

/// One of a few names, for the value beside it.
pub fn choice<T: Copy + Send + Sync>(choices: &'static [(&'static str, T)]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0)).try_map(|name| {
        let chosen = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(&name));
        chosen.map(|choice| choice.1).ok_or("no such choice")
    })
}

pub fn connectivity() -> impl TypedValueParser<Value = Connectivity> {
    choice(&[("4", Connectivity::Four), ("8", Connectivity::Eight)])
}

/// Exactly `N` numbers with commas between them.
pub fn list<T: FromStr<Err: std::fmt::Display>, const N: usize>(text: &str) -> Result<[T; N], String> {
    let number = |part: &str| part.trim().parse().map_err(|error| format!("{:?}: {error}", part.trim()));
    let numbers: Vec<T> = text.split(',').map(number).collect::<Result<_, _>>()?;
    numbers.try_into().map_err(|_| format!("expected {N} numbers with commas between them"))
}

pub fn count<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(|_| "expected a whole number that is zero or more")
}

pub fn count_from_one(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("expected a whole number that is 1 or more")
}

pub fn height(text: &str) -> Result<Number, &'static str> {
    text.trim().parse().ok().filter(|number: &Number| number.to_f64().is_finite()).ok_or("expected a finite number")
}

/// A difference of values, which keeps all the digits of a whole one.
pub fn difference(text: &str) -> Result<Number, &'static str> {
    text.parse().ok().filter(|&number| number >= Number::Int(0)).ok_or("expected a number that is zero or more")
}

pub fn expect_differences_in_order(min_diff: Number, max_diff: Number) -> landbridge_map::Result<()> {
    if min_diff > max_diff {
        return Err(Error::invalid(format!("`min_diff` ({min_diff}) is greater than `max_diff` ({max_diff})")));
    }
    Ok(())
}

pub fn amount(text: &str) -> Result<f64, &'static str> {
    difference(text).map(Number::to_f64)
}

pub fn finite_amount(text: &str) -> Result<f64, &'static str> {
    amount(text).ok().filter(|amount| amount.is_finite()).ok_or("expected a finite number that is zero or more")
}

pub fn finite_length(text: &str) -> Result<Length, &'static str> {
    Some(text.parse::<Length>()?).filter(|length| length.is_finite()).ok_or("expected a finite length")
}

/// A value, or the word `none`.
#[derive(Clone)]
pub struct OrNone<T>(pub Option<T>);

pub fn or_none<T, E>(text: &str, parse: impl FnOnce(&str) -> Result<T, E>) -> Result<OrNone<T>, E> {
    if text.eq_ignore_ascii_case("none") { Ok(OrNone(None)) } else { parse(text).map(|value| OrNone(Some(value))) }
}

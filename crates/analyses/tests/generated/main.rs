//! Generates Python's signatures and the manual's tables from the analyses, and fails if the checked-in files differ.
//! `scripts/generate` rewrites them.

mod manual;
mod python;

use std::path::Path;

use clap::Command;
use landbridge_analyses::Entry;

fn expect_up_to_date(file: &str, text: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(file);
    if std::env::var_os("LANDBRIDGE_UPDATE").is_some() {
        std::fs::write(&path, text).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == text, "{file} is stale: run scripts/generate");
}

fn options_of(entry: &Entry) -> Command {
    entry.add_options(Command::new(entry.about.name))
}

fn sentence(phrase: &str) -> String {
    // A range such as 300.. would seem to have a third dot.
    phrase[..1].to_uppercase() + &phrase[1..] + if phrase.ends_with('.') { "" } else { "." }
}

#[test]
fn the_python_signatures_are_up_to_date() {
    expect_up_to_date("python/landbridge/_analyses.py", &python::module());
}

#[test]
fn the_tables_of_the_manual_are_up_to_date() {
    expect_up_to_date("docs/options.md", &manual::page());
}

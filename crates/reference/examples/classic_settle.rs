//! The classic solution to Baekjoon 16234, as a program for a judge.

mod judge;

use landbridge_reference::contest::Settle;

fn main() -> std::process::ExitCode {
    judge::answer("settle", |text| Some(Settle::parse(text)?.solve()))
}

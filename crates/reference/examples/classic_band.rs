//! The classic solution to Baekjoon 2842, as a program for a judge.

mod judge;

use landbridge_reference::contest::Band;

fn main() -> std::process::ExitCode {
    judge::answer("band", |text| Some(Band::parse(text)?.solve()))
}

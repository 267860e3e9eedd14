//! The classic solution to Baekjoon 14868, as a program for a judge.

mod judge;

use landbridge_reference::contest::Spread;

fn main() -> std::process::ExitCode {
    judge::answer("spread", |text| Some(Spread::parse(text)?.solve()))
}

//! What a judge expects of a solution: the problem on standard input, the answer on standard output.

use std::io;
use std::process::ExitCode;

/// Prints what `solve` makes of standard input.
pub fn answer(problem: &str, solve: impl Fn(&str) -> Option<u64>) -> ExitCode {
    match io::read_to_string(io::stdin()).map(|text| solve(&text)) {
        Ok(Some(answer)) => {
            println!("{answer}");
            return ExitCode::SUCCESS;
        }
        Ok(None) => eprintln!("standard input is not a {problem} problem; `landbridge {problem} --strict` says why"),
        Err(error) => eprintln!("cannot read standard input: {error}"),
    }
    ExitCode::from(2)
}

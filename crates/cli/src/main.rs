//! The `landbridge` command.

fn main() -> std::process::ExitCode {
    landbridge_cli::run(std::env::args_os()).into()
}

//! The `landbridge` command.

#[global_allocator]
static ALLOCATOR: landbridge_cli::Allocator = landbridge_cli::Allocator;

fn main() -> std::process::ExitCode {
    landbridge_cli::run(std::env::args_os()).into()
}

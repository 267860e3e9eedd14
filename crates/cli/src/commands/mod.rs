//! One file for each command: arguments, then read, analyse and write.

mod band;
mod check;
mod check_report;
mod check_save;
mod generate;
mod label;
mod settle;
mod spread;
mod spread_files;

use anyhow::Result;
use clap::{CommandFactory, Subcommand};

use crate::answer::Answer;
use crate::arguments::{Arguments, Common};
use crate::terminal::Terminal;
use crate::{ANSWERED, print};

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Count the rounds until neighbours stop pooling their values (Baekjoon 16234)
    Settle(settle::Settle),
    /// Find when growing sources become one, and by which links (Baekjoon 14868)
    Spread(spread::Spread),
    /// Find the least range of heights that connects the sites (Baekjoon 2842)
    Band(band::Band),
    /// Find the regions of equal, similar or selected values
    Label(label::Label),
    /// Make inputs for a contest problem, within its limits
    #[command(name = "gen")]
    Generate(generate::Generate),
    /// Find the smallest input that breaks your solution to a contest problem
    Check(check::Check),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(landbridge completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

pub(crate) fn run(command: Command) -> Result<u8> {
    match command {
        Command::Settle(settle) => analyse(&settle.common, |terminal| settle.run(terminal)),
        Command::Spread(spread) => analyse(&spread.common, |terminal| spread.run(terminal)),
        Command::Band(band) => analyse(&band.common, |terminal| band.run(terminal)),
        Command::Label(label) => analyse(&label.common, |terminal| label.run(terminal)),
        Command::Generate(generate) => generate.run(),
        Command::Check(check) => check.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "landbridge", &mut script);
            print(script).map(|()| ANSWERED)
        }
    }
}

fn analyse(common: &Common, analysis: impl FnOnce(&mut Terminal) -> Result<Answer>) -> Result<u8> {
    let mut terminal = Terminal::new(common.quiet);
    analysis(&mut terminal)?.report(common, terminal)
}

//! `landbridge gen`

use std::fmt::Write as _;
use std::fs;
use std::io::Write;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use landbridge_formats::Error;
use landbridge_formats::output::{StagedFile, commit_together};
use landbridge_judge::{Case, Kind, Problem};
use landbridge_messages::say;
use landbridge_render::figure;

use crate::arguments::problem;
use crate::exit::{ANSWERED, print};
use crate::interrupt;
use crate::language::{LanguageArgument, Worded};
use crate::terminal::Terminal;

#[derive(Args)]
#[command(after_help = kinds_and_examples())]
pub(crate) struct Generate {
    /// The problem, by its name or its number: 16234, 14868 or 2842
    #[arg(value_parser = problem(), ignore_case = true)]
    problem: Problem,
    /// One of the kinds below [default: random; with --count, every kind in turn]
    #[arg(long)]
    kind: Option<String>,
    /// The side of the map [default: drawn for random and tiny, and otherwise the largest allowed]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// The same seed gives the same input, in every version and on every machine
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Write this many inputs, from successive seeds
    #[arg(long, value_name = "N", requires = "dir")]
    count: Option<NonZeroU64>,
    /// Write KIND-SEED.in and its answer KIND-SEED.out into this folder, instead of printing the input
    #[arg(long)]
    dir: Option<PathBuf>,
    #[command(flatten)]
    language: LanguageArgument,
}

impl Generate {
    pub fn run(&self) -> Result<u8> {
        let kinds = self.kinds()?;
        // Made first, so that a bad size is refused before the folder is.
        let first = self.case(&kinds[0], self.seed)?;
        let Some(dir) = &self.dir else { return print(first.text()).map(|()| ANSWERED) };

        let worded = |error| Worded::of_output(self.language.wording(), error);
        fs::create_dir_all(dir).map_err(|error| worded(Error::from(error).in_file(dir)))?;
        interrupt::clean_up_first();
        let terminal = Terminal::new(false);
        let count = self.count.map_or(1, u64::from);
        for (done, kind) in (0..count).zip(kinds.iter().cycle()) {
            let seed = self.seed.wrapping_add(done);
            let name = format!("{}-{seed}", kind.name());
            terminal.progress(done, count, || name.clone());
            write_pair(dir, &name, &self.case(kind, seed)?).map_err(worded)?;
        }
        let summary = say!(self.language.wording(), "check.gen.wrote", count = figure(count), folder = dir.display());
        terminal.finish(&summary, true);
        Ok(ANSWERED)
    }

    fn kinds(&self) -> Result<&'static [Kind]> {
        let all = self.problem.kinds();
        let Some(name) = &self.kind else { return Ok(all) };
        all.iter().find(|kind| kind.name().eq_ignore_ascii_case(name)).map(std::slice::from_ref).ok_or_else(|| {
            let names: Vec<_> = all.iter().map(Kind::name).collect();
            let (wording, problem, kind) = (self.language.wording(), self.problem.name(), format!("{name:?}"));
            Worded(wording, say!(wording, "check.gen.no-kind", problem, kind, kinds = names.join(", "))).into()
        })
    }

    fn case(&self, kind: &Kind, seed: u64) -> Result<Case> {
        kind.generate(self.size, seed).ok_or_else(|| {
            let (wording, (least, most)) = (self.language.wording(), self.problem.sizes().into_inner());
            Worded(wording, say!(wording, "check.gen.size", least, most, problem = self.problem.name())).into()
        })
    }
}

fn write_pair(dir: &Path, name: &str, case: &Case) -> landbridge_formats::Result<()> {
    let stage = |extension: &str, text: String| -> landbridge_formats::Result<StagedFile> {
        let mut file = StagedFile::create(&dir.join(format!("{name}.{extension}")))?;
        file.write_all(text.as_bytes()).map_err(|error| Error::from(error).in_file(file.path()))?;
        Ok(file)
    };
    commit_together(vec![stage("in", case.text())?, stage("out", format!("{}\n", case.answer()))?], &[])
}

fn kinds_and_examples() -> String {
    let mut help = String::new();
    for problem in Problem::ALL {
        _ = writeln!(help, "Kinds for {}:", problem.name());
        for kind in problem.kinds() {
            _ = writeln!(help, "  {:9} {}", kind.name(), kind.about());
        }
        help.push('\n');
    }
    help + "Examples:\n  \
        landbridge gen band --kind maze --size 9 --seed 3\n  \
        landbridge gen settle --kind slow > slow.in\n  \
        landbridge gen spread --count 20 --dir test"
}

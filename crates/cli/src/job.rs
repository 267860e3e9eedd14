//! What every analysis does around its call: check the outputs first, and afterwards write them and print the answer.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use landbridge::Number;
use landbridge_map::{Context, Files, Findings, Json, Map};
use same_file::Handle;

use crate::arguments::Common;
use crate::exit::{ANSWERED, NO_ANSWER, print};
use crate::spelling::with_flags;
use crate::terminal::Terminal;
use crate::{interrupt, memory};

/// A run of an analysis whose result is an `F`.
pub(crate) struct Job<'a, F: 'static> {
    common: &'a Common,
    files: Files<F>,
    terminal: Terminal,
}

impl<'a, F: Findings> Job<'a, F> {
    /// Checks that each output can be written and would destroy no other file of the run.
    pub fn plan(common: &'a Common, outputs: &[(&str, &Option<PathBuf>)], inputs: &[Option<&Path>]) -> Result<Self> {
        memory::share_heaps_under_a_cap();
        let views = [("picture", &common.picture), ("report", &common.report)];
        let mut wanted = Vec::new();
        for &(option, path) in outputs.iter().chain(&views) {
            let Some(path) = path.as_deref() else { continue };
            let is_standard_input = path.is_file() && Handle::from_path(path).ok() == Handle::stdin().ok();
            ensure!(!is_standard_input, "{} is an input too, and would be lost; write to another file", path.display());
            wanted.push((option, path));
        }
        if !wanted.is_empty() {
            interrupt::clean_up_first();
        }
        let inputs: Vec<&Path> = inputs.iter().flatten().copied().collect();
        inputs.iter().for_each(|input| interrupt::before_reading(input));
        Ok(Self { common, files: Files::plan(&wanted, &inputs)?, terminal: Terminal::new(common.quiet) })
    }

    pub fn context(&self) -> Context<'_> {
        Context::new(self.common.threads.map(usize::from), &self.terminal)
    }

    pub fn files(&self) -> &Files<F> {
        &self.files
    }

    /// Ends a job that has written its own files.
    pub fn answer(self, words: &str, json: &Json, answer: Number) -> Result<u8> {
        self.terminal.finish(words, true);
        print(if self.common.json { format!("{json}\n") } else { format!("{answer}\n") })?;
        Ok(ANSWERED)
    }

    /// Analyses `map`, writes the files, prints the answer and returns the exit code.
    pub fn run(mut self, map: &Map, analyse: impl FnOnce(Context) -> landbridge_map::Result<F>) -> Result<u8> {
        self.terminal.wording = map.wording();
        self.files.check(map, self.context())?;
        let found = analyse(self.context())?;
        let steps = if self.common.explain { landbridge_map::explain(&found, wants_colour())? } else { String::new() };
        self.files.write(&found, self.context())?;

        let answer = found.answer();
        if self.common.explain && answer.is_some() && found.words() == found.sentence() {
            // The steps end with the summary already.
            drop(self.terminal);
        } else {
            let afterword = found.afterword().map_or(String::new(), |more| format!("\n{}", with_flags(&more)));
            self.terminal.finish(&(found.words() + &afterword), answer.is_some());
        }
        print(steps)?;
        if self.common.json {
            print(format!("{}\n", found.json()))?;
        } else if let Some(answer) = answer {
            print(format!("{answer}\n"))?;
        }
        Ok(if answer.is_some() { ANSWERED } else { NO_ANSWER })
    }
}

fn wants_colour() -> bool {
    // A console on Windows shows colours only once it is asked to.
    io::stdout().is_terminal()
        && !anstyle_query::no_color()
        && anstyle_query::windows::enable_ansi_colors() != Some(false)
}

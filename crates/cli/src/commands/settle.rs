//! `landbridge settle`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use landbridge::{Number, Rounding, SettleOptions, Settling};
use landbridge_formats::contest;
use landbridge_render::{Analysis, counted, rounded};

use crate::answer::{Answer, Json};
use crate::arguments::{Common, InputArguments, check_differences, choice, not_negative};
use crate::input::{Map, valid_cells};
use crate::outputs::{Kind, Outputs};
use crate::terminal::{Stage, Terminal};
use crate::views::scene;

/// The contest promises that no input takes more rounds than this.
const CONTEST_ROUNDS: u64 = 2000;

#[derive(Args)]
#[command(after_help = "Prints the number of rounds that changed a cell. By default a cell has 4 neighbours.\n\
    Contest text is `N L R`, then N rows of N values.\n\nExamples:\n  \
    landbridge settle < in.txt\n  \
    landbridge settle N42E001.hgt --min-diff 5 --max-diff 20 --out settled.tif")]
pub(crate) struct Settle {
    #[command(flatten)]
    input: InputArguments,
    /// The least difference at which neighbours of a raster join [default: 0]
    #[arg(long, value_name = "L", value_parser = not_negative, allow_hyphen_values = true)]
    min_diff: Option<Number>,
    /// The greatest difference at which neighbours of a raster join
    #[arg(long, value_name = "R", value_parser = not_negative, allow_hyphen_values = true)]
    max_diff: Option<Number>,
    /// Whether means are rounded down [default: floor on integers, none on floats]
    #[arg(long, value_parser = choice(&[("floor", Rounding::Floor), ("none", Rounding::None)]), ignore_case = true)]
    rounding: Option<Rounding>,
    /// Stop after this many rounds
    #[arg(long, value_name = "N", default_value_t = SettleOptions::new(0, 0).max_rounds)]
    max_rounds: u64,
    /// Write the final grid (.tif .npy .asc .csv)
    #[arg(long, value_name = "GRID", help_heading = "Writing")]
    out: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

impl Settle {
    pub fn run(&self, terminal: &mut Terminal) -> Result<Answer> {
        let mut outputs = Outputs::plan(&[(&self.out, Kind::Grid)], &[self.input.path()], &self.common)?;
        let (map, mut options) = self.read(terminal)?;
        outputs.place(&map.georeference, terminal)?;

        terminal.stage(Stage::Analysing);
        options.connectivity = self.common.connectivity.unwrap_or(options.connectivity);
        (options.rounding, options.max_rounds, options.execution) =
            (self.rounding, self.max_rounds, self.common.execution());
        let mut settling = map.blame(Settling::new(&map.grid(), &options))?;
        while let Some(changed) = settling.step() {
            terminal.detail(|| format!("round {} changed {}", settling.rounds(), counted(changed, "cell")));
            let within_limit = !self.input.strict || settling.rounds() <= CONTEST_ROUNDS;
            ensure!(within_limit, "{}: it takes more than the contest's {CONTEST_ROUNDS} rounds", map.name);
        }
        let found = map.blame(settling.finish())?;
        let rounds = counted(found.rounds as usize, "round");
        if !found.settled {
            terminal.warn(format!("stopped by --max-rounds after {rounds}, before the grid settled"));
        }

        terminal.stage(Stage::Writing);
        if let Some(path) = &self.out {
            outputs.values(path, &found.values, &map, terminal)?;
        }

        let [before, after] = [found.total_before, found.total_after]
            .map(|total| map.units.real_total(total, || valid_cells(&map.grid())));
        let json = Json::default().with("rounds", found.rounds).with("settled", found.settled);
        let outcome = if found.settled { "Settled" } else { "Still moving" };
        let mut answer = Answer::new(
            Some(found.rounds.into()),
            json.number("total_before", before).number("total_after", after),
            format!("{outcome} after {rounds}. The total went from {} to {}.", rounded(before), rounded(after)),
        );
        self.common.views.show(|| scene(&map, None, Analysis::Settle(&options, &found)), &mut answer, &mut outputs)?;
        outputs.commit().map(|()| answer)
    }

    fn read(&self, terminal: &mut Terminal) -> Result<(Map, SettleOptions)> {
        let Some(path) = self.input.raster()? else {
            let repeated = [("--min-diff", self.min_diff.is_some()), ("--max-diff", self.max_diff.is_some())];
            let (name, problem) = self.input.contest(&self.common, &repeated, contest::settle)?;
            return Ok((
                Map::plain(name, problem.values, &self.common)?,
                SettleOptions::new(problem.min_diff, problem.max_diff),
            ));
        };
        let max_diff = self
            .max_diff
            .context("settle on a raster needs --max-diff, the greatest difference at which neighbours join")?;
        let min_diff = self.min_diff.unwrap_or(0.into());
        check_differences(min_diff, max_diff)?;
        let map = Map::read(path, &self.common, terminal)?;
        let options = SettleOptions::new(map.units.stored_difference(min_diff), map.units.stored_difference(max_diff));
        Ok((map, options))
    }
}

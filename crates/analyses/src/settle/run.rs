//! From options in real units to the engine's last round.

use landbridge::{SettleOptions, Settled, Settling};
use landbridge_map::{Error, Map, Need, Result, Stage};
use landbridge_messages::say;
use landbridge_render::figure;

use super::options::Options;
use crate::shared::Job;
use crate::shared::parsers::expect_differences_in_order;

/// The contest promises that no input takes more rounds than this.
const CONTEST_ROUNDS: u64 = 2000;
/// The result, and the levels in their narrowest type.
const NEED: Need = Need { copies: 1, bytes: 2 };

pub struct SettleResult {
    pub map: Map,
    /// In stored values.
    pub options: SettleOptions,
    pub settled: Settled,
}

pub fn run(given: &Options, job: &Job) -> Result<SettleResult> {
    let result = run_quietly(given, job)?;
    if !result.settled.settled {
        job.context.warn(say!(result.map.wording(), "summary.settle.stopped", days = figure(result.settled.rounds)));
    }
    Ok(result)
}

/// With no warning if `max_rounds` stops it.
pub fn run_quietly(given: &Options, job: &Job) -> Result<SettleResult> {
    let differences = job.contest().and_then(|contest| contest.differences);
    let Some([min_diff, max_diff]) = differences.or(given.max_diff.map(|max_diff| [given.min_diff, max_diff])) else {
        return Err(Error::invalid(
            "settle on a raster needs `max_diff`, the greatest difference at which neighbours join",
        ));
    };
    expect_differences_in_order(min_diff, max_diff)?;
    let (map, context) = (job.map(NEED)?, job.context);
    context.stage(Stage::Analysing);
    let units = map.units();
    let mut options = SettleOptions::new(units.stored_difference(min_diff), units.stored_difference(max_diff));
    options.rounding = given.rounding;
    options.max_rounds = given.max_rounds;
    options.connectivity = given.neighbours.connectivity;
    options.execution = context.execution();

    let is_strict = job.contest().is_some_and(|contest| contest.is_strict);
    let mut settling = map.with_file_name(Settling::new(&map.grid(), &options))?;
    while let Some(changed) = map.with_file_name(settling.step())? {
        context.detail(|| {
            say!(map.wording(), "summary.settle.progress", day = settling.rounds(), count = figure(changed as u64))
        });
        if is_strict && settling.rounds() > CONTEST_ROUNDS {
            return Err(map.fault(say!(map.wording(), "summary.settle.too-long", days = CONTEST_ROUNDS)));
        }
    }
    let settled = map.with_file_name(settling.finish())?;
    Ok(SettleResult { map, options, settled })
}

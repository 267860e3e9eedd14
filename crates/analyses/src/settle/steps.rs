//! Each round's regions, with their sums and means.

use landbridge::{Cell, Settling, Values};
use landbridge_messages::say;

use super::pools::{PoolFinder, Pools};
use super::run::SettleResult;
use landbridge_map::Result;
use landbridge_render::steps::Explain;
use landbridge_render::steps::{Steps, letters};
use landbridge_render::{figure, rounded};

impl Explain for SettleResult {
    fn explain(&self, steps: &mut Steps) -> Result<()> {
        let Self { options, settled: found, .. } = self;
        let wording = steps.wording;
        let differences = steps.differences(options.min_diff, options.max_diff);
        steps.line(say!(
            wording,
            "explain.settle.rule",
            neighbours = steps.neighbours(options.connectivity),
            differences
        ));
        steps.line(wording.text("explain.settle.order"));
        if steps.is_small() {
            steps.line(wording.text("explain.settle.letters"));
        }
        steps.gap();
        let mut settling = Settling::new(&steps.scene.grid, options)?;
        for round in 0..found.rounds as usize {
            let is_shown = steps.shows(round, found.rounds as usize, wording.text("explain.settle.days"));
            let before = if is_shown && steps.is_small() { Some(settling.values()?) } else { None };
            let changed = settling.step()?.unwrap_or(0);
            if is_shown {
                steps.step(say!(wording, "explain.settle.day", day = round + 1, count = figure(changed as u64)));
            }
            if let Some(before) = before {
                show_pools(steps, &before, &PoolFinder::new(steps.scene, options)?.find(&before, &settling.values()?)?);
            }
        }
        steps.step(wording.text(if found.settled { "explain.settle.end" } else { "explain.settle.stopped" }));
        let input = &steps.scene.grid;
        steps.lettered_grid(|cell| input.get(cell).and(found.values.view().get(cell.row, cell.col)), |_| 0);
        Ok(())
    }
}

fn show_pools(steps: &mut Steps, before: &Values, found: &Pools) {
    let input = &steps.scene.grid;
    let value = |cell: Cell| input.get(cell).and(before.view().get(cell.row, cell.col));
    steps.lettered_grid(value, |cell| found.labels[(cell.row, cell.col)]);
    for (region, pool) in (1..).zip(&found.pools) {
        let (sum, mean) = (rounded(steps.scene.units.real_total(pool.sum, || pool.cells)), steps.value(pool.mean));
        let mean =
            if pool.is_rounded_down() { say!(steps.wording, "explain.settle.rounded", mean) } else { mean.to_string() };
        steps.line(format!("  {}: {sum} / {} = {mean}", letters(region), pool.cells));
    }
}

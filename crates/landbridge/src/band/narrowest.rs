//! The narrowest band: by a few scans where the heights allow it, and otherwise by the staircase search.

use std::collections::VecDeque;

use super::probe::Probe;
use super::staircase;
use super::width::Best;
use crate::Result;
use crate::grid::KeyRange;

/// The staircase search costs about as much as this many scans, so after that many it takes over.
const MOST_TRIES: usize = 1000;

/// Finds the narrowest band. `all` connects the sites, and `of_sites`, which every band must hold, does not.
pub(super) fn search(probe: &mut Probe, of_sites: KeyRange, all: KeyRange) -> Result<KeyRange> {
    let mut best = Best::new(all, probe.grid.value_type());
    // On a small grid a scan is mostly set-up, and the staircase search is worth fewer of them.
    let most_tries = MOST_TRIES.min(probe.grid.shape().len() / 64);
    if most_tries < 64 {
        return staircase::search(probe, of_sites, all, best);
    }

    // Every band that connects the sites holds this core.
    let core = KeyRange { low: probe.greatest_low(all, of_sites.low), high: probe.least_high(all, of_sites.high) };
    if core != of_sites && probe.connects(core) {
        return Ok(core);
    }
    let lowest = KeyRange { low: probe.greatest_low(KeyRange { low: all.low, ..core }, core.low), ..core };
    let highest = KeyRange { high: probe.least_high(KeyRange { high: all.high, ..core }, core.high), ..core };
    best.offer(lowest);
    best.offer(highest);
    let outer = KeyRange { low: lowest.low, high: highest.high };
    if rule_out_by_scans(probe, core, outer, &mut best, most_tries) {
        return Ok(best.band);
    }
    staircase::search(probe, core, outer, best)
}

/// Halves the range of lows, and drops a part whenever one scan shows that none of its lows can beat the best band.
/// Returns false if it ran out of tries.
fn rule_out_by_scans(probe: &mut Probe, core: KeyRange, outer: KeyRange, best: &mut Best, most_tries: usize) -> bool {
    let highs = KeyRange { low: core.high, high: outer.high };
    let mut open = VecDeque::from([KeyRange { low: outer.low, high: core.low }]);
    while let Some(lows) = open.pop_front() {
        if probe.tries > most_tries {
            return false;
        }
        let mut widest_better = |lows: KeyRange| {
            let high = best.ceiling(lows, highs)?;
            Some(KeyRange { low: lows.low, high }).filter(|&band| probe.connects(band))
        };
        if widest_better(lows).is_none() {
            continue;
        }
        let middle = lows.low.midpoint(lows.high);
        if let Some(band) = widest_better(KeyRange { low: middle, high: middle }) {
            let high = probe.least_high(band, core.high);
            best.offer(KeyRange { low: probe.greatest_low(KeyRange { high, ..band }, core.low), high });
        }
        open.extend((lows.low < middle).then(|| KeyRange { high: middle - 1, ..lows }));
        open.extend((middle < lows.high).then(|| KeyRange { low: middle + 1, ..lows }));
    }
    true
}

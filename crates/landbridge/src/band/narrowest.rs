//! The narrowest band: by a few scans where the heights allow it, and otherwise by the staircase search.

use std::collections::VecDeque;
use std::sync::Mutex;

use super::probe::Probe;
use super::staircase;
use super::width::Best;
use crate::Result;
use crate::execution::in_parallel;
use crate::grid::KeyRange;

/// The staircase search costs about as much as this many scans, so after that many it takes over.
const MOST_TRIES: usize = 1000;
/// About how many scans a thread will have to do.
const TRIES_PER_THREAD: usize = 8;

/// Finds the narrowest band. `all` connects the sites, and `of_sites`, which every band must hold, does not.
pub(super) fn search(probe: &mut Probe, of_sites: KeyRange, all: KeyRange) -> Result<KeyRange> {
    let mut best = Best::new(all, probe.grid.value_type());
    let cells = probe.grid.shape().len();
    // On a small grid a scan is mostly set-up, so the staircase search is worth fewer of them.
    let most_tries = MOST_TRIES.min(cells / 8);
    if most_tries < 64 {
        return staircase::search(probe, of_sites, all, best);
    }
    let helper =
        (probe.options.execution.threads_for(cells.saturating_mul(TRIES_PER_THREAD)) > 1).then(|| probe.another());
    let mut probes = Probes { first: probe, second: helper.transpose()? };

    // Every band that connects the sites holds this core.
    let core = probes.tighten(all, all, of_sites);
    if core != of_sites && probes.first.connects(core) {
        return Ok(core);
    }
    let outer = probes.tighten(KeyRange { low: all.low, ..core }, KeyRange { high: all.high, ..core }, core);
    best.offer(KeyRange { low: outer.low, ..core });
    best.offer(KeyRange { high: outer.high, ..core });

    // These two bands settle the lows at both ends. The rest is cut up, so that each thread has some to start on.
    let part = (core.low - outer.low) / 16 + 1;
    let starts = (0..16).filter_map(|index| (outer.low + 1).checked_add(index * part)).filter(|&low| low < core.low);
    let open = starts.map(|low| KeyRange { low, high: low.saturating_add(part - 1).min(core.low - 1) }).collect();
    let search = ScanSearch { core, outer, most_tries, shared: Mutex::new((best, open)) };
    let finished = probes.each([(), ()], |probe, ()| search.work(probe)) == [true; 2];
    let (best, _) = search.shared.into_inner().expect("no thread panicked");
    if finished { Ok(best.band) } else { staircase::search(probe, core, outer, best) }
}

/// One probe, or two that work at the same time.
struct Probes<'a, 'p> {
    first: &'a mut Probe<'p>,
    second: Option<Probe<'p>>,
}

impl Probes<'_, '_> {
    fn each<Job: Send, Done: Send>(
        &mut self,
        jobs: [Job; 2],
        work: impl Fn(&mut Probe, Job) -> Done + Sync,
    ) -> Vec<Done> {
        match &mut self.second {
            Some(second) => {
                in_parallel([&mut *self.first, second].into_iter().zip(jobs).collect(), |(probe, job)| work(probe, job))
            }
            None => jobs.into_iter().map(|job| work(self.first, job)).collect(),
        }
    }

    /// The greatest low of `raised` and the least high of `lowered`, each as far as `limits`.
    fn tighten(&mut self, raised: KeyRange, lowered: KeyRange, limits: KeyRange) -> KeyRange {
        let ends = self.each([true, false], |probe, is_low| {
            if is_low { probe.greatest_low(raised, limits.low) } else { probe.least_high(lowered, limits.high) }
        });
        KeyRange { low: ends[0], high: ends[1] }
    }
}

/// Halves ranges of lows, and drops one whenever a single scan shows that none of its lows can beat the best band.
/// There is only one best band, so the order in which threads get to the ranges cannot change the result.
struct ScanSearch {
    core: KeyRange,
    outer: KeyRange,
    most_tries: usize,
    /// The best band, and the ranges of lows that are still open.
    shared: Mutex<(Best, VecDeque<KeyRange>)>,
}

impl ScanSearch {
    /// Works until no range is open, or returns false if it runs out of tries.
    fn work(&self, probe: &mut Probe) -> bool {
        let shared = || self.shared.lock().expect("no thread panicked");
        let highs = KeyRange { low: self.core.high, high: self.outer.high };
        while probe.tries <= self.most_tries {
            let Some(lows) = shared().1.pop_front() else { return true };
            let mut widest_better = |lows: KeyRange| {
                let high = shared().0.ceiling(lows, highs)?;
                Some(KeyRange { low: lows.low, high }).filter(|&band| probe.connects(band))
            };
            let Some(widest) = widest_better(lows) else { continue };
            let middle = lows.low.midpoint(lows.high);
            shared().1.extend((lows.low < middle).then(|| KeyRange { high: middle - 1, ..lows }));
            shared().1.extend((middle < lows.high).then(|| KeyRange { low: middle + 1, ..lows }));
            let better = if lows.low == lows.high {
                Some(widest)
            } else {
                widest_better(KeyRange { low: middle, high: middle })
            };
            if let Some(band) = better {
                let high = probe.least_high(band, self.core.high);
                let low = probe.greatest_low(KeyRange { high, ..band }, self.core.low);
                shared().0.offer(KeyRange { low, high });
            }
        }
        false
    }
}

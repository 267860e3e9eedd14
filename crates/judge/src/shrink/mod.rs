//! Makes a failing case as small as it can be while it still fails.

mod crop;
mod values;

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::time::{Duration, Instant};

use crate::case::Input;
use crate::suite::{openers, telling};
use crate::{Case, Problem};

/// Each batch of fresh cases: its scale, the runs that any solution gets, and the time in which a quick one gets more.
const BATCHES: [(usize, usize, Duration); 2] =
    [(2, 30, Duration::from_millis(500)), (3, 100, Duration::from_millis(1200))];
const MAX_BATCH: usize = 2000;

/// Returns the smallest case found for which `still_fails` holds, or else `case` itself.
///
/// It seeks fewer points, rows and columns, and then smaller values. No case is tried twice or after the `deadline`.
///
/// ```
/// use std::time::{Duration, Instant};
/// use landbridge_judge::{Case, Problem, shrink};
///
/// let failing = Case::parse(Problem::Spread, "90 3  7 80  31 2  60 60").unwrap();
/// let shrunk = shrink(failing, Instant::now() + Duration::from_secs(60), |case| case.answer() > 0);
/// assert_eq!((shrunk.size(), shrunk.answer()), (2, 1));
/// ```
pub fn shrink(case: Case, deadline: Instant, mut still_fails: impl FnMut(&Case) -> bool) -> Case {
    let mut shrinker = Shrinker { best: case, deadline, still_fails: &mut still_fails, tried: HashSet::new() };
    // A small case is quick to run, so the search goes up from tiny before it comes down from a case that may be slow.
    shrinker.first_of(openers(shrinker.best.problem()));
    shrinker.try_shapes_in_small();
    shrinker.crop();
    shrinker.try_fresh_cases();
    loop {
        let before = shrinker.best.weight();
        shrinker.crop();
        shrinker.lower_values();
        if shrinker.best.weight() == before {
            return shrinker.best;
        }
    }
}

struct Shrinker<'a> {
    best: Case,
    deadline: Instant,
    still_fails: &'a mut dyn FnMut(&Case) -> bool,
    /// The hashes of the texts that have been run.
    tried: HashSet<u64>,
}

impl Shrinker<'_> {
    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    /// Keeps the case if it is simpler than the best so far and fails too.
    fn offer(&mut self, case: Case) -> bool {
        let is_better = case.weight() < self.best.weight()
            && self.tried.insert(self.tried.hasher().hash_one(case.text()))
            && self.has_time()
            && (self.still_fails)(&case);
        if is_better {
            self.best = case;
        }
        is_better
    }

    /// Offers a changed copy of the best case, if that is within the limits.
    fn edit(&mut self, change: impl FnOnce(&mut Input)) -> bool {
        self.has_time() && {
            let mut input = self.best.input().clone();
            change(&mut input);
            Case::new(input).is_some_and(|case| self.offer(case))
        }
    }

    fn first_of(&mut self, cases: impl IntoIterator<Item = Case>) -> bool {
        let deadline = self.deadline;
        cases.into_iter().take_while(|_| Instant::now() < deadline).any(|case| self.offer(case))
    }

    /// A shape such as a long crawl does not survive cropping, but can be made again in small.
    fn try_shapes_in_small(&mut self) {
        let (problem, size) = (self.best.problem(), self.best.size());
        let mut sides = [4, 11, 33].into_iter().filter(|&side| problem != Problem::Spread && 3 * side <= 2 * size);
        sides.any(|side| self.first_of(problem.kinds().iter().filter_map(|kind| kind.generate(Some(side), 0))));
    }

    /// Cutting a case down often sticks, since nearly every cell bears on the answer. A new tiny one may fail too.
    fn try_fresh_cases(&mut self) {
        for (scale, least_runs, patience) in BATCHES {
            if self.best.scale() <= scale {
                return;
            }
            let start = Instant::now();
            // A case that stays large most likely needs to be, so a slow solution is not kept waiting for it.
            let least_runs = if self.best.scale() <= 2 * scale + 2 { least_runs } else { 0 };
            // Half of the time left is kept for the values.
            let share = self.deadline.saturating_duration_since(start) / 2;
            let is_due = |runs: usize| start.elapsed() < if runs < least_runs { share } else { patience.min(share) };
            let cases = telling(self.best.problem(), u64::MAX, scale).take(MAX_BATCH).enumerate();
            self.first_of(cases.take_while(|&(runs, _)| is_due(runs)).map(|(_, case)| case));
        }
    }
}

/// Half of `whole`, a quarter, and so on down to 1.
fn halvings(whole: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(whole / 2), |part| Some(part / 2)).take_while(|&part| part > 0)
}

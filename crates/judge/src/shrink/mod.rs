//! Makes a failing case as small as it can be while it still fails.

mod crop;
mod fresh;
mod shrinker;
mod values;

use std::time::Instant;

use crate::Case;
use crate::budget::Budget;
use crate::suite::openers;
use shrinker::Shrinker;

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
pub fn shrink(case: Case, deadline: Instant, still_fails: impl FnMut(&Case) -> bool) -> Case {
    shrink_within(case, &Budget::until(deadline), still_fails)
}

pub(crate) fn shrink_within(case: Case, budget: &Budget, mut still_fails: impl FnMut(&Case) -> bool) -> Case {
    let mut shrinker = Shrinker::new(case, budget, &mut still_fails);
    // A small case is quick to run, so the search goes up from tiny before it comes down from a case that may be slow.
    shrinker.first_of(openers(shrinker.best.problem()).iter().cloned());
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

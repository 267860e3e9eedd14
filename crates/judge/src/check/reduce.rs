//! From a failing case to the smallest one like it.

use std::time::Duration;

use super::judge::{Found, Judge};
use super::report::Failure;
use super::verdict::{Fault, Run};
use crate::budget::Budget;
use crate::shrink::shrink_within;
use crate::{Case, Stage};

impl Judge<'_> {
    pub(super) fn reduce(&self, found: Found) -> Failure {
        // No input is more to blame than another for a solution that reads none.
        let unread = self.hint_of_unread_input(&found);
        let smaller = if unread.is_some() { None } else { self.shrink(&found).filter(|(case, _)| *case != found.case) };
        let is_shrunk = smaller.is_some();
        let (case, run) = smaller.unwrap_or((found.case, found.run));
        let hint = unread.or_else(|| self.hint(&case, &run));
        let (name, fault, input, expected) = (found.name, found.fault, case.text(), case.answer());
        Failure { name, is_shrunk, input, expected, fault, run, hint }
    }

    /// The patience for a case that is no larger than the one on which the solution did `run`.
    pub(super) fn patience_after(&self, run: &Run) -> Duration {
        self.patience() + run.time * 3
    }

    fn shrink(&self, found: &Found) -> Option<(Case, Run)> {
        let is_slow = found.fault == Fault::Time;
        // A large case is slow because it is large, and a solution that never passed may be slow on anything.
        if is_slow && (found.stage == Stage::Extreme || self.quickest.is_none()) {
            return None;
        }
        let patience = if is_slow { self.patience() } else { self.patience_after(&found.run) };
        let budget = Budget::for_language(self.solution.language());
        let failing = |case: &Case, patience| {
            let run = self.run(case, patience).ok()?;
            budget.pay_for_hangs(matches!(run.fault, Some(Fault::Time | Fault::Memory)).into());
            Some(run).filter(|run| run.fault == Some(found.fault))
        };
        let mut last = None;
        let smallest = shrink_within(found.case.clone(), &budget, |case| {
            let Some(run) = failing(case, patience) else { return false };
            last = Some((case.clone(), run));
            true
        });
        match last? {
            // The run that was seen is kept, since a solution that reads stray memory may not fail twice.
            (case, run) if case == smallest && !is_slow => Some((case, run)),
            // A run that was only given up on has yet to pass the real limit.
            _ => failing(&smallest, Duration::MAX).map(|run| (smallest, run)),
        }
    }
}

//! What the tests of straight lines share.

use crate::grid::Shape;
use crate::landscape::Ground;
use crate::{InstructionSet, Metric, Spacing, SpreadOptions};

/// Open ground twice: for one thread and portable code, and for three threads and the best instructions.
pub(super) fn both_ways(shape: Shape, spacing: &Spacing) -> [Ground; 2] {
    [(1, InstructionSet::PORTABLE), (3, InstructionSet::best())].map(|(threads, instructions)| {
        let mut options =
            SpreadOptions { metric: Metric::Straight, spacing: spacing.clone(), ..SpreadOptions::default() };
        options.execution.threads = Some(threads);
        options.execution.instructions = instructions;
        options.execution.min_cells_per_thread = 1;
        Ground::new(shape, None, &options)
    })
}

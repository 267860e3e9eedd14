//! Joining the regions that cross from one strip into the next.
//!
//! A strip also scans the last row of the strip above it, so each run of that row has a label in both. Uniting those
//! pairs shows which sets are parts of one region. The part that comes first in scan order gives the region its
//! number, and the others adopt it.

use std::ops::Range;

use super::numbering::Numbering;
use super::strip::Strip;
use crate::execution::in_parallel;
use crate::kernels::reserved;
use crate::structures::{DisjointSets, long_sort};
use crate::{Result, Task, try_copy, try_push};

/// The root label of one of a strip's sets. Roots sort in the order in which a scan of the whole grid meets them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Root {
    strip: usize,
    label: u32,
}

/// The sets that touch a seam.
struct Seams {
    /// In order.
    roots: Vec<Root>,
    /// Which positions in `roots` are one region.
    regions: DisjointSets,
    /// The region's number for each of `roots`, as far as the strips have been numbered.
    numbers: Vec<u32>,
}

/// Has a thread `scan` the strip of each job, stitches them, and has each `finish` with what its scan kept.
/// Returns the number of regions.
pub(super) fn scan_and_number<Job: Send, Kept: Send>(
    mut jobs: Vec<Job>,
    scan: impl Fn(&mut Job) -> Result<(Strip, Kept)> + Sync,
    finish: impl Fn(Job, Strip, Kept, Numbering) -> Result<()> + Sync,
) -> Result<usize> {
    let scanned = in_parallel(jobs.iter_mut().collect(), scan);
    let (mut strips, kept): (Vec<_>, Vec<_>) = scanned.into_iter().collect::<Result<_>>()?;
    let (numberings, count) = stitch(&mut strips)?;
    let jobs = jobs.into_iter().zip(strips).zip(kept).zip(numberings).collect();
    let finished = in_parallel(jobs, |(((job, strip), kept), numbering)| finish(job, strip, kept, numbering));
    finished.into_iter().collect::<Result<()>>()?;
    Ok(count as usize)
}

/// Unites the strips along their seams. Returns each strip's numbering and the number of regions.
fn stitch(strips: &mut [Strip]) -> Result<(Vec<Numbering>, u32)> {
    let mut seams = Seams::new(&shared_runs(strips)?)?;
    let mut numberings = Vec::with_capacity(strips.len());
    let mut count = 0;
    for (index, strip) in strips.iter().enumerate() {
        let numbering = seams.number_strip(index, strip, count)?;
        count += strip.regions - numbering.adoptions() as u32;
        numberings.push(numbering);
    }
    Ok((numberings, count))
}

/// For each run on a seam, its set in the strip above and its set in the strip below.
fn shared_runs(strips: &mut [Strip]) -> Result<Vec<[Root; 2]>> {
    let mut pairs = Vec::new();
    for lower in 1..strips.len() {
        let upper = lower - 1;
        let [above, below] = strips.get_disjoint_mut([upper, lower]).expect("two different strips");
        for (&label_above, &label_below) in above.bottom.iter().zip(&below.top) {
            let root_above = Root { strip: upper, label: above.sets.find(label_above) };
            let root_below = Root { strip: lower, label: below.sets.find(label_below) };
            try_push(&mut pairs, [root_above, root_below])?;
        }
    }
    Ok(pairs)
}

/// How many of a strip's sets have their root among `labels`.
fn roots_among(strip: &Strip, labels: Range<u32>) -> u32 {
    let parents = &strip.sets.parent[labels.start as usize..];
    labels.zip(parents).map(|(label, &parent)| u32::from(label == parent)).sum()
}

impl Seams {
    fn new(pairs: &[[Root; 2]]) -> Result<Self> {
        let mut roots = try_copy(pairs.as_flattened())?;
        long_sort(&mut roots, Root::cmp)?;
        roots.dedup();
        let position = |root: Root| roots.partition_point(|&other| other < root) as u32;
        let mut regions = DisjointSets::new(roots.len())?;
        let task = Task::unnamed();
        let mut pace = task.pace();

        for &[above, below] in pairs {
            regions.unite(position(above), position(below));
            pace.advance(1)?;
        }
        Ok(Self { numbers: reserved(roots.len())?, roots, regions })
    }

    /// Numbers the roots of the next strip, whose own regions come after `earlier` others.
    fn number_strip(&mut self, index: usize, strip: &Strip, earlier: u32) -> Result<Numbering> {
        let mut adopted = Vec::new();
        let mut latest_number = earlier;
        let mut next_label = 1;
        let end = self.roots.partition_point(|root| root.strip <= index);
        for position in self.numbers.len()..end {
            let label = self.roots[position].label;
            // The sets since the last root touch no seam, so each is a whole region and uses up a number.
            latest_number += roots_among(strip, next_label..label);
            next_label = label + 1;

            let first_part = self.regions.find(position as u32) as usize;
            if first_part == position {
                latest_number += 1;
                self.numbers.push(latest_number);
            } else {
                let number = self.numbers[first_part];
                self.numbers.push(number);
                try_push(&mut adopted, (label, number))?;
            }
        }
        Ok(Numbering::new(earlier, adopted))
    }
}

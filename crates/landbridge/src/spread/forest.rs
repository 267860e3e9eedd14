//! Kruskal's algorithm: from candidate links to the order in which groups merge.

use crate::kernels::reserved;
use crate::structures::DisjointSets;
use crate::{Result, Task, try_filled};

/// One merge of two groups of sources.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    /// The source at one end, numbered from 1.
    pub from: u32,
    /// The source at the other end, which has the greater number.
    pub to: u32,
    /// The length between the two sources.
    pub length: f64,
    /// How many groups there are after this merge.
    pub groups_left: u32,
    /// How many sources the largest group has after this merge.
    pub largest_group: u32,
}

/// A possible link, and whatever is needed to find its path again.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate<Meeting> {
    /// The lesser first.
    pub sources: [u32; 2],
    pub length: f64,
    pub meeting: Meeting,
}

/// The links of a minimum spanning forest and their meetings, from candidates that come shortest first.
#[inline]
pub(super) fn span<Meeting>(
    sources: usize,
    candidates: impl IntoIterator<Item = Candidate<Meeting>>,
) -> Result<(Vec<Link>, Vec<Meeting>)> {
    let task = Task::begin("linking the sources", 0);
    let mut pace = task.pace();

    let mut groups = DisjointSets::new(sources + 1)?;
    let mut sizes = try_filled(1, sources + 1)?;
    let mut links = reserved(sources - 1)?;
    let mut meetings = reserved(sources - 1)?;
    let mut groups_left = sources as u32;
    let mut largest_group = 1;
    for Candidate { sources: [from, to], length, meeting } in candidates {
        pace.advance(1)?;
        let (a, b) = (groups.find(from) as usize, groups.find(to) as usize);
        if a != b {
            let (root, part) = (a.min(b), a.max(b));
            groups.parent[part] = root as u32;
            sizes[root] += sizes[part];
            groups_left -= 1;
            largest_group = largest_group.max(sizes[root]);
            links.push(Link { from, to, length, groups_left, largest_group });
            meetings.push(meeting);
            if groups_left == 1 {
                break;
            }
        }
    }
    Ok((links, meetings))
}

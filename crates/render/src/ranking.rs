//! Which groups, sources and links stand out, so that pictures and pages agree.

use landbridge::{try_collect, try_filled};

use crate::Result;
use crate::colours::GROUPS;

/// For each group number, its place in [`GROUPS`]. The groups with the most sources get a colour each, and the rest
/// share the last. `groups` has each source's.
pub fn group_colours(groups: &[u32]) -> Result<Vec<u8>> {
    let count = groups.iter().max().map_or(0, |&last| last as usize);
    let mut members = try_filled(0_u32, count + 1)?;
    for &group in groups {
        members[group as usize] += 1;
    }
    let mut largest_first = try_collect(1..=count)?;
    largest_first.sort_unstable_by_key(|&group| (std::cmp::Reverse(members[group]), group));
    let mut colours = try_filled(GROUPS.len() as u8 - 1, count + 1)?;
    for (colour, &group) in (0..GROUPS.len() as u8).zip(&largest_first) {
        colours[group] = colour;
    }
    Ok(colours)
}

/// How much a value stands out, from 0 to 1. The root keeps a few great ones from flattening all the rest.
pub fn strength(value: f64, greatest: f64) -> f64 {
    if greatest > 0.0 { (value / greatest).clamp(0.0, 1.0).sqrt() } else { 0.0 }
}

pub fn greatest(values: &[f64]) -> f64 {
    values.iter().copied().fold(0.0, f64::max)
}

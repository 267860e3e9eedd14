//! Joining the regions that cross from one strip into the next.

use super::strip::Strip;
use crate::structures::DisjointSets;

/// What a strip needs to number its labels without looking at any other strip.
#[derive(Default)]
pub(super) struct Numbering {
    /// How many regions start in earlier strips.
    pub earlier: u32,
    /// Each root label whose region starts at an earlier label, and that region's number.
    pub adopted: Vec<(u32, u32)>,
}

/// Unites the strips along their seams. Returns each strip's numbering and the number of regions.
pub(super) fn stitch(strips: &mut [Strip]) -> (Vec<Numbering>, u32) {
    let mut pairs = Vec::new();
    for lower in 1..strips.len() {
        for run in 0..strips[lower].top.len() {
            let (above, below) = (strips[lower - 1].bottom[run], strips[lower].top[run]);
            pairs.push([(lower - 1, strips[lower - 1].sets.find(above)), (lower, strips[lower].sets.find(below))]);
        }
    }
    // In this order, the first root of a region is the one that a scan of the whole grid meets first.
    let mut roots = pairs.as_flattened().to_vec();
    roots.sort_unstable();
    roots.dedup();
    let mut regions = DisjointSets::new(roots.len());
    for pair in pairs {
        let [above, below] = pair.map(|root| roots.partition_point(|&other| other < root) as u32);
        regions.unite(above, below);
    }

    let mut numbers = Vec::with_capacity(roots.len());
    let mut count = 0;
    let number_strip = |(index, strip): (usize, &Strip)| {
        let mut numbering = Numbering { earlier: count, adopted: Vec::new() };
        let (mut counted, mut latest) = (0, count);
        while let Some(&(_, label)) = roots.get(numbers.len()).filter(|root| root.0 == index) {
            let between = (counted + 1..label).zip(&strip.sets.parent[counted as usize + 1..]);
            latest += between.map(|(label, &parent)| u32::from(label == parent)).sum::<u32>();
            counted = label;
            let first = regions.find(numbers.len() as u32) as usize;
            if first == numbers.len() {
                latest += 1;
                numbers.push(latest);
            } else {
                numbers.push(numbers[first]);
                numbering.adopted.push((label, numbers[first]));
            }
        }
        count += strip.regions - numbering.adopted.len() as u32;
        numbering
    };
    let numberings = strips.iter().enumerate().map(number_strip).collect();
    (numberings, count)
}

//! How far does each summit stand above its saddle?

mod options;
mod result;

pub use options::PeaksOptions;
pub use result::{Peak, Peaks, Saddle};

use crate::cells::Order;
use crate::kernels::{prefetch, reserved};
use crate::merge_tree::{Extra, LOOK_AHEAD, MergeTree, Terrain, Turn};
use crate::progress::BATCH;
use crate::structures::sorted_from_parts;
use crate::{Error, Execution, Grid, Number, Result, Task, try_collect, zeroed};
use result::Record;

/// Finds every summit, with its prominence, its saddle and its parent.
///
/// Valid cells are added from the highest down, and equal ones row by row. A cell with no added neighbour starts a
/// group and is its summit. Where groups meet, all but the one that started first end, and that cell is their saddle.
/// A group that ends at the height of its summit is no peak.
///
/// Takes near-linear time, and about 150 bytes for each summit.
///
/// # Errors
/// [`Error::NoValidCell`]; [`Error::OutOfRange`] if the least prominence is negative or NaN.
///
/// # Examples
/// ```
/// use landbridge::{Cell, Grid, PeaksOptions, peaks};
///
/// let ridge = ndarray::array![[1, 9, 4, 7, 2]];
/// let found = peaks(&Grid::new(ridge.view()), &PeaksOptions::default())?;
/// let second = found.get(1).unwrap();
/// assert_eq!((second.cell, second.prominence), (Cell::new(0, 3), 3.into()));
/// assert_eq!(second.saddle.unwrap().cell, Cell::new(0, 2));
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn peaks(heights: &Grid, options: &PeaksOptions) -> Result<Peaks> {
    let least = options.min_prominence;
    if least.to_f64().is_nan() || least < Number::Int(0) {
        return Err(Error::OutOfRange { what: "`min_prominence`", range: "zero or more", value: least.to_f64() });
    }
    let task = Task::begin("finding the peaks", 2 * heights.checked_shape()?.len() as u64);
    let terrain = Terrain::new(heights, !options.pits, options.connectivity, options.execution)?;
    let rim = terrain.valid.rim(options.connectivity)?;
    let groups = groups(MergeTree::build(&terrain, &rim, Extra::LastRanks, &task)?)?;
    let records = most_prominent(&groups, terrain.order, least, &options.execution)?;
    Ok(Peaks { records, order: terrain.order, shape: rim.shape })
}

/// The group that each basin starts, with a basin for its parent.
fn groups(tree: MergeTree) -> Result<Vec<Record>> {
    let MergeTree { basins, merges, first_marks: mut first_on_rim, mut last_ranks, .. } = tree;
    let unending = |&summit: &Turn| Record { summit, foot: Turn::NEVER, parent: None, certain: false };
    let mut groups = try_collect(basins.pits.iter().map(unending))?;
    Task::unnamed().in_batches(merges.len(), |batch| {
        for (place, merge) in batch.clone().zip(&merges[batch]) {
            // On noise the basins are too many for the cache.
            for basin in merges.get(place + LOOK_AHEAD).map_or([0; 2], |coming| [coming.ended, coming.survivor]) {
                prefetch(&groups, basin as usize);
                prefetch(&first_on_rim, basin as usize);
                prefetch(&last_ranks, basin as usize);
            }
            let (ended, survivor) = (merge.ended as usize, merge.survivor as usize);
            groups[ended].foot = merge.saddle;
            groups[ended].parent = Some(merge.survivor);
            groups[ended].certain = first_on_rim[ended] >= merge.saddle;
            first_on_rim[survivor] = first_on_rim[survivor].min(first_on_rim[ended]);
            last_ranks[survivor] = last_ranks[survivor].max(last_ranks[ended]);
        }
    })?;
    for (group, last_rank) in groups.iter_mut().zip(last_ranks) {
        if group.parent.is_none() {
            group.foot.rank = last_rank;
        }
    }
    Ok(groups)
}

/// The groups that are peaks, in order, with a place in that order for their parents.
/// A parent is at least as prominent as its child, so it is always among them.
fn most_prominent(groups: &[Record], order: Order, least: Number, execution: &Execution) -> Result<Vec<Record>> {
    let task = Task::unnamed();
    let mut pace = task.pace();
    let mut kept = reserved(groups.len())?;
    for (basin, group) in (0_u32..).zip(groups) {
        pace.advance(1)?;
        let is_flat = group.parent.is_some() && group.foot.rank == group.summit.rank;
        let prominence = order.difference(group.summit.rank, group.foot.rank);
        if !is_flat && (least == 0 || prominence >= least) {
            kept.push((!size(prominence), basin));
        }
    }
    // The sort is stable, and basins are in the order of their summits.
    let parts = try_collect(kept.chunks(BATCH))?;
    let kept = sorted_from_parts(&parts, |&(smallness, _)| smallness, execution)?;

    let mut places = zeroed(groups.len())?;
    for (place, &(_, basin)) in (0_u32..).zip(&kept) {
        places[basin as usize] = place;
    }
    try_collect(kept.iter().enumerate().map(|(place, &(_, basin))| {
        prefetch(groups, kept.get(place + LOOK_AHEAD).map_or(0, |&(_, coming)| coming as usize));
        let group = groups[basin as usize];
        Record { parent: group.parent.map(|parent| places[parent as usize]), ..group }
    }))
}

/// A whole number in the order of the prominences. The bits of floats that are not negative are in their order.
fn size(prominence: Number) -> u64 {
    match prominence {
        Number::Int(whole) => whole as u64,
        real => real.to_f64().to_bits(),
    }
}

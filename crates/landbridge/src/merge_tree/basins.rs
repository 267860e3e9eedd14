//! Joining the slabs: the basin that each of their nodes stands for.

use std::ops::Range;

use super::pointers::void_node;
use super::slab::{Pit, Slab};
use super::terrain::Turn;
use crate::structures::sorted_from_parts;
use crate::{Execution, Result, Task, try_collect, try_extend, try_filled, try_push, zeroed};

/// The basin of an invalid cell.
pub(crate) const NO_BASIN: u32 = u32::MAX;
const UNKNOWN: u32 = u32::MAX - 1;

/// Basins are numbered in the order in which their pits are added, so the slabs leave no trace in the numbers.
pub(crate) struct Basins {
    /// Each basin's pit.
    pub pits: Vec<Turn>,
    /// The rows of each slab, and the basin of each of its nodes.
    pub slabs: Vec<(Range<usize>, Vec<u32>)>,
}

impl Basins {
    pub(super) fn join(slabs: &mut [Slab], cols: usize, execution: &Execution) -> Result<Self> {
        let (pits, numbers) = number_pits(slabs, execution)?;
        let mut numbers = numbers.into_iter();
        let mut basins = Self { pits, slabs: Vec::new() };
        for slab in slabs.iter_mut() {
            let mut of_nodes = try_filled(UNKNOWN, void_node(cols))?;
            try_push(&mut of_nodes, NO_BASIN)?;
            try_extend(&mut of_nodes, numbers.by_ref().take(std::mem::take(&mut slab.pits).len()))?;
            try_push(&mut basins.slabs, (slab.rows.clone(), of_nodes))?;
        }
        basins.slabs[0].1[..cols].fill(NO_BASIN);
        basins.slabs[slabs.len() - 1].1[cols..2 * cols].fill(NO_BASIN);
        basins.cross_the_seams(slabs, cols)?;
        Ok(basins)
    }

    /// The basin of a node of the slab that holds this row.
    pub fn of_node(&self, row: usize, node: u32) -> u32 {
        self.slabs[self.slabs.partition_point(|(rows, _)| rows.end <= row)].1[node as usize]
    }

    /// A node in the row above or below is a cell of the next slab, where its way goes on, perhaps to another seam.
    fn cross_the_seams(&mut self, slabs: &[Slab], cols: usize) -> Result<()> {
        let task = Task::unnamed();
        let mut pace = task.pace();
        let across = |(slab, node): (usize, usize)| match node.checked_sub(cols) {
            None => (slab - 1, slabs[slab - 1].edges[1][node] as usize),
            Some(col) => (slab + 1, slabs[slab + 1].edges[0][col] as usize),
        };
        for slab in 0..slabs.len() {
            for node in 0..2 * cols {
                let mut end = (slab, node);
                while self.slabs[end.0].1[end.1] == UNKNOWN {
                    end = across(end);
                }
                let basin = self.slabs[end.0].1[end.1];
                let mut on_the_way = (slab, node);
                while on_the_way != end {
                    self.slabs[on_the_way.0].1[on_the_way.1] = basin;
                    on_the_way = across(on_the_way);
                }
            }
            pace.advance(2 * cols)?;
        }
        Ok(())
    }
}

/// The pits in order, and the number of each in scan order.
fn number_pits(slabs: &mut [Slab], execution: &Execution) -> Result<(Vec<Turn>, Vec<u32>)> {
    (0..).zip(slabs.iter_mut().flat_map(|slab| &mut slab.pits)).for_each(|(place, pit)| pit.place = place);
    // The sort is stable, so equal ranks stay row by row.
    let listed = sorted_from_parts(&try_collect(slabs.iter().map(|slab| &slab.pits[..]))?, |pit| pit.rank, execution)?;
    let mut numbers = zeroed(listed.len())?;
    Task::unnamed().in_batches(listed.len(), |batch| {
        for number in batch {
            numbers[listed[number].place as usize] = number as u32;
        }
    })?;
    Ok((try_collect(listed.iter().map(|&Pit { rank, cell, .. }| Turn { rank, cell }))?, numbers))
}

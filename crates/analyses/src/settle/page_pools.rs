//! The regions of every round of `settle`, with their sums and means.

use landbridge::{SettleOptions, Settling, try_push};
use serde_json::{Value, json};

use super::pools::PoolFinder;
use landbridge_map::Result;
use landbridge_render::Scene;
use landbridge_render::page::pack::pack;

/// Each round labels the grid, so this bounds the time to write the page.
const MOST_CELLS_LABELLED: usize = 60_000_000;
/// With more cells in regions than this, over all rounds, the page would be too large. No contest case has as many.
const MOST_MEMBERS: usize = 5_000_000;
const MOST_POOLS: usize = 1_000_000;
/// From this size, JavaScript may round a whole number.
const ROUNDED_FROM: f64 = (1_u64 << 53) as f64;

#[derive(Default)]
struct Columns {
    /// Each cell of a region: how far it lies from the one before in its round, and its region.
    gaps: Vec<u32>,
    regions: Vec<u32>,
    cells: Vec<u32>,
    changed: Vec<u32>,
    sums: Vec<f64>,
    means: Vec<f64>,
    rounded_down: Vec<bool>,
}

/// Null if they do not fit in a page.
pub fn describe(scene: &Scene, options: &SettleOptions, rounds: usize) -> Result<Value> {
    if rounds.saturating_mul(scene.grid.rows() * scene.grid.cols()) > MOST_CELLS_LABELLED {
        return Ok(Value::Null);
    }
    let finder = PoolFinder::new(scene, options)?;
    let mut settling = Settling::new(&scene.grid, options)?;
    let mut before = settling.values()?;
    let mut all = Columns::default();
    let (mut member_ends, mut pool_ends) = (vec![0], vec![0]);
    while settling.step()?.is_some() {
        let after = settling.values()?;
        let found = finder.find(&before, &after)?;
        let mut last = 0;
        for (index, &region) in (0_u32..).zip(&found.labels).filter(|&(_, &region)| region != 0) {
            try_push(&mut all.gaps, index - last)?;
            try_push(&mut all.regions, region)?;
            last = index;
        }
        for pool in found.pools {
            let sum = scene.units.real_total(pool.sum, || pool.cells).to_f64();
            if !before.view().value_type().is_float() && sum.abs() >= ROUNDED_FROM {
                return Ok(Value::Null);
            }
            try_push(&mut all.cells, pool.cells as u32)?;
            try_push(&mut all.changed, pool.changed as u32)?;
            try_push(&mut all.sums, sum)?;
            try_push(&mut all.means, scene.units.real(pool.mean).to_f64())?;
            try_push(&mut all.rounded_down, pool.is_rounded_down())?;
        }
        if all.gaps.len() > MOST_MEMBERS || all.cells.len() > MOST_POOLS {
            return Ok(Value::Null);
        }
        member_ends.push(all.gaps.len());
        pool_ends.push(all.cells.len());
        before = after;
    }
    Ok(json!({
        "memberEnds": member_ends,
        "gaps": pack(all.gaps)?,
        "regions": pack(all.regions)?,
        "poolEnds": pool_ends,
        "cells": pack(all.cells)?,
        "changed": pack(all.changed)?,
        "sums": pack(all.sums)?,
        "means": pack(all.means)?,
        "roundedDown": pack(all.rounded_down)?,
    }))
}

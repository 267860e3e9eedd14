//! The rounds, as the changes from each frame to the next.

use landbridge::{Grid, Settling, ValueType, try_extend, try_push};
use serde_json::{Value, json};

use super::page_pools;
use super::run::SettleResult;
use landbridge_map::Result;
use landbridge_render::page::Describe;
use landbridge_render::page::map::{is_complete, is_rounded};
use landbridge_render::page::pack::pack;
use landbridge_render::reduction::Reduction;
use landbridge_render::{Scene, figure};

/// The most bytes that the changes should take.
const MOST_BYTES: usize = 6_000_000;
/// Every round of a contest case gets a frame.
const MOST_FRAMES: usize = 2000;
/// Each frame copies the grid, so this bounds the time to write the page.
const MOST_CELLS_COPIED: usize = 500_000_000;

impl Describe for SettleResult {
    fn script(&self) -> &'static str {
        include_str!("page.js")
    }

    /// Every cell matters more than the regions.
    fn lighten(&self, run: &mut Value) -> bool {
        !run["pools"].take().is_null()
    }

    fn describe(&self, scene: &Scene, reduction: &Reduction) -> Result<Value> {
        let Self { options, settled, .. } = self;
        let mut settling = Settling::new(&scene.grid, options)?;
        let mut changed = Vec::new();
        while let Some(cells) = settling.step()? {
            try_push(&mut changed, cells)?;
        }
        drop(settling);

        let value_type = settled.values.view().value_type();
        let is_complete = is_complete(scene, reduction)?;
        // Whole values are stored as what they gain, which is small. Other sums would not be exact.
        let as_gains = !value_type.is_float() && !is_rounded(&scene.grid)?;
        let bytes_a_change = match value_type {
            _ if as_gains => 1,
            ValueType::F32 => 4,
            _ => 8,
        };
        let most_frames = (MOST_CELLS_COPIED / (scene.grid.rows() * scene.grid.cols()).max(1)).clamp(8, MOST_FRAMES);
        let frames = choose_frames(&changed, reduction, MOST_BYTES / bytes_a_change, most_frames);

        let mut settling = Settling::new(&scene.grid, options)?;
        reduction.expect_room(size_of::<f64>())?;
        let mut shown = reduction.sample_grid(&scene.grid);
        let (mut ends, mut gaps, mut values) = (vec![0], Vec::new(), Vec::new());
        for &round in &frames[1..] {
            while settling.rounds() < round as u64 && settling.step()?.is_some() {}
            let now = sample(&Grid::new(settling.values()?.view()), reduction)?;
            let mut last = 0;
            for (index, (old, new)) in (0_u32..).zip(shown.iter_mut().zip(now)) {
                if !old.is_nan() && *old != new {
                    try_push(&mut gaps, index - last)?;
                    try_push(&mut values, if as_gains { new - *old } else { new })?;
                    last = index;
                    *old = new;
                }
            }
            ends.push(gaps.len() as u32);
        }

        let has_every_step = is_complete && frames.len() == changed.len() + 1;
        let pools = if has_every_step { page_pools::describe(scene, options, changed.len())? } else { Value::Null };
        let limits = [options.min_diff, options.max_diff];
        Ok(json!({
            "changed": pack(changed.iter().map(|&cells| cells as f64))?,
            "frames": frames,
            "ends": ends,
            "gaps": pack(gaps)?,
            "values": pack(values)?,
            "asGains": as_gains,
            "limits": limits.map(|limit| figure(scene.units.real_difference(limit))),
            "pools": pools,
        }))
    }
}

fn sample(grid: &Grid, reduction: &Reduction) -> Result<Vec<f64>> {
    reduction.expect_room(size_of::<f64>())?;
    if reduction.factor > 1 {
        return Ok(reduction.sample_grid(grid).into_raw_vec_and_offset().0);
    }
    let mut values = Vec::with_capacity(grid.rows() * grid.cols());
    grid.for_each_row(|_, row| try_extend(&mut values, row.iter().copied()))?;
    Ok(values)
}

/// The rounds to show, from 0 to the last: all if they fit, and else fewer, most of them early, when most happens.
fn choose_frames(changed: &[usize], reduction: &Reduction, most_changes: usize, most_frames: usize) -> Vec<usize> {
    let rounds = changed.len();
    let mut count = rounds.min(most_frames);
    loop {
        let round = |frame: usize| frame + ((rounds - count) as f64 * (frame as f64 / count as f64).powi(2)) as usize;
        let frames: Vec<usize> = std::iter::once(0).chain((1..=count).map(round)).collect();
        let changes = frames.windows(2).map(|pair| {
            let on_map = changed[pair[0]..pair[1]].iter().sum::<usize>() / reduction.factor.pow(2);
            on_map.min(reduction.rows * reduction.cols)
        });
        // With fewer frames than this there is nothing to play, so the map is reduced instead.
        if count <= 8 || changes.sum::<usize>() <= most_changes {
            return frames;
        }
        count = count * 9 / 10;
    }
}

//! The relief, the route and, where the page cannot flood the map itself, what some bands connect.

use landbridge::{
    Band, BandOptions, Cell, Connectivity, Goal, Grid, LabelOptions, Number, Selection, Task, try_filled,
};
use ndarray::Array2;
use serde_json::{Value, json};

use super::run::BandResult;
use landbridge_map::Result;
use landbridge_render::Scene;
use landbridge_render::page::Describe;
use landbridge_render::page::map::is_complete;
use landbridge_render::page::pack::pack;
use landbridge_render::page::relief;
use landbridge_render::reduction::Reduction;

impl Describe for BandResult {
    fn script(&self) -> &'static str {
        include_str!("page.js")
    }

    fn controls(&self) -> &'static str {
        include_str!("page.html")
    }

    fn describe(&self, scene: &Scene, reduction: &Reduction) -> Result<Value> {
        let (options, band, route) = (&self.options, self.band.as_ref(), self.route()?);
        let spacing = scene.georeference.spacing();
        let unit = if spacing.is_ok() { scene.georeference.length_unit() } else { "cells" };
        let spacing = spacing.unwrap_or_default();
        let mut walked = 0.0;
        let distances = route.iter().enumerate().map(|(index, &cell)| {
            walked += spacing.move_length(route[index.saturating_sub(1)], cell);
            walked
        });
        let height = |cell: Cell| scene.grid.get(cell).map_or(f64::NAN, Number::to_f64);
        let tried =
            if is_complete(scene, reduction)? { None } else { Some(try_bands(scene, options, band, reduction)?) };
        Ok(json!({
            "best": band.map(|band| [band.low, band.high].map(Number::to_f64)),
            "pass": band.and_then(|band| band.pass).map(|pass| [pass.row, pass.col]),
            "hasCorners": options.connectivity == Connectivity::Eight,
            "siteHeights": pack(scene.sites.iter().map(|&(cell, _)| height(cell)))?,
            "relief": relief::describe(scene, reduction)?,
            "isRidge": band.is_some() && options.goal == Goal::Highest,
            "route": {
                "unit": unit,
                "rows": pack(route.iter().map(|cell| cell.row as f64))?,
                "cols": pack(route.iter().map(|cell| cell.col as f64))?,
                "heights": pack(route.iter().map(|&cell| height(cell)))?,
                "distances": pack(distances)?,
            },
            "tried": tried,
        }))
    }
}

/// Labels the whole grid for each pair of a few lows and a few highs.
fn try_bands(scene: &Scene, options: &BandOptions, band: Option<&Band>, reduction: &Reduction) -> Result<Value> {
    let Some([least, greatest]) = extremes(&scene.grid)? else { return Ok(Value::Null) };
    let [low, high] = band.map_or([least, greatest], |band| [band.low, band.high]);
    let choices = |mut heights: [Number; 5]| {
        heights.sort_by(|one, other| one.partial_cmp(other).expect("heights are finite"));
        let mut heights: Vec<Number> = heights.into_iter().filter(|at| (least..=greatest).contains(at)).collect();
        heights.dedup();
        heights
    };
    let middle = halfway(low, high);
    let lows = choices([least, halfway(least, low), low, next(low, 1), middle]);
    let highs = choices([middle, next(high, -1), high, halfway(high, greatest), greatest]);

    // Each band has one bit in each of these, set for what it connects to the first site.
    let mut sites = try_filled(0_u32, scene.sites.len())?;
    reduction.expect_room(size_of::<u32>())?;
    let mut cells = Array2::<u32>::zeros(reduction.shape());
    let mut labelling =
        LabelOptions { connectivity: options.connectivity, execution: options.execution, ..LabelOptions::default() };
    for (bit, (&low, &high)) in lows.iter().flat_map(|low| highs.iter().map(move |high| (low, high))).enumerate() {
        let holds = |cell| scene.grid.get(cell).is_some_and(|height| (low..=high).contains(&height));
        let Some(&(first, _)) = scene.sites.first().filter(|&&(cell, _)| holds(cell)) else { continue };
        labelling.select = Some(Selection::new().range(low, high));
        let labels = landbridge::label(&scene.grid, &labelling)?.labels;
        let corridor = labels[(first.row, first.col)];
        reduction.expect_room(size_of::<u32>())?;
        cells.zip_mut_with(&reduction.sample(&labels), |bits, &label| *bits |= u32::from(label == corridor) << bit);
        for (bits, (cell, _)) in sites.iter_mut().zip(&scene.sites) {
            *bits |= u32::from(labels[(cell.row, cell.col)] == corridor) << bit;
        }
    }

    let describe = |heights: &[Number], start: Number| {
        json!({
            "heights": heights.iter().map(|height| height.to_f64()).collect::<Vec<_>>(),
            "texts": heights.iter().map(|&height| scene.units.real(height).to_string()).collect::<Vec<_>>(),
            "start": heights.iter().position(|&height| height == start),
        })
    };
    Ok(
        json!({ "low": describe(&lows, low), "high": describe(&highs, high), "cells": pack(cells)?, "sites": pack(sites)? }),
    )
}

/// The least and the greatest valid value.
fn extremes(grid: &Grid) -> Result<Option<[Number; 2]>> {
    let mut values =
        (0..grid.rows()).flat_map(|row| (0..grid.cols()).filter_map(move |col| grid.get(Cell::new(row, col))));
    let Some(first) = values.next() else { return Ok(None) };
    let task = Task::unnamed();
    let mut pace = task.pace();
    let mut least = first;
    let mut greatest = first;
    for value in values {
        pace.advance(1)?;
        if value < least {
            least = value;
        }
        if value > greatest {
            greatest = value;
        }
    }
    Ok(Some([least, greatest]))
}

fn halfway(one: Number, other: Number) -> Number {
    match (one, other) {
        (Number::Int(one), Number::Int(other)) => one.midpoint(other).into(),
        (Number::F32(one), Number::F32(other)) => one.midpoint(other).into(),
        _ => one.to_f64().midpoint(other.to_f64()).into(),
    }
}

/// The next value of the same type: above for a direction of 1, and below for -1.
fn next(value: Number, direction: i128) -> Number {
    match value {
        Number::Int(value) => (value + direction).into(),
        Number::F32(value) => if direction > 0 { value.next_up() } else { value.next_down() }.into(),
        Number::F64(value) => if direction > 0 { value.next_up() } else { value.next_down() }.into(),
    }
}

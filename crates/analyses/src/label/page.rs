//! The regions and their sizes.

use landbridge::{Labels, try_collect, try_filled};
use ndarray::Zip;
use serde_json::{Value, json};

use super::run::LabelResult;
use super::summary::are_of_one_class_each;
use landbridge_map::Result;
use landbridge_render::Scene;
use landbridge_render::classes::Classes;
use landbridge_render::colours::colour_regions;
use landbridge_render::page::Describe;
use landbridge_render::page::map::{area_unit, describe_classes};
use landbridge_render::page::pack::{pack, single};
use landbridge_render::reduction::Reduction;

/// The most places at which the slider stops.
const MOST_STOPS: usize = 500;

/// The page multiplies these two to get the area. The second hardly varies, and so packs well.
#[derive(Clone, Copy, Default)]
struct Size {
    cells: u32,
    cell_area: f64,
}

impl Size {
    fn area(self) -> f64 {
        f64::from(self.cells) * self.cell_area
    }
}

impl Describe for LabelResult {
    fn script(&self) -> &'static str {
        include_str!("page.js")
    }

    fn describe(&self, scene: &Scene, reduction: &Reduction) -> Result<Value> {
        let Self { options, labels: found, .. } = self;
        let sizes = sizes(scene, found, reduction)?;
        let mut areas = try_collect(sizes[1..].iter().map(|size| size.area()))?;
        areas.sort_unstable_by(f64::total_cmp);
        let stops = stops(&areas);

        // A reduced map may miss millions of regions, so only those on it are listed, and its cells point into that list.
        reduction.expect_room(size_of::<u32>() + size_of::<f64>())?;
        let mut cells = reduction.sample(&found.labels);
        let mut values = reduction.sample_grid(&scene.grid);
        Zip::from(&mut values)
            .and(&cells)
            .for_each(|value, &region| *value = if region == 0 { f64::NAN } else { *value });
        let mut places = try_filled(0_u32, sizes.len())?;
        for &region in &cells {
            places[region as usize] = 1;
        }
        let listed = try_collect((0..sizes.len()).filter(|&region| region == 0 || places[region] == 1))?;
        for (place, &region) in (0..).zip(&listed) {
            places[region] = place;
        }
        cells.mapv_inplace(|region| places[region as usize]);

        Ok(json!({
            "count": found.count,
            "isOfClasses": are_of_one_class_each(options),
            "classes": Classes::of_regions(scene, options, &values).as_ref().map(describe_classes),
            "colours": pack(colour_regions(&cells)?)?,
            "cells": pack(cells)?,
            "numbers": pack(listed.iter().map(|&region| region as f64))?,
            "sizes": pack(listed.iter().map(|&region| sizes[region].cells))?,
            "cellAreas": pack(listed.iter().map(|&region| sizes[region].cell_area))?,
            "fewestCells": sizes[1..].iter().map(|size| size.cells).min(),
            "totalArea": areas.iter().sum::<f64>(),
            "areaUnit": area_unit(scene, areas.last().map_or(0.0, |largest| largest / 100.0)),
            "leastAreas": pack(stops.iter().copied())?,
            "regionsLeft": pack(stops.iter().map(|&stop| (areas.len() - areas.partition_point(|&area| area < stop)) as f64))?,
        }))
    }
}

/// The size of each region, after an empty one for the background.
fn sizes(scene: &Scene, found: &Labels, reduction: &Reduction) -> Result<Vec<Size>> {
    let spacing = scene.georeference.spacing().unwrap_or_default();
    let row_sizes = try_collect((0..scene.grid.rows()).map(|row| spacing.row_sizes(row)))?;
    let mut sizes = try_filled(Size::default(), found.count + 1)?;
    let mut areas = try_filled(0.0, found.count + 1)?;
    reduction.for_each_wanted(
        &found.labels,
        |region| region != 0,
        |cell, _| {
            let region = found.labels[(cell.row, cell.col)] as usize;
            sizes[region].cells += 1;
            areas[region] += row_sizes[cell.row].area(cell.col);
        },
    )?;
    for (size, area) in sizes.iter_mut().zip(areas).skip(1) {
        size.cell_area = single(area / f64::from(size.cells));
    }
    Ok(sizes)
}

/// The least and the greatest of some ascending areas, and others between them that each grow by the same factor.
fn stops(areas: &[f64]) -> Vec<f64> {
    let Some((&least, &greatest)) = areas.first().zip(areas.last()) else { return Vec::new() };
    let growth = (greatest / least).powf(1.0 / MOST_STOPS as f64);
    let mut stops = vec![least];
    for &area in areas {
        let last = stops[stops.len() - 1];
        if area > last * growth || (area == greatest && area > last) {
            stops.push(area);
        }
    }
    stops
}

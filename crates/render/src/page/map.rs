//! What every page knows: the input, its sites and the colours.

use landbridge::{Grid, Number, ValueType};
use serde_json::{Value, json};

use super::lattice;
use super::pack::{pack, single};
use crate::blocks::{Blocks, gaps};
use crate::classes::Classes;
use crate::measures::cell_sides;
use crate::reduction::Reduction;
use crate::scale::Scale;
use crate::{Measures, Result, Scene, colours};

/// From this size, JavaScript may round a whole number or the difference of two.
const ROUNDED_FROM: f64 = (1_u64 << 52) as f64;

pub fn describe(scene: &Scene, reduction: &Reduction) -> Result<Value> {
    let cells = || scene.sites.iter().map(|&(cell, _)| cell);
    let Blocks { values, blocked, costs } = Blocks::of(scene, reduction)?;
    reduction.expect_room(2 * size_of::<f64>())?;
    let has_ground_on_nodata = values.iter().zip(&blocked).any(|(value, &is_blocked)| value.is_nan() && !is_blocked);
    let blocked = has_ground_on_nodata.then(|| pack(blocked.mapv(u32::from))).transpose()?;
    let value_scale = Scale::new(colours::sequential(), &values, scene.units).describe();
    let cost_scale = costs.as_ref().map(|costs| Scale::logarithmic(colours::costs(), costs).describe());
    let values = pack(values)?;
    let costs = costs.map(|costs| pack(costs.mapv(single))).transpose()?;
    let gaps = gaps(scene, reduction);
    // Each name is copied into the JSON.
    landbridge::expect_room(scene.sites.iter().map(|(_, name)| name.len() + 2 * size_of::<Value>()).sum())?;
    Ok(json!({
        "name": scene.name,
        "sentence": scene.sentence,
        "isContest": scene.is_contest,
        "grid": {
            "rows": scene.grid.rows(),
            "cols": scene.grid.cols(),
            "factor": reduction.factor,
            "origin": [scene.origin.row, scene.origin.col],
            "aspect": aspect(scene),
            "transform": scene.georeference.transform(),
            "scaling": scene.units.0.map(|scaling| json!({ "scale": scaling.scale, "offset": scaling.offset })),
            "isSingle": scene.grid.value_type() == ValueType::F32,
            "isRounded": is_rounded(&scene.grid)?,
            "values": values,
            "valueScale": value_scale,
            "costs": costs,
            "costScale": cost_scale,
            "blocked": blocked,
            "gaps": gaps.map(|gaps| pack(gaps.mapv(|gap| gap.map_or(0, |gap| gap as u8)))).transpose()?,
            "wraps": scene.grid.wraps(),
            "hasContestAxes": scene.has_contest_axes,
            "isLonLat": scene.georeference.is_lon_lat(),
            "lattice": lattice::describe(scene.georeference)?,
            "heightUnit": scene.height_unit_name(),
            "heightScaleUnit": scene.height_scale_unit(),
            "costUnit": scene.cost_unit(),
        },
        "sites": {
            "names": scene.sites.iter().map(|(_, name)| name).collect::<Vec<_>>(),
            "rows": pack(cells().map(|cell| cell.row as f64))?,
            "cols": pack(cells().map(|cell| cell.col as f64))?,
            "values": pack(cells().map(|cell| scene.grid.get(cell).map_or(f64::NAN, Number::to_f64)))?,
        },
        "palettes": palettes(),
    }))
}

fn palettes() -> Value {
    json!({
        "categories": colours::CATEGORIES,
        "groups": colours::GROUPS,
        "sequential": colours::sequential()[..],
        "heights": colours::height_tint()[..],
        "costs": colours::costs()[..],
        "habitat": colours::habitat()[..],
        "links": colours::links()[..],
        "water": colours::water()[..],
        "addedLand": colours::added_land()[128],
        "calmWater": colours::CALM_WATER,
        "lowAndDry": colours::LOW_AND_DRY,
        "apart": colours::APART,
        "ridge": colours::RIDGE,
        "summit": colours::SUMMIT,
        "uncertainSummit": colours::UNCERTAIN_SUMMIT,
        "critical": colours::CRITICAL,
        "route": colours::ROUTE,
        "detours": colours::detours()[..],
        "distances": colours::distances()[..],
        "addedWater": colours::added_water()[..],
        "ring": colours::RING,
        "blank": colours::BLANK,
        "nodata": colours::NODATA,
    })
}

/// The unit in which areas of about this size read well, and its size in the square of the map's.
pub fn area_unit(scene: &Scene, area: f64) -> Value {
    let (name, size) = Measures::of(scene.georeference).area_unit(area);
    json!({ "name": name, "size": size })
}

pub fn describe_classes(classes: &Classes) -> Value {
    classes.0.iter().map(|class| json!({ "value": class.value, "name": class.name, "colour": class.colour })).collect()
}

/// Whether the grid holds whole numbers that the page can only show roughly.
pub fn is_rounded(grid: &Grid) -> Result<bool> {
    let mut is_rounded = false;
    if matches!(grid.value_type(), ValueType::I64 | ValueType::U64) {
        grid.for_each_row(|_, row| -> Result<()> {
            is_rounded |= row.iter().any(|value| value.abs() >= ROUNDED_FROM);
            Ok(())
        })?;
    }
    Ok(is_rounded)
}

/// Whether the page has every cell's exact value, and so can tell for itself which neighbours join.
pub fn is_complete(scene: &Scene, reduction: &Reduction) -> Result<bool> {
    Ok(reduction.factor == 1 && !is_rounded(&scene.grid)?)
}

/// The width of a cell in the middle of the map, over its height.
fn aspect(scene: &Scene) -> f64 {
    let aspect = cell_sides(scene.georeference).map(|[width, height]| width / height);
    aspect.filter(|aspect| (0.2..5.0).contains(aspect)).unwrap_or(1.0)
}

//! The growth and the links.

use landbridge::{Cell, Metric, Spread};
use serde_json::{Value, json};

use super::pack::pack;
use crate::Result;
use crate::colours::colour_regions;
use crate::reduction::Reduction;

/// Past this many corners in all, links are drawn straight.
const MOST_CORNERS: usize = 600_000;

pub fn describe(spread: &Spread, within: Option<f64>, unit: &str, reduction: &Reduction) -> Result<Value> {
    let nearest = spread.nearest()?;
    let owners = reduction.sample(&nearest.owner);
    let mut colours = colour_regions(&owners);
    colours.resize(spread.sources + 1, 0);
    // Single precision halves the page, and holds more digits than it shows.
    let single = |distance: f64| if (distance as f32).is_normal() { (distance as f32).into() } else { distance };
    let distances =
        reduction.sample(&nearest.distance).mapv(|far| if far.is_finite() { single(far) } else { f64::NAN });

    let links = 0..spread.links.len();
    let mut paths: Vec<Vec<Cell>> = links.clone().map(|link| corners(&spread.path(link))).collect();
    let is_straightened = paths.iter().map(Vec::len).sum::<usize>() > MOST_CORNERS;
    if is_straightened {
        paths = links.map(|link| spread.ends(link).into()).collect();
    }
    Ok(json!({
        "sources": spread.sources,
        "siteSources": pack(spread.site_sources.iter().copied())?,
        "inYears": spread.metric() == Metric::Steps,
        "unit": unit,
        "within": within,
        "owners": pack(owners)?,
        "distances": pack(distances)?,
        "colours": pack(colours)?,
        "links": {
            "from": pack(spread.links.iter().map(|link| link.from))?,
            "to": pack(spread.links.iter().map(|link| link.to))?,
            "lengths": pack(spread.links.iter().map(|link| link.length))?,
        },
        "paths": {
            "isStraightened": is_straightened,
            "corners": pack(paths.iter().map(|path| path.len() as f64))?,
            "rows": pack(paths.iter().flatten().map(|cell| cell.row as f64))?,
            "cols": pack(paths.iter().flatten().map(|cell| cell.col as f64))?,
        },
    }))
}

/// A path's ends, and the cells at which it turns.
fn corners(path: &[Cell]) -> Vec<Cell> {
    let turns = path.windows(3).filter(|three| {
        three[0].row + three[2].row != 2 * three[1].row || three[0].col + three[2].col != 2 * three[1].col
    });
    path.first().into_iter().chain(turns.map(|three| &three[1])).chain(path.last()).copied().collect()
}

//! The sources and the paths of links, as a page takes them.

use landbridge::{Cell, Grid, SourceStats, try_collect, try_push};
use serde_json::{Value, json};

use super::pack::pack;
use crate::{Result, Scene};

/// Past this many corners in all, links are drawn straight.
const MOST_CORNERS: usize = 600_000;

pub fn describe_sources(scene: &Scene, site_sources: &[u32], stats: &[SourceStats]) -> Result<Value> {
    landbridge::expect_room(scene.source_names.iter().map(|name| name.len() + 2 * size_of::<Value>()).sum())?;
    Ok(json!({
        "count": stats.len(),
        "ofSites": pack(site_sources.iter().copied())?,
        "names": scene.source_names,
        "rows": pack(stats.iter().map(|source| source.middle.row as f64))?,
        "cols": pack(stats.iter().map(|source| source.middle.col as f64))?,
    }))
}

/// The corners of each link's path.
#[derive(Default)]
pub struct Corners(pub Vec<Vec<Cell>>);

impl Corners {
    /// Adds a path's ends, and the cells at which it turns.
    pub fn push(&mut self, path: &[Cell], grid: &Grid) -> Result<()> {
        let turns = path.windows(3).filter(|three| {
            // The page takes a stretch of over half the world to cross the seam.
            let breaks_a_stretch = grid.wraps() && three[1].col.is_multiple_of(grid.cols() / 3);
            breaks_a_stretch
                || three[0].row + three[2].row != 2 * three[1].row
                || three[0].col + three[2].col != 2 * three[1].col
        });
        let corners = path.first().into_iter().chain(turns.map(|three| &three[1])).chain(path.last());
        Ok(try_push(&mut self.0, try_collect(corners.copied())?)?)
    }

    pub fn describe(self) -> Result<Value> {
        let mut paths = self.0;
        let is_straightened = paths.iter().map(Vec::len).sum::<usize>() > MOST_CORNERS;
        if is_straightened {
            for path in &mut paths {
                path.drain(1..path.len() - 1);
            }
        }
        Ok(json!({
            "isStraightened": is_straightened,
            "corners": pack(paths.iter().map(|path| path.len() as f64))?,
            "rows": pack(paths.iter().flatten().map(|cell| cell.row as f64))?,
            "cols": pack(paths.iter().flatten().map(|cell| cell.col as f64))?,
        }))
    }
}

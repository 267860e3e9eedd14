//! The outer cells of the sources.

use super::ground::Ground;
use super::places::{Layout, Places};
use super::tree::Point;
use crate::{Result, try_push};

/// The source cells that can be the nearest to some other cell. From any other, a neighbour is nearer.
pub(crate) fn rim_points(places: &Places, ground: &Ground) -> Result<Vec<Point>> {
    let shape = ground.shape;
    let mut points = Vec::new();
    places.for_each(shape, |cell, source| {
        if let Layout::Map(map) = &places.layout
            && ground.spacing.is_enclosed(shape, cell, |other| map[shape.index(other)] == map[shape.index(cell)])
        {
            return Ok(());
        }
        try_push(&mut points, Point { position: ground.spacing.position(cell), cell: shape.index(cell) as u32, source })
    })?;
    Ok(points)
}

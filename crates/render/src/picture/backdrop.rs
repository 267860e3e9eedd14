//! The quiet ground under sources and links: its costs, its relief, or nothing.

use super::land::Land;
use super::legend::{Key, Symbol};
use super::view::View;
use crate::Scene;
use crate::colours::{BLANK, Rgb, WHITE, costs, mix};
use crate::scale::Scale;
use crate::terrain::has_relief;

pub enum Backdrop<'a> {
    Costs(&'a ndarray::Array2<f64>, Scale, String),
    Relief(Land<'a>),
    Blank,
}

impl<'a> Backdrop<'a> {
    pub fn new(scene: &Scene, view: &'a View) -> Self {
        match &view.costs {
            Some(of_blocks) => Self::Costs(of_blocks, Scale::logarithmic(costs(), of_blocks), scene.cost_unit()),
            None if !view.shows_cells() && has_relief(&view.values) => Self::Relief(Land::with_sea(scene, view)),
            None => Self::Blank,
        }
    }

    pub fn keys(&self) -> Vec<Key<'_>> {
        match self {
            Self::Costs(_, scale, unit) => vec![Key::new(Symbol::Scale(scale), format!("cost ({unit})"))],
            Self::Relief(_) | Self::Blank => Vec::new(),
        }
    }

    pub fn colour(&self, block: (usize, usize)) -> Rgb {
        match self {
            Self::Costs(of_blocks, scale, _) => scale.colour(of_blocks[block]),
            Self::Relief(land) => mix(land.colour_under(block, BLANK), WHITE, 0.35),
            Self::Blank => BLANK,
        }
    }
}

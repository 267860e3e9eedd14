//! Heights as shaded relief, for the pictures that are drawn on terrain.

use super::legend::{Key, Symbol};
use super::view::{Relief, View};
use crate::Scene;
use crate::colours::{CALM_WATER, Rgb, height_tint, mix};
use crate::scale::Scale;
use crate::terrain::flat_sea;

pub struct Land<'a> {
    view: &'a View,
    scale: Scale,
    scale_name: String,
    relief: Relief,
    /// The stored height that is drawn as sea.
    sea: Option<f64>,
}

impl<'a> Land<'a> {
    /// Relief in which a flat sea at height 0 is drawn as water.
    pub fn with_sea(scene: &Scene, view: &'a View) -> Self {
        Self { sea: flat_sea(scene, &view.values), ..Self::dry(scene, view) }
    }

    /// Relief for a picture that draws its own water.
    pub fn dry(scene: &Scene, view: &'a View) -> Self {
        let relief = view.relief(&if scene.units.is_reversed() { -&view.values } else { view.values.clone() });
        let scale_name = scene.in_heights(scene.wording.text("picture.height"));
        Self { view, scale: Scale::new(height_tint(), &view.values, scene.units), scale_name, relief, sea: None }
    }

    pub fn keys(&self) -> Vec<Key<'_>> {
        let mut keys = vec![Key::new(Symbol::Scale(&self.scale), self.scale_name.clone())];
        if self.sea.is_some() {
            keys.push(Key::area(CALM_WATER, "height 0"));
        }
        keys
    }

    pub fn colour(&self, block: (usize, usize)) -> Rgb {
        if self.sea == Some(self.view.values[block]) { CALM_WATER } else { self.washed(block, [0; 3], 0.0) }
    }

    /// The relief in one colour, but for the sea.
    pub fn colour_under(&self, block: (usize, usize), wash: Rgb) -> Rgb {
        if self.sea == Some(self.view.values[block]) { CALM_WATER } else { self.washed(block, wash, 1.0) }
    }

    /// The relief under a colour, of which `share` shows.
    pub fn washed(&self, block: (usize, usize), wash: Rgb, share: f64) -> Rgb {
        self.relief.lit(block, mix(self.scale.colour(self.view.values[block]), wash, share), 0.75)
    }

    /// Water, through which the ground's shape shows faintly.
    pub fn under(&self, block: (usize, usize), water: Rgb) -> Rgb {
        self.relief.lit(block, water, 0.15)
    }
}

//! A map of classes before and after the sieve: side by side, or in a film one after the other.

use landbridge::Grid;
use ndarray::Array2;

use super::run::SieveResult;
use landbridge_map::Result;
use landbridge_render::Scene;
use landbridge_render::classes::Classes;
use landbridge_render::colours::sequential;
use landbridge_render::picture::Draw;
use landbridge_render::picture::canvas::Canvas;
use landbridge_render::picture::film::Film;
use landbridge_render::picture::legend::{Key, Symbol, class_keys};
use landbridge_render::picture::sheet::{Place, Sheet};
use landbridge_render::picture::view::View;
use landbridge_render::scale::Scale;

const TITLES: [&str; 2] = ["Before", "After"];

impl Draw for SieveResult {
    fn draw(&self, scene: &Scene, view: &View, film: Option<&mut Film>) -> Result<Canvas> {
        // Both panels are on one canvas.
        view.expect_room_for(TITLES.len())?;
        let before = Grid::new(self.before.values());
        let mut old_values = view.reduction.sample_grid(&before);
        old_values.zip_mut_with(&view.values, |old, new| *old = if new.is_nan() { f64::NAN } else { *old });
        let classes = Classes::of(scene, old_values.iter().chain(&view.values));
        let scale = Scale::new(sequential(), &old_values, scene.units);
        let keys = match &classes {
            Some(classes) => class_keys(classes),
            None => vec![Key::new(Symbol::Scale(&scale), "value")],
        };
        let colour = |value: f64| classes.as_ref().map_or_else(|| scale.colour(value), |classes| classes.colour(value));
        let paint = |sheet: &Sheet, canvas: &mut Canvas, values: &Array2<f64>, grid: &Grid| {
            sheet.paint(canvas, |block| colour(values[block]));
            sheet.print_values(canvas, Place::Middle, scene, grid);
        };

        let Some(film) = film else {
            let mut sheet = Sheet::with_panels(scene, view, keys, &TITLES);
            let mut canvas = sheet.blank("");
            paint(&sheet, &mut canvas, &old_values, &before);
            sheet.move_to_next_panel();
            paint(&sheet, &mut canvas, &view.values, &scene.grid);
            return Ok(canvas);
        };
        let sheet = Sheet::new(scene, view, keys);
        let [mut first, mut last] = TITLES.map(|title| sheet.blank(title));
        paint(&sheet, &mut first, &old_values, &before);
        paint(&sheet, &mut last, &view.values, &scene.grid);
        film.add(first, 1)?;
        Ok(last)
    }
}

//! Regions, which appear in the order in which a scan meets them.

use landbridge::Labels;
use ndarray::{Array2, Zip};

use super::run::LabelResult;
use landbridge_map::Result;
use landbridge_render::classes::Classes;
use landbridge_render::colours::{BLANK, CATEGORIES, colour_regions};
use landbridge_render::picture::Draw;
use landbridge_render::picture::canvas::Canvas;
use landbridge_render::picture::film::{Film, evenly};
use landbridge_render::picture::legend::{Key, Symbol, class_keys};
use landbridge_render::picture::sheet::{Place, Sheet};
use landbridge_render::picture::view::View;
use landbridge_render::{Scene, counted, figure};

const MOST_FRAMES: u64 = 40;

impl Draw for LabelResult {
    fn draw(&self, scene: &Scene, view: &View, film: Option<&mut Film>) -> Result<Canvas> {
        let Self { options, labels, .. } = self;
        let regions = view.reduction.sample_or_any(&labels.labels)?;
        let colours = colour_regions(&regions)?;
        view.expect_room()?;
        let values = values_in_regions(scene, view, labels)?;
        let classes = Classes::of_regions(scene, options, &values);
        let mut keys = match &classes {
            Some(classes) => class_keys(classes),
            None => vec![Key::new(Symbol::Areas(CATEGORIES.to_vec()), "regions")],
        };
        if Zip::from(&regions).and(&view.values).any(|&region, value| region == 0 && !value.is_nan()) {
            keys.push(Key::area(BLANK, "in no region"));
        }
        let sheet = Sheet::new(scene, view, keys);
        let frame = |found: usize, status: &str| {
            let mut canvas = sheet.frame(status, |block| match (regions[block] as usize, &classes) {
                (region, _) if !(1..=found).contains(&region) => BLANK,
                (_, Some(classes)) => classes.colour(values[block]),
                (region, None) => CATEGORIES[usize::from(colours[region])],
            });
            sheet.print_values(&mut canvas, Place::Middle, scene, &scene.grid);
            canvas
        };
        let all = counted(labels.count, "region");
        if let Some(film) = film {
            let steps = evenly(labels.count as u64, MOST_FRAMES);
            for &found in &steps {
                film.add(frame(found as usize, &format!("{} of {all}", figure(found))), steps.len())?;
            }
        }
        Ok(frame(labels.count, &all))
    }
}

/// For each block that shows a region, the value of the cell that it was taken from, and otherwise NaN.
fn values_in_regions(scene: &Scene, view: &View, labels: &Labels) -> Result<Array2<f64>> {
    let cells = view.reduction.cells_or_any(&labels.labels)?;
    Ok(cells.mapv(|cell| cell.and_then(|cell| scene.grid.get(cell)).map_or(f64::NAN, |value| value.to_f64())))
}

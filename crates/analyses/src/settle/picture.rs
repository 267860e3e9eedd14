//! The values, round by round, on the scale of the start.

use landbridge::{Grid, Settling, Values};
use landbridge_messages::say;

use super::run::SettleResult;
use landbridge_map::Result;
use landbridge_render::colours::sequential;
use landbridge_render::picture::Draw;
use landbridge_render::picture::canvas::Canvas;
use landbridge_render::picture::film::{Film, evenly};
use landbridge_render::picture::legend::{Key, Symbol};
use landbridge_render::picture::sheet::{Place, Sheet};
use landbridge_render::picture::view::View;
use landbridge_render::scale::Scale;
use landbridge_render::{Scene, figure};

const MOST_FRAMES: u64 = 40;

impl Draw for SettleResult {
    fn draw(&self, scene: &Scene, view: &View, film: Option<&mut Film>) -> Result<Canvas> {
        let Self { options, settled, .. } = self;
        view.expect_room()?;
        let (wording, days) = (scene.wording, figure(settled.rounds));
        let scale = Scale::new(sequential(), &view.values, scene.units);
        let sheet =
            Sheet::new(scene, view, vec![Key::new(Symbol::Scale(&scale), wording.text("picture.settle.value"))]);
        let frame = |values: &Values, status: &str| -> Result<Canvas> {
            view.expect_room()?;
            let grid = Grid::new(values.view());
            let mut shown = view.reduction.sample_grid(&grid);
            // Invalid cells keep their nodata value, which would cast a shadow.
            shown.zip_mut_with(&view.values, |value, start| *value = if start.is_nan() { f64::NAN } else { *value });
            let relief = view.relief(&shown);
            let mut canvas = sheet.frame(status, |block| relief.lit(block, scale.colour(shown[block]), 0.6));
            sheet.print_values(&mut canvas, Place::Middle, scene, &grid);
            Ok(canvas)
        };
        if let Some(film) = film {
            let mut settling = Settling::new(&scene.grid, options)?;
            let rounds = evenly(settled.rounds, MOST_FRAMES);
            for &round in &rounds {
                let mut changed = None;
                for _ in settling.rounds()..round {
                    changed = settling.step()?;
                }
                let status = match changed {
                    Some(cells) => {
                        say!(wording, "picture.settle.day", day = figure(round), days, count = figure(cells as u64))
                    }
                    None => say!(wording, "picture.settle.start"),
                };
                film.add(frame(&settling.values()?, &status)?, rounds.len())?;
            }
        }
        let ending = if settled.settled { "picture.settle.settled" } else { "picture.settle.stopped" };
        frame(&settled.values, &say!(wording, ending, days))
    }
}

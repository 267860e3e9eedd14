//! A PNG of the result and a GIF of the run. Each analysis draws both, since the result is where its run ends.

pub mod backdrop;
pub mod canvas;
pub mod film;
mod glyphs;
pub mod land;
pub mod legend;
pub mod links;
pub mod marks;
pub mod sheet;
pub mod symbols;
pub mod text;
pub mod view;

use std::io::{self, Write};

use landbridge::Task;

use crate::{Result, Scene};
use canvas::Canvas;
use film::Film;
use view::View;

/// The most blocks along a side of a PNG's map, and roughly the pixels to which a smaller map is enlarged.
const STILL_SIDE: usize = 1400;
/// The same for a GIF, which has to stay small enough to share.
const FILM_SIDE: usize = 800;

/// A result that can be drawn.
pub trait Draw {
    /// A film is given the frames that lead up to the result.
    fn draw(&self, scene: &Scene, view: &View, film: Option<&mut Film>) -> Result<Canvas>;
}

/// Writes a PNG of the result, with a caption and a legend.
///
/// # Errors
/// If memory runs out or writing fails.
pub fn png(result: &dyn Draw, scene: &Scene, out: &mut dyn Write) -> Result<()> {
    let _task = Task::begin("drawing the picture", 0);
    let canvas = result.draw(scene, &View::new(scene, STILL_SIDE, false)?, None)?;
    let mut encoder = png::Encoder::new(out, canvas.width as u32, canvas.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().map_err(io::Error::from)?;
    writer.write_image_data(canvas.colours().as_flattened()).map_err(io::Error::from)?;
    Ok(writer.finish().map_err(io::Error::from)?)
}

/// Writes a looping GIF of the run, which rests on the result. A long run is shown at even intervals.
///
/// # Errors
/// If memory runs out or writing fails.
pub fn gif(result: &dyn Draw, scene: &Scene, out: &mut dyn Write) -> Result<()> {
    let _task = Task::begin("drawing the frames", 0);
    let mut film = Film::new(out);
    let last = result.draw(scene, &View::new(scene, FILM_SIDE, true)?, Some(&mut film))?;
    film.finish(last)
}

/// The names of the input, its sites and its sources that a picture cannot write. It shows a number for a site or a
/// source, and a mark for each such letter of the input's name.
pub fn illegible_names<'a>(scene: &'a Scene) -> impl Iterator<Item = &'a str> {
    let sites = scene.sites.iter().map(|(_, name)| name);
    let names = sites.chain(&scene.source_names).map(String::as_str).chain([scene.name]);
    names.filter(|name| !text::Font::BOLD.covers(name))
}

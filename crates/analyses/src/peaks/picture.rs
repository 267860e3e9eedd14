//! Summits by their prominence, and the saddles of the greatest. In a film they rise from a falling sea.

use landbridge::Peak;

use super::run::PeaksResult;
use landbridge_map::Result;
use landbridge_render::colours::{CALM_WATER, SUMMIT, UNCERTAIN_SUMMIT};
use landbridge_render::picture::Draw;
use landbridge_render::picture::canvas::{Canvas, INK};
use landbridge_render::picture::film::{Film, evenly};
use landbridge_render::picture::land::Land;
use landbridge_render::picture::legend::{Key, Symbol};
use landbridge_render::picture::marks;
use landbridge_render::picture::sheet::{Place, Sheet};
use landbridge_render::picture::symbols;
use landbridge_render::picture::view::View;
use landbridge_render::terrain::stored_number;
use landbridge_render::{Scene, figure};

/// More would hide the terrain.
const MOST_DRAWN: usize = 300;
/// So many get their prominence written beside them, and a line to their saddle.
const MOST_NAMED: usize = 12;
const MOST_FRAMES: u64 = 30;

impl Draw for PeaksResult {
    fn draw(&self, scene: &Scene, view: &View, film: Option<&mut Film>) -> Result<Canvas> {
        view.expect_room()?;
        let are_pits = self.are_pits;
        let drawn: Vec<Peak> = self.peaks.iter().take(MOST_DRAWN).collect();
        let land = Land::with_sea(scene, view);
        let sheet = Sheet::new(scene, view, keys(&land, self.peaks.len(), are_pits));
        let frame = |level: Option<f64>, status: &str| {
            let is_added = |height: f64| {
                level.is_none_or(|level| if self.options.pits { height <= level } else { height >= level })
            };
            let mut canvas = sheet.frame(status, |block| match level {
                Some(_) if is_added(view.values[block]) == are_pits => land.under(block, CALM_WATER),
                _ => land.colour(block),
            });
            sheet.print_values(&mut canvas, Place::Corner, scene, &scene.grid);
            mark_peaks(&mut canvas, &sheet, scene, &drawn, are_pits, |height| is_added(height.to_f64()));
            canvas
        };
        if let Some(film) = film {
            let mut heights: Vec<f64> = view.values.iter().copied().filter(|height| !height.is_nan()).collect();
            heights.sort_unstable_by(
                |one, other| if self.options.pits { one.total_cmp(other) } else { other.total_cmp(one) },
            );
            heights.dedup();
            let steps = evenly(heights.len() as u64, MOST_FRAMES);
            for &step in &steps {
                let level = heights[step as usize];
                let status = format!("Water at {}", figure(scene.units.real(stored_number(level))));
                film.add(frame(Some(level), &status), steps.len())?;
            }
        }
        Ok(frame(None, "At every height"))
    }
}

fn keys<'a>(land: &'a Land, count: usize, are_pits: bool) -> Vec<Key<'a>> {
    let noun = if are_pits { "pit" } else { "peak" };
    let which = if count > MOST_DRAWN { format!(" (the first {MOST_DRAWN})") } else { String::new() };
    let mut keys = land.keys();
    keys.push(Key::new(
        Symbol::Summit { fill: SUMMIT, is_pit: are_pits },
        format!("{noun}{which}; sizes and numbers give prominence"),
    ));
    keys.push(Key::new(Symbol::Summit { fill: UNCERTAIN_SUMMIT, is_pit: are_pits }, "uncertain"));
    keys.push(Key::new(Symbol::Pass, "saddle"));
    keys
}

fn mark_peaks(
    canvas: &mut Canvas,
    sheet: &Sheet,
    scene: &Scene,
    peaks: &[Peak],
    are_pits: bool,
    is_added: impl Fn(landbridge::Number) -> bool,
) {
    let named = &peaks[..peaks.len().min(MOST_NAMED)];
    for (peak, saddle) in named.iter().filter_map(|peak| Some((peak, peak.saddle?))) {
        if is_added(saddle.height) {
            for [from, to] in sheet.lines_between(peak.cell, saddle.cell) {
                canvas.line(from, to, 1.3, INK);
            }
            symbols::pass(canvas, sheet.centre(saddle.cell), 7.0);
        }
    }
    let greatest = peaks.first().map_or(0.0, |peak| peak.prominence.to_f64());
    // The area of a symbol grows with the prominence.
    let radius = |peak: &Peak| 3.5 + 12.0 * (peak.prominence.to_f64() / greatest).sqrt().min(1.0);
    for peak in peaks.iter().rev().filter(|peak| is_added(peak.height)) {
        let fill = if peak.certain { SUMMIT } else { UNCERTAIN_SUMMIT };
        symbols::summit(canvas, sheet.centre(peak.cell), radius(peak), fill, are_pits);
    }
    let label = |peak: &Peak| marks::Label {
        point: sheet.centre(peak.cell),
        radius: radius(peak),
        text: figure(scene.units.real_difference(peak.prominence)),
    };
    let labels: Vec<_> = named.iter().filter(|peak| is_added(peak.height)).map(label).collect();
    marks::labels(canvas, sheet, &labels, &[]);
}

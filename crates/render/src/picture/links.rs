//! Sources and links, drawn on a map.

use landbridge::{Cell, SourceStats};

use super::canvas::{Canvas, PAPER};
use super::legend::{Key, Symbol};
use super::marks::{self, Label};
use super::sheet::Sheet;
use crate::Scene;
use crate::colours::{CRITICAL, GROUPS, Rgb, links};

/// How wide the links of a picture are. The more there are, the thinner the weak ones.
pub struct Pen {
    colours: [Rgb; 256],
    thinnest: f64,
}

impl Pen {
    const WIDEST: f64 = 5.5;

    pub fn new(sheet: &Sheet, count: usize) -> Self {
        let [width, height] = sheet.view.size();
        let room = (width * height / count.max(1) as f64).sqrt();
        Self { colours: links(), thinnest: (room / 32.0).clamp(0.45, 2.5) }
    }

    /// Draws a link that stands out by `strength`, from 0 to 1.
    pub fn draw(&self, canvas: &mut Canvas, sheet: &Sheet, path: &[Cell], strength: f64) {
        let width = self.thinnest + (Self::WIDEST - self.thinnest) * strength.powi(2);
        marks::paths(canvas, sheet, &[path], width, self.colour(strength));
    }

    /// Rings a link that is too short to be seen.
    pub fn ring_if_short(&self, canvas: &mut Canvas, sheet: &Sheet, path: &[Cell], is_critical: bool) {
        const RADIUS: f64 = 11.0;
        let [from, to] = [path[0], path[path.len() - 1]].map(|end| sheet.centre(end));
        if (to[0] - from[0]).hypot(to[1] - from[1]) < 1.5 * RADIUS {
            let middle = [0, 1].map(|axis| from[axis].midpoint(to[axis]));
            canvas.ring(middle, RADIUS, 4.5, PAPER);
            canvas.ring(middle, RADIUS, 2.5, if is_critical { CRITICAL } else { self.colour(1.0) });
        }
    }

    fn colour(&self, strength: f64) -> Rgb {
        self.colours[(strength * 255.0) as u8 as usize]
    }

    pub fn draw_critical(&self, canvas: &mut Canvas, sheet: &Sheet, path: &[Cell], strength: f64) {
        let thinnest = self.thinnest.max(2.0) + 0.5;
        marks::paths(canvas, sheet, &[path], thinnest + (Self::WIDEST - thinnest) * strength, CRITICAL);
    }
}

/// The keys of sources that are coloured by their groups.
pub fn group_keys(has_patches: bool, groups: usize) -> Vec<Key<'static>> {
    let own_colours = groups.min(GROUPS.len() - 1);
    let mut keys = match groups {
        1 if has_patches => vec![Key::area(GROUPS[0], "source")],
        1 => vec![Key::new(Symbol::Site, "source")],
        _ => vec![Key::new(Symbol::Areas(GROUPS[..own_colours].to_vec()), "sources by group, the largest first")],
    };
    if groups > own_colours {
        keys.push(Key::area(GROUPS[own_colours], "smaller groups"));
    }
    keys
}

/// Writes beside some patches, counted from 0, what the tables call them.
pub fn name_patches(canvas: &mut Canvas, sheet: &Sheet, scene: &Scene, stats: &[SourceStats], patches: &[usize]) {
    let label = |&patch: &usize| {
        let number = scene.source_number(patch);
        let name = scene.source_names.get(patch).map_or("", String::as_str);
        Label { point: sheet.centre(stats[patch].middle), radius: 3.0, text: marks::legible_name(name, number) }
    };
    let labels: Vec<Label> = patches.iter().map(label).collect();
    for label in &labels {
        super::symbols::site(canvas, label.point, 3.5);
    }
    marks::labels(canvas, sheet, &labels, &[]);
}

//! The page around a map: a caption above it and a legend below.

use landbridge::{Cell, Grid};
use landbridge_messages::say;

use super::canvas::{Canvas, INK, PAPER, Point};
use super::legend::{Key, Symbol};
use super::text::{Font, brief, readable_on};
use super::view::View;
use crate::blocks::Gap;
use crate::colours::{CALM_WATER, NODATA, Rgb, mix};
use crate::{Scene, figure};

const MARGIN: f64 = 20.0;
const LINE: f64 = 26.0;
const NARROWEST: f64 = 600.0;
const KEY_GAP: f64 = 28.0;

/// Where in its cell a value is printed.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Middle,
    /// At the top left, clear of the marks in the middle.
    Corner,
}

/// What all the frames of a picture share.
pub struct Sheet<'a> {
    pub view: &'a View,
    /// The top left of the map.
    pub origin: Point,
    blank: Canvas,
}

impl<'a> Sheet<'a> {
    pub fn new(scene: &Scene, view: &'a View, keys: Vec<Key>) -> Self {
        Self::with_panels(scene, view, keys, &[""])
    }

    /// A page with one map beside another, each under its title. Drawing starts on the first.
    pub fn with_panels(scene: &Scene, view: &'a View, mut keys: Vec<Key>, titles: &[&str]) -> Self {
        let has = |gap| view.blocked.indexed_iter().any(|(block, &is_blocked)| is_blocked && view.gap(block) == gap);
        if has(Some(Gap::Sea)) {
            keys.push(Key::area(CALM_WATER, "sea"));
        }
        if has(Some(Gap::Outside)) {
            keys.push(Key::area(PAPER, "outside the mask"));
        }
        if has(None) {
            let no_data = scene.wording.text("picture.no-data");
            keys.push(Key::area(NODATA, if scene.ground.is_some() { "no data or blocked" } else { no_data }));
        }
        keys.extend(scale_bar(scene, view));
        let [panel_width, map_height] = view.size();
        let map_width = titles.len() as f64 * (panel_width + MARGIN) - MARGIN;
        let width = keys.iter().map(Key::width).fold(map_width.max(NARROWEST), f64::max);
        let title = Font::BOLD.wrap(scene.name, width, 1).into_iter().map(|line| (Font::BOLD, line));
        let sentence = Font::BODY.wrap(scene.sentence, width, 4).into_iter().map(|line| (Font::BODY, line));
        let caption: Vec<_> = title.chain(sentence).collect();
        let lines = caption.len() + usize::from(titles.len() > 1);
        let origin = [MARGIN + ((width - map_width) / 2.0).floor(), MARGIN + lines as f64 * LINE + 6.0];

        // In a film, the line under the map is left for each frame's status.
        let mut next = [MARGIN, origin[1] + map_height + if view.is_film { LINE } else { 0.0 } + 12.0];
        let mut place = |key: &Key| {
            if next[0] + key.width() > MARGIN + width {
                next = [MARGIN, next[1] + LINE];
            }
            let corner = next;
            next[0] += key.width() + KEY_GAP;
            corner
        };
        let corners: Vec<Point> = keys.iter().map(&mut place).collect();
        let factor = view.reduction.factor;
        let note = (factor > 1).then(|| say!(scene.wording, "picture.reduced", factor));
        let note_top = next[1] + LINE;
        let height = note_top + if note.is_some() { LINE } else { 0.0 } + MARGIN / 2.0;

        let mut blank = Canvas::new((width + 2.0 * MARGIN) as usize, height as usize);
        for (row, (font, line)) in caption.iter().enumerate() {
            font.write(&mut blank, [MARGIN, MARGIN - 4.0 + row as f64 * LINE], line, INK);
        }
        for (panel, title) in titles.iter().enumerate() {
            let left = origin[0] + panel as f64 * (panel_width + MARGIN);
            Font::BOLD.write(&mut blank, [left, origin[1] - LINE], title, INK);
            blank.boxed([left, origin[1]], view.size(), PAPER);
        }
        for (key, corner) in keys.iter().zip(corners) {
            key.draw(&mut blank, corner);
        }
        Font::SMALL.write(&mut blank, [MARGIN, note_top], &note.unwrap_or_default(), INK);
        Self { view, origin, blank }
    }

    pub fn move_to_next_panel(&mut self) {
        self.origin[0] += self.view.size()[0] + MARGIN;
    }

    /// The page with a colour for each valid block.
    pub fn frame(&self, status: &str, colour_of: impl Fn((usize, usize)) -> Rgb) -> Canvas {
        let mut canvas = self.blank(status);
        self.paint(&mut canvas, colour_of);
        canvas
    }

    /// The page without its map. Only a film shows the status: a still has its caption.
    pub fn blank(&self, status: &str) -> Canvas {
        let mut canvas = self.blank.clone();
        if self.view.is_film {
            let status = Font::BOLD.shortened(status, canvas.width as f64 - 2.0 * MARGIN);
            Font::BOLD.write(&mut canvas, [MARGIN, self.origin[1] + self.view.size()[1] + 10.0], &status, INK);
        }
        canvas
    }

    pub fn paint(&self, canvas: &mut Canvas, colour_of: impl Fn((usize, usize)) -> Rgb) {
        self.paint_over(canvas, |block| match self.view.gap(block) {
            _ if !self.view.blocked[block] => Some(colour_of(block)),
            Some(Gap::Outside) => Some(PAPER),
            Some(Gap::Sea) => Some(CALM_WATER),
            None => Some(NODATA),
        });
    }

    /// Paints only the blocks that get a colour.
    pub fn paint_over(&self, canvas: &mut Canvas, colour_of: impl Fn((usize, usize)) -> Option<Rgb>) {
        let view = self.view;
        let has_rules = view.shows_cells();
        for ((row, col), value) in view.values.indexed_iter() {
            let Some(colour) = colour_of((row, col)) else { continue };
            let [[left, top], [right, bottom]] = [Cell::new(row, col), Cell::new(row + 1, col + 1)]
                .map(|block| self.corner(block).map(|edge| edge as usize));
            for (x, y) in (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y))) {
                let is_rule = has_rules && ((x == left && col > 0) || (y == top && row > 0));
                // Hatching tells missing data apart without relying on colour.
                let is_hatched = value.is_nan() && (x + y) % 8 == 0 && view.gap((row, col)).is_none();
                canvas.set(x, y, if is_rule || is_hatched { mix(colour, readable_on(colour), 0.2) } else { colour });
            }
        }
    }

    /// The middle of one of the grid's own cells.
    pub fn centre(&self, cell: Cell) -> Point {
        let (factor, size) = (self.view.reduction.factor as f64, self.view.block_size);
        [(0, cell.col), (1, cell.row)].map(|(axis, at)| self.origin[axis] + (at as f64 + 0.5) / factor * size[axis])
    }

    /// The line between the centres of two cells. Across a seam it comes in two pieces.
    pub fn lines_between(&self, from: Cell, to: Cell) -> impl Iterator<Item = [Point; 2]> {
        let Some(cols) = self.view.around.filter(|cols| from.col.abs_diff(to.col) > cols / 2) else {
            return [Some([self.centre(from), self.centre(to)]), None].into_iter().flatten();
        };
        let [west, east] = if from.col < to.col { [from, to] } else { [to, from] }.map(|cell| self.centre(cell));
        let left = self.origin[0];
        let right = left + cols as f64 / self.view.reduction.factor as f64 * self.view.block_size[0];
        let height = west[1] + (east[1] - west[1]) * (west[0] - left) / (west[0] - left + right - east[0]);
        [Some([west, [left, height]]), Some([east, [right, height]])].into_iter().flatten()
    }

    /// Prints the real value that `values` has in each cell that is valid in the scene.
    pub fn print_values(&self, canvas: &mut Canvas, place: Place, scene: &Scene, values: &Grid) {
        self.print(canvas, place, |cell| Some(brief(scene.units.real(scene.grid.get(cell).and(values.get(cell))?))));
    }

    /// Prints a text in each cell that has one, in the largest font that fits them all, or not at all.
    pub fn print(&self, canvas: &mut Canvas, place: Place, text_of: impl Fn(Cell) -> Option<String>) {
        let [width, height] = self.view.block_size;
        if self.view.block_side() < 24.0 {
            return;
        }
        let cells = self.view.values.indexed_iter().map(|((row, col), _)| Cell::new(row, col));
        let texts: Vec<(Cell, String)> = cells.filter_map(|cell| Some((cell, text_of(cell)?))).collect();
        let fits = |font: &Font| {
            font.height() * if place == Place::Corner { 2.6 } else { 1.4 } <= height
                && texts.iter().all(|(_, text)| font.width(text) + 6.0 <= width)
        };
        let fonts = [Font::LARGE, Font::BODY, Font::SMALL];
        let Some(font) = fonts.into_iter().skip(usize::from(place == Place::Corner)).find(fits) else { return };
        for (cell, text) in &texts {
            let [left, top] = self.corner(*cell);
            // No mark reaches this pixel, so it has the cell's own colour.
            let ground = canvas.get(left as usize + 2, (top + height / 4.0) as usize);
            if place == Place::Middle {
                font.write_centred(canvas, self.centre(*cell), text, readable_on(ground));
            } else {
                canvas.rectangle([left + 3.0, top + 3.0], [font.width(text) + 2.0, font.height() - 2.0], ground);
                font.write(canvas, [left + 4.0, top + 2.0], text, readable_on(ground));
            }
        }
    }

    fn corner(&self, block: Cell) -> Point {
        let [x, y] = self.view.corner(block);
        [self.origin[0] + x, self.origin[1] + y]
    }
}

/// A round distance along the middle row.
fn scale_bar(scene: &Scene, view: &View) -> Option<Key<'static>> {
    let per_pixel = view.cell_width? * view.reduction.factor as f64 / view.block_size[0];
    let longest = Some(140.0 * per_pixel).filter(|length| length.is_normal())?;
    let power = 10_f64.powf(longest.log10().floor());
    let length = [5.0, 2.0, 1.0].map(|digit| digit * power).into_iter().find(|&length| length <= longest)?;
    let (shown, unit) = match scene.georeference.length_unit() {
        "m" if length >= 1000.0 => (length / 1000.0, "km"),
        unit => (length, unit),
    };
    Some(Key::new(Symbol::Distance(length / per_pixel), format!("{} {unit}", figure(shown))))
}

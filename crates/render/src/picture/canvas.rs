//! Pixels, and smooth shapes drawn on them. Whatever falls outside is dropped.

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, PixmapMut, Stroke, Transform};

use crate::colours::{Rgb, mix};

const MOST_STEPS_IN_A_PATH: usize = 200;

pub const INK: Rgb = [24, 24, 28];
pub const PAPER: Rgb = [255, 255, 255];

/// x and y in pixels from the top left corner.
pub type Point = [f64; 2];

#[derive(Clone)]
pub struct Canvas {
    pub width: usize,
    pub height: usize,
    /// Red, green, blue and an alpha that is always full.
    pixels: Vec<[u8; 4]>,
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![[u8::MAX; 4]; width * height] }
    }

    /// Row by row.
    pub fn colours(&self) -> Vec<Rgb> {
        self.pixels.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect()
    }

    pub fn get(&self, x: usize, y: usize) -> Rgb {
        let [red, green, blue, _] = self.pixels[y * self.width + x];
        [red, green, blue]
    }

    pub fn set(&mut self, x: usize, y: usize, [red, green, blue]: Rgb) {
        self.pixels[y * self.width + x] = [red, green, blue, u8::MAX];
    }

    pub fn blend(&mut self, x: i64, y: i64, colour: Rgb, cover: f64) {
        if cover > 0.0 && (0..self.width as i64).contains(&x) && (0..self.height as i64).contains(&y) {
            let (x, y) = (x as usize, y as usize);
            self.set(x, y, mix(self.get(x, y), colour, cover.min(1.0)));
        }
    }

    pub fn rectangle(&mut self, [left, top]: Point, [width, height]: Point, colour: Rgb) {
        for y in top.round() as i64..(top + height).round() as i64 {
            for x in left.round() as i64..(left + width).round() as i64 {
                self.blend(x, y, colour, 1.0);
            }
        }
    }

    /// A rectangle with a line of ink just outside it.
    pub fn boxed(&mut self, corner: Point, size: Point, colour: Rgb) {
        self.rectangle(corner.map(|edge| edge - 1.0), size.map(|side| side + 2.0), INK);
        self.rectangle(corner, size, colour);
    }

    pub fn disc(&mut self, [x, y]: Point, radius: f64, colour: Rgb) {
        self.fill(PathBuilder::from_circle(x as f32, y as f32, radius as f32), colour);
    }

    pub fn ring(&mut self, [x, y]: Point, radius: f64, width: f64, colour: Rgb) {
        self.stroke(PathBuilder::from_circle(x as f32, y as f32, radius as f32), width, colour);
    }

    pub fn diamond(&mut self, [x, y]: Point, radius: f64, colour: Rgb) {
        self.fill(polygon(&[[x, y - radius], [x + radius, y], [x, y + radius], [x - radius, y]]), colour);
    }

    pub fn triangle(&mut self, [x, y]: Point, radius: f64, points_down: bool, colour: Rgb) {
        let (up, across) = (if points_down { radius } else { -radius }, radius * 0.75_f64.sqrt());
        self.fill(polygon(&[[x, y + up], [x + across, y - up / 2.0], [x - across, y - up / 2.0]]), colour);
    }

    pub fn line(&mut self, from: Point, to: Point, width: f64, colour: Rgb) {
        self.lines([[from, to]], width, colour);
    }

    /// Lines with round ends. One that starts where the last one ended goes on from it.
    pub fn lines(&mut self, lines: impl IntoIterator<Item = [Point; 2]>, width: f64, colour: Rgb) {
        let (mut path, mut end) = (PathBuilder::new(), None);
        for [from, to] in lines {
            // A long path is drawn in parts, which bounds the memory and the time for each.
            if path.len() > MOST_STEPS_IN_A_PATH {
                self.stroke(std::mem::take(&mut path).finish(), width, colour);
                end = None;
            }
            if end.replace(to) != Some(from) {
                path.move_to(from[0] as f32, from[1] as f32);
            }
            path.line_to(to[0] as f32, to[1] as f32);
        }
        self.stroke(path.finish(), width, colour);
    }

    fn fill(&mut self, path: Option<Path>, colour: Rgb) {
        if let Some((mut pixmap, path)) = self.pixmap().zip(path) {
            pixmap.fill_path(&path, &paint(colour), FillRule::Winding, Transform::identity(), None);
        }
    }

    fn stroke(&mut self, path: Option<Path>, width: f64, colour: Rgb) {
        let pen =
            Stroke { width: width as f32, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        if let Some((mut pixmap, path)) = self.pixmap().zip(path) {
            pixmap.stroke_path(&path, &paint(colour), &pen, Transform::identity(), None);
        }
    }

    fn pixmap(&mut self) -> Option<PixmapMut<'_>> {
        PixmapMut::from_bytes(self.pixels.as_flattened_mut(), self.width as u32, self.height as u32)
    }
}

fn paint([red, green, blue]: Rgb) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

fn polygon(corners: &[Point]) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(corners[0][0] as f32, corners[0][1] as f32);
    corners[1..].iter().for_each(|&[x, y]| path.line_to(x as f32, y as f32));
    path.close();
    path.finish()
}

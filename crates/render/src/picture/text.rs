//! Words and numbers, set in lines.

use landbridge::Number;
use landbridge_geo::significant;
use noto_sans_mono_bitmap::{FontWeight, RasterHeight};

use super::canvas::{Canvas, INK, PAPER, Point};
use super::glyphs::Glyph;
use crate::colours::Rgb;

#[derive(Clone, Copy)]
pub struct Font(FontWeight, RasterHeight);

impl Font {
    pub const SMALL: Self = Self(FontWeight::Regular, RasterHeight::Size16);
    pub const BODY: Self = Self(FontWeight::Regular, RasterHeight::Size20);
    pub const BOLD: Self = Self(FontWeight::Bold, RasterHeight::Size20);
    pub const LARGE: Self = Self(FontWeight::Regular, RasterHeight::Size32);

    /// Whether there is a glyph for every character.
    pub fn covers(self, text: &str) -> bool {
        text.chars().all(|character| Glyph::of(character, self.0, self.1).is_some())
    }

    pub fn height(self) -> f64 {
        self.1.val() as f64
    }

    pub fn width(self, text: &str) -> f64 {
        self.glyphs(text).map(|glyph| glyph.width()).sum::<usize>() as f64
    }

    fn glyphs(self, text: &str) -> impl Iterator<Item = Glyph> {
        let glyph = move |character| Glyph::of(character, self.0, self.1);
        text.chars().filter_map(move |character| glyph(character).or_else(|| glyph(char::REPLACEMENT_CHARACTER)))
    }

    pub fn write(self, canvas: &mut Canvas, [left, top]: Point, text: &str, colour: Rgb) {
        let (mut left, top) = (left.round() as i64, top.round() as i64);
        for glyph in self.glyphs(text) {
            glyph.for_each_pixel(|x, y, cover| canvas.blend(left + x, top + y, colour, cover));
            left += glyph.width() as i64;
        }
    }

    pub fn write_centred(self, canvas: &mut Canvas, [x, y]: Point, text: &str, colour: Rgb) {
        self.write(canvas, [x - self.width(text) / 2.0, y - self.height() / 2.0], text, colour);
    }

    /// Ink with a rim of paper, which reads on any map.
    pub fn write_with_halo(self, canvas: &mut Canvas, [left, top]: Point, text: &str) {
        for (right, down) in (-2..=2).flat_map(|right| (-2..=2).map(move |down| (right, down))) {
            if right * right + down * down <= 5 {
                self.write(canvas, [left + f64::from(right), top + f64::from(down)], text, PAPER);
            }
        }
        self.write(canvas, [left, top], text, INK);
    }

    /// The text broken at spaces into at most `most` lines of this width.
    pub fn wrap(self, text: &str, width: f64, most: usize) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            let is_last = lines.len() == most;
            match lines.last_mut() {
                Some(line) if is_last || self.width(&format!("{line} {word}")) <= width => line.extend([" ", word]),
                _ => lines.push(word.to_owned()),
            }
        }
        lines.iter().map(|line| self.shortened(line, width)).collect()
    }

    /// As much of a text as fits this width, ending in dots where some is left out.
    pub fn shortened(self, text: &str, width: f64) -> String {
        if self.width(text) <= width {
            return text.to_owned();
        }
        let mut room = width - self.width("...");
        let fits = |character: &char| {
            room -= self.width(&character.to_string());
            room >= 0.0
        };
        text.chars().take_while(fits).chain("...".chars()).collect()
    }
}

/// Ink or paper, whichever stands out more.
pub fn readable_on([red, green, blue]: Rgb) -> Rgb {
    if 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1250 { INK } else { PAPER }
}

/// A number that must fit in a cell: an integer in full, and any other to five digits.
pub fn brief(number: Number) -> String {
    match number {
        Number::Int(_) => number.to_string(),
        _ => significant(number.to_f64(), 5).to_string(),
    }
}

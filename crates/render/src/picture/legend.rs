//! What the colours and marks of a map mean.

use super::canvas::{Canvas, INK, Point};
use super::symbols;
use super::text::{Font, readable_on};
use crate::classes::Classes;
use crate::colours::Rgb;
use crate::scale::Scale;

const BAR_WIDTH: f64 = 192.0;
const SWATCH: Point = [26.0, 16.0];
const GAP: f64 = 8.0;
const MOST_CLASS_KEYS: usize = 24;

/// A key for each class, or for all together if they are many.
pub fn class_keys(classes: &Classes) -> Vec<Key<'static>> {
    if classes.0.len() <= MOST_CLASS_KEYS {
        return classes.0.iter().map(|class| Key::area(class.colour, &class.name)).collect();
    }
    let samples = classes.0.iter().step_by(classes.0.len() / 12).map(|class| class.colour);
    vec![Key::new(Symbol::Areas(samples.collect()), format!("{} classes", classes.0.len()))]
}

/// The sample that stands before a few words.
pub enum Symbol<'a> {
    Scale(&'a Scale),
    Areas(Vec<Rgb>),
    Line(Rgb),
    Ring(Rgb),
    Site,
    Pass,
    Summit {
        fill: Rgb,
        is_pit: bool,
    },
    /// A scale bar of this many pixels.
    Distance(f64),
}

/// One entry of a legend.
pub struct Key<'a>(pub Symbol<'a>, pub String);

impl<'a> Key<'a> {
    pub fn new(symbol: Symbol<'a>, meaning: impl Into<String>) -> Self {
        Self(symbol, meaning.into())
    }

    pub fn area(colour: Rgb, meaning: impl Into<String>) -> Self {
        Self::new(Symbol::Areas(vec![colour]), meaning)
    }

    pub fn width(&self) -> f64 {
        self.symbol_width() + GAP + Font::BODY.width(&self.1)
    }

    fn symbol_width(&self) -> f64 {
        match &self.0 {
            Symbol::Scale(scale) => Font::BODY.width(&scale.end_labels.concat()) + BAR_WIDTH + 2.0 * GAP,
            Symbol::Areas(colours) => SWATCH[0].max(12.0 * colours.len() as f64),
            Symbol::Distance(pixels) => *pixels,
            Symbol::Line(_) => SWATCH[0],
            Symbol::Ring(_) | Symbol::Site | Symbol::Pass | Symbol::Summit { .. } => SWATCH[1],
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, [left, top]: Point) {
        let (width, middle) = (self.symbol_width(), top + Font::BODY.height() / 2.0);
        match &self.0 {
            Symbol::Scale(scale) => {
                // A scale's name comes first, so that it is not read as the unit of its last number.
                let start = format!("{} {}", self.1, scale.end_labels[0]);
                let bar_left = left + Font::BODY.width(&start) + GAP;
                let is_flat = scale.is_flat();
                let colours = if is_flat { &scale.colours[128..=128] } else { &scale.colours[..] };
                Font::BODY.write(canvas, [left, top], &start, INK);
                strip(canvas, [bar_left, middle], BAR_WIDTH, colours);
                if let Some(text) = scale.middle_label() {
                    Font::SMALL.write_centred(
                        canvas,
                        [bar_left + BAR_WIDTH / 2.0, middle],
                        &text,
                        readable_on(colours[128]),
                    );
                }
                return Font::BODY.write(canvas, [bar_left + BAR_WIDTH + GAP, top], &scale.end_labels[1], INK);
            }
            Symbol::Areas(colours) => strip(canvas, [left, middle], width, colours),
            Symbol::Line(colour) => canvas.line([left, middle], [left + width, middle], 3.0, *colour),
            Symbol::Ring(colour) => canvas.ring([left + width / 2.0, middle], 7.0, 2.0, *colour),
            Symbol::Site => symbols::site(canvas, [left + width / 2.0, middle], 6.0),
            Symbol::Pass => symbols::pass(canvas, [left + width / 2.0, middle], 9.0),
            &Symbol::Summit { fill, is_pit } => {
                symbols::summit(canvas, [left + width / 2.0, middle], 9.0, fill, is_pit)
            }
            Symbol::Distance(_) => {
                canvas.rectangle([left, middle + 3.0], [width, 2.0], INK);
                for x in [left, left + width - 2.0] {
                    canvas.rectangle([x, middle - 4.0], [2.0, 8.0], INK);
                }
            }
        }
        Font::BODY.write(canvas, [left + width + GAP, top], &self.1, INK);
    }
}

fn strip(canvas: &mut Canvas, [left, middle]: Point, width: f64, colours: &[Rgb]) {
    let (top, step) = (middle - SWATCH[1] / 2.0, width / colours.len() as f64);
    canvas.boxed([left, top], [width, SWATCH[1]], colours[0]);
    for (position, &colour) in colours.iter().enumerate() {
        canvas.rectangle([left + position as f64 * step, top], [step, SWATCH[1]], colour);
    }
}

//! A run as text, step by step: lines, and small grids.

use landbridge::{Cell, Connectivity, Number};
use landbridge_messages::{Wording, say};

use crate::{Result, Scene, figure, rounded};

const MOST_COLS: usize = 20;
const MOST_ROWS: usize = 40;
/// Of a longer run, this many steps are shown at each end.
const STEPS_AT_EACH_END: usize = 30;
/// Terminal colours that stay apart on light and dark backgrounds.
const COLOURS: [u8; 6] = [33, 208, 36, 169, 136, 99];

/// A result that can tell how its answer comes about.
pub trait Explain {
    fn explain(&self, steps: &mut Steps) -> Result<()>;
}

/// A small grid is drawn at each step, and a larger one gets a line a step. With `colour` the text has terminal
/// colours, which only repeat what its letters and brackets say.
pub fn explain(result: &dyn Explain, scene: &Scene, colour: bool) -> Result<String> {
    let _task = landbridge::Task::begin("explaining", 0);
    let mut steps = Steps { scene, wording: scene.wording, colour, text: String::new() };
    if !steps.is_small() {
        steps.line(say!(scene.wording, "explain.too-large", rows = MOST_ROWS, cols = MOST_COLS));
    }
    result.explain(&mut steps)?;
    steps.gap();
    steps.line(scene.sentence);
    Ok(steps.text)
}

/// What one cell of a drawn grid shows.
pub struct Mark {
    pub text: String,
    /// Marks of the same group get the same colour; group 0 gets none.
    pub group: u32,
}

impl Mark {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), group: 0 }
    }
}

pub struct Steps<'a> {
    pub scene: &'a Scene<'a>,
    pub wording: Wording,
    colour: bool,
    text: String,
}

/// a to z, then aa, ab and so on, from 1.
pub fn letters(number: u32) -> String {
    number
        .checked_sub(1)
        .map_or(String::new(), |rest| format!("{}{}", letters(rest / 26), char::from(b'a' + (rest % 26) as u8)))
}

impl<'a> Steps<'a> {
    pub fn is_small(&self) -> bool {
        let (rows, cols) = self.scene.georeference.dim();
        rows <= MOST_ROWS && cols <= MOST_COLS
    }

    /// Names come from users' files, so their control characters are kept from the terminal.
    pub fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend(
            line.as_ref().chars().map(|letter| if letter.is_control() { char::REPLACEMENT_CHARACTER } else { letter }),
        );
        self.text.push('\n');
    }

    pub fn gap(&mut self) {
        if !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// Starts a step, which on a small grid is set apart since it has a drawing.
    pub fn step(&mut self, line: impl AsRef<str>) {
        if self.is_small() {
            self.gap();
        }
        self.line(line);
    }

    /// Whether step `index`, from 0, of `count` is shown. In place of the middle of a long run it writes one line, in
    /// which they are called `steps`.
    pub fn shows(&mut self, index: usize, count: usize, steps: &str) -> bool {
        let hidden = STEPS_AT_EACH_END..count.saturating_sub(STEPS_AT_EACH_END);
        if index == hidden.start && hidden.len() > 1 {
            self.step(say!(self.wording, "explain.left-out", count = figure(hidden.len() as u64), steps));
        }
        hidden.len() <= 1 || !hidden.contains(&index)
    }

    /// A stored value in real units.
    pub fn value(&self, stored: Number) -> Number {
        rounded(self.scene.units.real(stored))
    }

    /// Which neighbours join, in words.
    pub fn differences(&self, min: Number, max: Number) -> String {
        let [min, max] = [min, max].map(|limit| rounded(self.scene.units.real_difference(limit)));
        say!(self.wording, if max == 0 { "explain.equal" } else { "explain.differ" }, min, max)
    }

    /// Which cells are neighbours, in words.
    pub fn neighbours(&self, connectivity: Connectivity) -> &'static str {
        self.wording.text(if connectivity == Connectivity::Four { "explain.side" } else { "explain.side-or-corner" })
    }

    /// What each source is called.
    pub fn source_names(&self, sources: usize, site_sources: &[u32]) -> Vec<String> {
        let mut names: Vec<String> = (1..=sources).map(|patch| format!("patch {patch}")).collect();
        for (name, own) in names.iter_mut().zip(&self.scene.source_names) {
            *name = format!("source {}", own.escape_debug());
        }
        for (site, &source) in site_sources.iter().enumerate().rev() {
            names[source as usize - 1] = self.site_name(site);
        }
        names
    }

    pub fn site_name(&self, site: usize) -> String {
        let name = &self.scene.sites[site].1;
        if name.is_empty() { format!("site {}", site + 1) } else { name.clone() }
    }

    /// Draws the grid, if it is small.
    pub fn grid(&mut self, mark: impl Fn(Cell) -> Mark) {
        if !self.is_small() {
            return;
        }
        let (rows, cols) = self.scene.georeference.dim();
        let marks: Vec<Vec<Mark>> =
            (0..rows).map(|row| (0..cols).map(|col| mark(Cell::new(row, col))).collect()).collect();
        let axis_width = if self.scene.has_contest_axes { cols.to_string().len() } else { 0 };
        let width = marks.iter().flatten().map(|mark| mark.text.chars().count()).fold(axis_width, usize::max);
        for (row, marks) in marks.iter().enumerate() {
            let mut line = if self.scene.has_contest_axes { format!("  {:>2} |", rows - row) } else { "  ".into() };
            for Mark { text, group } in marks {
                line += &match group.checked_sub(1).filter(|_| self.colour) {
                    Some(group) => {
                        format!(" \x1b[1;38;5;{}m{text:>width$}\x1b[0m", COLOURS[group as usize % COLOURS.len()])
                    }
                    None => format!(" {text:>width$}"),
                };
            }
            self.text += line.trim_end();
            self.text.push('\n');
        }
        if self.scene.has_contest_axes {
            self.line(format!("   y +{}", "-".repeat(cols * (width + 1))));
            let numbers: String = (1..=cols).map(|x| format!(" {x:>width$}")).collect();
            self.line(format!("     x{numbers}"));
        }
    }

    /// Draws values, each followed by the letters of its group.
    pub fn lettered_grid(&mut self, value: impl Fn(Cell) -> Option<Number>, group: impl Fn(Cell) -> u32) {
        let (units, (rows, cols)) = (self.scene.units, self.scene.georeference.dim());
        let cells = ndarray::indices(if self.is_small() { (rows, cols) } else { (0, 0) }).into_iter();
        let room = cells.map(|(row, col)| letters(group(Cell::new(row, col))).len()).max().unwrap_or(0);
        self.grid(|cell| {
            let value = value(cell).map_or("#".into(), |value| rounded(units.real(value)).to_string());
            Mark { text: format!("{value}{:room$}", letters(group(cell))), group: group(cell) }
        });
    }
}

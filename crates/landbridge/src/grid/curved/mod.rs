//! Cells on a planet under any projection, whose size and shape change from one to the next.
//!
//! They change slowly, so the grid is cut into square patches. The ground is measured at nine points of each, and
//! quadratics give the rest. A patch over which it changes fast, as at a pole or at the outline of a world map, is cut
//! in four when it is first used.

mod likeness;
mod quadratic;
mod survey;

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use super::shape::MOVES;
use crate::{Cell, Error, Result, Task, try_push};
use likeness::{Likeness, Rectangles};
use quadratic::Quadratic;
use survey::{Locate, Sample};

/// The angle at the planet's centre, in radians, that a patch may span.
const WIDEST_PATCH: f64 = 1.0 / 32.0;
/// Patches are widened until there are no more than this.
const MOST_PATCHES: usize = 1 << 14;
const MOST_CUTS: u32 = 4;
/// A patch is cut if a length in its middle is further than this from the mean of its ends. What a quadratic then
/// misses is about a tenth of that.
const MOST_BEND: f64 = 0.005;

/// The geometry behind [`Spacing::Curved`](crate::Spacing::Curved).
pub struct CurvedCells {
    locate: Box<Locate>,
    /// Some ground near the middle of the grid, and its row and column.
    inland: (Sample, [f64; 2]),
    /// A patch has `2^shift` rows and columns.
    shift: u32,
    patches: Vec<Patch>,
    patches_across: usize,
    dim: (usize, usize),
    /// No move in each direction is outside these lengths.
    shortest: [f64; 8],
    longest: [f64; 8],
    /// The mean distance of the ground from the planet's centre.
    radius: f64,
    rectangles: Option<Rectangles>,
}

struct Patch {
    /// Of each pair of opposite moves, by where their midpoint is. So a move and its reverse agree.
    lengths: Quadratic<4>,
    /// The same for each move, by where it starts.
    moves: Quadratic<8>,
    area: Quadratic<1>,
    /// From the planet's centre, with a length of 1. The axes lie along the map, so that boxes fit its cells closely.
    direction: Quadratic<3>,
    shortest_steps: [(isize, isize); 3],
    is_smooth: bool,
    quarters: OnceLock<Box<[Patch; 4]>>,
}

/// The patch that holds a cell.
#[derive(Clone, Copy)]
struct Place<'a> {
    patch: &'a Patch,
    /// Where the cell's centre is in it, from 0 to 1.
    centre: [f64; 2],
    /// The side of a cell, likewise.
    step: f64,
    /// The first column past the patch.
    end: usize,
}

impl fmt::Debug for CurvedCells {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} patches on a planet of radius {}", self.patches.len(), self.radius)
    }
}

impl PartialEq for CurvedCells {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl CurvedCells {
    pub(super) fn new((rows, cols): (usize, usize), locate: Box<Locate>) -> Result<Self> {
        let spread =
            |len: usize| [4, 3, 5, 2, 6, 1, 7, 0, 8].map(|step| (len.max(1) - 1) as f64 * f64::from(step) / 8.0 + 0.5);
        let places = spread(rows).into_iter().flat_map(|row| spread(cols).map(|col| [row, col]));
        let samples: Vec<_> = places.filter_map(|place| Some((Sample::at(&locate, place)?, place))).collect();
        let &inland = samples.first().ok_or(Error::BadSpacing)?;
        let angles = samples.iter().flat_map(|(sample, _)| sample.lengths().map(|length| length / sample.radius()));
        let side_by_angle = (WIDEST_PATCH / angles.fold(0.0, f64::max)) as usize;
        let mut shift = side_by_angle.clamp(1, rows.max(cols).next_power_of_two()).ilog2();
        while rows.div_ceil(1 << shift) * cols.div_ceil(1 << shift) > MOST_PATCHES {
            shift += 1;
        }
        let mut cells = Self {
            locate,
            inland,
            shift,
            patches: Vec::new(),
            patches_across: cols.div_ceil(1 << shift),
            dim: (rows, cols),
            rectangles: None,
            shortest: [f64::INFINITY; 8],
            longest: [0.0; 8],
            radius: samples.iter().map(|(sample, _)| sample.radius()).sum::<f64>() / samples.len() as f64,
        };
        cells.cover_the_grid()?;
        Ok(cells)
    }

    fn cover_the_grid(&mut self) -> Result<()> {
        let (rows, cols) = self.dim;
        let task = Task::begin("measuring the ground", rows.div_ceil(1 << self.shift) as u64);
        let mut likeness = Likeness::new();
        for row in (0..rows).step_by(1 << self.shift) {
            for col in (0..cols).step_by(1 << self.shift) {
                let (patch, samples) = self.survey(Cell::new(row, col), self.shift);
                // The samples do not quite reach the extremes, and fall far short where the ground changes fast.
                let margin = if patch.is_smooth { 1.0 + MOST_BEND } else { 4.0 };
                for lengths in samples.as_flattened().iter().map(Sample::lengths) {
                    for direction in 0..MOVES.len() {
                        self.shortest[direction] = self.shortest[direction].min(lengths[direction / 2] / margin);
                        self.longest[direction] = self.longest[direction].max(lengths[direction / 2] * margin);
                    }
                }
                likeness.add(&samples, (1_u64 << self.shift) as f64);
                try_push(&mut self.patches, patch)?;
            }
            task.advance(1)?;
        }
        self.rectangles = likeness.rectangles().filter(|_| self.patches.iter().all(|patch| patch.is_smooth));
        Ok(())
    }

    /// The patch with this top left cell and `2^shift` cells a side. Beyond the planet's outline, cells have no area,
    /// and take their place and lengths from the ground at that outline.
    fn survey(&self, first: Cell, shift: u32) -> (Patch, [[Sample; 3]; 3]) {
        let half = (1_u64 << shift) as f64 / 2.0;
        let place =
            |down: usize, right: usize| [first.row as f64 + down as f64 * half, first.col as f64 + right as f64 * half];
        let found = [0, 1, 2].map(|down| [0, 1, 2].map(|right| Sample::at(&self.locate, place(down, right))));
        let on_the_planet = found.as_flattened().iter().flatten().count();
        let at_the_outline = |place| self.inland.0.toward(&self.locate, self.inland.1, place);
        let samples = match on_the_planet {
            0 => [[at_the_outline(place(1, 1)); 3]; 3],
            _ => [0, 1, 2].map(|down| {
                [0, 1, 2].map(|right| found[down][right].unwrap_or_else(|| at_the_outline(place(down, right))))
            }),
        };
        let lengths = samples.map(|row| row.map(|sample| sample.lengths()));
        let is_straight = |[first, middle, last]: [[f64; 4]; 3]| {
            (0..4).all(|pair| (first[pair].midpoint(last[pair]) - middle[pair]).abs() <= MOST_BEND * middle[pair])
        };
        let bends_little = (0..3).all(|line| is_straight(lengths[line]) && is_straight(lengths.map(|row| row[line])));
        let area = |sample: Sample| [if on_the_planet == 0 { 0.0 } else { sample.area() }];
        let direction = |sample: Sample| sample.direction_from(&self.inland.0);
        let lengths = Quadratic::through(lengths);
        let moves_from = |down: f64, right: f64| {
            std::array::from_fn(|direction| {
                let (rows, cols) = MOVES[direction];
                lengths.at([down + rows as f64 / (4.0 * half), right + cols as f64 / (4.0 * half)])[direction / 2]
            })
        };
        let patch = Patch {
            moves: Quadratic::through([0.0, 0.5, 1.0].map(|down| [0.0, 0.5, 1.0].map(|right| moves_from(down, right)))),
            lengths,
            area: Quadratic::through(samples.map(|row| row.map(area))),
            direction: Quadratic::through(samples.map(|row| row.map(direction))),
            shortest_steps: samples[1][1].shortest_steps(),
            // A single cell needs no point that was not measured.
            is_smooth: shift == 0 || on_the_planet == 0 || on_the_planet == 9 && bends_little,
            quarters: OnceLock::new(),
        };
        (patch, samples)
    }

    /// A cell off the grid is taken to be in the nearest patch.
    #[inline(always)]
    fn place(&self, cell: Cell) -> Place<'_> {
        let within = Cell::new(cell.row.min(self.dim.0 - 1), cell.col.min(self.dim.1 - 1));
        let mut shift = self.shift;
        let mut patch = &self.patches[(within.row >> shift) * self.patches_across + (within.col >> shift)];
        if !patch.is_smooth {
            (patch, shift) = self.part_of(patch, within);
        }
        let step = f64::from_bits((1023 - u64::from(shift)) << 52);
        let (row, col) = (within.row >> shift << shift, within.col >> shift << shift);
        let centre = [cell.row - row, cell.col - col].map(|offset| (f64::from(offset as u32) + 0.5) * step);
        Place { patch, centre, step, end: col + (1 << shift) }
    }

    #[cold]
    fn part_of<'a>(&'a self, mut patch: &'a Patch, cell: Cell) -> (&'a Patch, u32) {
        let mut shift = self.shift;
        while !patch.is_smooth && self.shift - shift < MOST_CUTS {
            let (row, col) = (cell.row >> shift << shift, cell.col >> shift << shift);
            shift -= 1;
            let quarter = |place: usize| {
                self.survey(Cell::new(row + ((place / 2) << shift), col + ((place % 2) << shift)), shift).0
            };
            let quarters = patch.quarters.get_or_init(|| Box::new(std::array::from_fn(quarter)));
            patch = &quarters[2 * (cell.row >> shift & 1) + (cell.col >> shift & 1)];
        }
        (patch, shift)
    }

    pub(super) fn dim(&self) -> (usize, usize) {
        self.dim
    }

    pub(crate) fn rectangles(&self) -> Option<Rectangles> {
        self.rectangles
    }

    /// Writes the [`direction`](Self::direction) of `cols` cells of a row, by axis and column.
    #[inline(always)]
    pub(super) fn fill_directions<const N: usize>(&self, first: Cell, cols: usize, axes: &mut [[f64; N]; 3]) {
        let mut start = 0;
        while start < cols {
            let Place { patch, centre, step, end } = self.place(Cell::new(first.row, first.col + start));
            let end = (end - first.col).clamp(start + 1, cols);
            for (axis, parts) in axes.iter_mut().enumerate() {
                let [constant, slope, bend] = patch.direction.along_row(centre[0], axis);
                for (later, part) in (0_i32..).zip(&mut parts[start..end]) {
                    let right = centre[1] + f64::from(later) * step;
                    *part = constant + right * (slope + right * bend);
                }
            }
            start = end;
        }
    }

    pub(super) fn radius(&self) -> f64 {
        self.radius
    }

    /// The least and the greatest length that a move in this direction can have.
    pub(super) fn limits(&self, direction: usize) -> (f64, f64) {
        (self.shortest[direction], self.longest[direction])
    }

    /// The length of each of [`MOVES`] from a cell.
    #[inline(always)]
    pub(super) fn moves(&self, cell: Cell) -> [f64; 8] {
        let Place { patch, centre, .. } = self.place(cell);
        let mut lengths = patch.moves.at(centre);
        for (length, (&shortest, &longest)) in lengths.iter_mut().zip(self.shortest.iter().zip(&self.longest)) {
            *length = if *length < shortest { shortest } else { *length };
            *length = if *length > longest { longest } else { *length };
        }
        lengths
    }

    /// The length of the edge that a cell shares with its neighbour in one of the first four directions.
    #[inline(always)]
    pub(super) fn edge(&self, cell: Cell, direction: usize) -> f64 {
        let Place { patch, centre, step, .. } = self.place(cell);
        let (down, right) = MOVES[direction];
        let [constant, slope, bend] = patch.lengths.along_row(centre[0] + down as f64 * 0.5 * step, 1 - direction / 2);
        let right = centre[1] + right as f64 * 0.5 * step;
        (constant + right * (slope + right * bend)).max(0.0)
    }

    #[inline]
    pub(super) fn area_of(&self, row: usize, mut cols: Range<usize>) -> f64 {
        let mut area = 0.0;
        while !cols.is_empty() {
            let Place { patch, centre, step, end } = self.place(Cell::new(row, cols.start));
            let count = end.clamp(cols.start + 1, cols.end) - cols.start;
            let middle = [centre[0], centre[1] + (count - 1) as f64 * 0.5 * step];
            area += patch.area.sum_around(middle, count as f64, step).max(0.0);
            cols.start += count;
        }
        area
    }

    /// Where a cell lies on the sphere of radius 1. Lengths on that sphere differ from those on a flattened planet only
    /// as the planet's radius varies: on the Earth, by under 0.3%.
    #[inline]
    pub(super) fn direction(&self, cell: Cell) -> [f64; 3] {
        let Place { patch, centre, .. } = self.place(cell);
        patch.direction.at(centre)
    }

    pub(super) fn shortest_steps(&self, cell: Cell) -> [(isize, isize); 3] {
        self.place(cell).patch.shortest_steps
    }
}

//! Moving a site to a valid cell. The nearest one may be a pond, so the largest piece within reach comes first.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use landbridge::{Cell, Pace, Spacing, Task};

use super::pieces::Pieces;
use landbridge_formats::Result;
use landbridge_geo::Georeference;

/// A square of this side is read cell by cell.
const LEAST_SIDE: usize = 8;
/// A square is read whole, to sum it up for all sites, only by a search that has come so many times its side.
const SIDES_AWAY: i128 = 4;

/// A part of a quadtree over the map. It may reach past the last row and column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Square {
    row: usize,
    col: usize,
    side: usize,
}

impl Square {
    fn quarters(self, (rows, cols): (usize, usize)) -> impl Iterator<Item = Self> {
        let side = self.side / 2;
        let corners = [[0, 0], [0, side], [side, 0], [side, side]].into_iter();
        let quarters = corners.map(move |[down, right]| Self { row: self.row + down, col: self.col + right, side });
        quarters.filter(move |quarter| quarter.row < rows && quarter.col < cols)
    }

    fn last_cell(self, (rows, cols): (usize, usize)) -> Cell {
        Cell::new(rows.min(self.row + self.side) - 1, cols.min(self.col + self.side) - 1)
    }

    fn cells(self, dim: (usize, usize)) -> impl Iterator<Item = Cell> {
        let last = self.last_cell(dim);
        (self.row..=last.row).flat_map(move |row| (self.col..=last.col).map(move |col| Cell::new(row, col)))
    }
}

/// Where a site went, and how far that is on the ground.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub to: Cell,
    pub length: f64,
}

/// What a site moves towards.
pub(super) enum Pull<'a> {
    LargestPiece(Pieces<'a>),
    /// The greatest of an amount that is not negative. An invalid cell has none.
    Greatest(&'a dyn Fn(Cell) -> Option<f64>),
}

impl Pull<'_> {
    fn at(&mut self, cell: Cell) -> Result<Option<u64>> {
        match self {
            Self::LargestPiece(pieces) => Ok(pieces.size_at(cell)?.map(u64::from)),
            Self::Greatest(amount) => Ok(amount(cell).map(f64::to_bits)),
        }
    }

    fn greatest_possible(&self) -> u64 {
        if let Self::LargestPiece(pieces) = self { pieces.greatest_possible().into() } else { u64::MAX }
    }
}

pub(super) struct Snapper<'a> {
    map: &'a Georeference,
    spacing: Spacing,
    /// That of the lengths.
    pub unit: &'static str,
    radius: i128,
    pull: Pull<'a>,
    /// The greatest pull in each square that has been read whole.
    summaries: HashMap<Square, Option<u64>>,
}

impl<'a> Snapper<'a> {
    pub fn new(map: &'a Georeference, radius: usize, pull: Pull<'a>) -> Self {
        // An analysis that needs no lengths also runs on a map whose cells cannot be measured.
        let (spacing, unit) =
            map.spacing().map_or((Spacing::default(), "cells"), |spacing| (spacing, map.length_unit()));
        let radius = radius.min(u32::MAX as usize) as i128;
        Self { map, spacing, unit, radius, pull, summaries: HashMap::new() }
    }

    /// Of the valid cells at most `radius` cells from `from` in a straight line, those that pull most; of those
    /// the nearest on the ground; and of those the first in row order. `from` may be off the grid.
    pub fn snap(&mut self, from: [i64; 2]) -> Result<Option<Move>> {
        let dim @ (rows, cols) = self.map.dim();
        if rows * cols == 0 {
            return Ok(None);
        }
        let [row, col] = from.map(i128::from);
        let from = [row, if self.map.wraps() { col.rem_euclid(cols as i128) } else { col }];
        let task = Task::unnamed();
        let mut pace = task.pace();
        let mut best: Option<(u64, Move)> = None;
        // Lengths are not negative, so their bits are in their order.
        let rank = |(pull, found): (u64, Move)| (Reverse(pull), found.length.to_bits(), found.to);
        let whole = Square { row: 0, col: 0, side: rows.max(cols).next_power_of_two() };
        let mut waiting = BinaryHeap::from_iter(self.squared_gap(from, whole).map(|gap| Reverse((gap, whole))));
        while let Some(Reverse((squared_gap, square))) = waiting.pop() {
            pace.advance(1)?;
            if !self.may_win(self.pull.greatest_possible(), from, square, best) {
                continue;
            }
            if squared_gap >= (SIDES_AWAY * square.side as i128).pow(2)
                && !self.summary(square, &mut pace)?.is_some_and(|pull| self.may_win(pull, from, square, best))
            {
                continue;
            }
            if square.side > LEAST_SIDE {
                waiting.extend(
                    square.quarters(dim).filter_map(|part| Some(Reverse((self.squared_gap(from, part)?, part)))),
                );
                continue;
            }
            for to in square.cells(dim) {
                if self.squared_gap(from, Square { row: to.row, col: to.col, side: 1 }).is_some()
                    && let Some(pull) = self.pull.at(to)?
                    && best.is_none_or(|(greatest, _)| pull >= greatest)
                {
                    let offer = (pull, Move { to, length: self.length(from, to) });
                    best = best.filter(|&best| rank(best) <= rank(offer)).or(Some(offer));
                }
            }
        }
        Ok(best.map(|(_, found)| found))
    }

    /// The square of the number of cells to the nearest of a square's, if that is within the radius.
    fn squared_gap(&self, [row, col]: [i128; 2], square: Square) -> Option<i128> {
        let gap = |at: i128, first: usize| (first as i128 - at).max(at - (first + square.side - 1) as i128).max(0);
        let round = if self.map.wraps() { self.map.dim().1 as i128 } else { 0 };
        let right =
            [col - round, col, col + round].map(|col| gap(col, square.col)).into_iter().fold(i128::MAX, i128::min);
        let [down, right] = [gap(row, square.row), right].map(|cells| cells.min(self.radius + 1));
        Some(down * down + right * right).filter(|&squared| squared <= self.radius * self.radius)
    }

    /// Whether a cell of a square that pulls at most so much may beat the best so far.
    fn may_win(&self, pull: u64, from: [i128; 2], square: Square, best: Option<(u64, Move)>) -> bool {
        best.is_none_or(|(greatest, found)| {
            pull > greatest || pull == greatest && self.least_length(from, square) <= found.length
        })
    }

    /// No cell of a square is nearer. Each is within half a side of a corner both ways, and twice that is allowed for cells
    /// that differ in size.
    fn least_length(&self, from: [i128; 2], square: Square) -> f64 {
        let last = square.last_cell(self.map.dim());
        let corners = [square.row, last.row].map(|row| [square.col, last.col].map(|col| Cell::new(row, col)));
        let corners = corners.as_flattened().iter().copied();
        let cells_in_question = corners.clone().chain([self.nearest_on_the_map(from)]);
        let longest_moves = cells_in_question.map(|cell| self.sides_at(cell).iter().sum()).fold(0.0, f64::max);
        corners.map(|corner| self.length(from, corner)).fold(f64::INFINITY, f64::min)
            - square.side as f64 * longest_moves
    }

    fn summary(&mut self, square: Square, pace: &mut Pace) -> Result<Option<u64>> {
        if let Some(&known) = self.summaries.get(&square) {
            return Ok(known);
        }
        let (dim, mut greatest) = (self.map.dim(), None);
        if square.side > LEAST_SIDE {
            for quarter in square.quarters(dim) {
                greatest = greatest.max(self.summary(quarter, pace)?);
            }
        } else {
            for cell in square.cells(dim) {
                greatest = greatest.max(self.pull.at(cell)?);
            }
            pace.advance(square.side * square.side)?;
        }
        self.summaries.insert(square, greatest);
        Ok(greatest)
    }

    fn nearest_on_the_map(&self, [row, col]: [i128; 2]) -> Cell {
        let (rows, cols) = self.map.dim();
        Cell::new(row.clamp(0, rows as i128 - 1) as usize, col.clamp(0, cols as i128 - 1) as usize)
    }

    /// The height and the width of a cell.
    fn sides_at(&self, cell: Cell) -> [f64; 2] {
        let beside = |index: usize| index.checked_sub(1).unwrap_or(1);
        [Cell::new(beside(cell.row), cell.col), Cell::new(cell.row, beside(cell.col))]
            .map(|next| self.spacing.distance(cell, next))
    }

    /// Beyond the edge of the map, cells are taken to go on as they are at the edge.
    fn length(&self, [row, col]: [i128; 2], to: Cell) -> f64 {
        let (edge, cols) = (self.nearest_on_the_map([row, col]), self.map.dim().1);
        let (down, right) = (to.row as i128 - row, to.col as i128 - col);
        if [edge.row as i128, edge.col as i128] == [row, col] {
            return self.spacing.distance(edge, to);
        }
        let right = if self.map.wraps() { right.abs().min(cols as i128 - right.abs()) } else { right };
        let [height, width] = self.sides_at(edge);
        ((down as f64 * height).powi(2) + (right as f64 * width).powi(2)).sqrt()
    }
}

//! A paged grid whose pages are squares, for work that wanders from cell to cell.

use bytemuck::Pod;

use super::{Extent, Paged, Workspace};
use crate::grid::{MOVES, Shape};
use crate::{Cell, Result, zeroed};

const SIDE: usize = 64;

pub(crate) struct Tiled<T> {
    pub pages: Paged<T>,
    shape: Shape,
    blank: T,
    /// A side has `1 << shift` cells.
    shift: u32,
    across: usize,
}

impl<T: Pod> Tiled<T> {
    pub fn new(shape: Shape, blank: T, workspace: &Workspace) -> Result<Self> {
        let shift = SIDE.min(workspace.max_side).min(2 * shape.rows.min(shape.cols)).max(1).ilog2();
        let (pages, across) = (Paged::with_pages(2 * shift, blank, workspace)?, shape.cols.div_ceil(1 << shift));
        Ok(Self { pages, shape, blank, shift, across })
    }

    /// A cell's page, and its place there.
    #[inline(always)]
    fn place(&self, Cell { row, col }: Cell) -> (usize, usize) {
        let (shift, last) = (self.shift, (1 << self.shift) - 1);
        ((row >> shift) * self.across + (col >> shift), (row & last) << shift | col & last)
    }

    #[inline(always)]
    pub fn get(&mut self, index: usize) -> T {
        self.at(self.shape.cell(index))
    }

    #[inline(always)]
    pub fn at(&mut self, cell: Cell) -> T {
        let ((page, within), blank) = (self.place(cell), self.blank);
        self.pages.page(page).map_or(blank, |items| items[within])
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: usize) -> &mut T {
        let (page, within) = self.place(self.shape.cell(index));
        &mut self.pages.page_mut(page)[within]
    }

    /// A cell's neighbours in the order of [`MOVES`]. Those off the grid are blank.
    #[inline(always)]
    pub fn around(&mut self, index: usize) -> [T; 8] {
        let (shape, cell, side) = (self.shape, self.shape.cell(index), 1_usize << self.shift);
        let is_within = |at: usize, count: usize| (at + 1) & (side - 1) > 1 && at + 1 < count;
        if !is_within(cell.row, shape.rows) || !is_within(cell.col, shape.cols) {
            return self.around_an_edge(cell);
        }
        let ((page, within), blank) = (self.place(cell), self.blank);
        let Some(items) = self.pages.page(page) else { return [blank; 8] };
        std::array::from_fn(|way| items[within.wrapping_add_signed(MOVES[way].0 * side as isize + MOVES[way].1)])
    }

    fn around_an_edge(&mut self, cell: Cell) -> [T; 8] {
        std::array::from_fn(|direction| {
            let next = self.shape.beside(cell, direction);
            if self.shape.contains(next) { self.at(next) } else { self.blank }
        })
    }

    /// The squares of the pages, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Extent> + use<T> {
        self.parts_of([0..self.shape.rows, 0..self.shape.cols])
    }

    fn parts_of(&self, [rows, cols]: Extent) -> impl Iterator<Item = Extent> + use<T> {
        let shift = self.shift;
        let cut = move |all: std::ops::Range<usize>| {
            (all.start >> shift..all.end.div_ceil(1 << shift))
                .map(move |square| all.start.max(square << shift)..all.end.min((square + 1) << shift))
        };
        cut(rows).flat_map(move |rows| cut(cols.clone()).map(move |cols| [rows.clone(), cols]))
    }

    /// The cells of an extent, row by row.
    pub fn read(&mut self, extent: &Extent) -> Result<Vec<T>> {
        let [all_rows, all_cols] = extent;
        let mut cells = zeroed(all_rows.len() * all_cols.len())?;
        for [rows, cols] in self.parts_of(extent.clone()) {
            let ((page, first), shift, blank) = (self.place(Cell::new(rows.start, cols.start)), self.shift, self.blank);
            let items = self.pages.page(page);
            for (line, row) in rows.enumerate() {
                let out =
                    &mut cells[(row - all_rows.start) * all_cols.len() + cols.start - all_cols.start..][..cols.len()];
                match items {
                    Some(items) => out.copy_from_slice(&items[first + (line << shift)..][..cols.len()]),
                    None => out.fill(blank),
                }
            }
        }
        self.pages.check().map(|()| cells)
    }

    /// Writes the cells of an extent. A blank page that they would leave blank takes no room.
    pub fn write(&mut self, extent: &Extent, cells: &[T]) -> Result<()> {
        let [all_rows, all_cols] = extent;
        let blanks = [self.blank; SIDE];
        for [rows, cols] in self.parts_of(extent.clone()) {
            let ((page, first), shift) = (self.place(Cell::new(rows.start, cols.start)), self.shift);
            let line_of = |row: usize| {
                &cells[(row - all_rows.start) * all_cols.len() + cols.start - all_cols.start..][..cols.len()]
            };
            let is_blank = |row| {
                bytemuck::cast_slice::<T, u8>(line_of(row)) == bytemuck::cast_slice::<T, u8>(&blanks[..cols.len()])
            };
            if rows.clone().all(is_blank) && self.pages.page(page).is_none() {
                continue;
            }
            let items = self.pages.page_mut(page);
            for (line, row) in rows.enumerate() {
                items[first + (line << shift)..][..cols.len()].copy_from_slice(line_of(row));
            }
        }
        self.pages.check()
    }
}

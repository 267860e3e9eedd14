//! A grid in temporary storage, of which any part can be read or written.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bytemuck::{CheckedBitPattern, NoUninit, Zeroable};
use ndarray::{Array2, ArrayView2};

use super::{Extent, Store, Workspace};
use crate::cells::bits;
use crate::grid::{BitGrid, Shape};
use crate::{Cell, Error, Grid, InstructionSet, Result, Task, ValueType, Values, View, each_type, zeroed};

/// The values of a grid and which of them are valid. It takes as much storage as the values, and a byte a cell more in
/// rows that have an invalid one.
///
/// # Examples
/// ```
/// use landbridge::{Cell, Grid, SpilledGrid, ValueType, Workspace};
///
/// let new_spill = || Ok(Box::new(std::io::Cursor::new(Vec::new())) as _);
/// let workspace = Workspace { bytes: 1 << 20, new_spill, max_side: usize::MAX };
/// let mut spilled = SpilledGrid::new((2, 2), ValueType::I32, false, &workspace)?;
/// for (row, cells) in [[1, 2], [0, 4]].into_iter().enumerate() {
///     spilled.write(Cell::new(row, 0), &Grid::new(ndarray::arr2(&[cells]).view()).with_nodata(0))?;
/// }
/// assert_eq!(spilled.rows(1..2)?.grid().count_valid()?, 1);
/// # Ok::<(), landbridge::Error>(())
/// ```
pub struct SpilledGrid {
    pub(crate) shape: Shape,
    /// It has no cells, and tells their type.
    sample: Values,
    values: Mutex<Store>,
    /// True for an invalid cell, so that what was never written is valid.
    gaps: Option<Mutex<Store>>,
    workspace: Workspace,
}

/// A part of a [`SpilledGrid`].
pub struct GridPiece {
    /// Those of invalid cells too.
    pub values: Values,
    /// `None` if all are.
    pub valid: Option<Array2<bool>>,
    wraps: bool,
}

impl GridPiece {
    /// Its valid cells.
    pub fn grid(&self) -> Grid<'_> {
        let grid = Grid::new(self.values.view()).with_seam(self.wraps);
        match &self.valid {
            Some(valid) => grid.with_valid(valid.view()).expect("both were read in one shape"),
            None => grid,
        }
    }
}

impl SpilledGrid {
    /// A grid of this many rows and columns, which `wraps` if it has a [seam](Grid::with_seam). Each cell must be
    /// written before it is read.
    ///
    /// # Errors
    /// [`Error::Spill`].
    pub fn new(
        (rows, cols): (usize, usize),
        value_type: ValueType,
        wraps: bool,
        workspace: &Workspace,
    ) -> Result<Self> {
        let sample = Values::from_keys(value_type, Shape::new(0, 0), &mut |_, _| {})?;
        let shape = Shape { wraps: wraps && cols >= 3, ..Shape::new(rows, cols) };
        Ok(Self { shape, sample, values: Mutex::new(workspace.store()?), gaps: None, workspace: *workspace })
    }

    /// The type of its cells.
    pub fn value_type(&self) -> ValueType {
        self.sample.view().value_type()
    }

    /// Whether any cell is invalid.
    pub fn has_gaps(&self) -> bool {
        self.gaps.is_some()
    }

    /// Writes some cells for the first time, from `first` on.
    ///
    /// # Errors
    /// [`Error::OtherRows`] if they have another type or do not fit; [`Error::Spill`].
    pub fn write(&mut self, first: Cell, cells: &Grid) -> Result<()> {
        self.write_with(first, cells.view(), &BitGrid::valid(cells, InstructionSet::best())?)
    }

    pub(crate) fn write_with(&mut self, first: Cell, values: View, valid: &BitGrid) -> Result<()> {
        self.overwrite(first, values)?;
        if valid.is_full() {
            return Ok(());
        }
        if self.gaps.is_none() {
            let mut gaps = self.workspace.store()?;
            gaps.write(self.shape.len() as u64, &[0_u8])?;
            self.gaps = Some(Mutex::new(gaps));
        }
        let mut gaps = locked(self.gaps.as_ref().expect("it has just been made"));
        let mut flags = zeroed::<u8>(valid.shape.cols)?;
        for row in (0..valid.shape.rows).filter(|&row| bits::count(valid.row(row)) < valid.shape.cols) {
            flags.fill(0);
            bits::for_each_clear(valid.row(row), flags.len(), |col| flags[col] = 1);
            gaps.write(self.shape.index(Cell::new(first.row + row, first.col)) as u64, &flags)?;
        }
        Ok(())
    }

    /// Gives some cells other values, and leaves the same ones valid.
    pub(crate) fn overwrite(&mut self, first: Cell, values: View) -> Result<()> {
        let (rows, cols) = values.dim();
        if values.value_type() != self.value_type()
            || first.row + rows > self.shape.rows
            || first.col + cols > self.shape.cols
        {
            return Err(Error::OtherRows);
        }
        each_type!(View, values, array => write_rows(&mut locked(&self.values), self.shape, first, array))
    }

    /// Reads some whole rows.
    ///
    /// # Errors
    /// [`Error::Spill`].
    pub fn rows(&self, rows: Range<usize>) -> Result<GridPiece> {
        Ok(GridPiece { wraps: self.shape.wraps, ..self.read(&[rows, 0..self.shape.cols])? })
    }

    /// Visits it from the top, in strips that take half of the workspace. `visit` is given the number of the first row.
    ///
    /// # Errors
    /// Those of `visit`; [`Error::Spill`].
    pub fn for_each_strip<E: From<Error>>(
        &self,
        mut visit: impl FnMut(usize, GridPiece) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        self.workspace.strips(self.shape).try_for_each(|rows| visit(rows.start, self.rows(rows)?))
    }

    /// The value of one cell, if it is valid.
    ///
    /// # Errors
    /// [`Error::Spill`].
    pub fn get(&self, Cell { row, col }: Cell) -> Result<Option<crate::Number>> {
        Ok(self.read(&[row..row + 1, col..col + 1])?.grid().get(Cell::default()))
    }

    /// Reads a tile, which has no seam.
    pub(crate) fn read(&self, extent: &Extent) -> Result<GridPiece> {
        Task::unnamed().advance(0)?;
        let store = &mut locked(&self.values);
        let values = each_type!(View, self.sample.view(), like => read_rows(store, self.shape, extent, like)?.into());
        let of_flags = ArrayView2::from_shape((0, 0), &[false; 0]).expect("it has no cells");
        let gaps =
            self.gaps.as_ref().map(|gaps| read_rows(&mut locked(gaps), self.shape, extent, of_flags)).transpose()?;
        let has_any = |gaps: &Array2<bool>| gaps.fold(false, |any, &is_gap| any | is_gap);
        Ok(GridPiece { values, valid: gaps.filter(has_any).map(|gaps| gaps.mapv_into(|is_gap| !is_gap)), wraps: false })
    }
}

fn locked(store: &Mutex<Store>) -> MutexGuard<'_, Store> {
    store.lock().unwrap_or_else(PoisonError::into_inner)
}

fn write_rows<T: NoUninit>(store: &mut Store, shape: Shape, first: Cell, cells: ArrayView2<T>) -> Result<()> {
    let at_a_time = if cells.ncols() == shape.cols { cells.len() } else { cells.ncols() };
    let cells = cells.as_standard_layout();
    for (row, cells) in (first.row..).zip(cells.as_slice().expect("the layout is standard").chunks(at_a_time.max(1))) {
        let start = shape.index(Cell::new(row, first.col)) * size_of::<T>();
        store.write::<u8>(start as u64, bytemuck::cast_slice(cells))?;
    }
    Ok(())
}

fn read_rows<T>(store: &mut Store, shape: Shape, [rows, cols]: &Extent, _like: ArrayView2<T>) -> Result<Array2<T>>
where
    T: CheckedBitPattern + Zeroable,
{
    let part = Shape::new(rows.len(), cols.len());
    let mut cells = zeroed::<T>(part.len())?;
    // In words, so that it is aligned for any type.
    let mut line = zeroed::<u64>((part.cols * size_of::<T>()).div_ceil(8))?;
    let line = &mut bytemuck::cast_slice_mut::<u64, u8>(&mut line)[..part.cols * size_of::<T>()];
    for (row, cells) in rows.clone().zip(cells.chunks_mut(part.cols.max(1))) {
        store.read_into((shape.index(Cell::new(row, cols.start)) * size_of::<T>()) as u64, line)?;
        cells.copy_from_slice(bytemuck::checked::try_cast_slice(line).map_err(|_| Error::OtherRows)?);
    }
    Ok(part.array(cells))
}

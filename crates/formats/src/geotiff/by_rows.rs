//! Writing a GeoTIFF whose rows come a few at a time.

use std::io::{Seek, Write};

use landbridge::{Task, each_type, zeroed};

use super::sink::{Description, Sink, TILE};
use crate::model::GridOutput;
use crate::{Result, cells};

pub(crate) struct RowSink<W: Write + Seek> {
    sink: Sink<W>,
    /// One row of tiles, of which `rows_held` rows are filled.
    cells: Vec<u8>,
    rows_held: usize,
    line_bytes: usize,
    tile_line_bytes: usize,
    marker: Vec<u8>,
}

impl<W: Write + Seek> RowSink<W> {
    pub fn new(out: W, first: &GridOutput<'_>, tile_rows: usize) -> Result<Self> {
        let description = Description::of(first, tile_rows)?;
        let size = cells::kind_and_size(description.value_type).1;
        let line_bytes = first.georeference.dim().1 * size;
        let sink = Sink::new(out, &description)?;
        Ok(Self {
            sink,
            cells: zeroed(tile_rows * line_bytes)?,
            rows_held: 0,
            line_bytes,
            tile_line_bytes: TILE * size,
            marker: description.marker(),
        })
    }

    /// Takes whole rows.
    pub fn add(&mut self, strip: &GridOutput<'_>) -> Result<()> {
        if strip.valid.is_none() {
            return each_type!(View, strip.values, array => {
                self.add_bytes(bytemuck::cast_slice(array.as_standard_layout().as_slice().expect("the layout is standard")))
            });
        }
        let ((rows, cols), mut line) = (strip.values.dim(), zeroed(self.line_bytes)?);
        (0..rows).try_for_each(|row| {
            strip.copy_row(row, 0..cols, &self.marker, &mut line);
            self.add_bytes(&line)
        })
    }

    fn add_bytes(&mut self, mut rows: &[u8]) -> Result<()> {
        while !rows.is_empty() {
            let room = self.cells.len() - self.rows_held * self.line_bytes;
            let taken = rows.split_off(..room.min(rows.len())).expect("no more than there is");
            if taken.len() == room {
                self.write_tiles(taken)?;
            } else {
                self.cells[self.rows_held * self.line_bytes..][..taken.len()].copy_from_slice(taken);
                self.rows_held += taken.len() / self.line_bytes;
            }
        }
        Ok(())
    }

    /// Writes a row of tiles from the rows that are held, and then `more`.
    fn write_tiles(&mut self, more: &[u8]) -> Result<()> {
        let Self { line_bytes, tile_line_bytes, .. } = *self;
        let held = &self.cells[..std::mem::take(&mut self.rows_held) * line_bytes];
        let is_short = held.len() + more.len() < self.cells.len();
        self.sink.add_tiles(line_bytes.div_ceil(tile_line_bytes), &Task::unnamed(), |index, tile| {
            let part = index * tile_line_bytes..line_bytes.min((index + 1) * tile_line_bytes);
            if is_short || part.len() < tile_line_bytes {
                tile.fill(0);
            }
            for (line, out) in
                held.chunks(line_bytes).chain(more.chunks(line_bytes)).zip(tile.chunks_mut(tile_line_bytes))
            {
                out[..part.len()].copy_from_slice(&line[part.clone()]);
            }
        })
    }

    pub fn finish(mut self) -> Result<W> {
        if self.rows_held > 0 {
            self.write_tiles(&[])?;
        }
        self.sink.finish()
    }
}

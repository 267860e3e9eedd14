//! Writing a whole grid as a GeoTIFF.

use std::io::{Seek, Write};
use std::ops::Range;

use landbridge::{Cell, RunLabels, Task, ValueType};

use super::sink::{Description, Sink, TILE};
use crate::Result;
use crate::model::GridOutput;
use landbridge_geo::Georeference;

pub(crate) fn write(out: impl Write + Seek, output: &GridOutput<'_>) -> Result<()> {
    write_as(true, out, output)
}

fn write_as(may_be_classic: bool, out: impl Write + Seek, output: &GridOutput<'_>) -> Result<()> {
    let description = Description { may_be_classic, ..Description::of(output, TILE)? };
    let marker = description.marker();
    write_tiles(out, &description, |row, cols, line| output.copy_row(row, cols, &marker, line))
}

/// The georeference has the shape of the labels.
pub(crate) fn write_runs(out: impl Write + Seek, georeference: &Georeference, labels: &RunLabels) -> Result<()> {
    const { assert!(TILE.is_multiple_of(RunLabels::COLUMN_STEP)) };
    write_tiles(out, &Description::of_numbers(georeference, ValueType::U32, TILE), |row, cols, line| {
        labels.paint(Cell::new(row, cols.start), &mut bytemuck::cast_slice_mut(line)[..cols.len()]);
    })
}

/// `fill` puts some columns of one row at the start of a tile's line.
fn write_tiles(
    out: impl Write + Seek,
    description: &Description,
    fill: impl Fn(usize, Range<usize>, &mut [u8]) + Sync,
) -> Result<()> {
    let (rows, cols) = description.georeference.dim();
    let mut sink = Sink::new(out, description)?;
    let across = cols.div_ceil(TILE);
    let count = across * rows.div_ceil(TILE);
    sink.add_tiles(count, &Task::begin("writing", count as u64), |index, tile| {
        let (top, left) = (index / across * TILE, index % across * TILE);
        if top + TILE > rows || left + TILE > cols {
            tile.fill(0);
        }
        for (row, line) in (top..rows).zip(tile.chunks_mut(tile.len() / TILE)) {
            fill(row, left..cols.min(left + TILE), line);
        }
    })?;
    sink.finish().map(drop)
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};

    use super::*;
    use crate::geotiff::read::read;
    use crate::model::ReadOptions;

    /// The writer takes this form by itself only past 4 GB.
    #[test]
    fn bigtiff_keeps_cells_and_tags() {
        let values = ndarray::Array2::from_shape_fn((300, 600), |(row, col)| (row * 1000 + col) as u32);
        let map = Georeference::new(300, 600, [10.0, 2.0, 0.0, 50.0, 0.0, -3.0], None).unwrap();
        let output = GridOutput { nodata: Some(7.into()), ..GridOutput::new(values.view(), &map) };
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("big.tif");
        write_as(false, File::create(&path).unwrap(), &output).unwrap();
        assert!(fs::read(&path).unwrap()[2..4].contains(&43), "43 is BigTIFF's version");
        let copy = read(&path, &ReadOptions::default()).unwrap();
        assert!(copy.values == values.into());
        assert_eq!((copy.nodata, copy.georeference.transform()), (Some(7.into()), map.transform()));
    }
}

//! Writing NumPy's .npy.

use std::io::Write;

use landbridge::{Number, Task, ValueType, zeroed};

use crate::model::GridOutput;
use crate::{Result, cells};

/// The magic string, version 1.0 and the header's length take 10 bytes, and the cells start at a multiple of 64.
const HEADER_LEN: usize = 128 - 10;

fn stored_type(output: &GridOutput<'_>) -> ValueType {
    if output.scaling.is_some() { ValueType::F64 } else { output.values.value_type() }
}

pub(super) fn write_header(out: &mut dyn Write, output: &GridOutput<'_>) -> Result<()> {
    let (rows, cols) = output.georeference.dim();
    let (kind, size) = cells::kind_and_size(stored_type(output));
    let order = if cfg!(target_endian = "big") { '>' } else { '<' };
    let header = format!("{{'descr': '{order}{kind}{size}', 'fortran_order': False, 'shape': ({rows}, {cols}), }}");
    out.write_all(b"\x93NUMPY\x01\x00")?;
    out.write_all(&(HEADER_LEN as u16).to_le_bytes())?;
    writeln!(out, "{header:0$}", HEADER_LEN - 1)?;
    Ok(())
}

pub(super) fn write(out: &mut dyn Write, output: &GridOutput<'_>) -> Result<()> {
    write_header(out, output)?;
    write_rows(out, output, &Task::begin("writing", output.values.dim().0 as u64))
}

pub(super) fn write_rows(out: &mut dyn Write, output: &GridOutput<'_>, task: &Task) -> Result<()> {
    let ((rows, cols), value_type) = (output.values.dim(), stored_type(output));
    let size = cells::kind_and_size(value_type).1;
    let mut line = zeroed::<u8>(cols * size)?;
    if output.scaling.is_some() || value_type.is_float() && (output.nodata.is_some() || output.valid.is_some()) {
        return output.for_each_row(task, |_, floats| {
            for (cell, &float) in line.chunks_mut(size).zip(floats) {
                let real = output.scaling.map_or(float, |scaling| scaling.real(Number::F64(float)));
                match value_type {
                    ValueType::F32 => cell.copy_from_slice(&(real as f32).to_ne_bytes()),
                    _ => cell.copy_from_slice(&real.to_ne_bytes()),
                }
            }
            Ok(out.write_all(&line)?)
        });
    }
    let marker = output.marker(value_type)?.map(|marker| cells::native_bytes(marker, value_type)).unwrap_or_default();
    for row in 0..rows {
        output.copy_row(row, 0..cols, &marker, &mut line);
        out.write_all(&line)?;
        task.advance(1)?;
    }
    Ok(())
}

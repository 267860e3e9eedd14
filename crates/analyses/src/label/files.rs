//! Labelling from files to files.

use landbridge::Cell;
use landbridge_formats::write::write_label_runs;
use landbridge_map::{Map, Result, Stage, Writer};

use super::budget::Labelling;
use super::options::Options;
use super::run::{expect_a_selected_cell, run, run_on};
use super::strips::InStrips;
use super::summary::Count;
use crate::shared::large::Demands;
use crate::shared::{Answer, Input, Job};

/// Each row of runs has some words of its own. From this width on they take under half a byte a cell, which the budget
/// allows for.
const LEAST_COLUMNS_FOR_RUNS: usize = 256;

/// Labels from files to files: in strips if that is the only way to keep within a limit on memory, and with no grid of
/// labels if no output needs one.
pub fn answer(options: &Options, job: &Job) -> Result<Answer> {
    let Input::Rasters(..) = job.input else { return job.deliver(&run(options, job)?) };
    let demands = Labelling { options, job, measures_patches: options.measures_patches(job.files)? };
    options.expect_a_use_for_the_depth(job.files)?;
    if let Some((strips, portions)) = options.memory.strips(job, &demands)? {
        let count = InStrips { strips, options, job, portions }.run()?;
        return Answer::in_strips(job.printing, count.regions as u64, || Ok(count.json()), || Ok(count.summary()));
    }
    let map = job.map(demands.need())?;
    if demands.needs_a_grid_of_labels() || map.georeference().dim().1 < LEAST_COLUMNS_FOR_RUNS {
        return job.deliver(&run_on(map, options, job)?);
    }
    label_as_runs(&map, options, job)
}

/// A grid of labels is slow to clear, fill and copy. This counts the regions and writes a GeoTIFF without one.
fn label_as_runs(map: &Map, given: &Options, job: &Job) -> Result<Answer> {
    let Job { files, printing, context, .. } = *job;
    context.stage(Stage::Analysing);
    let options = given.on(map, context)?;
    let labels = map.with_file_name(landbridge::label_runs(&map.grid(), &options))?;
    expect_a_selected_cell(map, &options, labels.count())?;
    let count = Count { regions: labels.count(), dim: labels.dim() };
    let read_row = |row, out: &mut [u32]| labels.paint(Cell::new(row, 0), out);
    let summary = printing.summary.then(|| count.summary_with_areas(map, &options, read_row)).transpose()?;
    if let Some(path) = files.path_of("out") {
        context.stage(Stage::Writing(path));
        let mut writer = Writer::new(map, context);
        writer.file(path, |file| context.in_thread_pool(|| write_label_runs(file, map.georeference(), &labels)))?;
        writer.companions(path)?;
        writer.commit()?;
    }
    Ok(count.answer(printing, summary))
}

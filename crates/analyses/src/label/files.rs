//! Choosing between labelling files in memory and in strips.

use std::path::{Path, PathBuf};

use landbridge::{Cell, MAX_CELLS};
use landbridge_formats::extension;
use landbridge_formats::raster::{ReadOptions, StripReader, mosaic_name, must_be_read_whole};
use landbridge_formats::write::{GridFormat, write_label_runs};
use landbridge_map::memory::{MEGABYTE, Machine, TRIFLE, megabytes, room_short_of};
use landbridge_map::{Context, Error, Map, Mask, Need, Result, Stage, Writer};

use super::budget::{Demands, PROGRAM_BYTES};
use super::options::Options;
use super::run::{NEED, expect_a_selected_cell, run, run_on};
use super::strips::InStrips;
use super::summary::Count;
use crate::shared::{Answer, Input, Job};

/// Each thread takes room of its own, so a low limit allows fewer.
const MEGABYTES_A_THREAD: usize = 64;
/// A cap on a process counts what its lists have reserved, which is up to twice what they fill.
const RESERVED_PER_BYTE: usize = 2;
/// The text itself, and a cell for every two bytes of it while that is parsed.
const BYTES_A_BYTE_OF_TEXT: usize = 14;

/// Each row of runs has some words of its own. From this width on they take under half a byte a cell, which the budget
/// allows for.
const LEAST_COLUMNS_FOR_RUNS: usize = 256;

/// Labels from files to files: in strips if that is the only way to keep within a limit on memory, and with no grid of
/// labels if no output needs one.
pub fn answer(options: &Options, job: &Job) -> Result<Answer> {
    let Input::Rasters(inputs, reading) = job.input else { return job.deliver(&run(options, job)?) };
    let Job { files, printing, context, .. } = *job;
    let from_files = FileJob { inputs, reading, options, job };
    options.measures_patches(files)?;
    options.expect_a_use_for_the_depth(files)?;
    if let Some(strips) = from_files.in_strips(context)? {
        let count = strips.run(context)?;
        return Ok(
            count.answer(printing, printing.summary.then(|| count.summary() + " It ran in strips, to save memory."))
        );
    }
    let map = job.map(from_files.need())?;
    if from_files.needs_a_grid_of_labels() || map.georeference().dim().1 < LEAST_COLUMNS_FOR_RUNS {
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

struct FileJob<'a> {
    inputs: &'a [PathBuf],
    reading: &'a ReadOptions,
    options: &'a Options,
    job: &'a Job<'a>,
}

impl<'a> FileJob<'a> {
    /// The memory that the job is sure to fill if it runs in memory, on a map of any shape.
    fn need(&self) -> Need {
        if self.needs_a_grid_of_labels() { NEED } else { Need::default() }
    }

    /// Only the count and a GeoTIFF of the labels can do without one.
    fn needs_a_grid_of_labels(&self) -> bool {
        let is_geotiff = |path| GridFormat::named_by(path) == Some(GridFormat::GeoTiff);
        self.job.printing.steps
            || self.options.zonal.files().next().is_some()
            || self.job.files.wanted().any(|(option, path)| option != "out" || !is_geotiff(path))
    }

    /// The job in strips, or `None` if it is to run in memory. Without `memory`, a job that cannot run in strips is tried
    /// in memory all the same. Under a cap such as `ulimit -v`, less than `memory` may be used.
    fn in_strips(&self, context: Context) -> Result<Option<InStrips<'a>>> {
        let read_whole = must_be_read_whole(self.inputs)?;
        // Even its header may be a long read, and a pipe can be read only once.
        if let Some(file) = read_whole.as_ref().filter(|file| self.options.memory.is_none() || !file.is_file()) {
            if self.options.memory.is_some() && file.exists() {
                context.warn(format!(
                    "{}: its size is not known until it is read, so `memory` may be passed",
                    file.display()
                ));
            }
            return Ok(None);
        }
        let name = mosaic_name(self.inputs);
        context.stage(Stage::Reading(Path::new(&name)));
        self.expect_room_to_read_text(&name)?;
        let mut reader = StripReader::open(self.inputs, self.reading)?;
        let header =
            |reader: &StripReader| Map::of_strips(name.clone(), reader).read_from_files(self.inputs, self.reading);
        let uncut = header(&reader)?;
        let find_mask =
            |context| self.job.mask.map(|file| Mask::new(file, &uncut, self.job.inputs, context)).transpose();
        // Its warnings wait until it is known how the job runs.
        if let Some(mask) = find_mask(Context { listener: None, ..context })? {
            reader = reader.cut_to(mask.window);
        }
        let map = header(&reader)?;
        let demands = self.demands(&reader, context.usable_threads())?;
        let (rows, cols) = demands.dim;
        let in_memory = demands.in_memory();
        let limit = match self.options.memory {
            Some(limit) => limit.saturating_mul(MEGABYTE),
            None if in_memory < TRIFLE => TRIFLE,
            None => Machine::of_this_process().map_or(usize::MAX, |machine| machine.bytes / 2),
        };
        let may_run_in_memory = in_memory <= limit && rows * cols <= MAX_CELLS;
        let room = room_short_of(in_memory.min(limit).saturating_mul(RESERVED_PER_BYTE));
        if may_run_in_memory && room.is_none() {
            return Ok(None);
        }

        let capped = room.map_or(limit, |room| limit.min(PROGRAM_BYTES + room / RESERVED_PER_BYTE));
        let demands = self.demands(&reader, demands.threads.min((capped / MEGABYTE / MEGABYTES_A_THREAD).max(2)))?;
        // A cap is no reason to refuse: the reckoning is for the worst case, so the least costly way is tried.
        let limit = if room.is_some() { capped.max(demands.least_limit()).min(limit) } else { limit };
        let can_stream = self.option_that_needs_it_whole(demands.out).is_none() && read_whole.is_none();
        if may_run_in_memory && (in_memory <= limit || !can_stream) {
            return Ok(None);
        }
        let obstacle = if let Some(option) = self.option_that_needs_it_whole(demands.out) {
            format!("{option} needs the whole map in memory")
        } else if let Some(file) = read_whole {
            cannot_be_read_in_strips(&file, map.name())
        } else if let Some(portions) = demands.within(limit) {
            context.in_thread_pool(|| reader.probe())?;
            if let times @ 4.. = demands.reading.block_rows / portions.rows_read {
                context.warn(format!(
                    "{}: each of its blocks is decoded {times} times over; more `memory` is faster",
                    map.name()
                ));
            }
            return Ok(Some(InStrips {
                reader,
                map,
                mask: find_mask(context)?,
                options: self.options,
                job: self.job,
                portions,
            }));
        } else {
            let least = demands.least_limit();
            let has_large_blocks = demands.reading.fixed_bytes > least / 4;
            let advice = " (less after gdal_translate -co TILED=YES -co INTERLEAVE=BAND)";
            let least = if rows * cols <= MAX_CELLS { least.min(in_memory) } else { least };
            let needs =
                format!("it needs a `memory` of {}{}", megabytes(least), if has_large_blocks { advice } else { "" });
            if self.options.memory.is_some() {
                return map.with_file_name(Err(Error::too_large(needs)));
            }
            needs
        };
        let trouble = if rows * cols > MAX_CELLS {
            format!("{rows} × {cols} cells are past the limit of {MAX_CELLS} cells in memory")
        } else if self.options.memory.is_some() {
            may_pass_the_limit(in_memory)
        } else if let Err(error) = self.need().check((rows, cols), reader.value_type()) {
            error.cause
        } else {
            return Ok(None);
        };
        map.with_file_name(Err(Error::too_large(format!("{obstacle}; {trouble}"))))
    }

    /// Text has no header: its size in cells is known only once it is read.
    fn expect_room_to_read_text(&self, name: &str) -> Result<()> {
        let Some(limit) = self.options.memory else { return Ok(()) };
        for file in self.inputs.iter().filter(|file| matches!(extension(file).as_str(), "csv" | "tsv" | "asc")) {
            let len = file.metadata().map_or(0, |file| file.len() as usize);
            let bytes = len.saturating_mul(BYTES_A_BYTE_OF_TEXT).saturating_add(PROGRAM_BYTES);
            if bytes > limit.saturating_mul(MEGABYTE) {
                let cause = format!("{}; {}", cannot_be_read_in_strips(file, name), may_pass_the_limit(bytes));
                return Err(Error::too_large(cause).in_file(name));
            }
        }
        Ok(())
    }

    fn option_that_needs_it_whole(&self, out: Option<GridFormat>) -> Option<String> {
        if let Some(option) =
            ["polygons", "class_table", "picture", "report"].into_iter().find(|option| self.job.files.wants(option))
        {
            Some(format!("`{option}`"))
        } else if self.options.edge_depth.is_some() {
            Some("`edge_depth`".into())
        } else if self.job.printing.steps {
            Some("`explain`".into())
        } else if matches!(out, Some(GridFormat::Asc | GridFormat::Csv)) {
            Some("writing `out` as .asc or .csv".into())
        } else {
            None
        }
    }

    fn demands(&self, reader: &StripReader, threads: usize) -> Result<Demands> {
        let georeference = &reader.header().georeference;
        let wants = |option| self.job.files.wants(option);
        Ok(Demands {
            dim: georeference.dim(),
            threads,
            reading: reader.cost(threads)?,
            read_bytes_a_cell: reader.bytes_a_cell() + if self.job.mask.is_some() { 2 } else { 0 },
            has_mask: self.job.mask.is_some(),
            zonal_layers: self.options.zonal.files().count(),
            has_patch_figures: self.options.measures_patches(self.job.files)?,
            out: self.job.files.path_of("out").map(|path| GridFormat::for_path(path, georeference)).transpose()?,
            has_table: wants("table"),
            has_sizes: self.options.size.least().drops_any() || self.job.printing.summary,
            has_polygons: wants("polygons"),
            has_view: wants("picture") || wants("report") || self.job.printing.steps,
        })
    }
}

/// `name` is that of the whole map, with which the message starts.
fn cannot_be_read_in_strips(file: &Path, name: &str) -> String {
    let file = Some(file.display().to_string()).filter(|file| file != name);
    format!("{} cannot be read in strips, as GeoTIFF, .hgt and .npy can", file.as_deref().unwrap_or("it"))
}

fn may_pass_the_limit(bytes: usize) -> String {
    format!("at worst that takes {}, so raise `memory` or leave it out", megabytes(bytes))
}

//! Choosing between a run in memory and one in strips.

use std::path::{Path, PathBuf};

use landbridge::MAX_CELLS;
use landbridge_formats::extension;
use landbridge_formats::raster::{StripReader, mosaic_name, must_be_read_whole};
use landbridge_formats::write::GridFormat;
use landbridge_map::memory::{MEGABYTE, Machine, TRIFLE, megabytes, room_short_of};
use landbridge_map::{Context, Error, Map, Mask, Result, Stage};

use super::MemoryOption;
use super::budget::{Demands, PROGRAM_BYTES, Source};
use super::strips::Strips;
use crate::shared::{Input, Job};

/// Each thread takes room of its own, so a low limit allows fewer.
const MEGABYTES_A_THREAD: usize = 64;
/// A cap on a process counts what its lists have reserved, which is up to twice what they fill.
const RESERVED_PER_BYTE: usize = 2;
/// The text itself, and a cell for every two bytes of it while that is parsed.
const BYTES_A_BYTE_OF_TEXT: usize = 14;

impl MemoryOption {
    /// The job in strips, or `None` if it is to run in memory. Without `memory`, a job that cannot run in strips is tried
    /// in memory all the same. Under a cap such as `ulimit -v`, less than `memory` may be used.
    pub fn strips<'a, D: Demands>(&self, job: &'a Job<'a>, demands: &D) -> Result<Option<(Strips<'a>, D::Portions)>> {
        let (Input::Rasters(inputs, reading), context) = (&job.input, job.context) else { return Ok(None) };
        let read_whole = must_be_read_whole(inputs)?;
        // Even its header may be a long read, and a pipe can be read only once.
        if let Some(file) = read_whole.as_ref().filter(|file| self.memory.is_none() || !file.is_file()) {
            if self.memory.is_some() && file.exists() {
                context.warn(format!(
                    "{}: its size is not known until it is read, so `memory` may be passed",
                    file.display()
                ));
            }
            return Ok(None);
        }
        let name = mosaic_name(inputs);
        context.stage(Stage::Reading(Path::new(&name)));
        self.expect_room_to_read_text(inputs, &name)?;
        // The limit on cells is on what a mask leaves.
        let mut of_the_whole = (*reading).clone();
        of_the_whole.max_cells = if job.mask.is_some() { usize::MAX } else { reading.max_cells };
        let mut reader = StripReader::open(inputs, &of_the_whole)?;
        let header = |reader: &StripReader| Map::of_strips(name.clone(), reader).read_from_files(inputs, reading);
        let uncut = header(&reader)?;
        let find_mask = |context| job.mask.map(|file| Mask::new(file, &uncut, job.inputs, context)).transpose();
        // Its warnings wait until it is known how the job runs.
        if let Some(mask) = find_mask(Context { listener: None, ..context })? {
            reader = reader.cut_to(mask.window);
        }
        let map = header(&reader)?;
        let source = source_of(&reader, context.usable_threads(), job, demands)?;
        let (rows, cols) = source.dim;
        map.with_file_name(reading.check_size_under(usize::MAX, rows, cols))?;
        let in_memory = source.in_memory().saturating_add(demands.in_memory(&source));
        let limit = match self.memory {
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
        let threads = source.threads.min((capped / MEGABYTE / MEGABYTES_A_THREAD).max(2));
        let source = source_of(&reader, threads, job, demands)?;
        // A cap is no reason to refuse: the reckoning is for the worst case, so the least costly way is tried.
        let limit = if room.is_some() { capped.max(least_limit(demands, &source)).min(limit) } else { limit };
        let among_the_options = demands.obstacle(&map);
        let can_stream = among_the_options.is_none() && read_whole.is_none();
        if may_run_in_memory && (in_memory <= limit || !can_stream) {
            return Ok(None);
        }
        let obstacle = if let Some(option) = among_the_options {
            format!("{option} needs the whole map in memory")
        } else if let Some(file) = read_whole {
            cannot_be_read_in_strips(&file, map.name())
        } else if let Some((rows_read, portions)) = demands.within(&source, limit) {
            context.in_thread_pool(|| reader.probe())?;
            if let times @ 4.. = source.reading.block_rows / rows_read {
                context.warn(format!(
                    "{}: each of its blocks is decoded {times} times over; more `memory` is faster",
                    map.name()
                ));
            }
            let (mask, context) = (find_mask(context)?, Context { threads: Some(threads), ..context });
            job.files.check(&map, context)?;
            return Ok(Some((Strips { reader, map, mask, job, rows_read, context }, portions)));
        } else {
            let least = least_limit(demands, &source);
            let has_large_blocks = source.reading.fixed_bytes > least / 4;
            let advice = " (less after gdal_translate -co TILED=YES -co INTERLEAVE=BAND)";
            let least = if rows * cols <= MAX_CELLS { least.min(in_memory) } else { least };
            let needs =
                format!("it needs a `memory` of {}{}", megabytes(least), if has_large_blocks { advice } else { "" });
            if self.memory.is_some() {
                return map.with_file_name(Err(Error::too_large(needs)));
            }
            needs
        };
        let trouble = if rows * cols > MAX_CELLS {
            format!("{rows} × {cols} cells are past the limit of {MAX_CELLS} cells in memory")
        } else if self.memory.is_some() {
            may_pass_the_limit(in_memory)
        } else if let Err(error) = demands.need().check((rows, cols), reader.value_type()) {
            error.cause
        } else {
            return Ok(None);
        };
        map.with_file_name(Err(Error::too_large(format!("{obstacle}; {trouble}"))))
    }

    /// Text has no header: its size in cells is known only once it is read.
    fn expect_room_to_read_text(&self, inputs: &[PathBuf], name: &str) -> Result<()> {
        let Some(limit) = self.memory else { return Ok(()) };
        for file in inputs.iter().filter(|file| matches!(extension(file).as_str(), "csv" | "tsv" | "asc")) {
            let len = file.metadata().map_or(0, |file| file.len() as usize);
            let bytes = len.saturating_mul(BYTES_A_BYTE_OF_TEXT).saturating_add(PROGRAM_BYTES);
            if bytes > limit.saturating_mul(MEGABYTE) {
                let cause = format!("{}; {}", cannot_be_read_in_strips(file, name), may_pass_the_limit(bytes));
                return Err(Error::too_large(cause).in_file(name));
            }
        }
        Ok(())
    }
}

fn source_of<'a>(reader: &StripReader, threads: usize, job: &'a Job, demands: &impl Demands) -> Result<Source<'a>> {
    Ok(Source {
        job,
        dim: reader.header().georeference.dim(),
        threads,
        reading: reader.cost(threads)?,
        read_bytes_a_cell: reader.bytes_a_cell() + if job.mask.is_some() { 2 } else { 0 },
        zonal_layers: demands.zonal().files().count(),
    })
}

/// A limit that is enough, and within a tenth of the least that is.
fn least_limit(demands: &impl Demands, source: &Source) -> usize {
    let limits = std::iter::successors(Some(PROGRAM_BYTES), |limit| limit.checked_add(limit / 10));
    let mut whole_limits = limits.map(|limit| limit / MEGABYTE * MEGABYTE);
    whole_limits.find(|&limit| demands.within(source, limit).is_some()).unwrap_or(usize::MAX)
}

/// An [obstacle](Demands::obstacle) among the outputs: one that is not among these, or a grid in text.
pub fn file_that_needs_the_map(job: &Job, in_strips: &[&str]) -> Option<String> {
    let is_text = |path| matches!(GridFormat::named_by(path), Some(GridFormat::Asc | GridFormat::Csv));
    let of_a_file = job.files.wanted().find_map(|(option, path)| match in_strips.contains(&option) {
        false => Some(format!("`{option}`")),
        true => (is_text(path) && !job.files.holds_rows(option)).then(|| format!("writing `{option}` as .asc or .csv")),
    });
    of_a_file.or_else(|| first_given([("explain", job.printing.steps)]))
}

/// An [obstacle](Demands::obstacle) among some options, each with whether it is given.
pub fn first_given<const N: usize>(options: [(&str, bool); N]) -> Option<String> {
    options.into_iter().find(|&(_, is_given)| is_given).map(|(option, _)| format!("`{option}`"))
}

/// `name` is that of the whole map, with which the message starts.
fn cannot_be_read_in_strips(file: &Path, name: &str) -> String {
    let file = Some(file.display().to_string()).filter(|file| file != name);
    format!("{} cannot be read in strips, as GeoTIFF, .hgt and .npy can", file.as_deref().unwrap_or("it"))
}

fn may_pass_the_limit(bytes: usize) -> String {
    format!("at worst that takes {}, so raise `memory` or leave it out", megabytes(bytes))
}

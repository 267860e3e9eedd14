//! Sieving a map that does not fit in memory.

use landbridge::{count_specks_spilled, sieve_spilled};
use landbridge_map::{Lazy, Map, Need, Result, Writer};

use super::options::Options;
use super::run::{NEED, run};
use super::summary::Counts;
use crate::shared::large::{Demands, Source, Spilling, file_that_needs_the_map};
use crate::shared::{Answer, Job, ZonalOptions};

/// What a run in memory takes beside two copies of the map, when every cell is a speck.
const MOST_BYTES_A_CELL: usize = 48;

struct Sieving<'a> {
    given: &'a Options,
    job: &'a Job<'a>,
}

impl Demands for Sieving<'_> {
    type Portions = Spilling;

    fn need(&self) -> Need {
        NEED
    }

    fn in_memory(&self, source: &Source) -> usize {
        source.cells().saturating_mul(source.read_bytes_a_cell + MOST_BYTES_A_CELL)
    }

    fn obstacle(&self, _: &Map) -> Option<String> {
        file_that_needs_the_map(self.job, &["out"])
    }

    fn within(&self, source: &Source, limit: usize) -> Option<(usize, Spilling)> {
        source.spilling(limit)
    }

    fn zonal(&self) -> &ZonalOptions {
        &self.given.zonal
    }
}

pub fn answer(given: &Options, job: &Job) -> Result<Answer> {
    let Some((strips, Spilling { workspace, tile_rows })) = given.memory.strips(job, &Sieving { given, job })? else {
        return job.deliver(&run(given, job)?);
    };
    let context = strips.context;
    given.zonal.open(&strips.map, job)?;
    let options = given.on(&strips.map, context)?;
    let (map, mut cells) = strips.spill(&workspace)?;
    let changed_cells = map.with_file_name(sieve_spilled(&mut cells, &options, &workspace))?;

    let known = Lazy::default();
    let counts = || {
        known.get_or_find(|| {
            let [regions, specks_left] = map.with_file_name(count_specks_spilled(&cells, &options, &workspace))?;
            Ok(Counts { changed_cells, regions, specks_left })
        })
    };
    let summary = || {
        let mut valid_cells = 0;
        cells.for_each_strip(|_, strip| strip.grid().count_valid().map(|count| valid_cells += count))?;
        Ok(counts()?.in_words(valid_cells, options.once))
    };
    let answer = Answer::in_strips(job.printing, changed_cells as u64, || Ok(counts()?.json()), summary)?;
    let mut writer = Writer::new(&map, context);
    if let Some(path) = job.files.path_of("out") {
        writer.spilled_map_values(path, tile_rows, &cells, map.palette())?;
    }
    writer.commit()?;
    Ok(answer)
}

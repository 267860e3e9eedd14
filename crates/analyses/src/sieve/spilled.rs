//! Sieving a map that does not fit in memory.

use landbridge::{count_specks_spilled, sieve_spilled};
use landbridge_map::{Lazy, Result, Writer};

use super::options::Options;
use super::run::{NEED, run};
use super::summary::Counts;
use crate::shared::large::{Spilling, SpillingDemands, file_that_needs_the_map};
use crate::shared::{Answer, Job};

pub fn answer(given: &Options, job: &Job) -> Result<Answer> {
    let demands = SpillingDemands {
        need: NEED,
        most_bytes_a_cell: 48,
        has_tiles: false,
        zonal: &given.zonal,
        obstacle: &|_| file_that_needs_the_map(job, &["out"]),
    };
    let Some((strips, Spilling { workspace, tile_rows })) = given.memory.strips(job, &demands)? else {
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

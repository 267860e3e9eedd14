//! Reading a map from files.

use std::path::{Path, PathBuf};

use landbridge::MAX_CELLS;
use landbridge_formats::Result;
use landbridge_formats::raster::{self, ReadOptions, StripReader};

use crate::context::{Context, Stage};
use crate::map::Map;
use crate::memory::Need;

impl Map {
    /// Reads one raster file, or several on one lattice as one map. Where they overlap, the later valid cell wins.
    /// If a header tells that the map and the need certainly cannot fit in memory, no cell is read.
    pub fn open(paths: &[PathBuf], options: &ReadOptions, need: Need, context: Context) -> Result<Self> {
        let name = raster::mosaic_name(paths);
        context.stage(Stage::Reading(Path::new(&name)));
        if raster::must_be_read_whole(paths)?.is_none() {
            let reader = StripReader::open(paths, options)?;
            let (rows, cols) = reader.header().georeference.dim();
            // Past that limit, reading says so.
            if rows * cols <= MAX_CELLS
                && let Err(error) = need.check((rows, cols), reader.value_type())
            {
                context.in_thread_pool(|| reader.probe())?;
                return Err(error.in_file(name));
            }
        }
        let raster = context.in_thread_pool(|| raster::read_mosaic(paths, options))?;
        context.warn_of_each(&raster.warnings);
        Self::new(name, raster)?.read_from_files(paths, options)
    }

    /// [`Self::read_from`] one raster file or several.
    pub fn read_from_files(self, paths: &[PathBuf], options: &ReadOptions) -> Result<Self> {
        let mut source = std::path::absolute(&paths[0])?;
        if paths.len() > 1 {
            // No one tile may pass for the whole map.
            source.pop();
        }
        Ok(self.read_from(source, options.clone()))
    }
}

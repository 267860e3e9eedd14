//! Reading a map from files.

use std::path::{Path, PathBuf};

use landbridge::MAX_CELLS;
use landbridge_formats::Result;
use landbridge_formats::output::is_same_file;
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
        let mut source = std::path::absolute(&paths[0])?;
        if paths.len() > 1 {
            // No one tile may pass for the whole map.
            source.pop();
        }
        Ok(Self::new(name, raster)?.read_from(source, options.clone()))
    }

    /// Reads a raster that goes with this one: the same window of it, but with its own nodata value and layer.
    /// The map's own file is not read again.
    pub fn open_companion(&self, path: &Path, context: Context) -> Result<Self> {
        let mut options = ReadOptions::default();
        if let Some((own_path, own_options)) = self.source() {
            if is_same_file(own_path, path) {
                return Ok(self.clone());
            }
            options.bounds = own_options.bounds;
            options.max_cells = own_options.max_cells;
        }
        let companion = Self::open(&[path.to_owned()], &options, Need::default(), context)?;
        // A system that the user gave for one raster goes for those that are aligned with it, whatever their files say.
        let is_system_given = self.source().is_some_and(|(_, options)| options.crs.is_some());
        Ok(if is_system_given { companion.with_system(self.georeference().system()) } else { companion })
    }
}

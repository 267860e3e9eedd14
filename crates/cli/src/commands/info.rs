//! `landbridge info`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use landbridge_analyses::Reading;
use landbridge_map::{Context, info};

use crate::arguments::Running;
use crate::exit::{ANSWERED, print};
use crate::interrupt;
use crate::terminal::Terminal;

#[derive(Args)]
#[command(long_about = "Describe rasters and vector files: what you need to know before choosing flags.\n\n\
    For a raster: its size, cells, system, type, nodata value, range and classes. For a vector file: its layers, with \
    their geometry, features, system and fields.")]
#[command(after_help = "Examples:\n  \
    landbridge info cover.tif reserves.gpkg\n  \
    landbridge info N42E001.hgt --bounds 1.4,42.4,1.8,42.7 --json")]
pub(crate) struct Info {
    /// A raster or a vector file; each is described by itself
    #[arg(required = true)]
    file: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    running: Running,
}

impl Info {
    pub fn run(&self) -> Result<u8> {
        for path in &self.file {
            interrupt::before_reading(path);
            let terminal = Terminal::new(self.running.quiet);
            let context = Context::new(self.running.threads, &terminal);
            let info = info::of_file(path, &self.reading.options(), context)?;
            drop(terminal);
            print(if self.running.json { format!("{}\n", info.json) } else { info.words })?;
        }
        Ok(ANSWERED)
    }
}

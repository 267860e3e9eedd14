//! Where the water starts, and how high it stands.

use clap::Args;
use landbridge::{FloodOptions, Number};
use landbridge_map::{Context, Error, Map, Result};

use crate::shared::large::MemoryOption;
use crate::shared::parsers::{difference, height};
use crate::shared::{Neighbours, SourceOptions, ZonalOptions};

#[derive(Args)]
pub struct Options {
    /// Measure what is reached at these levels, which are taken in order; it needs starts or `from_rim`
    #[arg(long, value_name = "H,H...", value_delimiter = ',', value_parser = height)]
    level: Vec<Number>,
    /// Leave the depressions that are shallower than this out of the answer, the tables and the picture; grids keep them
    #[arg(long, value_name = "D", value_parser = difference, conflicts_with = "level")]
    pub min_depth: Option<Number>,
    /// Follow land instead of water: a cell is joined to a start while the sea is below its level
    #[arg(long)]
    pub falling: bool,
    /// Start from the whole edge of the map, even with `level`
    #[arg(long)]
    from_rim: bool,
    /// From the rim, let every void be an outlet; by default water passes through those that do not reach the edge
    #[arg(long)]
    pub drain_voids: bool,
    #[command(flatten)]
    pub neighbours: Neighbours<8>,
    #[command(flatten)]
    pub starts: SourceOptions,
    #[command(flatten)]
    pub memory: MemoryOption,
    #[command(flatten)]
    pub zonal: ZonalOptions,
}

impl Options {
    /// Each level once, in the order of the flood.
    pub fn levels(&self, has_starts: bool) -> Result<Vec<Number>> {
        if self.from_rim && has_starts {
            return Err(Error::invalid("`from_rim` and the starts both say where the flood begins; give only one"));
        }
        if !self.level.is_empty() && !self.from_rim && !has_starts {
            let start = if self.falling { "the mainland" } else { "the sea" };
            return Err(Error::invalid(format!(
                "`level` needs to know where the flood starts: give {start} as `select`, `sites`, `sources` or a cell, \
                 or give `from_rim` to start from the whole edge of the map"
            )));
        }
        let mut levels = self.level.clone();
        levels.sort_by(|one, other| one.partial_cmp(other).expect("the levels are finite"));
        levels.dedup();
        if self.falling {
            levels.reverse();
        }
        Ok(levels)
    }

    pub fn on(&self, map: &Map, context: Context) -> FloodOptions {
        if self.drain_voids && self.starts.are_given() {
            context.warn("`drain_voids` changes nothing here, since voids are walls to a flood from starts");
        }
        FloodOptions { upside_down: map.units().is_reversed(), ..self.for_engine(context) }
    }

    pub fn for_engine(&self, context: Context) -> FloodOptions {
        FloodOptions {
            falling: self.falling,
            drain_voids: self.drain_voids,
            connectivity: self.neighbours.connectivity,
            execution: context.execution(),
            ..FloodOptions::default()
        }
    }
}

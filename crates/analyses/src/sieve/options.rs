//! Which regions are specks.

use clap::{ArgGroup, Args};
use landbridge::SieveOptions;
use landbridge_map::{Area, Context, LeastSize, Map, Result};

use crate::shared::large::MemoryOption;
use crate::shared::parsers::count;
use crate::shared::{Neighbours, ZonalOptions};

#[derive(Args)]
#[command(group = ArgGroup::new("size").required(true))]
pub struct Options {
    /// A region of fewer cells than this is a speck; give this or `min_area`
    #[arg(long, value_name = "N", value_parser = count::<usize>, group = "size")]
    pub min_cells: Option<usize>,
    /// A region of less area than this is a speck, such as 1ha, 2km2 or 900 in map units squared
    #[arg(long, value_name = "AREA", group = "size")]
    pub min_area: Option<Area>,
    /// Stop after one pass, which gives the result of gdal_sieve and may leave specks
    #[arg(long)]
    pub once: bool,
    #[command(flatten)]
    pub neighbours: Neighbours<4>,
    #[command(flatten)]
    pub memory: MemoryOption,
    #[command(flatten)]
    pub zonal: ZonalOptions,
}

impl Options {
    pub fn on(&self, map: &Map, context: Context) -> Result<SieveOptions> {
        let least = LeastSize { cells: self.min_cells.unwrap_or(0), area: self.min_area };
        let (min_area, spacing) = least.area_on(map)?;
        Ok(SieveOptions {
            min_cells: least.cells,
            min_area,
            spacing,
            once: self.once,
            connectivity: self.neighbours.connectivity,
            execution: context.execution(),
        })
    }
}

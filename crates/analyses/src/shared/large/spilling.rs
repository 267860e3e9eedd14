//! What the analyses that copy their map to temporary files ask of memory.

use landbridge::Workspace;
use landbridge_map::{Map, Need};

use super::budget::{Demands, Source};
use crate::shared::ZonalOptions;

pub struct SpillingDemands<'a> {
    pub need: Need,
    /// What a run in memory takes for a cell of the worst map, beside two copies of that.
    pub most_bytes_a_cell: usize,
    /// Whether it works in tiles, whose borders must fit in memory.
    pub has_tiles: bool,
    pub zonal: &'a ZonalOptions,
    pub obstacle: &'a dyn Fn(&Map) -> Option<String>,
}

#[derive(Clone, Copy)]
pub struct Spilling {
    pub workspace: Workspace,
    /// Those of the GeoTIFFs that it writes.
    pub tile_rows: usize,
}

impl Demands for SpillingDemands<'_> {
    type Portions = Spilling;

    fn need(&self) -> Need {
        self.need
    }

    fn in_memory(&self, source: &Source) -> usize {
        source.cells().saturating_mul(source.read_bytes_a_cell + self.most_bytes_a_cell)
    }

    fn obstacle(&self, map: &Map) -> Option<String> {
        (self.obstacle)(map)
    }

    fn within(&self, source: &Source, limit: usize) -> Option<(usize, Spilling)> {
        let workspace = source.workspace(limit).filter(|own| !self.has_tiles || own.suits_tiles_of(source.dim))?;
        let (tile_rows, _) = source.tiles_within(workspace.bytes / 2, size_of::<f64>())?;
        Some((source.rows_within(source.left_of(limit)? / 2)?, Spilling { workspace, tile_rows }))
    }

    fn zonal(&self) -> &ZonalOptions {
        self.zonal
    }
}

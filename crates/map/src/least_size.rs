//! The size below which a region is a speck.

use landbridge::Spacing;
use landbridge_formats::{Error, Result};
use landbridge_render::counted;

use crate::area::Area;
use crate::map::Map;

/// The least that a region or a patch must have. By default any will do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LeastSize {
    /// Its number of cells.
    pub cells: usize,
    /// Its area.
    pub area: Option<Area>,
}

impl LeastSize {
    pub fn drops_any(self) -> bool {
        self.cells > 1 || self.area.is_some()
    }

    /// For sources that are not patches.
    pub fn expect_no_limit(self) -> Result<()> {
        if self.drops_any() {
            return Err(Error::invalid("`min_cells` and `min_area` drop patches, so they need `select` or a mask"));
        }
        Ok(())
    }

    /// The least area in the map's unit, and the spacing that measures it. With no limit, no spacing is needed.
    pub fn area_on(self, map: &Map) -> Result<(f64, Spacing)> {
        let Some(area) = self.area else { return Ok((0.0, Spacing::default())) };
        Ok((area.on(map)?, map.spacing()?))
    }

    pub fn in_words(self) -> String {
        match self.area {
            Some(area) if self.cells > 1 => format!("{} and {area}", counted(self.cells, "cell")),
            Some(area) => area.to_string(),
            None => counted(self.cells, "cell"),
        }
    }
}

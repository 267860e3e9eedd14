//! Which cells join.

use clap::Args;
use landbridge::{LabelOptions, Number, Selection};
use landbridge_map::{Context, Error, Files, Length, Map, Result, values};

use crate::shared::large::MemoryOption;
use crate::shared::parsers::{difference, expect_differences_in_order, finite_length};
use crate::shared::{Neighbours, SizeOptions, ZonalOptions};

#[derive(Args)]
pub struct Options {
    /// The least difference at which neighbours join
    #[arg(long, value_name = "L", value_parser = difference, default_value = "0")]
    min_diff: Number,
    /// The greatest difference at which neighbours join
    #[arg(long, value_name = "R", value_parser = difference, default_value = "0")]
    max_diff: Number,
    /// Instead of differences: join all neighbours of these values, such as 41,42 or 21..24 or 300.., and give every
    /// other cell 0
    #[arg(long, value_name = "VALUES", value_parser = values::parse)]
    select: Option<Selection>,
    #[command(flatten)]
    pub size: SizeOptions,
    #[command(flatten)]
    neighbours: Neighbours<4>,
    /// A core cell's centre is more than this from every valid cell of another class, such as 100 or 100m; by default 0.
    /// With this or `class_table`, the table has each region's core_area and nearest
    #[arg(long, value_name = "LENGTH", value_parser = finite_length)]
    pub edge_depth: Option<Length>,
    #[command(flatten)]
    pub memory: MemoryOption,
    #[command(flatten)]
    pub zonal: ZonalOptions,
}

impl Options {
    pub fn expect_one_rule(&self) -> Result<()> {
        if self.select.is_some() && (self.min_diff != 0 || self.max_diff != 0) {
            return Err(Error::invalid(
                "`select` joins all selected neighbours, so it cannot go with `min_diff` or `max_diff`",
            ));
        }
        if self.edge_depth.is_some() {
            expect_classes("edge_depth", self.max_diff)?;
        }
        expect_differences_in_order(self.min_diff, self.max_diff)
    }

    /// A run from files to files would otherwise pass over the depth in silence.
    pub fn expect_a_use_for_the_depth(&self, files: &Files) -> Result<()> {
        let has_a_table = ["table", "polygons", "class_table"].into_iter().any(|option| files.wants(option));
        if self.edge_depth.is_some() && !has_a_table {
            return Err(Error::invalid(
                "`edge_depth` gives core areas, so it needs `class_table`, `table` or `polygons`",
            ));
        }
        Ok(())
    }

    /// Whether the regions are measured as patches of classes, for which the whole map must be in memory.
    pub fn measures_patches(&self, files: &Files) -> Result<bool> {
        let has_class_table = files.wants("class_table");
        if has_class_table {
            expect_classes("class_table", self.max_diff)?;
        }
        Ok(has_class_table || self.edge_depth.is_some())
    }

    /// The same in a map's stored values.
    pub fn on(&self, map: &Map, context: Context) -> Result<LabelOptions> {
        let (units, least) = (map.units(), self.size.least());
        let (min_area, spacing) = least.area_on(map)?;
        Ok(LabelOptions {
            min_diff: units.stored_difference(self.min_diff),
            max_diff: units.stored_difference(self.max_diff),
            select: self.select.as_ref().map(|select| units.stored_selection(select)),
            min_cells: least.cells,
            min_area,
            spacing,
            connectivity: self.neighbours.connectivity,
            execution: context.execution(),
        })
    }
}

pub fn expect_classes(option: &str, max_diff: Number) -> Result<()> {
    if max_diff != 0 {
        return Err(Error::invalid(format!(
            "`{option}` is about classes of equal values, so it cannot go with `max_diff`"
        )));
    }
    Ok(())
}

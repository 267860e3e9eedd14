//! The input of an analysis, as every view of its result shows it.

use landbridge::{Cell, Grid, Number, Selection, SpreadOptions};
use landbridge_formats::raster::Palette;
use landbridge_geo::{Georeference, Units};
use landbridge_messages::Wording;

use crate::figure;
use crate::measures::unit_named;

pub struct Scene<'a> {
    /// The input's name. It is a user's text, as are the names of sites.
    pub name: &'a str,
    /// The answer in a sentence, or why there is none.
    pub sentence: &'a str,
    /// The input as it was analysed, so barriers are invalid.
    pub grid: Grid<'a>,
    /// How stored values, which the grid and the engine's results hold, become real ones.
    pub units: Units,
    /// That of the real values in metres, if they are heights and the raster states it.
    pub height_unit: Option<f64>,
    /// A grid whose valid cells are those inside the mask.
    pub inside: Option<Grid<'a>>,
    /// A grid whose invalid cells are outside the mask or else a sea that was left out.
    pub ashore: Option<Grid<'a>>,
    pub georeference: &'a Georeference,
    /// Whether the input was contest text.
    pub is_contest: bool,
    /// Whether places are given as x and y, from (1, 1) at the bottom left.
    pub has_contest_axes: bool,
    pub wording: Wording,
    /// The sites in the order given, each with its name, which may be empty. Patches have none.
    pub sites: Vec<(Cell, String)>,
    /// What the user calls each source, where the sources came with IDs.
    pub source_names: Vec<String>,
    /// The number by which the tables know each source or site, unless they count from 1.
    pub source_numbers: Vec<i64>,
    /// The input's colour table.
    pub palette: Option<&'a Palette>,
    /// The costs and barriers under the sources.
    pub ground: Option<SpreadOptions<'a>>,
    /// The selection whose patches are the sources, in stored values.
    pub habitat: Option<&'a Selection>,
    /// The row and column by which the user knows the grid's top left cell, where only a part of the map is shown.
    pub origin: Cell,
}

impl Scene<'_> {
    /// The name of the heights' unit, if it is known.
    pub fn height_unit_name(&self) -> Option<&'static str> {
        self.height_unit.and_then(unit_named)
    }

    /// A height or a difference of heights, with its unit if that is known.
    pub fn height(&self, real: Number) -> String {
        figure(real) + &self.height_unit_name().map_or(String::new(), |unit| format!(" {unit}"))
    }

    /// The title of a scale of heights or depths.
    pub fn in_heights(&self, title: &str) -> String {
        self.height_scale_unit().map_or_else(|| title.into(), |unit| format!("{title} ({unit})"))
    }

    /// A grid with no place is only numbers.
    pub(crate) fn height_scale_unit(&self) -> Option<&'static str> {
        self.height_unit_name().or(self.georeference.transform().map(|_| "raster's unit"))
    }

    /// What a cost is for.
    pub(crate) fn cost_unit(&self) -> String {
        format!("per {}", self.georeference.length_unit().trim_end_matches('s'))
    }

    /// The number of a source or a site that is counted from 0.
    pub fn source_number(&self, index: usize) -> i64 {
        self.source_numbers.get(index).copied().unwrap_or(index as i64 + 1)
    }
}

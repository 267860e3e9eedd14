//! A flood in a few figures and sentences.

use landbridge::{Number, Reach};
use landbridge_map::Result;
use landbridge_render::{Measures, counted, figure};

use super::run::FloodResult;

/// The depressions taken together. The area and the volume are NaN if the map cannot be measured.
pub struct Raised {
    pub depressions: usize,
    pub cells: usize,
    pub area: f64,
    pub volume: f64,
}

/// What is reached at a level that was asked for, and how much more that is than at the one before.
#[derive(Clone, Copy)]
pub struct Level {
    pub level: Number,
    pub cells: usize,
    pub area: f64,
    pub added_cells: usize,
    pub added_area: f64,
}

impl FloodResult {
    pub(super) fn raised(&self) -> Result<Raised> {
        let (depressions, step) = (self.depressions()?, self.map.length_of_a_step());
        let start = if self.map.spacing().is_ok() { 0.0 } else { f64::NAN };
        let mut raised = Raised { depressions: depressions.count, cells: 0, area: start, volume: start };
        for depression in depressions.iter() {
            raised.cells += depression.cells;
            raised.area += depression.area;
            raised.volume += depression.volume * step;
        }
        Ok(raised)
    }

    pub(super) fn reached_at_levels(&self) -> impl Iterator<Item = Level> {
        let mut before = (0, 0.0);
        self.levels.iter().zip(&self.reaches).map(move |(&level, &Reach { cells, area, .. })| {
            let (cells_before, area_before) = std::mem::replace(&mut before, (cells, area));
            Level { level, cells, area, added_cells: cells - cells_before, added_area: area - area_before }
        })
    }

    pub(super) fn in_words(&self) -> Result<String> {
        let mut words = match self.reaches.last() {
            Some(&last) => self.levels_in_words(last)?,
            None => self.depressions_in_words(&self.raised()?),
        };
        if self.flood.unreached > 0 {
            words += &format!(" Voids cut {} off from every start.", counted(self.flood.unreached, "cell"));
        }
        Ok(words)
    }

    fn depressions_in_words(&self, raised: &Raised) -> String {
        let measures = Measures::of(self.map.georeference());
        let area = measures.area(raised.area);
        let volume = measures.volume(raised.volume, self.map.length_of_a_height().is_some());
        let origin = self.origin();
        let in_all = |amounts: String| if raised.area.is_nan() { String::new() } else { format!(": {amounts} in all") };
        let at_least =
            |how: &str| self.min_depth.map_or(String::new(), |least| format!(" at least {} {how}", figure(least)));
        if self.flood.options().falling {
            let islands = counted(raised.depressions, "island") + &at_least("high");
            return format!("A rising sea cuts off {islands} from {origin} before it covers them{}.", in_all(area));
        }
        let depressions = counted(raised.depressions, "depression") + &at_least("deep");
        format!(
            "{depressions} must fill before all water drains to {origin}{}.",
            in_all(format!("{area} and {volume}"))
        )
    }

    /// What changes comes first, since the whole may be mostly sea.
    fn levels_in_words(&self, last: Reach) -> Result<String> {
        let (measures, scene) = (Measures::of(self.map.georeference()), self.map.scene());
        let height = |reach: Reach| scene.height(scene.units.real(reach.level));
        let (level, area, origin) = (height(last), measures.area(last.area), self.origin());
        let change = self.first_and_last()?.map(|[first, _]| (height(first), measures.area(last.area - first.area)));
        Ok(match (self.flood.options().falling, change) {
            (true, None) => format!("With the sea at {level}, {area} of land are joined to {origin}."),
            (true, Some((first, added))) => format!(
                "A fall of the sea from {first} to {level} joins {added} more land to {origin}. That makes {area} in all."
            ),
            (false, None) => format!("At a level of {level}, water from {origin} covers {area}."),
            (false, Some((first, added))) => format!(
                "A rise from {first} to {level} floods {added} of land. Water from {origin} then covers {area} in all."
            ),
        })
    }

    fn origin(&self) -> &'static str {
        match (self.has_starts, self.sites.len()) {
            (false, _) if self.flood.options().drain_voids => "the map's edge or a void",
            (false, _) => "the map's edge",
            (true, 1) => "the start",
            (true, _) => "the starts",
        }
    }
}

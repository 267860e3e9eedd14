//! A flood in a few figures and sentences, whether it was held in memory or not.

use landbridge::{FloodOptions, Number, RaisedTotals, Reach};
use landbridge_map::{Context, Json, Map, Result};
use landbridge_render::{Measures, counted, figure};

use super::run::FloodResult;

/// The depressions taken together. The area and the volume are NaN if the map cannot be measured.
#[derive(Clone, Copy)]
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

/// What a flood is asked for, and what it reaches.
pub struct Overview<'a> {
    pub map: &'a Map,
    pub options: &'a FloodOptions,
    /// The real levels that were asked for, in the order of the flood.
    pub levels: &'a [Number],
    /// What is reached at each, in stored units.
    pub reaches: &'a [Reach],
    pub has_starts: bool,
    /// How many of the starts are sites.
    pub sites: usize,
    pub min_depth: Option<Number>,
    pub unreached: usize,
}

impl Raised {
    pub fn of(depressions: usize, totals: RaisedTotals, map: &Map) -> Self {
        Self::in_stored_units(depressions, totals.cells, [totals.area(), totals.volume()], map)
    }

    fn in_stored_units(depressions: usize, cells: usize, amounts: [f64; 2], map: &Map) -> Self {
        let [area, volume] = if map.spacing().is_ok() { amounts } else { [f64::NAN; 2] };
        Self { depressions, cells, area, volume: volume * map.length_of_a_step() }
    }
}

impl FloodResult {
    pub(super) fn overview(&self) -> Overview<'_> {
        let Self { map, flood, levels, reaches, sites, .. } = self;
        let (has_starts, min_depth, unreached) = (self.has_starts, self.min_depth, flood.unreached);
        Overview {
            map,
            options: flood.options(),
            levels,
            reaches,
            has_starts,
            sites: sites.len(),
            min_depth,
            unreached,
        }
    }

    pub(super) fn raised(&self) -> Result<Raised> {
        let map = &self.map;
        if self.min_depth.is_none() {
            let (spacing, mut totals) = (map.spacing().unwrap_or_default(), RaisedTotals::default());
            map.with_file_name(self.flood.add_raised(&map.grid(), &spacing, &mut totals))?;
            return Ok(Raised::of(self.count_depressions()?, totals, map));
        }
        let (mut cells, mut area, mut volume) = (0, 0.0, 0.0);
        for depression in self.depressions()?.iter() {
            (cells, area, volume) = (cells + depression.cells, area + depression.area, volume + depression.volume);
        }
        Ok(Raised::in_stored_units(self.count_depressions()?, cells, [area, volume], map))
    }
}

impl<'a> Overview<'a> {
    /// The area reached at the last level or, without one, the number of depressions.
    pub fn answer(&self, count_depressions: impl FnOnce() -> Result<usize>) -> Result<Number> {
        self.reaches.last().map_or_else(|| Ok((count_depressions()? as u64).into()), |reach| Ok(reach.area.into()))
    }

    pub fn json(&self, raised: &Raised) -> Json {
        let describe = |level: Level| {
            Json::default()
                .number("level", level.level)
                .with("cells", level.cells)
                .number("area", Number::from(level.area))
                .number("added_area", Number::from(level.added_area))
        };
        Json::default()
            .with("depressions", raised.depressions)
            .with("raised_cells", raised.cells)
            .number("raised_area", Number::from(raised.area))
            .number("raised_volume", Number::from(raised.volume))
            .with("unreached", self.unreached)
            .list("levels", self.reached_at_levels().map(describe))
    }

    pub fn warn_of_the_levels(&self, context: Context) {
        if let Some((&level, reach)) = self.levels.last().zip(self.reaches.last())
            && reach.cells == 0
        {
            let side = if self.options.falling { "at or below" } else { "above" };
            context.warn(format!("nothing is reached at {}, since every start lies {side} that level", figure(level)));
        }
    }

    /// Where the water stands today in stored units, unless that is unknown or is the first level that was asked for.
    /// It is height 0 if the flood passes that, since a start may lie on a sea bed, and otherwise the level of the start
    /// that it meets first, which `first_start` finds.
    pub fn standing_level(&self, first_start: impl FnOnce() -> Result<Option<Number>>) -> Result<Option<Number>> {
        let (units, is_falling) = (self.map.units(), self.options.falling);
        if self.levels.is_empty() && (is_falling || !self.has_starts) {
            return Ok(None);
        }
        let along = |real: Number| if is_falling { -real.to_f64() } else { real.to_f64() };
        let first = self.levels.first().map_or(f64::INFINITY, |&first| along(first));
        Ok(first_start()?.and_then(|start| match along(units.real(start)) {
            ..=0.0 if first >= 0.0 => (first > 0.0).then(|| units.stored(0.into())),
            height => (self.has_starts && !is_falling && height < first).then_some(start),
        }))
    }

    /// The one of some stored levels that the flood meets first.
    pub fn first_of(&self, levels: impl Iterator<Item = Number>) -> Option<Number> {
        let is_descending = self.options.falling != self.options.upside_down;
        levels.reduce(|first, level| if (level < first) != is_descending { level } else { first })
    }

    /// The levels from which and to which the flood moves, if it has two.
    pub fn first_and_last(&self, standing: Option<Reach>) -> Option<[Reach; 2]> {
        let first = standing.or(self.reaches.first().copied().filter(|_| self.reaches.len() > 1));
        first.zip(self.reaches.last()).map(|(first, &last)| [first, last])
    }

    pub fn reached_at_levels(&self) -> impl Iterator<Item = Level> + use<'a> {
        let mut before = (0, 0.0);
        self.levels.iter().zip(self.reaches).map(move |(&level, &Reach { cells, area, .. })| {
            let (cells_before, area_before) = std::mem::replace(&mut before, (cells, area));
            Level { level, cells, area, added_cells: cells - cells_before, added_area: area - area_before }
        })
    }

    pub fn in_words(
        &self,
        raised: impl FnOnce() -> Result<Raised>,
        standing: impl FnOnce() -> Result<Option<Reach>>,
    ) -> Result<String> {
        let mut words = match self.reaches.last() {
            Some(&last) => self.levels_in_words(last, standing()?),
            None => self.depressions_in_words(&raised()?),
        };
        if self.unreached > 0 {
            words += &format!(" Voids cut {} off from every start.", counted(self.unreached, "cell"));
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
        if self.options.falling {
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
    fn levels_in_words(&self, last: Reach, standing: Option<Reach>) -> String {
        let (measures, scene) = (Measures::of(self.map.georeference()), self.map.scene());
        let height = |reach: Reach| scene.height(scene.units.real(reach.level));
        let (level, area, origin) = (height(last), measures.area(last.area), self.origin());
        let change =
            self.first_and_last(standing).map(|[first, _]| (height(first), measures.area(last.area - first.area)));
        match (self.options.falling, change) {
            (true, None) => format!("With the sea at {level}, {area} of land are joined to {origin}."),
            (true, Some((first, added))) => format!(
                "A fall of the sea from {first} to {level} joins {added} more land to {origin}. That makes {area} in all."
            ),
            (false, None) => format!("At a level of {level}, water from {origin} covers {area}."),
            (false, Some((first, added))) => format!(
                "A rise from {first} to {level} floods {added} of land. Water from {origin} then covers {area} in all."
            ),
        }
    }

    fn origin(&self) -> &'static str {
        match (self.has_starts, self.sites) {
            (false, _) if self.options.drain_voids => "the map's edge or a void",
            (false, _) => "the map's edge",
            (true, 1) => "the start",
            (true, _) => "the starts",
        }
    }
}

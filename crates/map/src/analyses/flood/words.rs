//! A flood in a few sentences.

use landbridge_render::{Measures, counted, figure};

use super::found::{Found, Level, Summary};

impl Found {
    pub(super) fn in_words(&self) -> String {
        let summary = self.summary();
        let mut words = match summary.levels[..] {
            [] => self.depressions_in_words(&summary),
            [first, ..] => self.levels_in_words(first, summary.levels[summary.levels.len() - 1]),
        };
        if summary.unreached > 0 {
            words += &format!(" Voids cut {} off from every start.", counted(summary.unreached, "cell"));
        }
        words
    }

    fn depressions_in_words(&self, summary: &Summary) -> String {
        let measures = Measures::of(self.map.georeference());
        let area = measures.area(summary.raised_area);
        let volume = measures.volume(summary.raised_volume, self.map.length_of_a_height().is_some());
        let origin = self.origin();
        let in_all =
            |amounts: String| if summary.raised_area.is_nan() { String::new() } else { format!(": {amounts} in all") };
        if self.request.falling {
            let islands = counted(summary.depressions, "island");
            return format!("A rising sea cuts off {islands} from {origin} before it covers them{}.", in_all(area));
        }
        let depressions = counted(summary.depressions, "depression");
        format!(
            "{depressions} must fill before all water drains to {origin}{}.",
            in_all(format!("{area} and {volume}"))
        )
    }

    fn levels_in_words(&self, first: Level, last: Level) -> String {
        let measures = Measures::of(self.map.georeference());
        let (level, area, origin) = (figure(last.level), measures.area(last.area), self.origin());
        let reach = if self.request.falling {
            format!("With the sea at {level}, {area} of land are joined to {origin}")
        } else {
            format!("At a level of {level}, water from {origin} covers {area}")
        };
        if last.area > first.area {
            return format!("{reach}: {} more than at {}.", measures.area(last.area - first.area), figure(first.level));
        }
        reach + "."
    }

    fn origin(&self) -> &'static str {
        match (&self.request.starts, self.sites.len()) {
            (None, _) if self.request.drain_voids => "the map's edge or a void",
            (None, _) => "the map's edge",
            (Some(_), 1) => "the start",
            (Some(_), _) => "the starts",
        }
    }
}

//! Losses and gains in words.

use landbridge_geo::significant;
use landbridge_map::Result;
use landbridge_map::phrases::place;
use landbridge_render::{counted, figure, percent};

use super::run::NetworkResult;
use super::what_if::{Candidates, Comparison};

/// So many sources and places are named, and twice as many candidates.
const NAMED: usize = 5;

impl NetworkResult {
    /// The answer to what was asked, if anything was.
    pub(super) fn changes_in_words(&self) -> Result<Option<String>> {
        let compared = self.comparison.as_ref().map(|comparison| self.comparison_in_words(comparison)).transpose()?;
        let ranked =
            self.candidates.as_ref().filter(|all| all.have_gains()).map(|all| self.best_candidate(all)).transpose()?;
        Ok(compared.into_iter().chain(ranked).reduce(|first, second| first + " " + &second))
    }

    fn comparison_in_words(&self, comparison: &Comparison) -> Result<String> {
        let (before, now) = (&comparison.before, &self.now);
        let (what, [from, to]) = match now.indices.dispersal {
            Some(_) => ("equivalent connected area (ECA)", [before.indices.eca()?, now.indices.eca()?]),
            None if now.has_weights => ("sources' weight", [before.total_weight(), now.total_weight()]),
            None => ("sources' area", [before.total_weight(), now.total_weight()]),
        };
        let change = match to - from {
            0.0 => format!("stays at {}", now.amount(from)),
            change => {
                let way = if change < 0.0 { "falls" } else { "rises" };
                let share =
                    if from > 0.0 { format!(" by {},", percent(100.0 * change.abs() / from)) } else { String::new() };
                format!("{way}{share} from {} to {}", now.amount(from), now.amount(to))
            }
        };
        let [sources, groups] = [("source", before.network.sources), ("group", before.indices.count_groups()?)]
            .map(|(noun, count)| counted(count, noun));
        let [parts, new_groups] = [now.network.sources, now.indices.count_groups()?].map(|count| figure(count as u64));
        Ok(format!("With the changes, the {what} {change}. {sources} in {groups} become {parts} in {new_groups}."))
    }

    fn best_candidate(&self, candidates: &Candidates) -> Result<String> {
        let [best_one, none] = match candidates.all.len() {
            1 => ["The candidate".into(), "The candidate adds nothing".into()],
            count => [
                format!("The best of {}", counted(count, "candidate")),
                format!("None of {} adds", counted(count, "candidate")),
            ],
        };
        Ok(match candidates.ranked()?.first().filter(|&&best| candidates.gain(best)[0] > 0.0) {
            Some(&best) => {
                let [eca, dpc] = candidates.gain(best);
                format!(
                    "{best_one} adds {} to the equivalent connected area, and {} to PC.",
                    self.now.amount(eca),
                    percent(dpc)
                )
            }
            None => format!("{none} to the equivalent connected area."),
        })
    }

    /// Lines that name who loses most, and which candidates add most.
    pub(super) fn change_rankings(&self) -> Result<String> {
        let mut lines = String::new();
        if let Some(comparison) = &self.comparison {
            let fates = comparison.fates(&self.now)?;
            let losers =
                comparison.ranked(&self.now)?.into_iter().take(NAMED).filter(|&source| fates[source].change() < -1e-6);
            for (order, source) in losers.enumerate() {
                lines += if order == 0 {
                    "\nThe sources whose loss counts most, with the share of their own that it is:"
                } else {
                    ""
                };
                let (name, fate) = (comparison.before.source_in_words(source as u32 + 1), fates[source]);
                lines += &format!("\n{:8.2}%  {name}, left in {}", fate.change(), counted(fate.parts as usize, "part"));
            }
        }
        if let Some(candidates) = self.candidates.as_ref().filter(|all| all.have_gains()) {
            let best = candidates.ranked()?.into_iter().take(2 * NAMED).filter(|&best| candidates.gain(best)[0] > 0.0);
            for (order, position) in best.enumerate() {
                lines += if order == 0 { "\nThe candidates that raise PC most:" } else { "" };
                let name = candidates.all[position].name.as_ref().map_or(String::new(), |name| format!(" ({name:?})"));
                let [eca, dpc] = candidates.gain(position);
                lines +=
                    &format!("\n{dpc:8.3}%  candidate {}{name}, with {} of ECA", position + 1, self.now.amount(eca));
            }
        }
        Ok(lines)
    }

    pub(super) fn restoring_in_words(&self) -> Result<Option<String>> {
        let Some(radius) = self.radius else { return Ok(None) };
        let land = format!(
            "the land within {} {} of a place",
            figure(radius),
            self.now.surface.map.georeference().length_unit()
        );
        Ok(Some(match self.best_places(1)?.first() {
            Some(best) => format!(
                "Restoring {land} shortens a link by up to {} {}.",
                figure(significant(best.value, 3)),
                self.unit
            ),
            None => format!("Restoring {land} shortens no link."),
        }))
    }

    pub(super) fn best_places_in_words(&self) -> Result<String> {
        let line = |spot: landbridge_render::hot_spots::HotSpot| {
            format!(
                "\n{:>10} {}  {}",
                figure(significant(spot.value, 3)),
                self.unit,
                place(spot.cell, &self.now.surface.map)
            )
        };
        Ok(match self.best_places(NAMED)?.into_iter().map(line).collect::<String>() {
            lines if lines.is_empty() => "No disc of that radius shortens a link.".into(),
            lines => format!("Restoring shortens a link most at:{lines}"),
        })
    }
}

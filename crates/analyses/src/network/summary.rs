//! A network as an ecologist reads it.

use landbridge::try_filled;
use landbridge_map::Result;
use landbridge_render::{Measures, counted, figure, percent};

use super::scenario::Scenario;

/// How many sources, and how many links, are named as mattering most.
const RANKED: usize = 5;

impl Scenario {
    /// An area, or a weight.
    pub(super) fn amount(&self, amount: f64) -> String {
        match self.has_weights {
            true => figure(amount),
            false => Measures::of(self.surface.map.georeference()).area(amount),
        }
    }

    /// `within` and `unit` are those of the links.
    pub(super) fn overview(&self, within: Option<f64>, unit: &str) -> Result<String> {
        let (total, amount) = (self.total_weight(), |amount| self.amount(amount));
        let mut words = format!(
            "{} with {} of {} and {}{} form{} {}.",
            counted(self.network.sources, "source"),
            if self.has_weights { "a weight" } else { "an area" },
            amount(total),
            counted(self.network.links().len(), "link"),
            within.map_or(String::new(), |within| format!(" within {} {}", figure(within), unit)),
            if self.network.sources == 1 { "s" } else { "" },
            counted(self.indices.count_groups()?, "group"),
        );
        if self.indices.dispersal.is_some() && total > 0.0 {
            let eca = self.indices.eca()?;
            let percent = 100.0 * eca / total;
            words += &format!(" The equivalent connected area (ECA) is {}, or {percent:.1}% of that.", amount(eca));
        }
        words += &self.naming.remarks();
        let critical = self.indices.critical()?;
        let [sources, links] = [&critical.nodes, &critical.links].map(|all| all.iter().filter(|&&is| is).count());
        Ok(words + &format!(" Critical to a group: {} and {}.", counted(sources, "source"), counted(links, "link")))
    }

    /// The answer for a reader who did not set the options.
    pub(super) fn headline(&self) -> Result<String> {
        let (total, groups) = (self.total_weight(), self.indices.count_groups()?);
        let sources = format!("{} ({})", counted(self.network.sources, "source"), self.amount(total));
        let mut words = match groups {
            _ if self.network.sources == 1 => return Ok(format!("There is only {sources}, so nothing to link.")),
            1 => format!("All {sources} are connected, by {}.", counted(self.network.links().len(), "link")),
            _ => format!("The {sources} fall into {} with no link between them.", counted(groups, "group")),
        };
        if groups > 1 && total > 0.0 {
            let mut weights = try_filled(0.0, groups + 1)?;
            for (&group, weight) in self.indices.groups()?.iter().zip(self.indices.graph.weights()) {
                weights[group as usize] += weight;
            }
            let share = percent(100.0 * weights.into_iter().fold(0.0, f64::max) / total);
            words +=
                &format!(" The largest holds {share} of their {}.", if self.has_weights { "weight" } else { "area" });
        }
        if self.indices.dispersal.is_some() && total > 0.0 {
            words += &format!(
                " The whole network is as well connected as one unbroken source of {} (ECA).",
                self.amount(self.indices.eca()?)
            );
        }
        if let Some((index, importance)) = self.leading_importance()?
            && let Some(&(node, loss)) = greatest(&importance.nodes).first()
        {
            let source = node as u32 + 1;
            let name =
                self.naming.name(source).map_or(self.naming.number(source).to_string(), |name| format!("{name:?}"));
            words +=
                &format!(" Source {name} matters most: without it, connectivity ({index}) falls by {}.", percent(loss));
        }
        let critical = self.indices.critical()?;
        let counts = [(&critical.nodes, "source"), (&critical.links, "link")]
            .map(|(all, noun)| (all.iter().filter(|&&is| is).count(), noun));
        let named: Vec<_> =
            counts.iter().filter(|(count, _)| *count > 0).map(|&(count, noun)| counted(count, noun)).collect();
        if !named.is_empty() {
            words += &format!(" Each of {} is critical: without it, its group splits.", named.join(" and "));
        }
        Ok(words + &self.naming.remarks())
    }

    pub(super) fn source_in_words(&self, source: u32) -> String {
        let number = self.naming.number(source);
        match self.naming.name(source) {
            Some(name) => format!("source {number} ({name:?})"),
            None => {
                format!("source {number} ({})", self.surface.map.in_the_whole(self.stats[source as usize - 1].middle))
            }
        }
    }

    /// Lines that name what matters most, if importance was asked for.
    pub(super) fn rankings(&self, unit: &str) -> Result<String> {
        let Some((index, importance)) = self.leading_importance()? else { return Ok(String::new()) };
        let sources = greatest(&importance.nodes).into_iter().map(|(node, percent)| {
            let name = self.source_in_words(node as u32 + 1);
            format!("\n{percent:8.3}%  {name}; {:.3}% as a stepping stone", importance.connector[node])
        });
        let links = greatest(&importance.links).into_iter().map(|(link, percent)| {
            let link = self.network.links()[link];
            let [from, to] = [link.from, link.to].map(|source| self.naming.number(source));
            format!("\n{percent:8.3}%  {from} to {to}, {} {}", figure(link.length), unit)
        });
        let section = |noun: &str, lines: String| match lines.is_empty() {
            true => lines,
            false => format!("\nThe {noun} whose loss lowers {index} most:{lines}"),
        };
        Ok(section("sources", sources.collect()) + &section("links", links.collect()))
    }
}

/// The few greatest values above 0, each after its position. Of equal ones the earlier comes first.
fn greatest(values: &[f64]) -> Vec<(usize, f64)> {
    let mut ranked: Vec<(usize, f64)> = Vec::new();
    for (position, &value) in values.iter().enumerate().filter(|&(_, &value)| value > 0.0) {
        ranked.insert(ranked.partition_point(|&(_, other)| other >= value), (position, value));
        ranked.truncate(RANKED);
    }
    ranked
}

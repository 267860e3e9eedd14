//! The growth year by year, and each merge.

use landbridge::{Metric, Nearest, Spread};
use landbridge_messages::say;

use super::run::SpreadResult;
use landbridge_map::Result;
use landbridge_render::steps::Explain;
use landbridge_render::steps::{Mark, Steps, letters};
use landbridge_render::{figure, rounded, unit_in};

impl Explain for SpreadResult {
    fn explain(&self, steps: &mut Steps) -> Result<()> {
        let (spread, unit) = (self.spread()?, self.unit.as_str());
        let wording = steps.wording;
        let names = steps.source_names(spread.sources, &spread.site_sources);
        let nearest = if steps.is_small() { Some(spread.nearest()?) } else { None };
        let merge = |steps: &mut Steps, link: usize, start: &str| {
            let link = spread.links[link];
            let [from, to] = [link.from, link.to].map(|source| &names[source as usize - 1]);
            let (length, left) = (rounded(link.length), figure(link.groups_left));
            let unit = unit_in(wording, if (link.length, unit) == (1.0, "steps") { "step" } else { unit });
            steps.line(start.to_owned() + &say!(wording, "explain.spread.merge", from, to, length, unit, left));
        };

        let is_steps = spread.metric() == Metric::Steps;
        steps.line(wording.text(if is_steps { "explain.spread.by-years" } else { "explain.spread.by-lengths" }));
        if is_steps {
            steps.line(wording.text("explain.spread.halves"));
        }
        let year_of = |length: f64| length as usize / 2;
        if let Some(nearest) = nearest.as_ref().filter(|_| is_steps) {
            steps.line(wording.text("explain.spread.letters"));
            let years = year_of(spread.longest_link()) + 1;
            for year in 0..years {
                if steps.shows(year, years, wording.text("explain.spread.years")) {
                    steps.step(say!(wording, "explain.spread.year", year));
                    draw(steps, nearest, year as f64, &first_sources(spread, 2.0 * year as f64 + 1.0)?);
                    let links = (0..spread.links.len()).filter(|&link| year_of(spread.links[link].length) == year);
                    for link in links {
                        merge(steps, link, "  ");
                    }
                }
            }
            return Ok(());
        }
        if let Some(nearest) = &nearest {
            steps.line(wording.text("explain.spread.owners"));
            steps.gap();
            draw(steps, nearest, f64::INFINITY, &first_sources(spread, -1.0)?);
        }
        steps.gap();
        for (index, link) in spread.links.iter().enumerate() {
            if steps.shows(index, spread.links.len(), wording.text("explain.spread.merges")) {
                let year = say!(wording, "explain.spread.year", year = year_of(link.length));
                merge(steps, index, &if is_steps { year + ": " } else { String::new() });
            }
        }
        Ok(())
    }
}

/// For each source, the first source of its group. A group is known by that one, so its letter lasts.
fn first_sources(spread: &Spread, length: f64) -> Result<Vec<u32>> {
    let groups = spread.groups_within(length)?;
    Ok(groups.iter().map(|group| 1 + groups.iter().take_while(|&other| other != group).count() as u32).collect())
}

/// Draws the cells up to `reach` from a source.
fn draw(steps: &mut Steps, nearest: &Nearest, reach: f64, groups: &[u32]) {
    let grid = &steps.scene.grid;
    steps.grid(|cell| {
        let (owner, distance) = (nearest.owner[(cell.row, cell.col)], nearest.distance[(cell.row, cell.col)]);
        if owner == 0 || distance > reach {
            return Mark::plain(if grid.get(cell).is_some() { "." } else { "#" });
        }
        let group = groups[owner as usize - 1];
        Mark { text: if distance == 0.0 { letters(group).to_uppercase() } else { letters(group) }, group }
    });
}

//! Sources, the ground that is nearest to each, and the links that close as they grow.

use landbridge::{Cell, Metric, Spread, try_push};
use landbridge_messages::{Wording, say};

use landbridge_map::Result;
use landbridge_render::colours::{BLANK, CATEGORIES, Rgb, colour_regions, mix};
use landbridge_render::picture::canvas::{Canvas, INK, PAPER};
use landbridge_render::picture::film::{Film, evenly};
use landbridge_render::picture::legend::{Key, Symbol};
use landbridge_render::picture::marks;
use landbridge_render::picture::sheet::{Place, Sheet};
use landbridge_render::picture::text::brief;
use landbridge_render::picture::view::{Relief, View};
use landbridge_render::terrain::has_relief;
use landbridge_render::{Scene, figure, unit_in};

const MOST_FRAMES: u64 = 40;

pub fn draw(
    scene: &Scene,
    view: &View,
    spread: &Spread,
    within: Option<f64>,
    unit: &str,
    film: Option<&mut Film>,
) -> Result<Canvas> {
    let (mut owners, distances) = view.reduction.sample_nearest(&spread.nearest()?)?;
    let wording = scene.wording;
    let limit = within.unwrap_or(f64::INFINITY);
    let links_up_to = |length: f64| spread.links.partition_point(|link| link.length <= length.min(limit));
    // Where several groups remain, which they are matters more than who owns what.
    let by_group = spread.sources - links_up_to(limit) > 1;
    if by_group {
        let groups = spread.groups_within(limit)?;
        owners.mapv_inplace(|owner| owner.checked_sub(1).map_or(0, |source| groups[source as usize]));
    }
    let colours = colour_regions(&owners)?;
    let mut paths = Vec::new();
    for link in 0..links_up_to(limit) {
        try_push(&mut paths, spread.path(link)?)?;
    }
    view.expect_room()?;
    let has_patches = scene.sites.is_empty();
    let relief = if has_patches || !has_relief(&view.values) { Relief::default() } else { view.relief(&view.values) };
    let has_unreached = owners.iter().zip(&view.values).any(|(&owner, value)| owner == 0 && !value.is_nan());
    let sheet = Sheet::new(scene, view, keys(wording, has_patches, by_group, has_unreached));
    let link_width = (marks::site_radius(&sheet, spread.sources) * 0.4).clamp(1.0, 4.0);

    let frame = |radius: f64, links: usize, status: &str| {
        let mut canvas = sheet.frame(status, |block| {
            let colour = || CATEGORIES[usize::from(colours[owners[block] as usize])];
            let colour = match distances[block] {
                distance if owners[block] == 0 || distance > radius => BLANK,
                0.0 if has_patches => deep(colour()),
                0.0 if view.shows_cells() => colour(),
                _ => pale(colour()),
            };
            relief.lit(block, colour, 0.6)
        });
        marks::paths(&mut canvas, &sheet, &paths[..links], link_width, INK);
        sheet.print(&mut canvas, Place::Corner, |Cell { row, col }| {
            let distance = distances[(row, col)];
            (distance.is_finite() && distance <= radius).then(|| brief(distance.into()))
        });
        marks::sites(&mut canvas, &sheet, scene, &paths);
        canvas
    };
    let groups = |links: usize| say!(wording, "picture.spread.groups", count = figure((spread.sources - links) as u64));
    if let Some(film) = film {
        let longest = paths.len().checked_sub(1).map_or(0.0, |last| spread.links[last].length);
        let moments = moments(wording, spread.metric(), longest, unit);
        for Moment { radius, closed, name } in &moments {
            let links = links_up_to(*closed);
            film.add(frame(*radius, links, &format!("{name}: {}", groups(links))), moments.len())?;
        }
    }
    let [sources, links] = [spread.sources, paths.len()].map(|count| figure(count as u64));
    let status = say!(wording, "picture.spread.end", sources, links, groups = groups(paths.len()));
    Ok(frame(f64::INFINITY, paths.len(), &status))
}

/// One frame of the growth.
pub struct Moment {
    /// How far each source has grown.
    pub radius: f64,
    /// The length up to which links have closed.
    pub closed: f64,
    pub name: String,
}

/// From the start until a link of length `longest` closes.
pub fn moments(wording: Wording, metric: Metric, longest: f64, unit: &str) -> Vec<Moment> {
    if metric == Metric::Steps {
        let last = longest as u64 / 2;
        // Groups merge as soon as they touch, a step before they would overlap.
        let year = |year: u64| Moment {
            radius: year as f64,
            closed: (2 * year + 1) as f64,
            name: say!(wording, "explain.spread.year", year = figure(year)),
        };
        return evenly(last, MOST_FRAMES).into_iter().chain([last]).map(year).collect();
    }
    let last = if longest > 0.0 { MOST_FRAMES } else { 0 };
    let moment = |frame: u64| {
        let closed = longest * (frame as f64 / MOST_FRAMES as f64);
        let name = say!(wording, "picture.spread.links-up-to", length = figure(closed), unit = unit_in(wording, unit));
        Moment { radius: closed / 2.0, closed, name }
    };
    (0..=last).map(moment).collect()
}

fn deep(colour: Rgb) -> Rgb {
    mix(colour, INK, 0.25)
}

fn pale(colour: Rgb) -> Rgb {
    mix(colour, PAPER, 0.55)
}

fn keys(wording: Wording, has_patches: bool, by_group: bool, has_unreached: bool) -> Vec<Key<'static>> {
    let samples = &CATEGORIES[..4];
    let grounds = Symbol::Areas(samples.iter().copied().map(pale).collect());
    let mut keys = vec![
        Key::new(
            if has_patches { Symbol::Areas(samples.iter().copied().map(deep).collect()) } else { Symbol::Site },
            wording.text("picture.spread.source"),
        ),
        Key::new(
            grounds,
            wording.text(if by_group { "picture.spread.nearest-group" } else { "picture.spread.nearest-source" }),
        ),
        Key::new(Symbol::Line(INK), wording.text("picture.spread.link")),
    ];
    if has_unreached {
        keys.push(Key::area(BLANK, "out of reach"));
    }
    keys
}

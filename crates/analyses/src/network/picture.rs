//! Which sources and links hold a network together, over quiet ground and its corridors.

use landbridge::{Cell, Task, try_collect, try_push};

use super::run::NetworkResult;
use super::view::{NetworkView, RankedLink};
use landbridge_map::Result;
use landbridge_render::colours::{CRITICAL, GROUPS, Rgb, habitat, links};
use landbridge_render::picture::Draw;
use landbridge_render::picture::backdrop::Backdrop;
use landbridge_render::picture::canvas::Canvas;
use landbridge_render::picture::film::{Film, evenly};
use landbridge_render::picture::legend::{Key, Symbol};
use landbridge_render::picture::links::{Pen, group_keys, name_patches};
use landbridge_render::picture::marks::{self, MOST_NAMES};
use landbridge_render::picture::sheet::Sheet;
use landbridge_render::picture::view::View;
use landbridge_render::ranking::{greatest, group_colours};
use landbridge_render::scale::Scale;
use landbridge_render::{Scene, counted, figure};

/// Of many patches, so many of the most important are named.
const FEW_NAMES: usize = 5;
/// Links that stand out by more than this are drawn over the patches.
const STRONG: f64 = 0.5;
/// So few links hide no patch.
const FEW_LINKS: usize = 100;
const MOST_FRAMES: u64 = 16;

/// A link with its way over the map.
struct Drawn {
    ranked: RankedLink,
    /// Its place among the links that are drawn, the strongest first.
    place: usize,
    path: Vec<Cell>,
}

impl Draw for NetworkResult {
    fn draw(&self, scene: &Scene, view: &View, film: Option<&mut Film>) -> Result<Canvas> {
        if self.asks_what_if() {
            return self.draw_changes(scene, view, film);
        }
        let found = self.view_of(&self.now)?;
        let NetworkView { network, groups, importance, .. } = found;
        let sources = view.reduction.sample_or_any(&network.source_cells()?)?;
        let corridors = self.corridor_view(&view.reduction)?;
        let drawn = with_paths(found)?;
        let group_colours = group_colours(groups)?;
        let mut named = found.ranked_sources()?;
        if named.len() > MOST_NAMES {
            named.truncate(if importance.is_some() { FEW_NAMES } else { 0 });
        }
        view.expect_room()?;

        let has_patches = scene.sites.is_empty();
        let ground = Backdrop::new(scene, view);
        let scales = importance.map(|(_, all)| {
            [Scale::rooted(habitat(), greatest(&all.nodes)), Scale::rooted(links(), greatest(&all.links))]
        });
        let colour_of = |source: u32| -> Rgb {
            match importance.zip(scales.as_ref()) {
                Some(((_, all), [scale, _])) => scale.colour(all.nodes[source as usize - 1]),
                None => GROUPS[usize::from(group_colours[groups[source as usize - 1] as usize])],
            }
        };
        let mut keys = keys(found, scales.as_ref(), has_patches, drawn.len());
        if drawn.iter().any(|link| link.ranked.is_ringed) {
            keys.push(Key::new(Symbol::Ring(links()[255]), "a short link that matters"));
        }
        let detour = format!("a corridor's detour, {}:", found.unit);
        keys.extend(corridors.as_ref().map(|(_, scale)| Key::new(Symbol::Scale(scale), detour)));
        keys.extend(ground.keys());
        let sheet = Sheet::new(scene, view, keys);
        let pen = Pen::new(&sheet, drawn.len());

        let frame = |shown: usize| {
            let status = format!("{} of {}", figure(shown as u64), counted(network.links().len(), "link"));
            let mut canvas = sheet.frame(&status, |block| match (sources[block], &corridors) {
                (source, _) if source != 0 && has_patches => colour_of(source),
                (_, Some((detours, scale))) if !detours[block].is_nan() => scale.colour(detours[block]),
                _ => ground.colour(block),
            });
            let is_critical = |link: &Drawn| found.critical.links[link.ranked.link];
            let is_weak = |link: &Drawn| link.ranked.strength <= STRONG && !is_critical(link);
            let links = || drawn.iter().filter(|link| link.place < shown);
            for link in links().filter(|link| is_weak(link)) {
                pen.draw(&mut canvas, &sheet, &link.path, link.ranked.strength);
            }
            if has_patches && drawn.len() > FEW_LINKS {
                // A web of weak links would hide the small patches.
                sheet.paint_over(&mut canvas, |block| (sources[block] != 0).then(|| colour_of(sources[block])));
            }
            for link in links().filter(|link| !is_weak(link)) {
                if is_critical(link) {
                    pen.draw_critical(&mut canvas, &sheet, &link.path, link.ranked.strength);
                } else {
                    pen.draw(&mut canvas, &sheet, &link.path, link.ranked.strength);
                }
            }
            for link in links().filter(|link| link.ranked.is_ringed) {
                pen.ring_if_short(&mut canvas, &sheet, &link.path, is_critical(link));
            }
            if has_patches {
                name_patches(&mut canvas, &sheet, scene, found.stats, &named);
            }
            let is_plain = importance.is_none() && groups.iter().all(|&group| group == 1);
            let fill = |site: usize| if is_plain { None } else { Some(colour_of(network.site_sources[site])) };
            marks::filled_sites(&mut canvas, &sheet, scene, &[] as &[Vec<Cell>], fill);
            canvas
        };
        if let Some(film) = film {
            // The first few links matter most, so they get the most frames.
            let steps = evenly((drawn.len() as f64).sqrt().ceil() as u64, MOST_FRAMES);
            for &step in &steps {
                view.expect_room()?;
                film.add(frame((step * step) as usize), steps.len())?;
            }
        }
        Ok(frame(drawn.len()))
    }
}

/// The links that matter or are critical, in the order in which they are drawn: the weak ones first, and the critical ones on top.
fn with_paths(found: NetworkView) -> Result<Vec<Drawn>> {
    let mut ranked = try_collect(found.ranked_links(0)?.into_iter().enumerate())?;
    // One search gives the paths of all the links from a source.
    ranked.sort_unstable_by_key(|(_, ranked)| ranked.link);
    let task = Task::begin("drawing the links", ranked.len() as u64);
    let mut paths = found.network.paths();
    let mut drawn = Vec::new();
    for (place, ranked) in ranked {
        task.advance(1)?;
        try_push(&mut drawn, Drawn { ranked, place, path: paths.of(ranked.link)? })?;
    }
    drawn.sort_unstable_by_key(|link| (found.critical.links[link.ranked.link], std::cmp::Reverse(link.place)));
    Ok(drawn)
}

fn keys<'a>(found: NetworkView, scales: Option<&'a [Scale; 2]>, has_patches: bool, drawn: usize) -> Vec<Key<'a>> {
    let some = match drawn < found.network.links().len() {
        true if found.shows_a_backbone() => " (only those that hold each group together)".into(),
        true => format!(" (only the {} that matter)", figure(drawn as u64)),
        false => String::new(),
    };
    let mut keys = match found.importance.zip(scales) {
        Some(((index, _), [of_sources, of_links])) => vec![
            Key::new(Symbol::Scale(of_sources), format!("{index} lost without a source, %:")),
            Key::new(Symbol::Scale(of_links), format!("without a link{some}, %:")),
        ],
        None => {
            let mut keys = group_keys(has_patches, found.groups.iter().max().map_or(0, |&last| last as usize));
            keys.push(Key::new(Symbol::Line(links()[128]), format!("link, the shorter the darker{some}")));
            keys
        }
    };
    if found.critical.links.contains(&true) {
        keys.push(Key::new(Symbol::Line(CRITICAL), "critical link: its loss splits a group"));
    }
    keys
}

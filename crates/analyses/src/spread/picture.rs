//! The sources of a map over quiet ground, and the links that join them, the longest standing out most.

use landbridge::{Cell, try_push};

use super::growth_picture::{self, Moment, moments};
use super::run::SpreadResult;
use landbridge_map::Result;
use landbridge_render::colours::{BLANK, CRITICAL, GROUPS, links, mix};
use landbridge_render::picture::Draw;
use landbridge_render::picture::backdrop::Backdrop;
use landbridge_render::picture::canvas::Canvas;
use landbridge_render::picture::film::Film;
use landbridge_render::picture::legend::{Key, Symbol};
use landbridge_render::picture::links::{Pen, group_keys, name_patches};
use landbridge_render::picture::marks::{self, Label, MOST_NAMES};
use landbridge_render::picture::sheet::Sheet;
use landbridge_render::picture::view::View;
use landbridge_render::ranking::{group_colours, strength};
use landbridge_render::scale::Scale;
use landbridge_render::{Scene, counted, figure};

impl Draw for SpreadResult {
    fn draw(&self, scene: &Scene, view: &View, film: Option<&mut Film>) -> Result<Canvas> {
        let (spread, within, unit) = (self.spread()?, self.within, self.unit.as_str());
        if scene.is_contest || self.shows_owners {
            return growth_picture::draw(scene, view, spread, within, unit, film);
        }
        let limit = within.unwrap_or(f64::INFINITY);
        let links_up_to = |length: f64| spread.links.partition_point(|link| link.length <= length.min(limit));
        let mut paths = Vec::new();
        for link in 0..links_up_to(limit) {
            try_push(&mut paths, spread.path(link)?)?;
        }
        let longest = spread.longest_link();
        let sources = view.reduction.sample_or_any(&spread.source_cells()?)?;
        let stats = spread.measure_sources()?;
        view.expect_room()?;

        let has_patches = scene.sites.is_empty();
        let ground = Backdrop::new(scene, view);
        let lengths = Scale::rooted(links(), longest);
        let mut keys = group_keys(has_patches, spread.sources - paths.len());
        if !paths.is_empty() {
            keys.push(Key::new(Symbol::Scale(&lengths), format!("link ({unit})")));
        }
        if !paths.is_empty() && paths.len() == spread.links.len() {
            keys.push(Key::new(Symbol::Line(CRITICAL), "longest link"));
        }
        let lengths_from_sources = match self.shows_distances {
            true => Some((view.reduction.sample(&self.nearest()?.distance), self.distance_scale()?)),
            false => None,
        };
        match &lengths_from_sources {
            Some((_, scale)) => keys.push(Key::new(Symbol::Scale(scale), format!("from the nearest source ({unit})"))),
            None => keys.extend(ground.keys()),
        }
        let sheet = Sheet::new(scene, view, keys);
        let pen = Pen::new(&sheet, paths.len());

        let ground_colour = |block| match &lengths_from_sources {
            Some((lengths, scale)) if lengths[block].is_finite() => scale.colour(lengths[block]),
            Some(_) => BLANK,
            None => ground.colour(block),
        };
        let frame = |closed: f64, is_grown: &dyn Fn((usize, usize)) -> bool, status: &str| -> Result<Canvas> {
            let groups = spread.groups_within(closed.min(limit))?;
            let colours = group_colours(&groups)?;
            let colour_of = |source: u32| GROUPS[usize::from(colours[groups[source as usize - 1] as usize])];
            let mut canvas = sheet.frame(status, |block| match sources[block] {
                source if source != 0 && has_patches => colour_of(source),
                _ if is_grown(block) => mix(ground_colour(block), GROUPS[0], 0.2),
                _ => ground_colour(block),
            });
            let shown = &paths[..links_up_to(closed)];
            for (path, link) in shown.iter().zip(&spread.links) {
                pen.draw(&mut canvas, &sheet, path, strength(link.length, longest));
            }
            if let Some(path) = shown.last().filter(|_| shown.len() == spread.links.len()) {
                pen.draw_critical(&mut canvas, &sheet, path, 1.0);
                write_length(&mut canvas, &sheet, path, format!("{} {unit}", figure(longest)));
            }
            if has_patches && spread.sources <= MOST_NAMES {
                name_patches(&mut canvas, &sheet, scene, &stats, &Vec::from_iter(0..spread.sources));
            }
            let is_one_group = spread.sources - paths.len() == 1;
            let fill = |site: usize| if is_one_group { None } else { Some(colour_of(spread.site_sources[site])) };
            marks::filled_sites(&mut canvas, &sheet, scene, shown, fill);
            Ok(canvas)
        };
        let groups_at = |closed: f64| counted(spread.sources - links_up_to(closed), "group");
        if let Some(film) = film {
            let distances = view.reduction.sample(&self.nearest()?.distance);
            let moments = moments(scene.wording, spread.metric(), longest.min(limit), unit);
            for Moment { radius, closed, name } in &moments {
                view.expect_room()?;
                let status = format!("{name}: {}", groups_at(*closed));
                film.add(frame(*closed, &|block| distances[block] <= *radius, &status)?, moments.len())?;
            }
        }
        frame(limit, &|_| false, &format!("{}: {}", counted(paths.len(), "link"), groups_at(limit)))
    }
}

/// Writes a text beside the middle of a path.
fn write_length(canvas: &mut Canvas, sheet: &Sheet, path: &[Cell], text: String) {
    let [one, other] = [(path.len() - 1) / 2, path.len() / 2].map(|middle| sheet.centre(path[middle]));
    let point = [0, 1].map(|axis| one[axis].midpoint(other[axis]));
    let on_path: Vec<_> = path.iter().map(|&cell| sheet.centre(cell)).collect();
    marks::labels(canvas, sheet, &[Label { point, radius: 6.0, text }], &on_path);
}

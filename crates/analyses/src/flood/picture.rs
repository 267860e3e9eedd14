//! Water on relief: the depressions when they are full, the sea at a level, or the land that a falling sea joins.

use landbridge::{Cell, Depression, Number, Reach};
use ndarray::Array2;

use super::run::FloodResult;
use super::view::FloodView;
use super::view::{held, stages};
use landbridge_geo::significant;
use landbridge_map::Result;
use landbridge_render::Measures;
use landbridge_render::Scene;
use landbridge_render::colours::{APART, CALM_WATER, LOW_AND_DRY, RING, Rgb, added_land, added_water, water};
use landbridge_render::picture::Draw;
use landbridge_render::picture::canvas::Canvas;
use landbridge_render::picture::film::Film;
use landbridge_render::picture::land::Land;
use landbridge_render::picture::legend::{Key, Symbol};
use landbridge_render::picture::marks;
use landbridge_render::picture::sheet::{Place, Sheet};
use landbridge_render::picture::view::View;
use landbridge_render::scale::Scale;

const MOST_RINGS: usize = 5;
const MOST_FRAMES: usize = 40;
/// With more levels than this, each has no key of its own.
const MOST_KEYS: usize = 8;

struct Flooded<'a> {
    scene: &'a Scene<'a>,
    view: &'a View,
    found: FloodView<'a>,
    is_falling: bool,
    /// The stored level of each block, or NaN.
    levels: Array2<f64>,
    /// Where the water stands, and then the levels that were asked for.
    moves: Vec<Reach>,
    /// The largest depressions, or pieces of the land that changes, each with its size in words.
    ringed: Vec<(Cell, String)>,
}

impl Draw for FloodResult {
    fn draw(&self, scene: &Scene, view: &View, film: Option<&mut Film>) -> Result<Canvas> {
        let found = self.view()?;
        view.reduction.expect_room(4 * size_of::<f64>())?;
        let levels = view.reduction.sample_with(|cell| found.flood.level(cell).map_or(f64::NAN, Number::to_f64));
        let area = |area| Measures::of(scene.georeference).area(significant(area, 3).to_f64());
        let ringed = match self.changed_land(MOST_RINGS)? {
            _ if view.shows_cells() || self.map.spacing().is_err() => Vec::new(),
            Some(land) => land.pieces.iter().map(|piece| (piece.middle, area(piece.area))).collect(),
            None if found.reaches.is_empty() => {
                let ring = |(_, one): (usize, Depression)| (one.deepest, area(one.area));
                found.largest_depressions(MOST_RINGS)?.into_iter().map(ring).collect()
            }
            None => Vec::new(),
        };
        let flooded =
            Flooded { scene, view, found, is_falling: found.is_falling(), levels, moves: found.moves(), ringed };
        view.expect_room()?;
        if found.reaches.is_empty() { flooded.draw_depressions(film) } else { flooded.draw_levels(film) }
    }
}

impl Flooded<'_> {
    /// Whether `one` comes before `other` in the order of the flood. Both are stored values.
    fn is_before(&self, one: f64, other: f64) -> bool {
        one * self.found.stored_direction() < other * self.found.stored_direction()
    }

    /// Whether the flood has come as far as `height` when it stands at `level`. A cell at that level is water.
    fn covers(&self, level: f64, height: f64) -> bool {
        self.is_before(height, level) || height == level && !self.is_falling
    }

    fn frame(&self, sheet: &Sheet, status: &str, colour_of: impl Fn((usize, usize)) -> Rgb) -> Canvas {
        let scene = self.scene;
        let mut canvas = sheet.frame(status, colour_of);
        sheet.print_values(&mut canvas, Place::Corner, scene, &scene.grid);
        marks::sites(&mut canvas, sheet, scene, &[] as &[Vec<Cell>]);
        canvas
    }

    fn with_rings(&self, mut canvas: Canvas, sheet: &Sheet) -> Canvas {
        marks::rings(&mut canvas, sheet, &self.ringed, RING);
        canvas
    }

    fn sheet<'s>(&'s self, mut keys: Vec<Key>) -> Sheet<'s> {
        if !self.scene.sites.is_empty() {
            keys.push(Key::new(Symbol::Site, "start"));
        }
        if !self.ringed.is_empty() {
            keys.push(Key::new(Symbol::Ring(RING), "the largest"));
        }
        Sheet::new(self.scene, self.view, keys)
    }

    fn status(&self, level: Number, area: f64) -> String {
        let area = Measures::of(self.scene.georeference).area(area);
        format!("Level {}: {area} reached", self.scene.height(self.scene.units.real(level)))
    }

    /// Every depression full. In a film they fill in the order of their levels.
    fn draw_depressions(&self, film: Option<&mut Film>) -> Result<Canvas> {
        let (scene, view) = (self.scene, self.view);
        let mut depths = (&self.levels - &view.values).mapv(|depth| if depth == 0.0 { f64::NAN } else { depth.abs() });
        let labels = view.reduction.sample(&self.found.depressions.labels);
        depths.zip_mut_with(&labels, |depth, &label| *depth = if label == 0 { f64::NAN } else { *depth });
        depths *= scene.units.step();
        let (scale, name) = match self.is_falling {
            true => (Scale::new(added_land(), &self.islands(&depths), scene.units), "an island in a sea of"),
            false => (Scale::new(water(), &depths, Default::default()), "depth when full"),
        };
        let land = Land::with_sea(scene, view);
        let mut keys = land.keys();
        if depths.iter().any(|depth| !depth.is_nan()) {
            keys.push(Key::new(Symbol::Scale(&scale), scene.in_heights(name)));
        }
        if self.found.flood.unreached > 0 {
            keys.push(Key::area(APART, "cut off by voids"));
        }
        let sheet = self.sheet(keys);
        let frame = |level: Option<f64>, status: &str| {
            self.frame(&sheet, status, |block| match self.levels[block] {
                own if own.is_nan() => land.washed(block, APART, 0.8),
                own if depths[block].is_nan() || level.is_some_and(|level| !self.covers(level, own)) => {
                    land.colour(block)
                }
                own if self.is_falling => land.washed(block, scale.colour(own), 0.85),
                _ => land.under(block, scale.colour(depths[block])),
            })
        };
        if let Some(film) = film {
            let stages = stages(scene, self.found, MOST_FRAMES)?;
            for stage in &stages {
                film.add(frame(Some(stage.level.to_f64()), &self.status(stage.level, stage.area)), stages.len())?;
            }
        }
        Ok(self.with_rings(frame(None, "At every level"), &sheet))
    }

    /// The level of each block that has a depth.
    fn islands(&self, depths: &Array2<f64>) -> Array2<f64> {
        ndarray::Zip::from(&self.levels)
            .and(depths)
            .map_collect(|&level, depth| if depth.is_nan() { f64::NAN } else { level })
    }

    /// The map at the last level, with what each level adds in a colour of its own.
    fn draw_levels(&self, film: Option<&mut Film>) -> Result<Canvas> {
        let (scene, view, reaches) = (self.scene, self.view, &self.moves);
        let given: Vec<f64> = reaches.iter().map(|reach| held(scene, reach.level)).collect();
        let last = given[given.len() - 1];
        let ramp = if self.is_falling { added_land() } else { added_water() };
        let added = |place: usize| ramp[if given.len() == 2 { 128 } else { (place - 1) * 255 / (given.len() - 2) }];
        let land = Land::dry(scene, view);
        let sheet = self.sheet(self.level_keys(&land, added));

        let frame = |level: f64, status: &str| {
            self.frame(&sheet, status, |block| {
                let (own, height) = (self.levels[block], view.values[block]);
                let first = given.iter().position(|&given| self.covers(given, own)).filter(|_| self.covers(level, own));
                match (self.is_falling, first) {
                    (false, Some(0)) => land.under(block, CALM_WATER),
                    (false, Some(place)) => land.under(block, added(place)),
                    (false, None) if self.covers(level, height) => land.washed(block, LOW_AND_DRY, 0.85),
                    (false, None) | (true, Some(0)) => land.colour(block),
                    (true, Some(place)) => land.washed(block, added(place), 0.85),
                    (true, None) if self.covers(level, height) => land.washed(block, APART, 0.8),
                    (true, None) => land.under(block, CALM_WATER),
                }
            })
        };
        if let Some(film) = film {
            let mut stages = stages(scene, self.found, 2 * MOST_FRAMES)?;
            stages.retain(|stage| self.is_before(held(scene, stage.level), last));
            if given.len() > 1 {
                stages.retain(|stage| !self.is_before(held(scene, stage.level), given[0]));
            }
            for stage in &stages {
                film.add(frame(held(scene, stage.level), &self.status(stage.level, stage.area)), stages.len())?;
            }
        }
        let result = reaches[reaches.len() - 1];
        Ok(self.with_rings(frame(last, &self.status(result.level, result.area)), &sheet))
    }

    fn level_keys<'k>(&self, land: &'k Land, added: impl Fn(usize) -> Rgb) -> Vec<Key<'k>> {
        let reaches = &self.moves;
        let level = |place: usize| self.scene.height(self.scene.units.real(reaches[place].level));
        let last = level(reaches.len() - 1);
        let mut keys = land.keys();
        let water = if self.is_falling { format!("sea at {last}") } else { format!("water at {}", level(0)) };
        keys.push(Key::area(CALM_WATER, water));
        let verb = if self.is_falling { "joined" } else { "flooded" };
        if reaches.len() <= MOST_KEYS {
            keys.extend((1..reaches.len()).map(|place| Key::area(added(place), format!("{verb} at {}", level(place)))));
        } else {
            let samples = (0..MOST_KEYS).map(|key| added(1 + key * (reaches.len() - 2) / (MOST_KEYS - 1))).collect();
            keys.push(Key::new(Symbol::Areas(samples), format!("{verb} at {} to {last}", level(1))));
        }
        keys.push(match self.is_falling {
            true => Key::area(APART, "land that is not joined"),
            false => Key::area(LOW_AND_DRY, format!("not above {last}, but dry")),
        });
        keys
    }
}

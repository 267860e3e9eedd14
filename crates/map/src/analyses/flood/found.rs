//! A flood with its depressions, and what it reaches at the levels that were asked for.

use landbridge::{Cell, Depressions, Flood, Number, Reach};
use landbridge_geo::Result;
use landbridge_render::{FloodScene, Scene, Subject};

use super::request::Request;
use crate::map::Map;
use crate::results::{Findings, Json, Output, Product};

/// The headline figures. Areas are in the square of the map's unit, and volumes in its cube.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The number of depressions.
    pub depressions: usize,
    /// The cells in them.
    pub raised_cells: usize,
    /// Their area, or NaN if the map cannot be measured.
    pub raised_area: f64,
    /// What they hold.
    pub raised_volume: f64,
    /// The valid cells that invalid ones cut off from every start.
    pub unreached: usize,
    /// What is reached at each level, in the order of the flood.
    pub levels: Vec<Level>,
}

/// What is reached at one level.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// The level, as it was given.
    pub level: Number,
    /// The cells reached.
    pub cells: usize,
    /// Their area.
    pub area: f64,
    /// How many more cells that is than at the level before.
    pub added_cells: usize,
    /// How much more area that is than at the level before.
    pub added_area: f64,
}

/// The levels of a map.
#[derive(Debug)]
pub struct Found {
    pub(super) map: Map,
    pub(super) request: Request,
    pub(super) flood: Flood,
    pub(super) depressions: Depressions,
    /// One for each level of the request, in stored units.
    pub(super) reaches: Vec<Reach>,
    pub(super) sites: Vec<(Cell, String)>,
}

impl Found {
    /// The headline figures.
    pub fn summary(&self) -> Summary {
        let mut summary = Summary {
            depressions: self.depressions.count,
            raised_cells: 0,
            raised_area: 0.0,
            raised_volume: 0.0,
            unreached: self.flood.unreached,
            levels: self.levels().collect(),
        };
        let step = self.map.length_of_a_step();
        for depression in self.depressions.iter() {
            summary.raised_cells += depression.cells;
            summary.raised_area += depression.area;
            summary.raised_volume += depression.volume * step;
        }
        if self.map.spacing().is_err() {
            (summary.raised_area, summary.raised_volume) = (f64::NAN, f64::NAN);
        }
        summary
    }

    pub(super) fn levels(&self) -> impl Iterator<Item = Level> {
        let mut before = (0, 0.0);
        self.request.levels.iter().zip(&self.reaches).map(move |(&level, &Reach { cells, area, .. })| {
            let (cells_before, area_before) = std::mem::replace(&mut before, (cells, area));
            Level { level, cells, area, added_cells: cells - cells_before, added_area: area - area_before }
        })
    }
}

impl Findings for Found {
    const OUTPUTS: &'static [Output<Self>] = &[
        Output { option: "out", product: Product::Grid(Self::level_grid) },
        Output { option: "reached", product: Product::Grid(Self::reached) },
        Output { option: "depth", product: Product::Grid(Self::depth) },
        Output { option: "curve", product: Product::Table(Self::curve) },
        Output { option: "table", product: Product::Table(Self::table) },
        Output { option: "polygons", product: Product::Polygons(Self::table, Self::polygons) },
    ];

    fn map(&self) -> &Map {
        &self.map
    }

    fn answer(&self) -> Option<Number> {
        Some(self.reaches.last().map_or((self.depressions.count as u64).into(), |reach| reach.area.into()))
    }

    fn json(&self) -> Json {
        let summary = self.summary();
        let describe = |level: &Level| {
            Json::default()
                .number("level", level.level)
                .with("cells", level.cells)
                .number("area", Number::from(level.area))
                .number("added_area", Number::from(level.added_area))
        };
        Json::default()
            .with("depressions", summary.depressions)
            .with("raised_cells", summary.raised_cells)
            .number("raised_area", Number::from(summary.raised_area))
            .number("raised_volume", Number::from(summary.raised_volume))
            .with("unreached", summary.unreached)
            .list("levels", summary.levels.iter().map(describe))
    }

    fn words(&self) -> String {
        self.in_words()
    }

    fn scene(&self) -> Result<Scene<'_>> {
        let mut flood = FloodScene::new(&self.flood, &self.depressions, &self.reaches, self.request.starts.is_some());
        flood.length_of_a_height = self.map.length_of_a_height();
        let mut scene = self.map.scene_of(Subject::Flood(flood));
        scene.sites.clone_from(&self.sites);
        Ok(scene)
    }
}

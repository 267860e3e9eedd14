//! The summits of a map, by their prominence.

use landbridge::{Connectivity, Number, Peak, Peaks, PeaksOptions};
use landbridge_geo::Result;
use landbridge_render::{PeaksScene, Scene, Subject, counted, figure};

use crate::context::{Context, Stage};
use crate::map::Map;
use crate::results::{Features, Findings, Json, Output, Product, Table, difference_column, value_column};
use crate::words::place;

/// Which peaks are wanted. By default all, with 8 neighbours.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// Less prominent peaks are left out. It is in real units.
    pub min_prominence: Number,
    /// Find the pits, and how deep each lies below its saddle.
    pub pits: bool,
    /// Which cells are neighbours; by default 8.
    pub connectivity: Option<Connectivity>,
}

impl Default for Request {
    fn default() -> Self {
        Self { min_prominence: 0.into(), pits: false, connectivity: None }
    }
}

/// The headline figures.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The number of peaks.
    pub peaks: usize,
    /// How many of them no ground off the map can change.
    pub certain: usize,
}

/// The peaks of a map.
#[derive(Debug)]
pub struct Found {
    map: Map,
    request: Request,
    options: PeaksOptions,
    peaks: Peaks,
}

/// Finds every summit that is prominent enough, with its saddle and its parent.
///
/// # Errors
/// If the map has no valid cell, or the least prominence is negative.
pub fn run(map: &Map, request: &Request, context: Context) -> Result<Found> {
    context.stage(Stage::Analysing);
    let mut options = PeaksOptions::default();
    options.min_prominence = map.units().stored_difference(request.min_prominence);
    options.pits = request.pits != map.units().is_reversed();
    options.connectivity = request.connectivity.unwrap_or(options.connectivity);
    options.execution = context.execution();
    let peaks = map.blame(landbridge::peaks(&map.grid(), &options))?;
    Ok(Found { map: map.clone(), request: request.clone(), options, peaks })
}

impl Found {
    /// The headline figures.
    pub fn summary(&self) -> Summary {
        Summary { peaks: self.peaks.len(), certain: self.peaks.iter().filter(|peak| peak.certain).count() }
    }

    /// Each peak with its saddle and parent, the most prominent first.
    pub fn table(&self) -> Table<'_> {
        let (map, units) = (&self.map, self.map.units());
        let saddle_cell = |(_, peak): &(usize, Peak)| peak.saddle.map(|saddle| saddle.cell);
        let saddle_centre = move |row: &_| saddle_cell(row).map(|cell| map.georeference().centre(cell));
        Table::of(self.peaks.iter().enumerate())
            .whole("peak", |(place, _)| place + 1)
            .position("", |(_, peak)| peak.cell)
            .centre("", map.georeference(), |(_, peak)| peak.cell)
            .column("height", value_column(map), move |(_, peak)| units.real(peak.height))
            .column("prominence", difference_column(map), move |(_, peak)| units.real_difference(peak.prominence))
            .whole("saddle_row", move |row| saddle_cell(row).map(|cell| cell.row))
            .whole("saddle_col", move |row| saddle_cell(row).map(|cell| cell.col))
            .real("saddle_x", move |row| saddle_centre(row).map(|[x, _]| x))
            .real("saddle_y", move |row| saddle_centre(row).map(|[_, y]| y))
            .column("saddle_height", value_column(map), move |(_, peak)| {
                peak.saddle.map(|saddle| units.real(saddle.height))
            })
            .whole("parent", |(_, peak)| peak.saddle.map(|saddle| saddle.parent + 1))
            .whole("certain", |(_, peak)| u32::from(peak.certain))
            .finish()
    }

    /// The summits as points, with the columns of [`table`](Self::table).
    pub fn summits(&self) -> Features<'_> {
        Features::points(self.table(), |place| self.peaks.get(place).expect("the table has a row for each peak").cell)
    }
}

impl Findings for Found {
    const OUTPUTS: &'static [Output<Self>] = &[Output {
        option: "table",
        product: Product::TableOrFeatures(|found| Ok(found.table()), |found| Ok(found.summits())),
    }];

    fn map(&self) -> &Map {
        &self.map
    }

    fn answer(&self) -> Option<Number> {
        Some((self.peaks.len() as u64).into())
    }

    fn json(&self) -> Json {
        let Summary { peaks, certain } = self.summary();
        Json::default().with("peaks", peaks).with("certain", certain)
    }

    fn words(&self) -> String {
        let Summary { peaks, certain } = self.summary();
        let mut words = counted(peaks, if self.request.pits { "pit" } else { "peak" });
        if self.request.min_prominence != 0 {
            words += &format!(" with a prominence of at least {}", figure(self.request.min_prominence));
        }
        let Some(first) = self.peaks.get(0) else { return words + "." };
        let height = figure(self.map.units().real(first.height));
        words += &format!(". The most prominent has a height of {height}, at {}.", place(first.cell, &self.map));
        if certain < peaks {
            let uncertain = figure((peaks - certain) as u64);
            words += &format!(" For {uncertain} of them, ground off the map or in voids could change the prominence.");
        }
        words
    }

    fn scene(&self) -> Result<Scene<'_>> {
        Ok(self.map.scene_of(Subject::Peaks(PeaksScene::new(&self.peaks, &self.options))))
    }
}

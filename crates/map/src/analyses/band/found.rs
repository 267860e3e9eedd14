//! Finding the band, and all that can be asked of it.

use std::sync::OnceLock;

use landbridge::{Band, BandOptions, Cell, Goal, Number};
use landbridge_geo::Result;
use landbridge_render::{Analysis, Scene, figure, some_in, unit_in};
use landbridge_words::say;

use super::request::Request;
use super::walk::{Walked, walk};
use crate::cells::zeros;
use crate::context::{Context, Stage};
use crate::map::Map;
use crate::results::{Cells, Features, Findings, Json, Layer, Output, Product, Table, difference_column, value_column};
use crate::sites::PlacedSites;
use crate::words::place;

/// The headline figures.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The band, or `None` if the sites can never connect.
    pub heights: Option<Heights>,
    /// The number of sites that were placed.
    pub sites: usize,
    /// Under [`Goal::Lowest`] and [`Goal::Highest`], the cell that connects the sites.
    pub pass: Option<Cell>,
    /// The real height of that cell.
    pub pass_height: Option<Number>,
}

/// A range of real heights.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Heights {
    /// The least.
    pub low: Number,
    /// The greatest.
    pub high: Number,
    /// `high - low`.
    pub width: Number,
}

/// The band that connects some sites, or which of them are cut off.
#[derive(Debug)]
pub struct Found {
    map: Map,
    sites: PlacedSites,
    options: BandOptions,
    one_way: bool,
    climb: Option<f64>,
    band: Option<Band>,
    cut_off: Vec<usize>,
    route: OnceLock<Vec<Cell>>,
}

/// Finds the best range of heights within which all sites are connected.
///
/// # Errors
/// If a site has no valid cell. Sites that can never connect are no error: the result has no answer.
pub fn run(map: &Map, request: &Request, context: Context) -> Result<Found> {
    // The goals speak of real heights.
    let map = map.rising()?;
    let grid = map.grid();
    let sites = request.sites.place(&map, |cell| grid.get(cell).is_some(), context)?;

    context.stage(Stage::Analysing);
    let mut options = BandOptions::default();
    options.goal = request.goal;
    options.connectivity = request.connectivity.unwrap_or(options.connectivity);
    options.execution = context.execution();
    let (band, cut_off) = match landbridge::band(&grid, &sites.cells, &options) {
        Err(landbridge::Error::NotConnected { cut_off }) => (None, cut_off),
        other => (Some(map.blame(other)?), Vec::new()),
    };
    let &Request { one_way, climb, .. } = request;
    let found = Found { map, sites, options, one_way, climb, band, cut_off, route: OnceLock::new() };
    if climb.is_some() {
        found.route()?;
    }
    Ok(found)
}

impl Found {
    /// The headline figures.
    pub fn summary(&self) -> Summary {
        let pass = self.band.as_ref().and_then(|band| band.pass);
        let pass_height = pass.and_then(|pass| self.map.grid().get(pass)).map(|stored| self.map.units().real(stored));
        Summary { heights: self.heights(), sites: self.sites.cells.len(), pass, pass_height }
    }

    /// 1 for the cells within the band that are connected to the sites.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn corridor(&self) -> Result<Layer<'_>> {
        let mut ones = zeros::<u8>(self.map.georeference().dim())?;
        if let Some(band) = &self.band {
            let inside = self.map.blame(band.corridor.cells())?;
            ones.zip_mut_with(&inside, |one, &inside| *one = inside.into());
        }
        Ok(Layer::Numbers(Cells::Owned(ones.into())))
    }

    /// Each cell of the route, with its height, the distance so far and, if a climb was given, the ascent.
    ///
    /// # Errors
    /// If lengths cannot be measured on this map.
    pub fn route_table(&self) -> Result<Table<'_>> {
        let map = &self.map;
        let grid = map.grid();
        let height = move |cell| grid.get(cell).map(|stored| map.units().real(stored));
        let mut table = Table::of(self.walk()?)
            .position("", |&(cell, _)| cell)
            .centre("", map.georeference(), |&(cell, _)| cell)
            .column("height", value_column(map), move |&(cell, _)| height(cell))
            .real("distance", |(_, walked)| walked.length);
        if self.climb.is_some() {
            table = table.real("ascent", |(_, walked)| walked.ascent);
        }
        Ok(table.finish())
    }

    /// The route as one line, or as none if there is no band.
    ///
    /// # Errors
    /// If lengths cannot be measured on this map.
    pub fn route_line(&self) -> Result<Features<'_>> {
        let route = self.route()?;
        let walked = self.walk()?.last().unwrap_or_default().1;
        let kind = value_column(&self.map);
        let properties = Table::of(self.heights().into_iter())
            .column("low", kind, |heights| heights.low)
            .column("high", kind, |heights| heights.high)
            .column("width", difference_column(&self.map), |heights| heights.width)
            .real("length", move |_| walked.length)
            .real("ascent", move |_| walked.ascent)
            .real("descent", move |_| walked.descent);
        let properties = properties.finish();
        Ok(Features::lines(properties, |_| landbridge::try_copy(route)))
    }

    fn heights(&self) -> Option<Heights> {
        let units = self.map.units();
        let band = self.band.as_ref()?;
        Some(Heights {
            low: units.real(band.low),
            high: units.real(band.high),
            width: units.real_difference(band.width),
        })
    }

    fn route(&self) -> Result<&[Cell]> {
        let Some(band) = &self.band else { return Ok(&[]) };
        if let Some(route) = self.route.get() {
            return Ok(route);
        }
        let climb = self.climb.unwrap_or(0.0) * self.map.units().step();
        let route = band.corridor.gentle_route(&self.map.spacing()?, self.one_way, &self.map.grid(), climb);
        let route = self.map.blame(route)?;
        Ok(self.route.get_or_init(|| route))
    }

    fn walk(&self) -> Result<impl Iterator<Item = (Cell, Walked)>> {
        walk(&self.map, self.route()?)
    }

    /// The whole route. A search is long, so this starts none: the route is known if `climb` or an output asked for it.
    fn walked(&self) -> Option<Walked> {
        self.route.get()?;
        let walk = self.walk().expect("only finding the route can fail");
        walk.last().map(|(_, walked)| walked)
    }

    fn route_in_words(&self) -> Option<String> {
        let Walked { length, ascent, .. } = self.walked()?;
        let wording = self.map.wording();
        let unit = unit_in(wording, self.map.georeference().length_unit());
        Some(say!(wording, "summary.band.route", length = figure(length), unit, ascent = figure(ascent)))
    }

    fn why_not(&self) -> String {
        let wording = self.map.wording();
        let names = some_in(wording, self.cut_off.iter().map(|&site| self.sites.describe(site)), self.cut_off.len());
        say!(wording, "summary.band.apart", first = self.sites.describe(0), names)
    }
}

impl Findings for Found {
    const OUTPUTS: &'static [Output<Self>] = &[
        Output { option: "out", product: Product::Grid(Self::corridor) },
        Output { option: "route", product: Product::TableOrFeatures(Self::route_table, Self::route_line) },
    ];

    fn map(&self) -> &Map {
        &self.map
    }

    fn answer(&self) -> Option<Number> {
        self.heights().map(|heights| heights.width)
    }

    fn json(&self) -> Json {
        let Summary { heights, sites, pass, pass_height } = self.summary();
        let mut json = Json::default()
            .number("low", heights.map(|heights| heights.low))
            .number("high", heights.map(|heights| heights.high))
            .number("width", heights.map(|heights| heights.width))
            .with("sites", sites);
        if self.options.goal != Goal::Narrowest {
            let describe = |cell: Cell| {
                let [x, y] = self.map.georeference().centre(cell).map(Number::from);
                let json = Json::default().with("row", cell.row).with("col", cell.col);
                json.number("x", x).number("y", y).number("height", pass_height)
            };
            json = json.or_null("pass", pass.map(describe));
        }
        if self.climb.is_some() {
            let walked = self.walked();
            json = json
                .number("length", walked.map(|walked| walked.length.into()))
                .number("ascent", walked.map(|walked| walked.ascent.into()))
                .number("descent", walked.map(|walked| walked.descent.into()));
        }
        json
    }

    fn words(&self) -> String {
        let Summary { heights: Some(heights), sites, pass, pass_height } = self.summary() else {
            return self.why_not();
        };
        let [low, high, width] = [heights.low, heights.high, heights.width].map(figure);
        let wording = self.map.wording();
        let mut sentences = Vec::new();
        if let Some((pass, height)) = pass.zip(pass_height) {
            sentences.push(say!(wording, "summary.band.pass", height = figure(height), place = place(pass, &self.map)));
        }
        sentences.push(match sites {
            1 => format!("There is only one site, at a height of {low}."),
            _ => {
                let [sites, houses] = [sites, sites - 1].map(|count| figure(count as u64));
                say!(wording, "summary.band.found", low, high, width, sites, houses)
            }
        });
        if self.climb.is_some() {
            sentences.extend(self.route_in_words());
        }
        sentences.join(" ")
    }

    fn afterword(&self) -> Option<String> {
        if self.climb.is_some() || self.map.is_contest() {
            return None;
        }
        Some(format!("{} It is the shortest; `climb=10` gives a gentler one.", self.route_in_words()?))
    }

    fn scene(&self) -> Result<Scene<'_>> {
        let analysis = Analysis::Band { options: &self.options, band: self.band.as_ref(), route: self.route()? };
        let mut scene = self.map.scene(analysis);
        scene.sites = self.sites.named_cells();
        Ok(scene)
    }
}

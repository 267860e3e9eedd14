//! The band as a summary, a corridor and a route.

use landbridge::{Cell, Goal, Number};
use landbridge_map::phrases::place;
use landbridge_map::{
    AnalysisResult, Features, Json, Map, Output, OutputGrid, Outputs, Plain, PlainParts, Product, Result, Table,
    difference_column, no_such_part, value_column, zeros,
};
use landbridge_messages::say;
use landbridge_render::{Scene, figure, some_in, unit_in};
use ndarray::Array2;

use super::run::BandResult;
use super::walk::{Walked, walk};

impl Outputs for BandResult {
    const OUTPUTS: &[Output<Self>] = &[
        Output {
            option: "out",
            attribute: "corridor",
            what: "the corridor: the cells within the band that are connected to the sites",
            details: "A file has 1 inside and 0 outside.",
            product: Product::Grid(|result| result.corridor().map(OutputGrid::Flags)),
        },
        Output {
            option: "route",
            attribute: "route",
            what: "a walk inside the corridor that visits the sites in order",
            details: "As a table it has a row for each cell: `row`, `col`, `x`, `y`, `height`, the `distance` so far \
                and, if climbs are spared, the `ascent`. As features it is one line, with `low`, `high`, \
                `width`, `length`, `ascent` and `descent`.",
            product: Product::TableOrFeatures(Self::route_table, Self::route_line),
        },
    ];
}

/// A range of real heights.
#[derive(Clone, Copy)]
struct Heights {
    low: Number,
    high: Number,
    width: Number,
}

impl BandResult {
    fn corridor(&self) -> Result<Array2<bool>> {
        match &self.band {
            Some(band) => self.map.with_file_name(band.corridor.cells()),
            None => zeros(self.map.georeference().dim()),
        }
    }

    /// Under the goals `lowest` and `highest`, the cell that connects the sites, and its real height.
    fn pass(&self) -> Option<(Cell, Number)> {
        let pass = self.band.as_ref()?.pass?;
        Some((pass, self.map.units().real(self.map.grid().get(pass)?)))
    }

    /// Each cell of the route, with its height, the distance so far and, if a climb was given, the ascent.
    fn route_table(&self) -> Result<Table<'_>> {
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
    fn route_line(&self) -> Result<Features<'_>> {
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

    fn walk(&self) -> Result<impl Iterator<Item = (Cell, Walked)>> {
        walk(&self.map, self.route()?)
    }

    /// The whole route. A search is long, so this starts none: the route is known if `climb` or an output asked for it.
    fn walked(&self) -> Option<Walked> {
        if !self.known_route.is_known() {
            return None;
        }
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

impl AnalysisResult for BandResult {
    fn map(&self) -> &Map {
        &self.map
    }

    fn answer(&self) -> Result<Option<Number>> {
        Ok(self.heights().map(|heights| heights.width))
    }

    fn json(&self) -> Result<Json> {
        let heights = self.heights();
        let mut json = Json::default()
            .number("low", heights.map(|heights| heights.low))
            .number("high", heights.map(|heights| heights.high))
            .number("width", heights.map(|heights| heights.width))
            .with("sites", self.sites.cells.len());
        if self.options.goal != Goal::Narrowest {
            let describe = |(cell, height): (Cell, Number)| {
                let [x, y] = self.map.georeference().centre(cell).map(Number::from);
                let json = Json::default().with("row", cell.row).with("col", cell.col);
                json.number("x", x).number("y", y).number("height", height)
            };
            json = json.or_null("pass", self.pass().map(describe));
        }
        if self.climb.is_some() {
            let walked = self.walked();
            json = json
                .number("length", walked.map(|walked| walked.length.into()))
                .number("ascent", walked.map(|walked| walked.ascent.into()))
                .number("descent", walked.map(|walked| walked.descent.into()));
        }
        Ok(json)
    }

    fn summary(&self) -> Result<String> {
        let Some(heights) = self.heights() else { return Ok(self.why_not()) };
        let scene = self.map.scene();
        let [low, high, width] = [heights.low, heights.high, heights.width].map(|height| scene.height(height));
        let wording = self.map.wording();
        let mut sentences = Vec::new();
        if let Some((pass, height)) = self.pass() {
            sentences.push(say!(
                wording,
                "summary.band.pass",
                height = scene.height(height),
                place = place(pass, &self.map)
            ));
        }
        sentences.push(match self.sites.cells.len() {
            1 => format!("There is only one site, at a height of {low}."),
            sites => {
                let [sites, houses] = [sites, sites - 1].map(|count| figure(count as u64));
                say!(wording, "summary.band.found", low, high, width, sites, houses)
            }
        });
        if self.climb.is_some() {
            sentences.extend(self.route_in_words());
        }
        Ok(sentences.join(" "))
    }

    fn afterword(&self) -> Option<String> {
        let route = self.route_in_words().filter(|_| !self.map.is_contest())?;
        let purpose = match self.climb {
            Some(_) => "The route shows that the band connects the sites, and keeps within it.".into(),
            None => format!(
                "{route} It shows that the band connects the sites, and keeps within it; `climb=10` makes it gentler."
            ),
        };
        Some(purpose + " For the fastest walk, use the route analysis with `walk`.")
    }

    fn is_empty(&self) -> bool {
        self.band.is_none()
    }

    fn scene(&self) -> Result<Scene<'_>> {
        let mut scene = self.map.scene();
        self.sites.add_to_scene(&mut scene);
        Ok(scene)
    }
}

impl PlainParts for BandResult {
    fn part(&self, name: &str, _argument: f64) -> Result<Plain> {
        match (name, self.heights()) {
            ("heights", None) => Ok(Plain::Nothing),
            ("heights", Some(Heights { low, high, width })) => {
                Ok(Plain::Several([low, high, width].map(Plain::Number).into()))
            }
            ("cut_off", _) => Plain::list(self.cut_off.iter().map(|&site| self.sites.number(site) as u64 - 1)),
            ("pass", _) => Plain::cells(self.band.as_ref().and_then(|band| band.pass)),
            ("corridor", _) => self.corridor().map(Plain::grid),
            ("route", _) => Plain::cells(self.route()?.iter().copied()),
            _ => Err(no_such_part(name)),
        }
    }
}

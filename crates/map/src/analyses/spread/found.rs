//! A spread with the names and places of its sources.

use std::sync::OnceLock;

use landbridge::{Metric, Nearest, Number, Spread, try_push};
use landbridge_geo::Result;
use landbridge_render::{Analysis, Scene, counted, figure, unit_in};
use landbridge_words::say;

use super::request::Request;
use crate::cells::zeros;
use crate::ground::FittedGround;
use crate::map::Map;
use crate::results::{Cells, ColumnType, Features, Findings, Json, Layer, Output, Product, Table};
use crate::sources::Roster;
use crate::words::{opened_in_words, some_of};

/// The headline figures. Lengths are whole under [`Metric::Steps`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The number of sources.
    pub sources: usize,
    /// The number of groups left at the end.
    pub groups: usize,
    /// Under [`Metric::Steps`], the year in which all are one, if it comes.
    pub years: Option<u64>,
    /// The longest link found; `None` if there are several sources and no two meet.
    pub longest_link: Option<Number>,
    /// The sum of the links' lengths.
    pub total_length: Number,
    /// The number of groups that links up to `within` form, if that was given.
    pub groups_within: Option<usize>,
}

/// How the sources of a map merge.
#[derive(Debug)]
pub struct Found {
    ground: FittedGround,
    spread: Spread,
    roster: Roster,
    within: Option<f64>,
    shows_owners: bool,
    unit: String,
    nearest: OnceLock<Nearest>,
}

impl Found {
    pub(super) fn new(ground: FittedGround, spread: Spread, roster: Roster, request: &Request) -> Self {
        let &Request { within, shows_owners, .. } = request;
        let unit = ground.unit(spread.metric());
        Self { ground, spread, roster, within, shows_owners, unit, nearest: OnceLock::new() }
    }

    /// The headline figures.
    pub fn summary(&self) -> Summary {
        let spread = &self.spread;
        let has_longest = spread.sources == 1 || !spread.links.is_empty();
        let links_within = |within| spread.links.partition_point(|link| link.length <= within);
        Summary {
            sources: spread.sources,
            groups: spread.groups(),
            years: spread.years(),
            longest_link: has_longest.then(|| self.length(spread.longest_link())),
            total_length: self.length(spread.total_length()),
            groups_within: self.within.map(|within| spread.sources - links_within(within)),
        }
    }

    /// Each source's name, size, place and group.
    ///
    /// # Errors
    /// If areas cannot be measured on this map.
    pub fn table(&self) -> Result<Table<'_>> {
        let map = self.map();
        map.spacing()?;
        let stats = self.roster.sizes(map.blame(self.spread.try_measure_sources())?);
        Ok(self.roster.table(map, stats, self.groups()?).finish())
    }

    /// The outlines of the sources, with the columns of [`table`](Self::table).
    ///
    /// # Errors
    /// If areas cannot be measured on this map.
    pub fn polygons(&self) -> Result<Features<'_>> {
        self.roster.polygons(self.table()?, &self.spread.source_cells()?, self.spread.sources)
    }

    /// The links, in the order in which groups merge.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn links_table(&self) -> Result<Table<'_>> {
        let georeference = self.map().georeference();
        let mut ground_lengths = Vec::new();
        if self.map().spacing().is_ok() {
            for link in 0..self.spread.links.len() {
                try_push(&mut ground_lengths, self.spread.ground_length(link)?)?;
            }
        }
        let length_type = if self.spread.metric() == Metric::Steps { ColumnType::Whole } else { ColumnType::Real };
        let links = self.spread.links.iter().enumerate().map(|(index, link)| (link, self.spread.ends(index), index));
        Ok(Table::of(links)
            .whole("from", |(link, ..)| self.roster.number(link.from))
            .whole("to", |(link, ..)| self.roster.number(link.to))
            .column("length", length_type, |(link, ..)| self.length(link.length))
            .whole("groups_left", |(link, ..)| link.groups_left)
            .whole("largest_group", |(link, ..)| link.largest_group)
            .text("from_name", |(link, ..)| self.roster.name(link.from))
            .text("to_name", |(link, ..)| self.roster.name(link.to))
            .position("from_", |&(_, [from, _], _)| from)
            .centre("from_", georeference, |&(_, [from, _], _)| from)
            .position("to_", |&(_, [_, to], _)| to)
            .centre("to_", georeference, |&(_, [_, to], _)| to)
            .real("ground_length", move |&(.., index)| ground_lengths.get(index).copied())
            .finish())
    }

    /// The links along their shortest paths.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn links(&self) -> Result<Features<'_>> {
        Ok(Features::lines(self.links_table()?, |link| self.spread.try_path(link)))
    }

    /// Each cell's nearest source or, if `within` was given, that source's group.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn owner(&self) -> Result<Layer<'_>> {
        let owner = &self.nearest()?.owner;
        if self.within.is_none() {
            return self.roster.grid(owner);
        }
        let groups = self.groups()?;
        let mut grouped = zeros::<u32>(owner.dim())?;
        grouped.zip_mut_with(owner, |group, &source| {
            if source > 0 {
                *group = groups[source as usize - 1];
            }
        });
        Ok(Layer::Numbers(Cells::Owned(grouped.into())))
    }

    /// Each cell's length from its nearest source.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn distance(&self) -> Result<Layer<'_>> {
        Ok(Layer::Measures(Cells::Borrowed(self.nearest()?.distance.view().into())))
    }

    fn nearest(&self) -> Result<&Nearest> {
        if let Some(nearest) = self.nearest.get() {
            return Ok(nearest);
        }
        let mut nearest = self.map().blame(self.spread.nearest())?;
        nearest.distance.mapv_inplace(|length| if length.is_finite() { length } else { f64::NAN });
        Ok(self.nearest.get_or_init(|| nearest))
    }

    /// Each source's group.
    fn groups(&self) -> Result<Vec<u32>> {
        self.map().blame(self.spread.try_groups_within(self.within.unwrap_or(f64::INFINITY)))
    }

    fn length(&self, length: f64) -> Number {
        if self.spread.metric() == Metric::Steps { Number::Int(length as i128) } else { length.into() }
    }

    /// Says how many groups are left and, unless there is no memory or time to find them, which sources are cut off.
    fn why_not(&self) -> String {
        let left = format!(
            "the {} stay in {}.",
            counted(self.spread.sources, "source"),
            counted(self.spread.groups(), "group")
        );
        match self.cut_off() {
            Ok(names) => format!("{left} Cut off from the largest: {names}."),
            Err(_) => left,
        }
    }

    fn cut_off(&self) -> landbridge::Result<String> {
        let spread = &self.spread;
        let groups = spread.try_groups_within(f64::INFINITY)?;
        let mut sizes = landbridge::try_filled(0, spread.groups() + 1)?;
        for &group in &groups {
            sizes[group as usize] += 1;
        }
        let largest = (1..sizes.len()).rev().max_by_key(|&group| sizes[group]).expect("there are groups");
        let stats = spread.try_measure_sources()?;
        let cut_off = (1..).zip(&groups).filter(|&(_, &group)| group as usize != largest);
        let names = cut_off.map(|(source, _)| self.roster.describe(source, stats[source as usize - 1].middle));
        Ok(some_of(names, spread.sources - sizes[largest]))
    }
}

impl Findings for Found {
    const OUTPUTS: &'static [Output<Self>] = &[
        Output { option: "links", product: Product::TableOrFeatures(Self::links_table, Self::links) },
        Output { option: "polygons", product: Product::Polygons(Self::table, Self::polygons) },
        Output { option: "table", product: Product::Table(Self::table) },
        Output { option: "out", product: Product::Grid(Self::owner) },
        Output { option: "distance", product: Product::Grid(Self::distance) },
    ];

    fn map(&self) -> &Map {
        &self.ground.map
    }

    fn answer(&self) -> Option<Number> {
        match self.spread.metric() {
            _ if self.spread.groups() > 1 => None,
            Metric::Steps => self.spread.years().map(Number::from),
            Metric::Straight | Metric::Cost => Some(self.spread.longest_link().into()),
        }
    }

    fn json(&self) -> Json {
        let summary = self.summary();
        let mut json = Json::default().with("sources", summary.sources).with("groups", summary.groups);
        if self.spread.metric() == Metric::Steps {
            json = json.or_null("years", summary.years);
        }
        json = json.number("longest_link", summary.longest_link).number("total_length", summary.total_length);
        if let Some(groups) = summary.groups_within {
            json = json.with("groups_within", groups);
        }
        self.ground.with_opened_cells(json, self.spread.opened_cells)
    }

    fn words(&self) -> String {
        let summary = self.summary();
        let wording = self.map().wording();
        let (unit, count) = (unit_in(wording, &self.unit), figure(summary.sources as u64));
        let mut sentences = Vec::new();
        match summary.longest_link {
            _ if summary.sources == 1 => sentences.push(say!(wording, "summary.spread.alone")),
            Some(longest) if summary.groups == 1 => {
                sentences.push(match summary.years {
                    Some(year) => say!(wording, "summary.spread.one-in-year", count, year = figure(year)),
                    None => say!(wording, "summary.spread.one", count),
                });
                let [longest, total] = [longest, summary.total_length].map(figure);
                sentences.push(say!(wording, "summary.spread.links", longest, total, unit));
            }
            _ => sentences.push(self.why_not()),
        }
        if let Some((within, groups)) = self.within.zip(summary.groups_within) {
            let (length, count) = (figure(within), figure(groups as u64));
            sentences.push(say!(wording, "summary.spread.within", length, unit, count));
        }
        sentences.join(" ") + &opened_in_words(self.spread.opened_cells) + &self.roster.remarks()
    }

    fn scene(&self) -> Result<Scene<'_>> {
        let mut scene =
            self.map().scene(Analysis::Spread { spread: &self.spread, within: self.within, unit: &self.unit });
        self.ground.introduce(&mut scene, self.spread.metric())?;
        scene.shows_owners = self.shows_owners;
        self.roster.introduce(&mut scene);
        Ok(scene)
    }
}

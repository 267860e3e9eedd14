//! A spread as a summary, tables, features and grids.

use landbridge::{Metric, Nearest, Number, Spread, try_push};
use landbridge_formats::write::ColumnType;
use landbridge_map::phrases::{opened_in_words, some_of};
use landbridge_map::{
    AnalysisResult, Features, GridCells, Json, Map, Output, OutputGrid, Outputs, Plain, PlainParts, Product, Result,
    Table, no_such_part, zeros,
};
use landbridge_messages::say;
use landbridge_render::{Scene, counted, figure, unit_in};

use super::run::SpreadResult;
use crate::shared::{cost_out, source_polygons};

impl Outputs for SpreadResult {
    const OUTPUTS: &[Output<Self>] = &[
        Output {
            option: "links",
            attribute: "links",
            what: "the links, in the order in which groups merge",
            details: "Columns: the sources `from` and `to`, `length`; `groups_left` and `largest_group` (in sources) \
                after this merge; `from_name`, `to_name`; its ends, `from_row`, `from_col`, `from_x`, `from_y`, \
                `to_row`, `to_col`, `to_x`, `to_y`; `ground_length`, the length of its line.",
            product: Product::TableOrFeatures(Self::links_table, Self::links),
        },
        Output {
            option: "table",
            attribute: "table",
            what: "each source's name, size, place and group",
            details: "Columns: `source`, `name`, `cells`, `area`; `x`, `y`, `row` and `col` of a cell in it; its \
                `group` once all links are made, or all up to the length given.",
            product: Product::Table(Self::table),
        },
        source_polygons(Self::table, Self::polygons),
        Output {
            option: "out",
            attribute: "owner",
            what: "each cell's nearest source or, with `within`, its group",
            details: "A cell that no source reaches has 0. If 0 is a source's ID it has -1, or the next number below \
                that is no ID.",
            product: Product::Grid(Self::owner),
        },
        Output {
            option: "distance",
            attribute: "distance",
            what: "each cell's distance, or cost distance, from its nearest source",
            details: "A cell that no source reaches is nodata.",
            product: Product::Grid(Self::distance),
        },
        cost_out(|result| result.surface.cell_costs(result.territories.metric())),
    ];
}

impl SpreadResult {
    /// `None` if there are several sources and no two meet.
    fn longest_link(&self, spread: &Spread) -> Option<Number> {
        (spread.sources == 1 || !spread.links.is_empty()).then(|| self.length(spread.longest_link()))
    }

    fn groups_within(&self, spread: &Spread) -> Option<usize> {
        let within = self.within?;
        Some(spread.sources - spread.links.partition_point(|link| link.length <= within))
    }

    /// Each source's name, size, place and group.
    fn table(&self) -> Result<Table<'_>> {
        let map = self.map();
        map.spacing()?;
        let stats = self.naming.sizes(map.with_file_name(self.territories.measure_sources())?);
        Ok(self
            .zonal
            .add_to(self.naming.table(map, stats, self.groups()?), |&(source, _)| source as usize - 1)
            .finish())
    }

    /// The outlines of the sources, with the columns of [`table`](Self::table).
    fn polygons(&self) -> Result<Features<'_>> {
        let territories = &self.territories;
        self.naming.polygons(
            || self.table(),
            &territories.source_cells()?,
            territories.sources,
            territories.execution(),
        )
    }

    /// The links, in the order in which groups merge.
    fn links_table(&self) -> Result<Table<'_>> {
        let (spread, georeference) = (self.spread()?, self.map().georeference());
        let mut ground_lengths = Vec::new();
        if self.map().spacing().is_ok() {
            for link in 0..spread.links.len() {
                try_push(&mut ground_lengths, spread.ground_length(link)?)?;
            }
        }
        let length_type = if self.territories.metric() == Metric::Steps { ColumnType::Whole } else { ColumnType::Real };
        let links = spread.links.iter().enumerate().map(|(index, link)| (link, spread.ends(index), index));
        Ok(Table::of(links)
            .whole("from", |(link, ..)| self.naming.number(link.from))
            .whole("to", |(link, ..)| self.naming.number(link.to))
            .column("length", length_type, |(link, ..)| self.length(link.length))
            .whole("groups_left", |(link, ..)| link.groups_left)
            .whole("largest_group", |(link, ..)| link.largest_group)
            .text("from_name", |(link, ..)| self.naming.name(link.from))
            .text("to_name", |(link, ..)| self.naming.name(link.to))
            .position("from_", |&(_, [from, _], _)| self.map().in_the_whole(from))
            .centre("from_", georeference, |&(_, [from, _], _)| from)
            .position("to_", |&(_, [_, to], _)| self.map().in_the_whole(to))
            .centre("to_", georeference, |&(_, [_, to], _)| to)
            .real("ground_length", move |&(.., index)| ground_lengths.get(index).copied())
            .finish())
    }

    /// The links along their shortest paths.
    fn links(&self) -> Result<Features<'_>> {
        let spread = self.spread()?;
        Ok(Features::lines(self.links_table()?, |link| spread.path(link)))
    }

    /// Each cell's nearest source or, if `within` was given, that source's group.
    fn owner(&self) -> Result<OutputGrid<'_>> {
        let owner = &self.nearest()?.owner;
        if self.within.is_none() {
            return self.naming.grid(owner);
        }
        let groups = self.groups()?;
        let mut grouped = zeros::<u32>(owner.dim())?;
        grouped.zip_mut_with(owner, |group, &source| {
            if source > 0 {
                *group = groups[source as usize - 1];
            }
        });
        Ok(OutputGrid::Numbers(GridCells::Owned(grouped.into())))
    }

    /// Each cell's length from its nearest source.
    fn distance(&self) -> Result<OutputGrid<'_>> {
        Ok(OutputGrid::of_measures(&self.nearest()?.distance))
    }

    pub(super) fn nearest(&self) -> Result<&Nearest> {
        self.nearest.get_or_find(|| {
            let mut nearest = self.map().with_file_name(self.territories.nearest())?;
            nearest.distance.mapv_inplace(|length| if length.is_finite() { length } else { f64::NAN });
            Ok(nearest)
        })
    }

    /// Each source's group.
    fn groups(&self) -> Result<Vec<u32>> {
        self.map().with_file_name(self.spread()?.groups_within(self.within.unwrap_or(f64::INFINITY)))
    }

    fn length(&self, length: f64) -> Number {
        if self.territories.metric() == Metric::Steps { Number::Int(length as i128) } else { length.into() }
    }

    /// Says how many groups are left and, unless there is no memory or time to find them, which sources are cut off.
    fn why_not(&self, spread: &Spread) -> String {
        let left = format!(
            "the {} stay in {}.",
            counted(self.territories.sources, "source"),
            counted(spread.groups(), "group")
        );
        match self.cut_off(spread) {
            Ok(names) => format!("{left} Cut off from the largest: {names}."),
            Err(_) => left,
        }
    }

    fn cut_off(&self, spread: &Spread) -> landbridge::Result<String> {
        let groups = spread.groups_within(f64::INFINITY)?;
        let mut sizes = landbridge::try_filled(0, spread.groups() + 1)?;
        for &group in &groups {
            sizes[group as usize] += 1;
        }
        let largest = (1..sizes.len()).rev().max_by_key(|&group| sizes[group]).expect("there are groups");
        let stats = spread.measure_sources()?;
        let cut_off = (1..).zip(&groups).filter(|&(_, &group)| group as usize != largest);
        let names = cut_off.map(|(source, _)| self.naming.describe(source, stats[source as usize - 1].middle));
        Ok(some_of(names, spread.sources - sizes[largest]))
    }
}

impl AnalysisResult for SpreadResult {
    fn map(&self) -> &Map {
        &self.surface.map
    }

    fn answer(&self) -> Result<Option<Number>> {
        Ok(match self.territories.metric() {
            _ if self.spread()?.groups() > 1 => None,
            Metric::Steps => self.spread()?.years().map(Number::from),
            Metric::Straight | Metric::Cost => Some(self.spread()?.longest_link().into()),
        })
    }

    fn json(&self) -> Result<Json> {
        let spread = self.spread()?;
        let mut json = Json::default().with("sources", spread.sources).with("groups", spread.groups());
        if spread.metric() == Metric::Steps {
            json = json.or_null("years", spread.years());
        }
        json = json
            .number("longest_link", self.longest_link(spread))
            .number("total_length", self.length(spread.total_length()));
        if let Some(groups) = self.groups_within(spread) {
            json = json.with("groups_within", groups);
        }
        Ok(self.surface.with_opened_cells(json, spread.opened_cells))
    }

    fn summary(&self) -> Result<String> {
        let (spread, wording) = (self.spread()?, self.map().wording());
        let (unit, count) = (unit_in(wording, &self.unit), figure(spread.sources as u64));
        let mut sentences = Vec::new();
        match self.longest_link(spread) {
            _ if spread.sources == 1 => sentences.push(say!(wording, "summary.spread.alone")),
            Some(longest) if spread.groups() == 1 => {
                sentences.push(match spread.years() {
                    Some(year) => say!(wording, "summary.spread.one-in-year", count, year = figure(year)),
                    None => say!(wording, "summary.spread.one", count),
                });
                let [longest, total] = [longest, self.length(spread.total_length())].map(figure);
                sentences.push(say!(wording, "summary.spread.links", longest, total, unit));
            }
            _ => sentences.push(self.why_not(spread)),
        }
        if let Some((within, groups)) = self.within.zip(self.groups_within(spread)) {
            let (length, count) = (figure(within), figure(groups as u64));
            sentences.push(say!(wording, "summary.spread.within", length, unit, count));
        }
        Ok(sentences.join(" ") + &opened_in_words(spread.opened_cells) + &self.naming.remarks())
    }

    fn sentence(&self) -> Result<String> {
        let summary = self.summary()?;
        if self.answer()?.is_none() {
            return Ok(say!(self.map().wording(), "summary.no-answer", cause = summary));
        }
        if !self.shows_distances || self.territories.sources > 1 {
            return Ok(summary);
        }
        let farthest = figure(self.greatest_distance()?);
        let way = if self.territories.metric() == Metric::Cost { ", by its cheapest way" } else { "" };
        Ok(format!("The farthest place is {farthest} {} from the source{way}.", self.unit))
    }

    fn scene(&self) -> Result<Scene<'_>> {
        let mut scene = self.map().scene();
        scene.has_contest_axes = scene.is_contest;
        self.surface.add_to_scene(&mut scene, self.territories.metric())?;
        self.naming.add_to_scene(&mut scene);
        Ok(scene)
    }
}

impl PlainParts for SpreadResult {
    /// Sources are counted from 0 in the links, and from 1 in the grid of owners.
    fn part(&self, name: &str, argument: f64) -> Result<Plain> {
        match name {
            "sources" => Ok(Plain::count(self.territories.sources)),
            "numbers" => self.naming.numbers(self.territories.sources)?.map_or(Ok(Plain::Nothing), Plain::list),
            "within" => Ok(Plain::or_nothing(self.within)),
            "distance" => Ok(Plain::grid(self.territories.distances()?)),
            "nearest" => {
                let Nearest { owner, distance, .. } = self.territories.nearest()?;
                Ok(Plain::Several(vec![Plain::grid(owner), Plain::grid(distance)]))
            }
            _ => Self::part_of_the_links(self.spread()?, name, argument),
        }
    }
}

impl SpreadResult {
    fn part_of_the_links(spread: &Spread, name: &str, argument: f64) -> Result<Plain> {
        match name {
            "figures" => Ok(Plain::Several(vec![
                Plain::count(spread.groups()),
                Plain::or_nothing(spread.years()),
                Plain::number(spread.longest_link()),
                Plain::number(spread.total_length()),
            ])),
            "lengths" => Plain::list(spread.links.iter().map(|link| link.length)),
            "links" => Plain::pairs(spread.links.iter().map(|link| [link.from, link.to].map(|end| i64::from(end) - 1))),
            "groups" => Plain::list(spread.groups_within(argument)?),
            "path" if (argument as usize) < spread.links.len() => Plain::cells(spread.path(argument as usize)?),
            _ => Err(no_such_part(name)),
        }
    }
}

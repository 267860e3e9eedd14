//! A drainage in a few figures and sentences, whether it was held in memory or not.

use landbridge::{Catchment, Cell, Number};
use landbridge_map::phrases::place;
use landbridge_map::sites::PlacedSites;
use landbridge_map::{Json, Map, Result, Table, TableBuilder};
use landbridge_render::{Measures, counted, figure};

use super::result::{DrainResult, number_of};

/// Sums in another order may fall just short of a whole share.
const ROUNDING: f64 = 1e-6;

/// The catchments that were asked for, and the ends of all water.
pub struct Overview<'a> {
    pub map: &'a Map,
    pub least_area: f64,
    pub sites: Option<&'a PlacedSites>,
    /// Each with the area that drains through it.
    pub outlets: &'a [(Cell, f64)],
    pub catchments: &'a [Catchment],
    pub sinks: usize,
    pub sea_cells: usize,
}

/// A catchment's place, and it with its outlet.
type Row<'a> = (usize, (&'a Catchment, &'a (Cell, f64)));

/// How many streams there are, and their greatest order.
pub type StreamCount = (usize, u32);

pub fn area_in_words(area: f64, map: &Map) -> String {
    Measures::of(map.georeference()).area(area)
}

impl DrainResult {
    pub(super) fn area_in_words(&self, area: f64) -> String {
        area_in_words(area, &self.map)
    }

    pub(super) fn overview(&self) -> Result<Overview<'_>> {
        Ok(Overview {
            map: &self.map,
            least_area: self.least_area,
            sites: self.sites.as_ref(),
            outlets: &self.outlets_with_areas,
            catchments: &self.catchments()?.all,
            sinks: self.drainage.sinks.len(),
            sea_cells: self.drainage.sea_cells,
        })
    }

    pub(super) fn count_streams(&self) -> Result<StreamCount> {
        let streams = self.streams()?;
        Ok((streams.len(), streams.iter().map(|stream| stream.order).max().unwrap_or(0)))
    }
}

impl<'a> Overview<'a> {
    fn area_in_words(&self, area: f64) -> String {
        area_in_words(area, self.map)
    }

    pub fn json(&self, (streams, greatest_order): StreamCount) -> Json {
        Json::default()
            .with("catchments", self.catchments.len())
            .number("area", Number::from(self.catchments.iter().fold(0.0, |sum, own| sum + own.area)))
            .with("cut_short", self.catchments.iter().filter(|own| own.is_cut_short).count())
            .number("min_area", Number::from(self.least_area))
            .with("streams", streams)
            .with("greatest_order", greatest_order)
            .with("sinks", self.sinks)
            .with("sea_cells", self.sea_cells)
    }

    /// A row for each catchment, which is known by its place.
    pub fn columns(&self) -> TableBuilder<'a, Row<'a>> {
        let sites = self.sites;
        Table::of(self.catchments.iter().zip(self.outlets).enumerate())
            .whole("catchment", move |&(place, _)| number_of(place as u32 + 1, sites))
            .text("name", move |&(place, _)| sites?.given_name(place))
            .whole("cells", |(_, (own, _))| own.cells)
            .real("area", |(_, (own, _))| own.area)
            .real("total_area", |&(_, (_, &(_, total)))| total)
            .centre("", self.map.georeference(), |&(_, (_, &(outlet, _)))| outlet)
            .whole("downstream", move |(_, (own, _))| {
                Some(number_of(own.downstream, sites)).filter(|&number| number != 0)
            })
            .whole("cut_short", |(_, (own, _))| u32::from(own.is_cut_short))
    }

    /// `ends` gives the area that drains to all outlets, and the most that drains to one.
    pub fn in_words(&self, ends: impl FnOnce() -> (f64, f64)) -> String {
        let mut words = self.sites.map_or_else(|| self.outlets_in_words(ends()), |sites| self.sites_in_words(sites));
        words += &match (self.catchments.iter().filter(|own| own.is_cut_short).count(), self.outlets.len()) {
            (0, _) => String::new(),
            (_, 1) => " The map's edge may cut it short.".into(),
            (count, all) if count == all => " The map's edge may cut them all short.".into(),
            (count, _) => format!(" The map's edge may cut {} of them short.", figure(count as u64)),
        };
        if self.sinks > 0 {
            words += &format!(" Water also ends in {}.", counted(self.sinks, "sink"));
        }
        if self.sea_cells > 0 {
            words += &format!(" The sea, of {} at height 0, is left out.", counted(self.sea_cells, "cell"));
        }
        words
    }

    fn sites_in_words(&self, sites: &PlacedSites) -> String {
        let area = self.area_in_words(self.catchments.iter().map(|own| own.area).sum());
        let total = |&site: &usize| self.outlets[site].1;
        let largest =
            (0..sites.cells.len()).rev().max_by(|one, other| total(one).total_cmp(&total(other))).unwrap_or(0);
        let name = sites.given_name(largest);
        let name = name.map_or_else(|| format!("site {}", sites.number(largest)), |name| format!("{name:?}"));
        match sites.cells.len() {
            1 => format!("The catchment of {name} covers {area}."),
            count => format!(
                "The catchments of {} cover {area}. The most drains to {name}: {}.",
                counted(count, "site"),
                self.area_in_words(total(&largest))
            ),
        }
    }

    fn outlets_in_words(&self, (land, greatest): (f64, f64)) -> String {
        let [least, greatest] = [self.least_area, greatest].map(|area| self.area_in_words(area));
        let Some(&(largest, _)) = self.outlets.first() else {
            return format!("No outlet drains as much as {least}: the largest drains {greatest}.");
        };
        let share =
            figure((1000.0 * self.outlets.iter().map(|&(_, area)| area).sum::<f64>() / land + ROUNDING).floor() / 10.0);
        let outlet = place(largest, self.map);
        match self.outlets.len() {
            1 => format!("One catchment of {greatest}, which is {share}% of the land, drains to {outlet}."),
            count => format!(
                "{} of {least} or more hold {share}% of the land. The largest, of {greatest}, drains to {outlet}.",
                counted(count, "catchment")
            ),
        }
    }

    pub fn streams_in_words(&self, (streams, greatest_order): StreamCount) -> String {
        let least = self.area_in_words(self.least_area);
        match streams {
            0 => format!("There is no stream, since one starts where {least} drain."),
            _ => format!(
                "The network has {} up to order {greatest_order}, and starts where {least} drain.",
                counted(streams, "stream")
            ),
        }
    }
}

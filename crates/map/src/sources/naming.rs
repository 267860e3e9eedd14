//! The numbers and names by which outputs and messages know the engine's sources, which it counts from 1.

use std::sync::OnceLock;

use landbridge::{Cell, Number, SourceStats, try_collect, try_filled, try_push};
use landbridge_formats::Result;
use landbridge_render::Scene;
use ndarray::Array2;

use super::identified::Member;
use crate::cells::converted;
use crate::context::Context;
use crate::layers::{ZonalColumns, ZonalLayers};
use crate::map::Map;
use crate::phrases::some_of;
use crate::results::{Features, GridCells, OutputGrid, Table, TableBuilder};
use crate::sites::PlacedSites;

#[derive(Debug)]
pub struct SourceNaming(Members);

#[derive(Debug)]
enum Members {
    Sites {
        sites: PlacedSites,
        /// The first site of each source. Only contest text has several for one.
        firsts: Vec<usize>,
        /// Most runs ask for none, and a contest has many.
        names: OnceLock<Vec<String>>,
    },
    Patches,
    /// The low 64 bits of each, which is all that a cell can hold.
    Values(Vec<i64>),
    Identified {
        members: Vec<Member>,
        /// For each source, the one that stands for it in the engine's grids.
        leaders: Vec<u32>,
        are_patches: bool,
    },
}

impl SourceNaming {
    pub(super) fn of_sites(sites: PlacedSites, site_sources: &[u32]) -> Result<Self> {
        let count = site_sources.iter().max().map_or(0, |&last| last as usize);
        let mut firsts = try_filled(0, count)?;
        for (site, &source) in site_sources.iter().enumerate().rev() {
            firsts[source as usize - 1] = site;
        }
        Ok(Self(Members::Sites { sites, firsts, names: OnceLock::new() }))
    }

    pub(super) fn of_patches() -> Self {
        Self(Members::Patches)
    }

    pub(super) fn of_values(values: &[Number]) -> Result<Self> {
        let low_bits = |value: &Number| if let Number::Int(whole) = value { *whole as i64 } else { 0 };
        Ok(Self(Members::Values(try_collect(values.iter().map(low_bits))?)))
    }

    pub(super) fn of_members(members: Vec<Member>, leaders: Vec<u32>, are_patches: bool) -> Self {
        Self(Members::Identified { members, leaders, are_patches })
    }

    pub fn number(&self, source: u32) -> i64 {
        let index = source as usize - 1;
        match &self.0 {
            Members::Identified { members, .. } => members[index].identity.number,
            Members::Values(values) => values[index],
            Members::Sites { sites, firsts, .. } if sites.has_gaps() => sites.number(firsts[index]) as i64,
            Members::Sites { .. } | Members::Patches => source.into(),
        }
    }

    /// The numbers of all `count` sources, or `None` if they count from 1.
    pub fn numbers(&self, count: usize) -> Result<Option<Vec<i64>>> {
        match &self.0 {
            Members::Patches => Ok(None),
            _ => Ok(Some(try_collect((1..=count as u32).map(|source| self.number(source)))?)),
        }
    }

    pub fn name(&self, source: u32) -> Option<&str> {
        let index = source as usize - 1;
        match &self.0 {
            Members::Sites { sites, firsts, names } => {
                let names = names.get_or_init(|| firsts.iter().map(|&site| sites.name(site)).collect());
                Some(names[index].as_str()).filter(|name| !name.is_empty())
            }
            Members::Patches | Members::Values(_) => None,
            Members::Identified { members, .. } => members[index].identity.name.as_deref(),
        }
    }

    /// A source as a message names it.
    pub fn describe(&self, source: u32, middle: Cell) -> String {
        let index = source as usize - 1;
        match &self.0 {
            Members::Sites { sites, firsts, .. } => sites.describe(firsts[index]),
            Members::Values(values) => format!("source {}", values[index]),
            Members::Patches => format!("patch {source} ({middle})"),
            Members::Identified { members, .. } => members[index].identity.describe(),
        }
    }

    /// The sources that came with IDs.
    fn members(&self) -> &[Member] {
        match &self.0 {
            Members::Identified { members, .. } => members,
            _ => &[],
        }
    }

    /// Sentences for a summary, each after a space, on the sources that are not as they were given.
    pub fn remarks(&self) -> String {
        let members = self.members();
        let sentence = |start: &str, remark: &dyn Fn(u32, &Member) -> Option<String>| {
            let remarks = || (1..).zip(members).filter_map(|(source, member)| remark(source, member));
            match remarks().count() {
                0 => String::new(),
                count => format!(" {start}: {}.", some_of(remarks(), count)),
            }
        };
        let side = |_, member: &Member| Some(format!("source {} from {}", member.identity.number, member.cut_from?));
        let twin = |source, member: &Member| {
            let holder = (member.holder != source).then(|| self.number(member.holder))?;
            Some(format!("source {} with {holder}", member.identity.number))
        };
        sentence("Cut off by the burn", &side) + &sentence("On the same cells", &twin)
    }

    /// The sizes that the engine measured, with those of thin sources and of those that share cells put right.
    pub fn sizes(&self, mut stats: Vec<SourceStats>) -> Vec<SourceStats> {
        for (stats, member) in stats.iter_mut().zip(self.members()) {
            if let Some(size) = member.own_size {
                size.correct(stats);
            }
        }
        stats
    }

    /// Each source's weight, from that of each ID. The sides of a source that is cut share its weight by their areas.
    pub fn weights(&self, of_ids: &[f64], stats: &[SourceStats]) -> Result<Vec<f64>> {
        let sides = || self.members().iter().zip(stats).map(|(member, stats)| (member.origin as usize - 1, stats.area));
        let mut totals = try_filled((0.0, 0.0), of_ids.len())?;
        for (id, area) in sides() {
            totals[id] = (totals[id].0 + area, totals[id].1 + 1.0);
        }
        let weight = |(id, area): (usize, f64)| match totals[id] {
            (total, sides) if total > 0.0 && sides > 1.0 => of_ids[id] * (area / total),
            (_, sides) => of_ids[id] / sides,
        };
        Ok(try_collect(sides().map(weight))?)
    }

    /// Each of these sources with each of another run's that is a part of it, counted from 0 and in order. `counts` and `cells`
    /// are those of both runs.
    pub fn parts_in(
        &self,
        later: &Self,
        counts: [usize; 2],
        cells: impl FnOnce() -> Result<[Array2<u32>; 2]>,
    ) -> Result<Vec<[u32; 2]>> {
        let mut parts = Vec::new();
        if matches!(self.0, Members::Patches | Members::Identified { are_patches: true, .. }) {
            let [before, after] = cells()?;
            for (&whole, &part) in before.iter().zip(&after).filter(|&(&whole, &part)| whole != 0 && part != 0) {
                if parts.last() != Some(&[whole - 1, part - 1]) {
                    try_push(&mut parts, [whole - 1, part - 1])?;
                }
            }
        } else {
            // Sources are in the order of their numbers.
            let numbers = try_collect((1..=counts[0] as u32).map(|source| self.number(source)))?;
            for part in 0..counts[1] as u32 {
                let cut_from = later.members().get(part as usize).and_then(|member| member.cut_from);
                let whole = numbers.binary_search(&cut_from.unwrap_or_else(|| later.number(part + 1)));
                whole.into_iter().try_for_each(|whole| try_push(&mut parts, [whole as u32, part]))?;
            }
        }
        parts.sort_unstable();
        parts.dedup();
        Ok(parts)
    }

    /// A grid of the engine's sources under their own numbers.
    pub fn grid<'a>(&self, sources: &'a Array2<u32>) -> Result<OutputGrid<'a>> {
        let numbers = match &self.0 {
            Members::Identified { members, .. } => {
                try_collect(members.iter().map(|member| self.number(member.holder)))?
            }
            Members::Values(values) => try_collect(values.iter().copied())?,
            Members::Sites { sites, firsts, .. } if sites.has_gaps() => {
                try_collect((1..=firsts.len() as u32).map(|source| self.number(source)))?
            }
            _ => return Ok(OutputGrid::Numbers(GridCells::Borrowed(sources.view().into()))),
        };
        let is_taken = |number: i64| self.members().binary_search_by_key(&number, |one| one.identity.number).is_ok();
        let none = (0..).map(|below: i64| -below).find(|&number| !is_taken(number)).expect("numbers outlast sources");
        let least = numbers.iter().copied().fold(none, i64::min);
        let greatest = numbers.iter().copied().fold(none, i64::max);
        let number = |source: u32| if source == 0 { none } else { numbers[source as usize - 1] };
        let values = match least {
            0 if u32::try_from(greatest).is_ok() => converted(sources.view(), |source| number(source) as u32)?.into(),
            0 => converted(sources.view(), |source| number(source) as u64)?.into(),
            _ if i32::try_from(least).and(i32::try_from(greatest)).is_ok() => {
                converted(sources.view(), |source| number(source) as i32)?.into()
            }
            _ => converted(sources.view(), number)?.into(),
        };
        Ok(if least == 0 {
            OutputGrid::Numbers(GridCells::Owned(values))
        } else {
            OutputGrid::Ids(GridCells::Owned(values), none)
        })
    }

    /// The outline of each of `count` sources in the engine's grid of their cells, with its row of `table`.
    pub fn polygons<'a>(
        &self,
        table: impl FnOnce() -> Result<Table<'a>>,
        cells: &Array2<u32>,
        count: usize,
        execution: landbridge::Execution,
    ) -> Result<Features<'a>> {
        Ok(Features::polygons(table, cells.view(), count, execution)?.with_shapes_of(self.leaders(cells, count)?))
    }

    /// Some layers' figures for each of `count` sources, whose grid is asked for only if there is a layer.
    pub fn zonal(
        &self,
        layers: &ZonalLayers,
        map: &Map,
        cells: impl FnOnce() -> landbridge::Result<Array2<u32>>,
        count: usize,
        context: Context,
    ) -> Result<ZonalColumns> {
        if layers.is_empty() {
            return Ok(ZonalColumns::default());
        }
        let cells = cells()?;
        layers.measure(map, || Ok((&cells, count)), context)?.with_figures_of(&self.leaders(&cells, count)?)
    }

    /// For each source, the place of the one that stands for it in the engine's grid.
    fn leaders(&self, cells: &Array2<u32>, count: usize) -> Result<Vec<usize>> {
        let leader = |index: usize| match &self.0 {
            Members::Sites { sites, firsts, .. } => {
                let Cell { row, col } = sites.cells[firsts[index]];
                cells[(row, col)] as usize - 1
            }
            Members::Patches | Members::Values(_) => index,
            Members::Identified { leaders, .. } => leaders[index] as usize - 1,
        };
        Ok(try_collect((0..count).map(leader))?)
    }

    /// The columns that every table of sources starts with. Each row is a source and its size.
    pub fn table<'a>(
        &'a self,
        map: &'a Map,
        stats: Vec<SourceStats>,
        groups: Vec<u32>,
    ) -> TableBuilder<'a, (u32, SourceStats)> {
        Table::of((1_u32..).zip(stats))
            .whole("source", |&(source, _)| self.number(source))
            .text("name", |&(source, _)| self.name(source))
            .whole("cells", |(_, stats)| stats.cells)
            .real("area", |(_, stats)| stats.area)
            .centre("", map.georeference(), |(_, stats)| stats.middle)
            .whole("group", move |&(source, _)| groups[source as usize - 1])
            .position("", |(_, stats)| map.in_the_whole(stats.middle))
    }

    /// Tells a scene what the sources are called.
    pub fn add_to_scene(&self, scene: &mut Scene) {
        if let Members::Sites { sites, .. } = &self.0 {
            return sites.add_to_scene(scene);
        }
        let name = |member: &Member| match (&member.identity.name, member.identity.number) {
            // Its name alone would not tell it from the side that kept the ID.
            (Some(name), number) if member.cut_from.is_some() => format!("{name} ({number})"),
            (Some(name), _) => name.clone(),
            (None, number) => number.to_string(),
        };
        scene.source_names = self.members().iter().map(name).collect();
        scene.source_numbers = self.members().iter().map(|member| member.identity.number).collect();
    }
}

//! The links of a network, and what can be asked of them.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use ndarray::Array2;

use super::corridors::{self, Grouping};
use super::gains::{self, Base};
use super::link::NetworkLink;
use super::open_corridors::OpenCorridors;
use super::options::NetworkOptions;
use super::straight::Shapes;
use super::surface::Surface;
use crate::landscape::{Ground, Metric, Next, Places, Search, SourceCells, SourceStats, Sources};
use crate::{
    Cell, Dispersal, Error, Graph, Grid, Number, Result, SpreadOptions, Task, try_collect, try_copy, try_filled,
    try_push,
};

/// Sources and the links between them. It borrows nothing from the grid.
pub struct Network {
    /// The number of sources.
    pub sources: usize,
    /// For [`Sources::Sites`](crate::Sources::Sites), the source of each site.
    pub site_sources: Vec<u32>,
    /// For [`Sources::NumberedBy`](crate::Sources::NumberedBy), the value of each source.
    pub source_values: Vec<Number>,
    /// The area of the cells that are valid or are ground, burned or not, without the barriers.
    pub landscape_area: f64,
    /// How many cells could be crossed only because an [`Edit`](crate::Edit) gave them a cost.
    pub opened_cells: usize,
    links: Vec<NetworkLink>,
    within: f64,
    links_all_within: bool,
    places: Places,
    ground: Ground,
    terrain: Terrain,
}

pub(super) enum Terrain {
    Open(Shapes),
    Surface(Surface),
}

impl fmt::Debug for Network {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Network of {} sources and {} links", self.sources, self.links.len())
    }
}

impl Network {
    /// The threads and instructions that later work on it may use.
    pub fn execution(&self) -> crate::Execution {
        self.ground.execution
    }

    pub(super) fn new(
        sources: SourceCells,
        links: Vec<NetworkLink>,
        options: &NetworkOptions,
        ground: Ground,
        terrain: Terrain,
        landscape_area: f64,
        opened_cells: usize,
    ) -> Self {
        let SourceCells { count, places, site_sources, values } = sources;
        Self {
            sources: count,
            site_sources,
            source_values: values,
            landscape_area,
            opened_cells,
            links,
            within: options.within,
            links_all_within: !options.neighbours && !options.direct && options.nearest.is_none(),
            places,
            ground,
            terrain,
        }
    }

    /// How the lengths were measured.
    pub fn metric(&self) -> Metric {
        self.ground.metric
    }

    /// The links, in the order of `from` and then of `to`.
    pub fn links(&self) -> &[NetworkLink] {
        &self.links
    }

    /// The graph of the links, in which source 1 is node 0. `weights` has one for each source, such as its area.
    ///
    /// # Errors
    /// Those of [`Graph::new`].
    pub fn graph(&self, weights: Vec<f64>) -> Result<Graph> {
        let links = self.links.iter().map(|link| ([link.from as usize - 1, link.to as usize - 1], link.length));
        Graph::new(weights, links, self.ground.execution)
    }

    /// The size and place of each source, in order.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] or [`Error::Cancelled`].
    pub fn measure_sources(&self) -> Result<Vec<SourceStats>> {
        self.places.measure(self.ground.shape, self.sources, &self.ground.spacing)
    }

    pub(crate) fn copy_of_sources(&self) -> Result<SourceCells> {
        let (site_sources, values) = (try_copy(&self.site_sources)?, try_copy(&self.source_values)?);
        Ok(SourceCells { count: self.sources, places: self.places.try_clone()?, site_sources, values })
    }

    /// The first source that each cell is part of, or 0.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn source_cells(&self) -> Result<Array2<u32>> {
        Ok(self.ground.shape.array(self.places.to_map(self.ground.shape)?))
    }

    /// Gives the paths of the links. They are not stored, so ask for them in order: each source is then searched once.
    pub fn paths(&self) -> Paths<'_> {
        Paths { network: self, search: None, source: 0 }
    }

    /// Each cell's detour: the least, over links, of its lengths from the link's two sources less the link's length.
    /// It is 0 on a shortest path, and NaN above `width`, which may be infinite, and on invalid cells.
    ///
    /// Takes about three times as long as finding links that are longer by `width`.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a width below zero; [`Error::OutOfMemory`] or [`Error::Cancelled`].
    pub fn corridors(&self, width: f64) -> Result<Array2<f64>> {
        // Threads lower these in any order.
        let detours = Mutex::new(try_filled(f64::NAN, self.ground.shape.len())?);
        self.find_corridors(width, Grouping::BySource, &|_, found| {
            let mut detours = detours.lock().unwrap_or_else(PoisonError::into_inner);
            found.iter().for_each(|&(cell, detour)| detours[cell as usize] = detour.min(detours[cell as usize]));
            Ok(())
        })?;
        let mut detours = detours.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.ground.for_each_invalid(|index| detours[index] = f64::NAN)?;
        Ok(self.ground.shape.array(detours))
    }

    /// Visits each link, on any thread, with the cells of its own corridor. Under `straight` some may be invalid.
    pub(crate) fn for_each_corridor(
        &self,
        width: f64,
        visit: impl Fn(usize, &[u32]) -> Result<()> + Sync,
    ) -> Result<()> {
        let visit = |link, found: &[(u32, f64)]| visit(link, &try_collect(found.iter().map(|&(cell, _)| cell))?);
        self.find_corridors(width, Grouping::LinkByLink, &visit)
    }

    fn find_corridors(&self, width: f64, grouping: Grouping, visit: corridors::Visit) -> Result<()> {
        if !(0.0..=f64::INFINITY).contains(&width) {
            return Err(Error::OutOfRange { what: "a corridor's width", range: "zero or more", value: width });
        }
        match &self.terrain {
            Terrain::Surface(surface) => corridors::over_surface(surface, &self.links, width, grouping, visit),
            Terrain::Open(shapes) => {
                let corridors = OpenCorridors::new(shapes, &self.places, &self.ground, width)?;
                match grouping {
                    Grouping::BySource => corridors.together(&self.links, visit),
                    Grouping::LinkByLink => corridors.one_by_one(&self.links, visit),
                }
            }
        }
    }

    /// For each link, the straight length between the nearest cells of its two sources, in the spacing's unit.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] or [`Error::Cancelled`].
    pub fn straight_lengths(&self) -> Result<Vec<f64>> {
        if matches!(self.terrain, Terrain::Open(_)) {
            return try_collect(self.links.iter().map(|link| link.length));
        }
        let shapes = Shapes::new(&self.places, self.sources, &self.ground)?;
        let (task, mut lengths) = (Task::begin("measuring the links", self.links.len() as u64), Vec::new());
        for link in &self.links {
            try_push(&mut lengths, shapes.straight_length(link))?;
            task.advance(1)?;
        }
        Ok(lengths)
    }

    /// For each cell, the most by which any link would be shorter if the disc of this radius around it had the least cost
    /// on the map before any edit, or 0. That is the link's length, less the least lengths from its ends into the disc and the
    /// way across.
    ///
    /// Takes one search from each source.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a radius below zero; [`Error::UnusedCosts`] unless the metric is [`Metric::Cost`].
    pub fn restoring(&self, radius: f64) -> Result<Array2<f64>> {
        if !(0.0..f64::INFINITY).contains(&radius) {
            return Err(Error::OutOfRange { what: "the radius", range: "finite and zero or more", value: radius });
        }
        let (Terrain::Surface(surface), Metric::Cost) = (&self.terrain, self.metric()) else {
            return Err(Error::UnusedCosts);
        };
        Ok(self.ground.shape.array(super::restoring::restoring(surface, &self.links, radius)?))
    }

    /// What each candidate alone would add to the [`Graph::probability_sum`] of the sources' areas, which `graph` has.
    ///
    /// A candidate is some cells that are neither habitat nor burned, and gets [`Effect::Habitat`] with this
    /// cost. Where the sources are not patches, it is a new source. `input` is what the network was found from.
    ///
    /// It is `None` where only a whole run can tell: if not all pairs within a length are linked, and for the rare
    /// candidate that parts or joins two other cells of habitat.
    ///
    /// [`Effect::Habitat`]: crate::Effect::Habitat
    ///
    /// # Errors
    /// Those of [`network`](crate::network).
    ///
    /// # Panics
    /// If a cell is off the grid.
    pub fn gains(
        &self,
        input: (&Grid, Sources, &SpreadOptions),
        graph: &Graph,
        dispersal: Dispersal,
        candidates: &[&[Cell]],
        cost: Option<f64>,
    ) -> Result<Vec<Option<f64>>> {
        if !self.links_all_within {
            return try_filled(None, candidates.len());
        }
        let shapes = if let Terrain::Open(shapes) = &self.terrain { Some(shapes) } else { None };
        let changes =
            gains::changes(input, &Base { links: &self.links, within: self.within, shapes }, candidates, cost)?;
        let mut gains = graph.probability_gains(&try_collect(changes.iter().flatten())?, dispersal)?.into_iter();
        try_collect(changes.iter().map(|change| change.as_ref().and_then(|_| gains.next())))
    }
}

/// Finds the paths of a network's links.
pub struct Paths<'a> {
    network: &'a Network,
    search: Option<Search<'a>>,
    /// The source that `search` has run from, or 0.
    source: u32,
}

impl Paths<'_> {
    /// A shortest path of a link, from `from` to `to`: every cell of it, or the two ends of a straight line.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] or [`Error::Cancelled`].
    ///
    /// # Panics
    /// If there is no such link.
    pub fn of(&mut self, link: usize) -> Result<Vec<Cell>> {
        let Network { links, within, ground, terrain, .. } = self.network;
        let NetworkLink { from, ends, .. } = links[link];
        let (Terrain::Surface(surface), false) = (terrain, ends[0] == ends[1]) else { return try_collect(ends) };
        let search = match &mut self.search {
            Some(search) => search,
            none => none.insert(Search::new(&surface.moves)?),
        };
        if self.source != from {
            self.source = 0;
            let own =
                links[links.partition_point(|link| link.from < from)..].iter().take_while(|link| link.from == from);
            let longest = own.map(|link| link.length).fold(0.0, f64::max);
            surface.start_from(from, search)?;
            // With the limit of the first search, ties fall as they did then.
            search.run(*within, |_, total| Ok(if total > longest { Next::Finish } else { Next::Grow }))?;
            self.source = from;
        }
        let shape = ground.shape;
        let mut path = try_collect(search.way_back(shape.index(ends[1])).map(|(index, _)| shape.cell(index)))?;
        try_push(&mut path, ends[0])?;
        path.reverse();
        Ok(path)
    }
}

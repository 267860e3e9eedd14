//! A network as tables, features and a grid.

use std::cell::RefCell;

use landbridge::{Metric, Number, try_collect, try_copy, try_filled};
use landbridge_geo::{Error, Result};

use super::found::{Found, Indices};
use crate::results::{Cells, ColumnType, Features, Findings, Layer, Table};

impl Found {
    /// Each source's name, size, place, group and links, and its importance if that was asked for.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn table(&self) -> Result<Table<'_>> {
        let Indices { groups, critical, dpc, diic, .. } = &self.indices;
        let mut link_counts = try_filled(0_u32, self.network.sources)?;
        for source in self.network.links().iter().flat_map(|link| [link.from, link.to]) {
            link_counts[source as usize - 1] += 1;
        }
        let mut table = self
            .roster
            .table(self.map(), try_collect(self.stats.iter().cloned())?, try_copy(groups)?)
            .whole("links", move |&(source, _)| link_counts[source as usize - 1])
            .whole("critical", |&(source, _)| u32::from(critical.nodes[source as usize - 1]));
        let mut measures: Vec<(&str, &[f64])> = Vec::new();
        if let Some(dpc) = dpc {
            measures.push(("dpc", &dpc.nodes));
            measures.push(("dpc_intra", &dpc.intra));
            measures.push(("dpc_flux", &dpc.flux));
            measures.push(("dpc_connector", &dpc.connector));
        }
        if let Some(diic) = diic {
            measures.push(("diic", &diic.nodes));
        }
        if self.has_weights {
            measures.push(("weight", self.graph.weights()));
        }
        for (name, values) in measures {
            table = table.real(name, |&(source, _)| values[source as usize - 1]);
        }
        Ok(table.finish())
    }

    /// The outlines of the sources, with the columns of [`table`](Self::table).
    ///
    /// # Errors
    /// If memory runs out.
    pub fn polygons(&self) -> Result<Features<'_>> {
        self.roster.polygons(self.table()?, &self.network.source_cells()?, self.network.sources)
    }

    /// The links, in the order of their sources, with their importance if that was asked for.
    ///
    /// # Errors
    /// None so far.
    pub fn links_table(&self) -> Result<Table<'_>> {
        let Indices { critical, dpc, diic, .. } = &self.indices;
        let in_steps = self.network.metric() == Metric::Steps;
        let length_type = if in_steps { ColumnType::Whole } else { ColumnType::Real };
        let length = move |length: f64| if in_steps { Number::Int(length as i128) } else { length.into() };
        let mut table = Table::of(self.network.links().iter().enumerate())
            .whole("from", |(_, link)| self.roster.number(link.from))
            .whole("to", |(_, link)| self.roster.number(link.to))
            .column("length", length_type, move |(_, link)| length(link.length))
            .real("ground_length", |(_, link)| link.ground_length)
            .real("probability", |(_, link)| self.dispersal.map(|dispersal| dispersal.probability(link.length)))
            .whole("critical", |&(index, _)| u32::from(critical.links[index]));
        for (name, importance) in [("dpc", dpc), ("diic", diic)] {
            if let Some(importance) = importance {
                table = table.real(name, |&(index, _)| importance.links[index]);
            }
        }
        Ok(table
            .text("from_name", |(_, link)| self.roster.name(link.from))
            .text("to_name", |(_, link)| self.roster.name(link.to))
            .finish())
    }

    /// The links along their shortest paths.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn links(&self) -> Result<Features<'_>> {
        let paths = RefCell::new(self.network.paths());
        Ok(Features::lines(self.links_table()?, move |link| paths.borrow_mut().of(link)))
    }

    /// Each cell's least detour from a link, up to the corridors' width.
    ///
    /// # Errors
    /// If no width was given, or memory runs out.
    pub fn corridors(&self) -> Result<Layer<'_>> {
        let width = self.corridor_width.ok_or_else(|| Error::invalid("`corridors` needs `corridor_width`"))?;
        Ok(Layer::Measures(Cells::Owned(self.map().blame(self.network.corridors(width))?.into())))
    }
}

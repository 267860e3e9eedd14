//! The files that `landbridge spread` writes.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use landbridge::{Cell, Metric, Number, Spread};
use landbridge_formats::write::Field;

use crate::input::Map;
use crate::outputs::{Kind, Outputs};
use crate::sites::Sites;

#[derive(Args)]
#[command(next_help_heading = "Writing")]
pub(super) struct FileArguments {
    /// Write the links in the order in which groups merge
    #[arg(long, value_name = "CSV|GEOJSON")]
    links: Option<PathBuf>,
    /// Write each source's name, size, place and group
    #[arg(long, value_name = "CSV")]
    table: Option<PathBuf>,
    /// Write each cell's nearest source, 0 for none (.tif .npy .asc .csv)
    #[arg(long, value_name = "OWNER")]
    out: Option<PathBuf>,
    /// Write each cell's length from its nearest source (.tif .npy .asc .csv)
    #[arg(long, value_name = "GRID")]
    distance: Option<PathBuf>,
}

/// A spread, with the names and places of its sources.
pub(super) struct Found {
    pub spread: Spread,
    /// `None` when the sources are patches.
    pub sites: Option<Sites>,
    /// The first site of each source, and its name.
    first_sites: OnceCell<Vec<(usize, String)>>,
    pub map: Map,
}

impl Found {
    pub fn new(spread: Spread, sites: Option<Sites>, map: Map) -> Self {
        Self { spread, sites, first_sites: OnceCell::new(), map }
    }

    /// Steps are whole.
    pub fn length(&self, length: f64) -> Number {
        if self.spread.metric() == Metric::Steps { Number::Int(length as i128) } else { length.into() }
    }

    pub fn length_unit(&self) -> String {
        match self.spread.metric() {
            Metric::Steps => "steps".into(),
            Metric::Straight => self.map.georeference.length_unit().into(),
            Metric::Cost => format!("cost × {}", self.map.georeference.length_unit()),
        }
    }

    /// A source as a message names it.
    pub fn describe(&self, source: u32, middle: Cell) -> String {
        self.sites.as_ref().map_or_else(
            || format!("patch {source} ({middle})"),
            |sites| sites.describe(self.first_site(sites, source).0),
        )
    }

    fn name(&self, source: u32) -> Field<'_> {
        self.sites
            .as_ref()
            .map(|sites| self.first_site(sites, source).1.as_str())
            .filter(|name| !name.is_empty())
            .into()
    }

    fn first_site(&self, sites: &Sites, source: u32) -> &(usize, String) {
        let first_sites = self.first_sites.get_or_init(|| {
            let mut first_sites = vec![0; self.spread.sources];
            self.spread
                .site_sources
                .iter()
                .enumerate()
                .rev()
                .for_each(|(site, &source)| first_sites[source as usize - 1] = site);
            first_sites.into_iter().map(|site| (site, sites.name(site))).collect()
        });
        &first_sites[source as usize - 1]
    }

    fn place(&self, cell: Cell) -> [Field<'_>; 4] {
        let [x, y] = self.map.georeference.centre(cell);
        [cell.row.into(), cell.col.into(), x.into(), y.into()]
    }
}

impl FileArguments {
    pub fn planned(&self) -> [(&Option<PathBuf>, Kind); 4] {
        [(&self.links, Kind::Lines), (&self.table, Kind::TABLE), (&self.out, Kind::Grid), (&self.distance, Kind::Grid)]
    }

    pub fn needs_grid(&self) -> bool {
        self.out.is_some() || self.distance.is_some()
    }

    pub fn needs_areas(&self) -> bool {
        self.table.is_some()
    }

    pub fn write(&self, found: &Found, within: Option<f64>, outputs: &mut Outputs) -> Result<()> {
        let groups = || found.spread.groups_within(within.unwrap_or(f64::INFINITY));
        if let Some(path) = &self.links {
            write_links(found, path, outputs)?;
        }
        if let Some(path) = &self.table {
            let rows = (1..).zip(found.spread.measure_sources()).zip(groups()).map(|((source, stats), group)| {
                let [row, col, x, y] = found.place(stats.middle);
                [source.into(), found.name(source), stats.cells.into(), stats.area.into(), x, y, group.into(), row, col]
            });
            outputs.table(path, ["source", "name", "cells", "area", "x", "y", "group", "row", "col"], rows)?;
        }
        if !self.needs_grid() {
            return Ok(());
        }
        let mut nearest = found.spread.nearest()?;
        if let Some(path) = &self.out {
            if within.is_some() {
                let groups = [vec![0], groups()].concat();
                nearest.owner.mapv_inplace(|source| groups[source as usize]);
            }
            outputs.numbers(path, nearest.owner.view().into())?;
        }
        if let Some(path) = &self.distance {
            nearest.distance.mapv_inplace(|length| if length.is_finite() { length } else { f64::NAN });
            outputs.grid(path, nearest.distance.view().into(), Some(f64::NAN.into()))?;
        }
        Ok(())
    }
}

fn write_links(found: &Found, path: &Path, outputs: &mut Outputs) -> Result<()> {
    let header = [
        "from",
        "to",
        "length",
        "groups_left",
        "largest_group",
        "from_name",
        "to_name",
        "from_row",
        "from_col",
        "from_x",
        "from_y",
        "to_row",
        "to_col",
        "to_x",
        "to_y",
    ];
    let spread = &found.spread;
    let rows = spread.links.iter().enumerate().map(|(index, link)| {
        let [[from_row, from_col, from_x, from_y], [to_row, to_col, to_x, to_y]] =
            spread.ends(index).map(|end| found.place(end));
        let [from, to, groups_left, largest] =
            [link.from, link.to, link.groups_left, link.largest_group].map(Field::from);
        let (length, from_name, to_name) =
            (found.length(link.length).into(), found.name(link.from), found.name(link.to));
        [
            from,
            to,
            length,
            groups_left,
            largest,
            from_name,
            to_name,
            from_row,
            from_col,
            from_x,
            from_y,
            to_row,
            to_col,
            to_x,
            to_y,
        ]
    });
    if outputs.is_geojson(path)? {
        outputs.lines(path, header, rows.zip((0..spread.links.len()).map(|link| spread.path(link))))
    } else {
        outputs.table(path, header, rows)
    }
}

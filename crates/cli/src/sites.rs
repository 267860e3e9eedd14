//! The sites that a user gives, and their names.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use landbridge::Cell;
use landbridge_formats::sites::{self, PlaceOptions, Position};

use crate::arguments::list;
use crate::input::Map;
use crate::memory;
use crate::terminal::Terminal;

#[derive(Args)]
pub(crate) struct SiteArguments {
    /// GeoJSON points, or a CSV with the columns row,col or x,y or lon,lat, and perhaps name
    #[arg(long, value_name = "FILE", conflicts_with_all = ["site", "cell"], help_heading = "Sites")]
    sites: Option<PathBuf>,
    /// A site in the raster's own coordinates, x or longitude first; repeat it for more
    #[arg(long, value_name = "X,Y", value_parser = list::<f64, 2>, allow_hyphen_values = true, conflicts_with = "cell")]
    #[arg(help_heading = "Sites")]
    site: Vec<[f64; 2]>,
    /// A site as a cell, counted from 0 at the top left of what is read; repeat it for more
    #[arg(long, value_name = "ROW,COL", value_parser = list::<i64, 2>, allow_hyphen_values = true, help_heading = "Sites")]
    cell: Vec<[i64; 2]>,
    /// Move a site that is off the map or on an invalid cell to the nearest valid one within this many cells
    #[arg(long, value_name = "CELLS", help_heading = "Sites")]
    snap: Option<usize>,
    /// Leave such sites out, with a warning
    #[arg(long, help_heading = "Sites")]
    skip_invalid: bool,
}

impl SiteArguments {
    pub fn path(&self) -> Option<&Path> {
        self.sites.as_deref()
    }

    /// Each flag, and whether it was given.
    pub fn flags(&self) -> [(&'static str, bool); 5] {
        [
            ("--sites", self.sites.is_some()),
            ("--site", !self.site.is_empty()),
            ("--cell", !self.cell.is_empty()),
            ("--snap", self.snap.is_some()),
            ("--skip-invalid", self.skip_invalid),
        ]
    }

    /// `missing` is the error if no site was given.
    pub fn read(&self, missing: &'static str) -> Result<sites::Sites> {
        match &self.sites {
            Some(path) => {
                memory::blame(path.display().to_string());
                Ok(sites::read(path)?)
            }
            None if self.site.is_empty() && self.cell.is_empty() => bail!(missing),
            None => Ok(self
                .site
                .iter()
                .copied()
                .map(Position::Map)
                .chain(self.cell.iter().copied().map(Position::Cell))
                .collect()),
        }
    }

    pub fn place(
        &self,
        listed: sites::Sites,
        map: &Map,
        is_valid: impl Fn(Cell) -> bool,
        terminal: &Terminal,
    ) -> Result<Sites> {
        let mut options = PlaceOptions::default();
        (options.snap, options.skip_invalid) = (self.snap.unwrap_or(0), self.skip_invalid);
        let placed = listed.place(&map.georeference, &options, is_valid).map_err(|error| error.in_file(&map.name))?;
        placed.warnings.iter().for_each(|warning| terminal.warn(warning));
        Ok(Sites { cells: placed.cells, origin: Origin::Listed(listed, placed.indices) })
    }
}

/// Sites on valid cells.
pub(crate) struct Sites {
    pub cells: Vec<Cell>,
    origin: Origin,
}

enum Origin {
    /// All that were given, and which of them were kept.
    Listed(sites::Sites, Vec<usize>),
    /// The post office, then the houses.
    Village,
    /// Points on a square of this size.
    Points(usize),
}

impl Sites {
    pub fn village(cells: Vec<Cell>) -> Self {
        Self { cells, origin: Origin::Village }
    }

    pub fn points(cells: Vec<Cell>, side: usize) -> Self {
        Self { cells, origin: Origin::Points(side) }
    }

    /// A site's name in a table, which may be empty.
    pub fn name(&self, site: usize) -> String {
        match &self.origin {
            Origin::Listed(listed, kept) => listed.as_slice()[kept[site]].name.clone().unwrap_or_default(),
            Origin::Village if site == 0 => "P".into(),
            Origin::Village => format!("K{site}"),
            Origin::Points(side) => format!("({}, {})", self.cells[site].col + 1, side - self.cells[site].row),
        }
    }

    /// A site as a message names it.
    pub fn describe(&self, site: usize) -> String {
        let Origin::Listed(listed, kept) = &self.origin else { return self.name(site) };
        let given = &listed.as_slice()[kept[site]];
        let name = given.name.as_ref().map_or_else(|| (kept[site] + 1).to_string(), |name| format!("{name:?}"));
        format!("site {name} ({})", given.position)
    }
}

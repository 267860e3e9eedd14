//! The flags that give sites.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use landbridge_formats::sites::Position;
use landbridge_map::{Context, ListedSites, Sites};

use crate::arguments::list;

#[derive(Args)]
pub(crate) struct SiteArguments {
    /// The points of a vector file, or a CSV with the columns row,col or x,y or lon,lat, and perhaps name
    #[arg(long, value_name = "FILE", conflicts_with_all = ["site", "cell"], help_heading = "Sites")]
    sites: Option<PathBuf>,
    /// A site in the raster's own coordinates, x or longitude first; repeat it for more
    #[arg(long, value_name = "X,Y", value_parser = list::<f64, 2>, allow_hyphen_values = true, conflicts_with = "cell")]
    #[arg(help_heading = "Sites")]
    site: Vec<[f64; 2]>,
    /// A site as a cell, counted from 0 at the top left of what is read; repeat it for more
    #[arg(long, value_name = "ROW,COL", value_parser = list::<i64, 2>, allow_hyphen_values = true, help_heading = "Sites")]
    cell: Vec<[i64; 2]>,
    /// Move a site that is off the map or on an invalid cell to the largest piece of valid cells within this many cells
    #[arg(long, value_name = "CELLS", help_heading = "Sites")]
    snap: Option<usize>,
    /// Leave out such sites, or sources with no valid cell, with a warning
    #[arg(long, help_heading = "Sites")]
    pub skip_invalid: bool,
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

    /// The sites, if any were given.
    pub fn read(&self, context: Context) -> Result<Option<Sites>> {
        let mut listed = match &self.sites {
            Some(path) => ListedSites::read(path, context)?,
            None if !self.site.is_empty() => ListedSites::new(self.site.iter().copied().map(Position::Map).collect()),
            None if !self.cell.is_empty() => ListedSites::new(self.cell.iter().copied().map(Position::Cell).collect()),
            None => return Ok(None),
        };
        listed.snap = self.snap.unwrap_or(0);
        listed.skip_invalid = self.skip_invalid;
        Ok(Some(Sites::Listed(Box::new(listed))))
    }
}

//! A map's drainage, and what is worked out from it when it is asked for.

use landbridge::{Catchments, Cell, Drainage, Stream};
use landbridge_map::sites::PlacedSites;
use landbridge_map::{Lazy, Map, Result, ZonalColumns};
use ndarray::Array2;

pub struct DrainResult {
    pub map: Map,
    pub drainage: Drainage,
    /// What drains through each cell, or NaN.
    pub areas: Array2<f64>,
    /// The same for the weights, if there are any.
    pub weighted: Option<Array2<f64>>,
    /// Where a stream starts.
    pub least_area: f64,
    pub sites: Option<PlacedSites>,
    /// The cells of the sites, or else the large outlets.
    pub outlets: Vec<Cell>,
    pub outlets_with_areas: Vec<(Cell, f64)>,
    pub zonal: ZonalColumns,
    pub catchments: Lazy<Catchments>,
    pub streams: Lazy<Vec<Stream>>,
}

/// The number by which the user knows a label. Sites that were left out leave gaps.
pub fn number_of(label: u32, sites: Option<&PlacedSites>) -> u32 {
    sites.filter(|_| label > 0).map_or(label, |sites| sites.number(label as usize - 1) as u32)
}

impl DrainResult {
    pub fn area_at(&self, Cell { row, col }: Cell) -> f64 {
        self.areas[(row, col)]
    }

    pub fn catchments(&self) -> Result<&Catchments> {
        self.catchments.get_or_find(|| self.map.with_file_name(self.drainage.catchments(&self.outlets)))
    }

    pub fn streams(&self) -> Result<&[Stream]> {
        let map = &self.map;
        Ok(self
            .streams
            .get_or_find(|| map.with_file_name(self.drainage.streams(&map.grid(), &self.areas, self.least_area)))?)
    }

    pub fn number(&self, label: u32) -> u32 {
        number_of(label, self.sites.as_ref())
    }
}

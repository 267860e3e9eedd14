//! The parts of a request that several analyses share, from Python's dicts.

use landbridge_map::{Costs, Ground, LeastSize, ListedSites, Sources};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::inputs::{Layer, Sites};
use super::map::Map;
use crate::calls::map_exception;
use crate::convert::{Ranges, Scalar, selection};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct SizeOptions {
    min_cells: usize,
    /// As the command takes it.
    min_area: Option<String>,
}

impl SizeOptions {
    pub fn least_size(&self) -> PyResult<LeastSize> {
        let area = self.min_area.as_deref().map(str::parse).transpose().map_err(map_exception)?;
        Ok(LeastSize::new(self.min_cells, area))
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct SiteOptions {
    list: Py<Sites>,
    snap: usize,
    skip_invalid: bool,
}

impl SiteOptions {
    pub fn sites(&self) -> PyResult<landbridge_map::Sites> {
        let mut listed = ListedSites::new(self.list.get().0.try_clone().map_err(map_exception)?);
        listed.snap = self.snap;
        listed.skip_invalid = self.skip_invalid;
        Ok(landbridge_map::Sites::Listed(Box::new(listed)))
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct SourceOptions {
    sites: Option<SiteOptions>,
    select: Option<Ranges>,
    layer: Option<Py<Layer>>,
    raster: Option<Py<Map>>,
    has_ids: bool,
    skip_invalid: bool,
}

impl SourceOptions {
    pub fn into_sources(self) -> PyResult<Sources> {
        let Self { has_ids, skip_invalid, .. } = self;
        match (self.sites, self.select, self.layer, self.raster) {
            (Some(sites), None, None, None) => Ok(Sources::Sites(sites.sites()?)),
            (None, Some(select), None, None) => Ok(Sources::Patches(selection(select))),
            (None, None, Some(layer), None) => {
                Ok(Sources::Features { layer: layer.get().0.clone(), has_ids, skip_invalid })
            }
            (None, None, None, Some(raster)) => Ok(Sources::Numbers { raster: raster.get().0.clone(), skip_invalid }),
            _ => Err(PyValueError::new_err("give the sources in one way: sources, select, sites or cells")),
        }
    }
}

#[derive(FromPyObject)]
enum CostOptions {
    /// The table's name and its rows.
    Table(String, Vec<(Scalar, Scalar, f64)>),
    Raster(Py<Map>),
}

impl CostOptions {
    fn into_costs(self) -> PyResult<Costs> {
        match self {
            Self::Table(name, rows) => {
                let rows = rows.into_iter().map(|(low, high, cost)| (low.into(), high.into(), cost));
                Costs::table(&name, rows.collect()).map_err(map_exception)
            }
            Self::Raster(map) => Ok(Costs::Raster(map.get().0.clone())),
        }
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct GroundOptions {
    barrier: Option<Ranges>,
    costs: Option<CostOptions>,
    burn: Option<Py<Layer>>,
    burn_cost: Option<f64>,
    squeeze: bool,
    no_squeeze: bool,
}

impl GroundOptions {
    pub fn into_ground(self) -> PyResult<Ground> {
        let mut ground = Ground::default();
        ground.barrier = self.barrier.map(selection);
        ground.costs = self.costs.map(CostOptions::into_costs).transpose()?;
        ground.burn = self.burn.map(|layer| layer.get().0.clone());
        ground.burn_cost = self.burn_cost;
        ground.squeeze = self.squeeze;
        ground.no_squeeze = self.no_squeeze;
        Ok(ground)
    }
}

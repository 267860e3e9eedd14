//! What options name besides the map: rasters, features, sites and tables, from files or from the caller's memory.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use landbridge_formats::costs::{self, CostRange};
use landbridge_formats::sites::{self, Sites};
use landbridge_formats::vector::{self, Layer};
use landbridge_formats::{Error, Result};
use landbridge_geo::System;

use crate::context::{Context, Stage};
use crate::map::Map;

/// The value of an option that names a file. What is given in memory has the option's own name for its path.
#[derive(Clone, Debug, PartialEq)]
pub struct InputFile {
    pub option: String,
    pub path: PathBuf,
}

impl InputFile {
    pub fn in_memory(option: &str) -> Self {
        Self { option: option.into(), path: option.into() }
    }

    pub fn name(&self) -> String {
        self.path.display().to_string()
    }
}

#[derive(Clone, Debug)]
pub enum Content {
    Raster(Map),
    Floats(Arc<Vec<f64>>),
    Integers(Arc<Vec<u64>>),
    /// Features that have yet to be parsed, and their coordinate system.
    GeoJson(Arc<String>, Option<String>),
    /// Features, with their values of this field.
    Layer(Arc<Layer>, Option<String>),
    Sites(Arc<Sites>),
    CostTable(Arc<[CostRange]>),
}

/// All that was given in memory or has been read. With it, a run can be repeated when its files are gone.
#[derive(Debug, Default)]
pub struct Inputs(Mutex<Vec<(InputFile, Content)>>);

impl Inputs {
    pub fn new(contents: Vec<(InputFile, Content)>) -> Self {
        Self(Mutex::new(contents))
    }

    pub fn contents(&self) -> Vec<(InputFile, Content)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn held(&self, file: &InputFile) -> impl Iterator<Item = Content> {
        self.contents().into_iter().filter(move |(held, _)| held == file).map(|(_, content)| content)
    }

    fn keep(&self, file: &InputFile, content: Content) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push((file.clone(), content));
    }

    /// The raster that a function on arrays gives under this name.
    pub fn given_raster(&self, name: &str) -> Option<Map> {
        self.held_raster(&InputFile::in_memory(name))
    }

    /// The floats that a function on arrays gives under this name.
    pub fn given_floats(&self, name: &str) -> Option<Arc<Vec<f64>>> {
        match self.held(&InputFile::in_memory(name)).next()? {
            Content::Floats(floats) => Some(floats),
            _ => None,
        }
    }

    /// Likewise, its whole numbers; none if it gives none.
    pub fn given_integers(&self, name: &str) -> Arc<Vec<u64>> {
        match self.held(&InputFile::in_memory(name)).next() {
            Some(Content::Integers(integers)) => integers,
            _ => Arc::default(),
        }
    }

    pub(crate) fn held_raster(&self, file: &InputFile) -> Option<Map> {
        match self.held(file).next()? {
            Content::Raster(raster) => Some(raster),
            _ => None,
        }
    }

    /// The part of a raster that lies under `map`.
    pub fn raster(&self, file: &InputFile, map: &Map, context: Context) -> Result<Map> {
        if let Some(raster) = self.held_raster(file) {
            return Ok(raster);
        }
        let raster = map.open_companion(&file.path, context)?;
        self.keep(file, Content::Raster(raster.clone()));
        Ok(raster)
    }

    pub fn has_features(&self, file: &InputFile) -> bool {
        match self.held(file).next() {
            Some(content) => matches!(content, Content::GeoJson(..) | Content::Layer(..)),
            None => vector::is_vector(&file.path),
        }
    }

    /// Features, each with its value of `field`.
    pub fn layer(&self, file: &InputFile, field: Option<&str>, context: Context) -> Result<Arc<Layer>> {
        for content in self.held(file) {
            match content {
                Content::Layer(layer, its_field) if its_field.as_deref() == field => return Ok(layer),
                Content::GeoJson(text, system) => {
                    return vector::from_geojson(&file.name(), &text, parsed(system)?, field).map(Arc::new);
                }
                _ => {}
            }
        }
        context.stage(Stage::Reading(&file.path));
        let layer = Arc::new(vector::read(&file.path, field)?);
        self.keep(file, Content::Layer(layer.clone(), field.map(str::to_owned)));
        Ok(layer)
    }

    pub fn sites(&self, file: &InputFile, context: Context) -> Result<Arc<Sites>> {
        match self.held(file).next() {
            Some(Content::Sites(sites)) => return Ok(sites),
            Some(Content::GeoJson(text, system)) => return sites::from_geojson(&text, parsed(system)?).map(Arc::new),
            _ => context.stage(Stage::Reading(&file.path)),
        }
        let sites = Arc::new(sites::read(&file.path)?);
        self.keep(file, Content::Sites(sites.clone()));
        Ok(sites)
    }

    /// Ranges of real values, which do not overlap, and their costs.
    pub fn cost_table(&self, file: &InputFile, context: Context) -> Result<Vec<CostRange>> {
        if let Some(Content::CostTable(rows)) = self.held(file).next() {
            return costs::checked(rows.to_vec()).map_err(|error: Error| error.in_file(&file.path));
        }
        context.stage(Stage::Reading(&file.path));
        let rows = costs::read(&file.path)?;
        self.keep(file, Content::CostTable(rows.as_slice().into()));
        Ok(rows)
    }
}

fn parsed(system: Option<String>) -> Result<Option<System>> {
    Ok(system.as_deref().map(System::parse).transpose()?)
}

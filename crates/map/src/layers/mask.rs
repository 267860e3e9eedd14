//! Keeping only the cells of a map that lie inside some polygons, or that another raster marks.

use std::ops::Range;
use std::path::{Path, PathBuf};

use landbridge::{try_extend, try_push};
use landbridge_formats::raster::{Raster, ReadOptions, StripReader, mosaic_name, must_be_read_whole};
use landbridge_formats::vector::Layer;
use landbridge_formats::{Error, Result};
use landbridge_geo::{Georeference, System, Window};
use ndarray::{Array2, s};

use super::resampling::{Quantity, resampled};
use super::second::SecondRaster;
use super::tiles::CELLS_AT_A_TIME;
use crate::cells::{copied, zeros};
use crate::context::{Context, Stage};
use crate::covering::centres_in;
use crate::inputs::{Content, InputFile, Inputs};
use crate::map::Map;
use crate::memory::Need;
use crate::runs::{Run, merge};

pub struct Mask {
    /// The cells of the map that lie within its extent.
    pub window: Window,
    shape: Shape,
}

enum Shape {
    /// Merged, and counted on the whole map.
    Runs(Vec<Run>),
    Raster(Box<SecondRaster>),
}

impl Mask {
    /// The map needs no cells.
    pub fn new(file: &InputFile, map: &Map, inputs: &Inputs, context: Context) -> Result<Self> {
        if inputs.has_features(file) {
            return Self::of_polygons(&*inputs.layer(file, None, context)?, map.georeference(), context);
        }
        let second = SecondRaster::open(file, map, inputs, context)?;
        let window = second.warp.extent_on_the_map();
        let second = second.under(&map.georeference().clone().window(window))?;
        inputs.remark_on(&second, Quantity::Mask);
        Ok(Self { window, shape: Shape::Raster(second.into()) })
    }

    fn of_polygons(layer: &Layer, map: &Georeference, context: Context) -> Result<Self> {
        fn polygons(layer: &Layer) -> impl Iterator<Item = &Vec<Vec<[f64; 2]>>> {
            layer.features.iter().flat_map(|feature| &feature.geometry.polygons)
        }
        let fault = |cause: String| Err(Error::invalid(cause).in_file(&layer.name));
        if polygons(layer).next().is_none() {
            return fault("it holds no polygon, so it cannot be a `mask`".into());
        }
        let placed = layer.in_system_of(map)?;
        context.warn_of_each(&placed.warnings);
        let (mut runs, mut corners) = (Vec::new(), Vec::new());
        for polygon in polygons(&placed) {
            try_extend(&mut runs, centres_in(polygon, map)?)?;
            for corner in box_around(polygon.iter().flatten().map(|&vertex| map.position(vertex))) {
                try_push(&mut corners, corner)?;
            }
        }
        if runs.is_empty() {
            let [[left, bottom], [right, top]] = box_around(polygons(layer).flatten().flatten().copied())
                .map(|corner| corner.map(|place| (place * 1e6).round() / 1e6));
            let system =
                layer.system.as_ref().and_then(System::epsg).map_or(String::new(), |code| format!(" in EPSG:{code}"));
            return fault(format!(
                "it misses the centre of every cell of the map: it has x {left} to {right}, y {bottom} to {top}{system}, and the map has {}",
                map.extent_and_system()
            ));
        }
        merge(&mut runs);
        // A polygon that lies off the map adds nothing to the extent.
        let on_the_map = corners
            .as_chunks::<2>()
            .0
            .iter()
            .filter(|ends| !Window::under(ends.iter().copied(), 0.0, map.dim()).is_empty());
        Ok(Self { window: Window::under(on_the_map.flatten().copied(), 0.0, map.dim()), shape: Shape::Runs(runs) })
    }

    /// Which cells of some rows of the window are inside. It runs on rayon's current pool.
    pub fn inside(&self, rows: Range<usize>, cells_at_a_time: usize) -> Result<Array2<bool>> {
        let runs = match &self.shape {
            Shape::Runs(runs) => runs,
            Shape::Raster(second) => {
                let part = Window::of(rows, 0..self.window.cols);
                return resampled(second, Quantity::Mask, part, cells_at_a_time, |value| value == 1.0);
            }
        };
        let (top, left) = (self.window.origin.row + rows.start, self.window.origin.col);
        let mut inside = zeros((rows.len(), self.window.cols))?;
        for run in runs[runs.partition_point(|run| run.row < top)..].iter().take_while(|run| run.row < top + rows.len())
        {
            inside.slice_mut(s![run.row - top, run.start - left..run.end - left]).fill(true);
        }
        Ok(inside)
    }

    /// Tells of the mask, once it is known how many cells are inside. It fails if none is.
    pub fn report(&self, cells_inside: usize, cut: &Map, inputs: &Inputs, context: Context) -> Result<()> {
        if let Shape::Raster(second) = &self.shape {
            second.warn_of_its_reading(context);
            if cells_inside == 0 {
                let (theirs, ours) = (second.raster.georeference().extent(), cut.georeference().extent());
                let cause =
                    format!("it is 0 or nodata all over the map: it has {theirs}, and the map under it has {ours}");
                return Err(second.raster.fault(cause));
            }
        }
        inputs.remark_on_the_mask(cells_inside);
        Ok(())
    }

    /// Masks the cells of the window.
    fn put_on(&self, cut: &Map, file: &InputFile, inputs: &Inputs, context: Context) -> Result<Map> {
        let inside = context.in_thread_pool(|| self.inside(0..self.window.rows, CELLS_AT_A_TIME))?;
        self.report(inside.iter().filter(|&&inside| inside).count(), cut, inputs, context)?;
        if matches!(self.shape, Shape::Raster(_)) && inputs.held_raster(file).is_none() {
            let copy = Raster::new(copied(inside.view())?.into(), cut.georeference().clone());
            inputs.keep(file, Content::Raster(Map::new(file.name(), copy)?));
        }
        cut.with_inside(inside)
    }
}

fn box_around(points: impl Iterator<Item = [f64; 2]>) -> [[f64; 2]; 2] {
    points.fold([[f64::INFINITY; 2], [f64::NEG_INFINITY; 2]], |[low, high], point| {
        [[0, 1].map(|axis| low[axis].min(point[axis])), [0, 1].map(|axis| high[axis].max(point[axis]))]
    })
}

impl Map {
    /// The part within a mask's extent, in which the cells outside it are invalid.
    pub fn masked(&self, file: &InputFile, inputs: &Inputs, context: Context) -> Result<Self> {
        let mask = Mask::new(file, self, inputs, context)?;
        mask.put_on(&self.cut_to(mask.window), file, inputs, context)
    }

    /// [`Self::open`] and [`Self::masked`], which reads only that part if the format allows.
    pub fn open_masked(
        paths: &[PathBuf],
        options: &ReadOptions,
        file: &InputFile,
        inputs: &Inputs,
        need: Need,
        context: Context,
    ) -> Result<Self> {
        if must_be_read_whole(paths)?.is_some() {
            return Self::open(paths, options, Need::default(), context)?.masked(file, inputs, context);
        }
        let (name, mut unlimited) = (mosaic_name(paths), options.clone());
        unlimited.max_cells = usize::MAX;
        let reader = StripReader::open(paths, &unlimited)?;
        let header = Self::of_strips(name.clone(), &reader).read_from_files(paths, options)?;
        let mask = Mask::new(file, &header, inputs, context)?;
        let (rows, cols) = mask.window.dim();
        header.with_file_name(
            options.check_size(rows, cols).and_then(|()| need.check((rows, cols), reader.value_type())),
        )?;
        context.stage(Stage::Reading(Path::new(&name)));
        let raster = context.in_thread_pool(|| reader.read_part(mask.window))?;
        context.warn_of_each(&raster.warnings);
        mask.put_on(&Self::new(name, raster)?.read_from_files(paths, options)?, file, inputs, context)
    }
}

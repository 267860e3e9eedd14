//! Several rasters on one lattice, read as one. Where they overlap, the later valid cell wins.

use std::path::{Path, PathBuf};

use landbridge::{Number, Task, ValueType, try_collect, try_push};
use landbridge_geo::{Scaling, Window};

use super::canvas::{Canvas, MAX_TILES, Rectangle, validity};
use super::{any, lattice};
use crate::memory::empty_mask;
use crate::model::{GridOutput, Header, Palette, Raster, ReadOptions};
use crate::nodata::grid_without;
use crate::{Error, Result, cells};
use landbridge_geo::Georeference;

/// What messages call the map of these files.
pub fn mosaic_name(paths: &[PathBuf]) -> String {
    match paths {
        [] => "no raster".into(),
        [only] => only.display().to_string(),
        [first, _] => format!("{} and 1 more tile", first.display()),
        [first, rest @ ..] => format!("{} and {} more tiles", first.display(), rest.len()),
    }
}

/// Reads what [`read_mosaic`] would give, but for the cells. It heeds neither `bounds` nor `max_cells`.
///
/// # Errors
/// If a header is damaged, or the tiles do not fit together.
pub fn read_header(paths: &[PathBuf], options: &ReadOptions) -> Result<Header> {
    match paths {
        [only] => any::header(only, options),
        _ => Ok(Tiling::of(paths, options)?.header),
    }
}

/// Reads rasters on one lattice as one, in a type that holds the cells of all. Only the tiles under `bounds` are read,
/// one at a time. A cell is invalid where no tile has a valid one.
///
/// # Errors
/// Those of [`read`](super::read), and before any cell is read, if the lattices, systems or scales differ.
pub fn read_mosaic(paths: &[PathBuf], options: &ReadOptions) -> Result<Raster> {
    if let [only] = paths {
        return any::read(only, options);
    }
    let tiling = Tiling::of(paths, options)?;
    let name = mosaic_name(paths);
    let (window, georeference) =
        options.part_of(tiling.header.georeference.clone()).map_err(|error| error.in_file(&name))?;
    let raster = tiling.read(options, window, georeference)?;
    raster.ok_or_else(|| no_tile_within_bounds(paths))
}

pub(super) fn no_tile_within_bounds(paths: &[PathBuf]) -> Error {
    Error::invalid("no tile lies within `bounds`").in_file(mosaic_name(paths))
}

/// Where each tile lies in the whole.
pub(super) struct Tiling<'a> {
    paths: &'a [PathBuf],
    pub header: Header,
    places: Vec<Rectangle>,
    /// A type that holds those that the tiles' headers give.
    least_type: Option<ValueType>,
}

impl<'a> Tiling<'a> {
    pub fn of(paths: &'a [PathBuf], options: &ReadOptions) -> Result<Self> {
        if paths.is_empty() {
            return Err(Error::invalid("a map needs at least one raster"));
        }
        if paths.len() > MAX_TILES {
            return Err(Error::too_large(format!("{} tiles are past the limit of {MAX_TILES}", paths.len())));
        }
        let task = Task::begin("placing tiles", paths.len() as u64);
        let mut headers: Vec<Header> = Vec::new();
        let mut least_type = None;
        for path in paths {
            let header = any::header(path, options)?;
            if let Some(first) = headers.first() {
                check_scaling(header.scaling, first.scaling, &paths[0]).map_err(|error| error.in_file(path))?;
            }
            if let Some(value_type) = header.value_type {
                least_type = Some(holding_both(least_type.unwrap_or(value_type), value_type, path)?);
            }
            try_push(&mut headers, header)?;
            task.advance(1)?;
        }
        let (georeference, places) =
            lattice::arrange(paths, &try_collect(headers.iter().map(|tile| &tile.georeference))?)?;
        let whole = Header {
            layers: headers.iter().map(|tile| tile.layers).min().unwrap_or(1),
            georeference,
            value_type: least_type.filter(|_| headers.iter().all(|tile| tile.value_type.is_some())),
            nodata: headers[0].nodata,
            scaling: headers[0].scaling,
            height_unit: common_height_unit(paths, &headers)?,
        };
        Ok(Self { paths, header: whole, places, least_type })
    }

    pub fn has_tile_in(&self, window: Window) -> bool {
        self.places.iter().any(|place| place.overlap(Rectangle::of_window(window)).is_some())
    }

    /// The cells of a window, unless no tile lies in it.
    pub fn read(&self, options: &ReadOptions, window: Window, georeference: Georeference) -> Result<Option<Raster>> {
        let wanted = Rectangle::of_window(window);
        let task = Task::begin("reading", self.paths.len() as u64);
        let mut mosaic: Option<Mosaic> = None;
        for (path, &place) in self.paths.iter().zip(&self.places) {
            if let Some(part) = place.overlap(wanted) {
                let tile = any::read(path, &options.of_tile(part.within(place)))?;
                let mosaic = match &mut mosaic {
                    Some(mosaic) => mosaic,
                    None => mosaic.insert(Mosaic::starting_with(&tile, path, self.least_type, window.dim())?),
                };
                mosaic.add(tile, path, part.within(wanted))?;
            }
            task.advance(1)?;
        }
        let Header { scaling, height_unit, .. } = self.header;
        mosaic.map(|mosaic| Ok(Raster { scaling, height_unit, ..mosaic.finish(georeference)? })).transpose()
    }
}

fn common_height_unit(paths: &[PathBuf], headers: &[Header]) -> Result<Option<f64>> {
    let mut stated = paths.iter().zip(headers).filter_map(|(path, tile)| Some((path, tile.height_unit?)));
    let Some((first_path, first)) = stated.next() else { return Ok(None) };
    // The two kinds of foot differ by less than any height is known to.
    if let Some((path, own)) = stated.find(|(_, own)| (own / first - 1.0).abs() > 1e-5) {
        let other = first_path.display();
        let cause = format!("its heights are in units of {own} m, but those of {other} in {first} m; convert one");
        return Err(Error::invalid(cause).in_file(path));
    }
    Ok(Some(first))
}

fn check_scaling(own: Option<Scaling>, first: Option<Scaling>, first_path: &Path) -> Result<()> {
    if own == first {
        return Ok(());
    }
    let words = |scaling: Option<Scaling>| {
        let Scaling { scale, offset } = scaling.unwrap_or(Scaling { scale: 1.0, offset: 0.0 });
        format!("the scale {scale} and the offset {offset}")
    };
    Err(Error::invalid(format!(
        "it has {}, but {} has {}; store real values in both with gdal_translate -unscale -ot Float32",
        words(own),
        first_path.display(),
        words(first)
    )))
}

fn holding_both(so_far: ValueType, own: ValueType, path: &Path) -> Result<ValueType> {
    cells::common_type(so_far, own).ok_or_else(|| {
        let (own, so_far) = (cells::type_name(own), cells::type_name(so_far));
        let cause = format!(
            "no type holds both its {own} cells and the {so_far} of other tiles; give them one with gdal_translate -ot"
        );
        Error::unsupported(cause).in_file(path)
    })
}

/// The tiles so far.
struct Mosaic {
    canvas: Canvas,
    /// That of the first tile, and what the cells hold until they are painted.
    nodata: Option<Number>,
    palette: Option<Palette>,
    palettes_differ: bool,
    warnings: Vec<String>,
}

impl Mosaic {
    fn starting_with(tile: &Raster, path: &Path, least_type: Option<ValueType>, dim: (usize, usize)) -> Result<Self> {
        let own_type = tile.values.view().value_type();
        let value_type = holding_both(least_type.unwrap_or(own_type), own_type, path)?;
        let nodata = tile.nodata.and_then(|nodata| cells::as_cell(nodata, value_type));
        let background = nodata.or(cells::as_cell(f64::NAN.into(), value_type));
        let mut canvas = Canvas::new(value_type, dim, background)?;
        if background.is_none() {
            canvas.painted = Some(empty_mask(dim)?);
        }
        Ok(Self { canvas, nodata, palette: None, palettes_differ: false, warnings: Vec::new() })
    }

    fn add(&mut self, mut tile: Raster, path: &Path, place: Window) -> Result<()> {
        let own_type = tile.values.view().value_type();
        // A cell that is valid by another rule might pass for the background.
        let has_same_rule = own_type == self.canvas.value_type() && tile.nodata == self.nodata;
        let background_may_be_data = self.nodata.is_some_and(|nodata| nodata.to_f64().is_finite()) && !has_same_rule;
        if background_may_be_data && self.canvas.painted.is_none() {
            self.canvas.painted = Some(validity(&grid_without(self.canvas.values.view(), self.nodata))?);
        }
        let value_type = holding_both(self.canvas.value_type(), own_type, path)?;
        if value_type != self.canvas.value_type() {
            self.canvas.widen(value_type)?;
            self.nodata = self.nodata.and_then(|nodata| cells::as_cell(nodata, value_type));
        }
        self.canvas.paint(place, tile.values.view(), Some(&validity(&tile.grid())?))?;
        self.warnings.append(&mut tile.warnings);
        if let Some(palette) = tile.palette {
            self.add_palette(palette, path);
        }
        Ok(())
    }

    fn add_palette(&mut self, palette: Palette, path: &Path) {
        match &self.palette {
            Some(kept) if !kept.agrees_with(&palette) => {
                if !self.palettes_differ {
                    self.warnings.push(format!(
                        "{}: its colour table is not that of the tiles before it, so its values may mean other classes",
                        path.display()
                    ));
                }
                self.palettes_differ = true;
            }
            Some(kept) if kept.0.len() >= palette.0.len() => {}
            _ => self.palette = Some(palette),
        }
    }

    fn finish(self, georeference: Georeference) -> Result<Raster> {
        let Self { canvas, mut nodata, palette, warnings, .. } = self;
        let was_masked = canvas.painted.is_some();
        let (values, mut mask) = canvas.finish();
        if was_masked && let Some(value) = nodata {
            let mut painted = GridOutput::new(values.view(), &georeference);
            painted.valid = mask.as_ref().map(|mask| mask.view());
            if painted.would_lose_cells_to(value)? {
                nodata = None;
            } else {
                mask = None;
            }
        }
        Ok(Raster { nodata, mask, palette, warnings, ..Raster::new(values, georeference) })
    }
}

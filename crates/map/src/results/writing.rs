//! Grids, tables and lines of one map, written as staged files.

use std::io::Write;
use std::path::{Path, PathBuf};

use landbridge::{Number, SpilledGrid, View};
use landbridge_formats::Result;
use landbridge_formats::output::{Companions, StagedFile, commit_together};
use landbridge_formats::raster::Palette;
use landbridge_formats::write::{GeoJsonWriter, GeoPackageWriter, GridFormat, GridOutput, StripWriter, TableWriter};
use ndarray::Array2;

use super::features::Features;
use super::grid::OutputGrid;
use super::table::Table;
use crate::cells::converted;
use crate::context::{Context, Stage};
use crate::map::Map;

pub struct Writer<'a> {
    map: &'a Map,
    context: Context<'a>,
    written: Vec<StagedFile>,
    /// The files that described an older raster.
    obsolete: Vec<PathBuf>,
}

impl<'a> Writer<'a> {
    pub fn new(map: &'a Map, context: Context<'a>) -> Self {
        Self { map, context, written: Vec::new(), obsolete: Vec::new() }
    }

    pub fn grid(&mut self, path: &Path, grid: &OutputGrid) -> Result<()> {
        let map = self.map;
        let format = GridFormat::for_path(path, self.map.georeference())?;
        match grid {
            OutputGrid::MapValues(cells) => self.map_values(path, format, cells.view(), &self.map.valid()?, None),
            OutputGrid::SomeMapValues(cells, valid) => self.map_values(path, format, cells.view(), valid, None),
            OutputGrid::MapClasses(cells) => {
                self.map_values(path, format, cells.view(), &self.map.valid()?, self.map.palette())
            }
            _ => with_plain_output(grid, format, map, |output| self.encode(path, format, output)),
        }
    }

    /// Writes numbers, flags or measures, which `strips` hands over from the top down.
    pub fn grid_in_strips(
        &mut self,
        path: &Path,
        tile_rows: usize,
        strips: impl FnOnce(&mut dyn FnMut(OutputGrid) -> Result<()>) -> Result<()> + Send,
    ) -> Result<()> {
        let (map, format) = (self.map, GridFormat::for_path(path, self.map.georeference())?);
        self.encode_strips(path, format, tile_rows, |add| {
            strips(&mut |strip| with_plain_output(&strip, format, map, &mut *add))
        })
    }

    /// Writes a grid whose valid cells hold values that valid cells of the map have.
    pub fn spilled_map_values(
        &mut self,
        path: &Path,
        tile_rows: usize,
        grid: &SpilledGrid,
        palette: Option<&Palette>,
    ) -> Result<()> {
        let (map, format) = (self.map, GridFormat::for_path(path, self.map.georeference())?);
        let for_each_strip = |nodata, visit: &mut dyn FnMut(&GridOutput) -> Result<()>| {
            grid.for_each_strip(|_, strip| {
                let valid = strip.valid.as_ref().map(|valid| valid.view());
                visit(&GridOutput { nodata, valid, palette, ..map_output(strip.values.view(), map) })
            })
        };
        let is_taken = |candidate| {
            let mut found = false;
            for_each_strip(None, &mut |strip| {
                found = found || strip.would_lose_cells_to(candidate)?;
                Ok(())
            })?;
            Ok(found)
        };
        let nodata = match map.nodata() {
            None if grid.has_gaps() => {
                Some(GridOutput::free_marker(grid.value_type(), is_taken).map_err(|error| error.in_file(path))?)
            }
            own => own,
        };
        if grid.has_gaps() {
            self.warn_of_unmarked_cells(path, format, map.nodata());
        }
        self.encode_strips(path, format, tile_rows, |add| for_each_strip(nodata, add))
    }

    fn map_values(
        &mut self,
        path: &Path,
        format: GridFormat,
        values: View,
        valid: &Array2<bool>,
        palette: Option<&Palette>,
    ) -> Result<()> {
        let mut output = GridOutput { valid: Some(valid.view()), palette, ..map_output(values, self.map) };
        if let Some(nodata) = output.nodata
            && output.would_lose_cells_to(nodata)?
        {
            output.nodata = None;
            let name = path.display();
            self.context
                .warn(format!("{name}: some valid cells now hold {nodata}, so it is no longer the nodata value"));
        }
        if format == GridFormat::Npy && valid.iter().any(|&valid| !valid) {
            self.warn_of_unmarked_cells(path, format, output.nodata);
        }
        self.encode(path, format, &output)
    }

    fn warn_of_unmarked_cells(&self, path: &Path, format: GridFormat, nodata: Option<Number>) {
        let has_nan = self.map.value_type().is_float() || self.map.units().0.is_some();
        if format == GridFormat::Npy && !has_nan {
            let marker = nodata.map_or("a value that no valid cell has".into(), |nodata| nodata.to_string());
            self.context.warn(format!(
                "{}: .npy cannot mark invalid cells, so they hold {marker}; read it back with `nodata`",
                path.display()
            ));
        }
    }

    fn encode_strips(
        &mut self,
        path: &Path,
        format: GridFormat,
        tile_rows: usize,
        strips: impl FnOnce(&mut dyn FnMut(&GridOutput) -> Result<()>) -> Result<()> + Send,
    ) -> Result<()> {
        let context = self.context;
        context.stage(Stage::Writing(path));
        self.file(path, |file| {
            context.in_thread_pool(|| {
                let (mut file, mut writer) = (Some(file), None);
                strips(&mut |strip| {
                    if let Some(file) = file.take() {
                        writer = Some(StripWriter::new(format, file, strip, tile_rows)?);
                    }
                    writer.as_mut().expect("the first strip has made it").add(strip)
                })?;
                writer.expect("a map has a row").finish()
            })
        })?;
        self.companions(path)
    }

    fn encode(&mut self, path: &Path, format: GridFormat, output: &GridOutput) -> Result<()> {
        let context = self.context;
        self.file(path, |file| context.in_thread_pool(|| format.write(file, output)))
    }

    /// Writes the .prj that a raster needs, and marks the sidecars of an older one for removal.
    pub fn companions(&mut self, path: &Path) -> Result<()> {
        let companions = Companions::of(path, self.map.georeference())?;
        self.obsolete.extend(companions.obsolete);
        match companions.prj {
            Some((prj, text)) => self.file(&prj, |file| Ok(file.write_all(text.as_bytes())?)),
            None => Ok(()),
        }
    }

    pub fn table(&mut self, path: &Path, table: Table) -> Result<()> {
        let names = table.names();
        let header: Vec<&str> = names.iter().map(String::as_str).collect();
        self.file(path, |file| {
            let mut csv = TableWriter::new(file, &header)?;
            table.for_each_row(|row| csv.row(row))?;
            csv.finish()
        })
    }

    pub fn geojson(&mut self, path: &Path, features: Features) -> Result<()> {
        let georeference = self.map.georeference();
        let names = features.properties().names();
        self.file(path, |file| {
            let mut collection = GeoJsonWriter::new(file, georeference)?;
            features.for_each(|fields, shape| {
                let properties: Vec<_> = names.iter().map(String::as_str).zip(fields.iter().copied()).collect();
                collection.shape(shape, &properties)
            })?;
            collection.finish()
        })
    }

    /// Each layer is made only when its turn comes.
    pub fn geopackage<'n, 'f>(
        &mut self,
        path: &Path,
        layers: impl Iterator<Item = (&'n str, Result<Features<'f>>)>,
    ) -> Result<()> {
        let Self { map, context, .. } = *self;
        self.file(path, |file| {
            let mut package = GeoPackageWriter::new(file, map.georeference())?;
            if context.usable_threads() > 1 {
                package.use_a_second_thread();
            }
            for (name, features) in layers {
                let features = features?;
                let columns = features.properties().columns().iter().map(|column| (column.name.as_str(), column.kind));
                package.begin_layer(name, features.kind(), &columns.collect::<Vec<_>>())?;
                features.for_each(|fields, shape| package.add(shape, fields))?;
            }
            package.finish()
        })
    }

    pub fn file(&mut self, path: &Path, fill: impl FnOnce(&mut StagedFile) -> Result<()>) -> Result<()> {
        let mut file = StagedFile::create(path)?;
        let filled = fill(&mut file).and_then(|()| Ok(file.flush()?));
        filled.map_err(|error| error.in_file(path))?;
        self.written.push(file);
        Ok(())
    }

    /// Puts the files in place, now that none of them can run out of disk.
    pub fn commit(self) -> Result<()> {
        commit_together(self.written, &self.obsolete)
    }
}

fn map_output<'a>(values: View<'a>, map: &'a Map) -> GridOutput<'a> {
    let (nodata, scaling, height_unit) = (map.nodata(), map.units().0, map.height_unit());
    GridOutput { nodata, scaling, height_unit, ..GridOutput::new(values, map.georeference()) }
}

/// For a grid that does not hold the map's values.
fn with_plain_output(
    grid: &OutputGrid,
    format: GridFormat,
    map: &Map,
    write: impl FnOnce(&GridOutput) -> Result<()>,
) -> Result<()> {
    let ones;
    let (cells, nodata, is_numbering) = match grid {
        OutputGrid::Flags(flags) => {
            ones = converted(flags.view(), u8::from)?;
            (View::from(ones.view()), 0.into(), true)
        }
        OutputGrid::Numbers(cells) => (cells.view(), 0.into(), true),
        OutputGrid::Ids(cells, none) => (cells.view(), (*none).into(), false),
        OutputGrid::Measures(cells) => (cells.view(), f64::NAN.into(), false),
        _ => unreachable!("the map's values have its own nodata"),
    };
    // A GIS is told that 0 stands for nothing, while a matrix keeps its zeros.
    let nodata = (format != GridFormat::Csv || matches!(grid, OutputGrid::Measures(_))).then_some(nodata);
    write(&GridOutput { nodata, is_numbering, ..GridOutput::new(cells, map.georeference()) })
}

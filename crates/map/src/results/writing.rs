//! Grids, tables and lines of one map, written as staged files.

use std::io::Write;
use std::path::{Path, PathBuf};

use landbridge::View;
use landbridge_formats::Result;
use landbridge_formats::output::{Companions, StagedFile, commit_together};
use landbridge_formats::raster::Palette;
use landbridge_formats::write::{GeoJsonWriter, GeoPackageWriter, GridFormat, GridOutput, TableWriter};
use ndarray::Array2;

use super::features::Features;
use super::grid::{GridCells, OutputGrid};
use super::table::Table;
use crate::cells::converted;
use crate::context::Context;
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
        let format = GridFormat::for_path(path, self.map.georeference())?;
        let (cells, nodata) = match grid {
            OutputGrid::MapValues(cells) => {
                return self.map_values(path, format, cells.view(), &self.map.valid()?, None);
            }
            OutputGrid::SomeMapValues(cells, valid) => return self.map_values(path, format, cells.view(), valid, None),
            OutputGrid::MapClasses(cells) => {
                let palette = self.map.palette();
                return self.map_values(path, format, cells.view(), &self.map.valid()?, palette);
            }
            OutputGrid::Flags(flags) => {
                let ones = converted(flags.view(), u8::from)?;
                return self.grid(path, &OutputGrid::Numbers(GridCells::Owned(ones.into())));
            }
            OutputGrid::Measures(cells) => (cells, Some(f64::NAN.into())),
            // A GIS is told that 0 stands for nothing, while a matrix keeps its zeros.
            OutputGrid::Numbers(cells) | OutputGrid::Ids(cells, _) if format == GridFormat::Csv => (cells, None),
            OutputGrid::Numbers(cells) => (cells, Some(0.into())),
            OutputGrid::Ids(cells, none) => (cells, Some((*none).into())),
        };
        let mut output = GridOutput::new(cells.view(), self.map.georeference());
        output.nodata = nodata;
        output.is_numbering = matches!(grid, OutputGrid::Numbers(_));
        self.encode(path, format, &output)
    }

    fn map_values(
        &mut self,
        path: &Path,
        format: GridFormat,
        values: View,
        valid: &Array2<bool>,
        palette: Option<&Palette>,
    ) -> Result<()> {
        let name = path.display();
        let mut output = GridOutput::new(values, self.map.georeference());
        output.nodata = self.map.nodata();
        output.valid = Some(valid.view());
        output.palette = palette;
        output.scaling = self.map.units().0;
        output.height_unit = self.map.height_unit();
        if let Some(nodata) = output.nodata
            && output.would_lose_cells_to(nodata)?
        {
            output.nodata = None;
            self.context
                .warn(format!("{name}: some valid cells now hold {nodata}, so it is no longer the nodata value"));
        }
        let has_nan = values.value_type().is_float() || output.scaling.is_some();
        if format == GridFormat::Npy && !has_nan && valid.iter().any(|&valid| !valid) {
            let marker = output.nodata.map_or("a value that no valid cell has".into(), |nodata| nodata.to_string());
            self.context.warn(format!(
                "{name}: .npy cannot mark invalid cells, so they hold {marker}; read it back with `nodata`"
            ));
        }
        self.encode(path, format, &output)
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
    pub fn geopackage<'f>(
        &mut self,
        path: &Path,
        layers: impl Iterator<Item = (&'f str, Result<Features<'f>>)>,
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

//! The files that a run writes: checked before the work, and put in place together after it.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use landbridge::{Cell, Grid, Number, Values, View};
use landbridge_formats::Georeference;
use landbridge_formats::output::{StagedFile, is_same_file};
use landbridge_formats::write::{FeatureFormat, Field, GeoJsonWriter, GridFormat, GridOutput, TableWriter};

use crate::arguments::Common;
use crate::input::Map;
use crate::interrupt;
use crate::terminal::Terminal;

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Grid,
    /// A file whose name must have one of these extensions.
    Named(&'static [&'static str]),
    /// A table, or GeoJSON.
    Lines,
}

impl Kind {
    pub const TABLE: Self = Self::Named(&["csv"]);
}

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

pub(crate) struct Outputs<'a> {
    planned: Vec<(&'a Path, Kind)>,
    common: &'a Common,
    georeference: Georeference,
    written: Vec<StagedFile>,
}

impl<'a> Outputs<'a> {
    /// Checks that each file can be written and would destroy no other file of the run.
    pub fn plan(planned: &[(&'a Option<PathBuf>, Kind)], inputs: &[Option<&Path>], common: &'a Common) -> Result<Self> {
        let planned = planned.iter().copied().chain(common.views.planned());
        let planned: Vec<_> = planned.filter_map(|(path, kind)| Some((path.as_deref()?, kind))).collect();
        for (index, &(path, kind)) in planned.iter().enumerate() {
            let name = path.display();
            let is_standard_input =
                || path.is_file() && same_file::Handle::from_path(path).ok() == same_file::Handle::stdin().ok();
            let is_input = inputs.iter().flatten().any(|input| is_same_file(input, path)) || is_standard_input();
            ensure!(!is_input, "{name} is an input too, and would be lost; write to another file");
            ensure!(
                !planned[..index].iter().any(|(other, _)| is_same_file(other, path)),
                "{name} is given for two outputs"
            );
            if let Kind::Named(extensions) = kind {
                ensure!(has_extension(path, extensions), "{name}: the name must end in .{}", extensions.join(" or ."));
            }
            interrupt::clean_up_first();
            StagedFile::create(path)?;
        }
        Ok(Self { planned, common, georeference: Georeference::plain(0, 0), written: Vec::new() })
    }

    /// Checks that each file's format can hold places on this map.
    pub fn place(&mut self, georeference: &Georeference, terminal: &Terminal) -> Result<()> {
        self.georeference = georeference.clone();
        for &(path, kind) in &self.planned {
            match kind {
                Kind::Grid => drop(GridFormat::for_path(path, georeference)?),
                Kind::Lines if self.is_geojson(path)? => {
                    georeference.wgs84()?.warning().into_iter().for_each(|warning| terminal.warn(warning))
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub fn is_geojson(&self, path: &Path) -> Result<bool> {
        Ok(FeatureFormat::for_path(path, &self.georeference)? == FeatureFormat::GeoJson)
    }

    /// Writes a grid in which 0 stands for nothing. A GIS is told so, while a matrix keeps its zeros.
    pub fn numbers(&mut self, path: &Path, numbers: View) -> Result<()> {
        let is_matrix = GridFormat::for_path(path, &self.georeference)? == GridFormat::Csv;
        self.grid(path, numbers, (!is_matrix).then_some(0.into()))
    }

    pub fn grid(&mut self, path: &Path, values: View, nodata: Option<Number>) -> Result<()> {
        let georeference = self.georeference.clone();
        let mut output = GridOutput::new(values, &georeference);
        output.nodata = nodata;
        self.write_grid(path, &output)
    }

    /// Writes new values for the cells of a map, with its units and its invalid cells.
    pub fn values(&mut self, path: &Path, values: &Values, map: &Map, terminal: &Terminal) -> Result<()> {
        let valid = validity(&map.grid());
        let mut output = GridOutput::new(values.view(), &map.georeference);
        (output.nodata, output.valid, output.scaling) = (map.nodata, Some(valid.view()), map.units.0);
        let is_taken = |&mut nodata: &mut Number| {
            let marked = validity(&Grid::new(values.view()).with_nodata(nodata));
            valid.iter().zip(marked).any(|(&valid, still_valid)| valid && !still_valid)
        };
        if let Some(nodata) = output.nodata.take_if(is_taken) {
            terminal.warn(format!(
                "{}: some valid cells now hold {nodata}, so it is no longer the nodata value",
                path.display()
            ));
        }
        let has_nan = values.view().value_type().is_float() || map.units.0.is_some();
        if GridFormat::for_path(path, &map.georeference)? == GridFormat::Npy
            && !has_nan
            && valid.iter().any(|&valid| !valid)
        {
            let marker = output.nodata.map_or("a value that no valid cell has".into(), |nodata| nodata.to_string());
            terminal.warn(format!(
                "{}: .npy cannot mark invalid cells, so they hold {marker}; read it back with --nodata",
                path.display()
            ));
        }
        self.write_grid(path, &output)
    }

    fn write_grid(&mut self, path: &Path, output: &GridOutput) -> Result<()> {
        let (format, common) = (GridFormat::for_path(path, output.georeference)?, self.common);
        self.write(path, |file| Ok(common.in_thread_pool(|| format.write(file, output))??))?;
        match (format == GridFormat::Asc).then(|| output.georeference.prj()).flatten() {
            Some(system) => self.write(&path.with_extension("prj"), |file| Ok(file.write_all(system.as_bytes())?)),
            None => Ok(()),
        }
    }

    pub fn table<'f, const N: usize>(
        &mut self,
        path: &Path,
        header: [&str; N],
        rows: impl IntoIterator<Item = [Field<'f>; N]>,
    ) -> Result<()> {
        self.write(path, |file| {
            let mut table = TableWriter::new(file, &header)?;
            rows.into_iter().try_for_each(|row| table.row(&row))?;
            Ok(table.finish()?)
        })
    }

    /// Writes GeoJSON lines through cells, with these properties.
    pub fn lines<'f, const N: usize>(
        &mut self,
        path: &Path,
        keys: [&str; N],
        lines: impl IntoIterator<Item = ([Field<'f>; N], Vec<Cell>)>,
    ) -> Result<()> {
        let georeference = self.georeference.clone();
        self.write(path, |file| {
            let mut features = GeoJsonWriter::new(file, &georeference)?;
            for (fields, cells) in lines {
                features.line(cells, &keys.into_iter().zip(fields).collect::<Vec<_>>())?;
            }
            Ok(features.finish()?)
        })
    }

    pub fn write(&mut self, path: &Path, fill: impl FnOnce(&mut StagedFile) -> Result<()>) -> Result<()> {
        let mut file = StagedFile::create(path)?;
        fill(&mut file).and_then(|()| Ok(file.flush()?)).map_err(|error| error.context(path.display().to_string()))?;
        self.written.push(file);
        Ok(())
    }

    /// Puts the files in place, now that none of them can run out of disk.
    pub fn commit(self) -> Result<()> {
        Ok(self.written.into_iter().try_for_each(StagedFile::commit)?)
    }
}

fn validity(grid: &Grid) -> ndarray::Array2<bool> {
    let mut valid = ndarray::Array2::from_elem((grid.rows(), grid.cols()), false);
    grid.for_each_row(|row, values| {
        valid.row_mut(row).iter_mut().zip(values).for_each(|(valid, value)| *valid = !value.is_nan())
    });
    valid
}

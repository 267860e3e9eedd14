//! Reading INPUT: a raster, or contest text.

use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use landbridge::{Grid, Number, Values};
use landbridge_formats::Georeference;
use landbridge_formats::raster::{self, ReadOptions};
use ndarray::Array2;

use crate::arguments::{Common, InputArguments};
use crate::terminal::{Stage, Terminal};
use crate::units::Units;

/// A grid of values and where it lies.
pub(crate) struct Map {
    /// The file, as messages name it.
    pub name: String,
    pub values: Values,
    pub nodata: Option<Number>,
    pub mask: Option<Array2<bool>>,
    pub units: Units,
    pub georeference: Georeference,
}

impl Map {
    pub fn read(path: &Path, common: &Common, terminal: &mut Terminal) -> Result<Self> {
        let mut options = read_options(common);
        (options.layer, options.nodata) = (common.layer.map(usize::from), common.nodata);
        Self::read_with(path, &options, common, terminal)
    }

    /// Reads a raster that goes with INPUT: the same window of it, but with its own nodata value and layer.
    pub fn read_companion(path: &Path, common: &Common, terminal: &mut Terminal) -> Result<Self> {
        Self::read_with(path, &read_options(common), common, terminal)
    }

    fn read_with(path: &Path, options: &ReadOptions, common: &Common, terminal: &mut Terminal) -> Result<Self> {
        terminal.stage(Stage::Reading);
        let raster = common.in_thread_pool(|| raster::read(path, options))??;
        raster.warnings.iter().for_each(|warning| terminal.warn(warning));
        let raster::Raster { values, nodata, mask, scaling, georeference, .. } = raster;
        Ok(Self { name: path.display().to_string(), values, nodata, mask, units: Units(scaling), georeference })
    }

    /// The grid of a contest text.
    pub fn plain(name: String, values: Values, common: &Common) -> Result<Self> {
        let (rows, cols) = values.view().dim();
        check_cells(&name, rows, common)?;
        let georeference = Georeference::plain(rows, cols);
        Ok(Self { name, values, nodata: common.nodata, mask: None, units: Units::default(), georeference })
    }

    pub fn grid(&self) -> Grid<'_> {
        let grid = self.nodata.into_iter().fold(Grid::new(self.values.view()), Grid::with_nodata);
        self.mask
            .iter()
            .fold(grid, |grid, mask| grid.with_valid(mask.view()).expect("a mask has the shape of its values"))
    }

    /// Names this map in an error.
    pub fn blame<T, E: std::error::Error + Send + Sync + 'static>(&self, result: Result<T, E>) -> Result<T> {
        result.with_context(|| self.name.clone())
    }
}

pub(crate) fn valid_cells(grid: &Grid) -> usize {
    let mut count = 0;
    grid.for_each_row(|_, values| count += values.iter().filter(|value| !value.is_nan()).count());
    count
}

fn read_options(common: &Common) -> ReadOptions {
    let mut options = ReadOptions::default();
    (options.bounds, options.max_cells) = (common.bounds, common.max_cells);
    options
}

/// Refuses a square contest grid that is past `--max-cells`.
pub(crate) fn check_cells(name: &str, side: usize, common: &Common) -> Result<()> {
    let limit = common.max_cells;
    ensure!(
        side.saturating_mul(side) <= limit,
        "{name}: {side} × {side} cells are past the limit of {limit}; --max-cells raises it"
    );
    Ok(())
}

impl InputArguments {
    /// The file, unless INPUT is standard input.
    pub fn path(&self) -> Option<&Path> {
        self.input.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// The file, if it is a raster.
    pub fn raster(&self) -> Result<Option<&Path>> {
        let path = self.path().filter(|path| raster::is_raster(path));
        if let Some(path) = path.filter(|_| self.strict) {
            bail!("--strict is for contest text, but {} is a raster", path.display());
        }
        Ok(path)
    }

    /// Reads INPUT as contest text, and returns its name too.
    /// `repeated` tells which flags were given that say what the text says itself.
    pub fn contest<T>(
        &self,
        common: &Common,
        repeated: &[(&str, bool)],
        parse: fn(&[u8], bool) -> landbridge_formats::Result<T>,
    ) -> Result<(String, T)> {
        let name = self.path().map_or("standard input".into(), |path| path.display().to_string());
        let raster_only = [("--layer", common.layer.is_some()), ("--bounds", common.bounds.is_some())];
        if let Some((flag, _)) = repeated.iter().chain(&raster_only).find(|(_, given)| *given) {
            bail!(
                "{flag} is for rasters, but {name} is read as contest text, which holds the whole problem; \
                 a raster's name ends in .tif, .tiff, .hgt, .asc, .npy, .png, .csv or .tsv"
            );
        }
        let bytes = self.path().map_or_else(read_standard_input, std::fs::read).with_context(|| name.clone())?;
        let problem = parse(&bytes, self.strict).map_err(|error| error.in_file(&name))?;
        Ok((name, problem))
    }
}

fn read_standard_input() -> io::Result<Vec<u8>> {
    if io::stdin().is_terminal() && io::stderr().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };
        _ = writeln!(io::stderr(), "Type or paste the contest text, then press {end}.");
    }
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes).map(|_| bytes)
}

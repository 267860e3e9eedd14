//! Reading INPUT: a raster, or contest text.

use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use landbridge::{Grid, Number, Values};
use landbridge_formats::raster::{self, ReadOptions};
use landbridge_formats::{Georeference, Units};
use ndarray::{Array2, ArrayView2, ShapeBuilder};

use crate::arguments::{Common, InputArguments};
use crate::memory;
use crate::terminal::{Stage, Terminal};

/// A grid of values and where it lies.
pub(crate) struct Map {
    /// The file, as messages name it.
    pub name: String,
    /// `None` for open ground.
    pub values: Option<Values>,
    pub nodata: Option<Number>,
    pub mask: Option<Array2<bool>>,
    pub units: Units,
    pub georeference: Georeference,
    pub is_contest: bool,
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
        memory::blame(path.display().to_string());
        let raster = common.in_thread_pool(|| raster::read(path, options))??;
        raster.warnings.iter().for_each(|warning| terminal.warn(warning));
        let raster::Raster { values, nodata, mask, scaling, georeference, .. } = raster;
        Ok(Self {
            name: path.display().to_string(),
            values: Some(values),
            nodata,
            mask,
            units: Units(scaling),
            georeference,
            is_contest: false,
        })
    }

    /// The grid of a contest text.
    pub fn plain(name: String, values: Values, common: &Common) -> Result<Self> {
        let side = values.view().dim().0;
        check_cells(&name, side, common)?;
        Ok(Self { values: Some(values), nodata: common.nodata, ..Self::open_ground(name, side) })
    }

    /// A square of zeros, which takes no memory.
    pub fn open_ground(name: String, side: usize) -> Self {
        let georeference = Georeference::plain(side, side);
        Self { name, values: None, nodata: None, mask: None, units: Units::default(), georeference, is_contest: true }
    }

    pub fn grid(&self) -> Grid<'_> {
        let zeros =
            || ArrayView2::from_shape(self.georeference.dim().strides((0, 0)), &[0_u8]).expect("N is below 2³¹").into();
        let grid = self
            .nodata
            .into_iter()
            .fold(Grid::new(self.values.as_ref().map_or_else(zeros, Values::view)), Grid::with_nodata);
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
        memory::blame(name.clone());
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

/// `convert` of each cell, and NaN for the invalid ones.
pub(crate) fn to_floats(grid: &Grid, convert: impl Fn(f64) -> f64) -> landbridge::Result<Array2<f64>> {
    let cells = landbridge::zeroed(grid.rows() * grid.cols())?;
    let mut floats = Array2::from_shape_vec((grid.rows(), grid.cols()), cells).expect("one value for each cell");
    grid.for_each_row(|row, values| {
        floats.row_mut(row).iter_mut().zip(values).for_each(|(cell, &value)| *cell = convert(value))
    });
    Ok(floats)
}

//! A grid of values, which of them are valid, and where they lie.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use landbridge::{Grid, MAX_CELLS, Number, Spacing, ValueType, Values, View};
use landbridge_formats::output::is_same_file;
use landbridge_formats::raster::{self, Raster, ReadOptions, StripReader};
use landbridge_geo::{Error, Georeference, Result, Scaling, System, Units};
use landbridge_render::{Analysis, Scene, Subject};
use landbridge_words::Wording;
use ndarray::{Array2, ArrayView2, ShapeBuilder};

use crate::cells::{map_cells, validity};
use crate::context::{Context, Stage};
use crate::memory::Need;

/// One layer of cells with their place on the Earth. A clone shares the cells.
#[derive(Clone, Debug)]
pub struct Map {
    name: String,
    cells: Arc<Cells>,
    /// How the map was read, so that a raster that goes with it is cut to the same window.
    source: Option<(PathBuf, Box<ReadOptions>)>,
    /// Contest text has the terms of its problem, and only it may be in Korean.
    wording: Wording,
}

#[derive(Debug)]
enum Cells {
    Raster(Box<Raster>),
    /// Zeros, which take no memory. They stand for open ground, or for cells that are read in strips.
    Absent {
        georeference: Box<Georeference>,
        value_type: ValueType,
        scaling: Option<Scaling>,
    },
}

impl Map {
    /// Reads a raster file.
    ///
    /// # Errors
    /// Those of [`raster::read`].
    pub fn open(path: &Path, options: &ReadOptions, context: Context) -> Result<Self> {
        Self::open_mosaic(&[path.to_owned()], options, context)
    }

    /// Reads one raster file, or several on one lattice as one map. Where they overlap, the later valid cell wins.
    ///
    /// # Errors
    /// Those of [`raster::read_mosaic`].
    pub fn open_mosaic(paths: &[PathBuf], options: &ReadOptions, context: Context) -> Result<Self> {
        Self::open_for(Need::default(), paths, options, context)
    }

    /// [`open_mosaic`](Self::open_mosaic) for an analysis.
    ///
    /// # Errors
    /// Also if the map and the need certainly cannot fit in memory. Where a header tells that, no cell is read.
    pub fn open_for(need: Need, paths: &[PathBuf], options: &ReadOptions, context: Context) -> Result<Self> {
        let name = raster::mosaic_name(paths);
        context.stage(Stage::Reading(Path::new(&name)));
        if raster::must_be_read_whole(paths)?.is_none() {
            let reader = StripReader::open(paths, options)?;
            let (rows, cols) = reader.header().georeference.dim();
            // Past that limit, reading says so.
            if rows * cols <= MAX_CELLS
                && let Err(error) = need.check((rows, cols), reader.value_type())
            {
                context.in_thread_pool(|| reader.probe())?;
                return Err(error.in_file(name));
            }
        }
        let raster = context.in_thread_pool(|| raster::read_mosaic(paths, options))?;
        context.warn_of_each(&raster.warnings);
        let mut source = std::path::absolute(&paths[0])?;
        if paths.len() > 1 {
            // No one tile may pass for the whole map.
            source.pop();
        }
        Ok(Self::new(name, raster)?.read_from(source, options.clone()))
    }

    /// A map of cells in memory. Messages and pictures call it `name`.
    ///
    /// # Errors
    /// If the mask or the georeference has another shape than the values.
    pub fn new(name: impl Into<String>, raster: Raster) -> Result<Self> {
        let expected = raster.values.view().dim();
        let mask_dim = raster.mask.as_ref().map_or(expected, Array2::dim);
        for (what, found) in [("the georeference", raster.georeference.dim()), ("the mask", mask_dim)] {
            if found != expected {
                return Err(landbridge::Error::ShapeMismatch { what, found, expected }.into());
            }
        }
        Ok(Self {
            name: name.into(),
            cells: Arc::new(Cells::Raster(Box::new(raster))),
            source: None,
            wording: Wording::Maps,
        })
    }

    /// The grid of a contest text.
    pub fn of_contest(name: String, values: Values, nodata: Option<Number>) -> Self {
        let (rows, cols) = values.view().dim();
        let mut raster = Raster::new(values, Georeference::plain(rows, cols));
        raster.set_nodata(nodata);
        Self { name, cells: Arc::new(Cells::Raster(Box::new(raster))), source: None, wording: Wording::English }
    }

    /// The empty square of `spread`'s contest text, which takes no memory.
    pub fn open_ground(name: String, side: usize) -> Self {
        let georeference = Box::new(Georeference::plain(side, side));
        let cells = Cells::Absent { georeference, value_type: ValueType::U8, scaling: None };
        Self { name, cells: Arc::new(cells), source: None, wording: Wording::English }
    }

    /// Chooses the language of all that is said of contest text. A raster stays in English.
    pub fn worded(self, wording: Wording) -> Self {
        if self.is_contest() && wording != Wording::Maps { Self { wording, ..self } } else { self }
    }

    /// The language and the terms of all that is said of this map.
    pub fn wording(&self) -> Wording {
        self.wording
    }

    /// A map that knows all but its cells, which the reader gives.
    pub(crate) fn of_strips(name: String, reader: &StripReader) -> Self {
        let georeference = Box::new(reader.header().georeference.clone());
        let cells = Cells::Absent { georeference, value_type: reader.value_type(), scaling: reader.header().scaling };
        Self { name, cells: Arc::new(cells), source: None, wording: Wording::Maps }
    }

    /// Records the file that the cells came from, and how it was read.
    pub fn read_from(self, path: PathBuf, options: ReadOptions) -> Self {
        Self { source: Some((path, Box::new(options))), ..self }
    }

    /// Reads a raster that goes with this one: the same window of it, but with its own nodata value and layer.
    /// The map's own file is not read again.
    ///
    /// # Errors
    /// Those of [`open`](Self::open).
    pub fn open_companion(&self, path: &Path, context: Context) -> Result<Self> {
        let mut options = ReadOptions::default();
        if let Some((own_path, own_options)) = &self.source {
            if is_same_file(own_path, path) {
                return Ok(self.clone());
            }
            options.bounds = own_options.bounds;
            options.max_cells = own_options.max_cells;
        }
        let companion = Self::open(path, &options, context)?;
        let is_system_given = self.source.as_ref().is_some_and(|(_, options)| options.crs.is_some());
        if is_system_given {
            return Ok(companion.with_system(self.georeference().system()));
        }
        Ok(companion)
    }

    /// A system that the user gave for one raster goes for those that are aligned with it, whatever their files say.
    fn with_system(mut self, system: Option<&System>) -> Self {
        if let Some(Cells::Raster(raster)) = Arc::get_mut(&mut self.cells)
            && raster.georeference.transform().is_some()
        {
            raster.georeference = raster.georeference.clone().with_given_system(system.cloned());
        }
        self
    }

    /// The file, as messages name it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file that the cells came from, or the folder of the first of several tiles, and how it was read.
    pub fn source(&self) -> Option<(&Path, &ReadOptions)> {
        self.source.as_ref().map(|(path, options)| (path.as_path(), &**options))
    }

    /// The cells with their nodata value, mask and scale; `None` for [open ground](Self::open_ground).
    pub fn raster(&self) -> Option<&Raster> {
        match &*self.cells {
            Cells::Raster(raster) => Some(raster),
            Cells::Absent { .. } => None,
        }
    }

    /// Where the cells lie.
    pub fn georeference(&self) -> &Georeference {
        match &*self.cells {
            Cells::Raster(raster) => &raster.georeference,
            Cells::Absent { georeference, .. } => georeference,
        }
    }

    /// How stored numbers become real values.
    pub fn units(&self) -> Units {
        match &*self.cells {
            Cells::Raster(raster) => Units(raster.scaling),
            Cells::Absent { scaling, .. } => Units(*scaling),
        }
    }

    pub(crate) fn value_type(&self) -> ValueType {
        match &*self.cells {
            Cells::Raster(raster) => raster.values.view().value_type(),
            Cells::Absent { value_type, .. } => *value_type,
        }
    }

    /// Fails if an analysis certainly cannot fit in memory beside this map.
    pub(crate) fn expect_room_for(&self, need: Need) -> Result<()> {
        self.raster().map_or(Ok(()), |raster| self.blame(need.check(raster.georeference.dim(), self.value_type())))
    }

    /// The stored numbers, invalid ones too.
    pub fn values(&self) -> View<'_> {
        match &*self.cells {
            Cells::Raster(raster) => raster.values.view(),
            Cells::Absent { georeference, .. } => {
                let one_zero_everywhere = georeference.dim().strides((0, 0));
                ArrayView2::from_shape(one_zero_everywhere, &[0_u8]).expect("a side is below 2³¹").into()
            }
        }
    }

    /// The valid cells, as every analysis sees them.
    pub fn grid(&self) -> Grid<'_> {
        self.raster().map_or_else(|| Grid::new(self.values()), Raster::grid)
    }

    /// Whether each cell is valid.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn valid(&self) -> Result<Array2<bool>> {
        validity(&self.grid())
    }

    pub(crate) fn is_contest(&self) -> bool {
        self.wording != Wording::Maps
    }

    /// The size of the cells, for lengths and areas.
    pub(crate) fn spacing(&self) -> Result<Spacing> {
        self.blame(self.georeference().spacing())
    }

    /// Names this map in an error.
    pub(crate) fn blame<T>(&self, result: std::result::Result<T, impl Into<Error>>) -> Result<T> {
        result.map_err(|error| error.into().in_file(&self.name))
    }

    pub(crate) fn fault(&self, cause: impl Into<String>) -> Error {
        Error::invalid(cause).in_file(&self.name)
    }

    /// The same map with other values of the same type, in which the same cells are invalid.
    pub(crate) fn with_values(&self, values: Values) -> Result<Self> {
        let mut raster = Raster::new(values, self.georeference().clone());
        if let Some(own) = self.raster() {
            raster.nodata = own.nodata;
            raster.scaling = own.scaling;
            raster.palette.clone_from(&own.palette);
            if own.mask.is_some() {
                raster.mask = Some(self.valid()?);
            }
        }
        Ok(Self { cells: Arc::new(Cells::Raster(Box::new(raster))), ..self.clone() })
    }

    pub(crate) fn shares_cells_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.cells, &other.cells)
    }

    /// The nodata value that the user gave, and no file.
    pub(crate) fn given_nodata(&self) -> Option<Number> {
        self.source().map_or_else(|| self.raster()?.nodata, |(_, options)| options.nodata)
    }

    /// The same map with this nodata value, unless it has one of its own.
    pub(crate) fn with_nodata_if_none(&self, nodata: Option<Number>) -> Result<Self> {
        let (Some(nodata), Some(Raster { nodata: None, .. })) = (nodata, self.raster()) else {
            return Ok(self.clone());
        };
        let mut floats =
            Raster::new(self.blame(map_cells(&self.grid(), |stored| stored))?.into(), self.georeference().clone());
        floats.set_nodata(Some(nodata));
        floats.scaling = self.units().0;
        Ok(Self { cells: Arc::new(Cells::Raster(Box::new(floats))), ..self.clone() })
    }

    /// The same map with its real values stored, as floats.
    pub(crate) fn unscaled(&self) -> Result<Self> {
        match self.units().0 {
            Some(scaling) => self.converted(|stored| scaling.real(stored.into()), None),
            None => Ok(self.clone()),
        }
    }

    /// The same map with stored numbers that rise with the real ones.
    pub(crate) fn rising(&self) -> Result<Self> {
        match self.units().0 {
            Some(Scaling { scale, offset }) if scale < 0.0 => {
                self.converted(|stored| -stored, Some(Scaling { scale: -scale, offset }))
            }
            _ => Ok(self.clone()),
        }
    }

    fn converted(&self, convert: impl Fn(f64) -> f64, scaling: Option<Scaling>) -> Result<Self> {
        let floats = self.blame(map_cells(&self.grid(), convert))?;
        let mut raster = Raster::new(floats.into(), self.georeference().clone());
        raster.scaling = scaling;
        Ok(Self { cells: Arc::new(Cells::Raster(Box::new(raster))), ..self.clone() })
    }

    /// What pictures and pages of an analysis of this map are drawn from.
    pub(crate) fn scene<'a>(&'a self, analysis: Analysis<'a>) -> Scene<'a> {
        self.introduce(Scene::new(self.grid(), self.georeference(), analysis))
    }

    /// [`Self::scene`] for the analyses that are a [`Subject`].
    pub(crate) fn scene_of<'a>(&'a self, subject: Subject<'a>) -> Scene<'a> {
        self.introduce(Scene::of(self.grid(), self.georeference(), subject))
    }

    fn introduce<'a>(&'a self, mut scene: Scene<'a>) -> Scene<'a> {
        // A page may be passed on, so it does not tell which folder its input was in.
        scene.name = Path::new(&self.name).file_name().and_then(|name| name.to_str()).unwrap_or(&self.name);
        scene.units = self.units();
        scene.palette = self.raster().and_then(|raster| raster.palette.as_ref());
        scene.is_contest = self.is_contest();
        scene.wording = self.wording;
        scene
    }
}

//! A grid of values, which of them are valid, and where they lie.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use landbridge::{Cell, Grid, MAX_CELLS, Number, Selection, Spacing, ValueType, Values, View};
use landbridge_formats::raster::{Palette, Raster, ReadOptions, StripReader};
use landbridge_formats::{Error, Result, grid_without};
use landbridge_geo::{Georeference, Scaling, System, Units, Window};
use landbridge_messages::Wording;
use landbridge_render::{Measures, Scene};
use ndarray::Array2;

use crate::cells::{Cells, OwnCells, PartOfCells, Zeros, copied, map_cells, validity};
use crate::memory::Need;

/// One layer of cells with their place on the Earth. A clone shares the cells.
#[derive(Clone, Debug)]
pub struct Map {
    name: String,
    cells: Arc<dyn Cells>,
    holding: Holding,
    georeference: Arc<Georeference>,
    nodata: Option<Number>,
    scaling: Option<Scaling>,
    /// In metres.
    pub(crate) stated_height_unit: Option<f64>,
    palette: Option<Arc<Palette>>,
    /// True or 1 for the cells inside its mask. The others are invalid, and never ground.
    inside: Option<Arc<dyn Cells>>,
    /// How the map was read, so that its own file is known among the rasters that go with it.
    source: Option<Arc<(PathBuf, ReadOptions)>>,
    /// Contest text has the terms of its problem, and only it may be in Korean.
    wording: Wording,
    pub(crate) part: Option<Arc<Part>>,
}

#[derive(Clone, Debug)]
enum Holding {
    Own,
    Borrowed(Arc<Borrowing>),
    /// The cells stand for open ground, or for cells of this type that are read in strips.
    Absent(ValueType),
}

/// Where a map lies in a larger one, of which only it has been read or prepared.
#[derive(Debug)]
pub(crate) struct Part {
    pub whole: Map,
    /// The rasters of the whole, if it has no cells.
    pub files: Option<Arc<(Vec<PathBuf>, ReadOptions)>>,
    pub window: Window,
    /// Set by work that needs cells beyond it.
    pub is_too_small: AtomicBool,
}

/// What is known of a caller's array besides its cells.
#[derive(Clone, Debug, Default)]
pub struct Borrowing {
    /// Unlike a file's, which may have been printed with too few digits, it is matched exactly.
    pub nodata: Option<Number>,
    /// Another value whose cells are invalid.
    pub background: Option<Number>,
    /// Whether the first column lies beside the last.
    pub wraps: bool,
    /// Whether the georeference is a place, and not just a size of cells.
    pub is_placed: bool,
    /// In metres.
    pub height_unit: Option<f64>,
}

impl Map {
    /// A map of cells in memory. Messages and pictures call it `name`.
    pub fn new(name: impl Into<String>, raster: Raster) -> Result<Self> {
        let Raster { values, mask, nodata, scaling, height_unit, palette, georeference, .. } = raster;
        let map = Self::plain(name.into(), Arc::new(OwnCells { values, mask }), Holding::Own, georeference);
        Self { nodata, scaling, stated_height_unit: height_unit, palette: palette.map(Arc::new), ..map }.checked()
    }

    /// A map of a caller's array, which is not copied.
    pub fn borrowing(
        name: String,
        cells: Arc<dyn Cells>,
        georeference: Georeference,
        known: Borrowing,
    ) -> Result<Self> {
        // A broadcast array takes no memory, however many cells it has.
        let (rows, cols) = georeference.dim();
        if rows.saturating_mul(cols) > MAX_CELLS {
            return Err(Error::from(landbridge::Error::TooLarge { rows, cols }).in_file(name));
        }
        let (nodata, stated_height_unit) = (known.nodata, known.height_unit);
        Self {
            nodata,
            stated_height_unit,
            ..Self::plain(name, cells, Holding::Borrowed(Arc::new(known)), georeference)
        }
        .checked()
    }

    /// The grid of a contest text.
    pub fn of_contest(name: String, values: Values, nodata: Option<Number>, wording: Wording) -> Result<Self> {
        let (rows, cols) = values.view().dim();
        let mut raster = Raster::new(values, Georeference::plain(rows, cols));
        raster.set_nodata(nodata);
        Ok(Self { wording, ..Self::new(name, raster)? })
    }

    /// The empty square of a contest text, which takes no memory.
    pub fn open_ground(name: String, side: usize, wording: Wording) -> Self {
        let (cells, georeference) = (Arc::new(Zeros((side, side))), Georeference::plain(side, side));
        Self { wording, ..Self::plain(name, cells, Holding::Absent(ValueType::U8), georeference) }
    }

    /// A map that knows all but its cells, which the reader gives.
    pub fn of_strips(name: String, reader: &StripReader) -> Self {
        let header = reader.header();
        let (cells, holding) = (Arc::new(Zeros(header.georeference.dim())), Holding::Absent(reader.value_type()));
        let plain = Self::plain(name, cells, holding, header.georeference.clone());
        Self { scaling: header.scaling, stated_height_unit: header.height_unit, ..plain }
    }

    /// The same with what only the cells of a strip tell.
    pub fn like_strip(self, strip: &Raster) -> Self {
        Self { nodata: strip.nodata, palette: strip.palette.clone().map(Arc::new), ..self }
    }

    fn plain(name: String, cells: Arc<dyn Cells>, holding: Holding, georeference: Georeference) -> Self {
        Self {
            name,
            cells,
            holding,
            georeference: Arc::new(georeference),
            nodata: None,
            scaling: None,
            stated_height_unit: None,
            palette: None,
            inside: None,
            source: None,
            wording: Wording::Maps,
            part: None,
        }
    }

    fn checked(self) -> Result<Self> {
        let expected = self.values().dim();
        let mask_dim = self.cells.mask().map_or(expected, |mask| mask.dim());
        for (what, found) in [("the georeference", self.georeference.dim()), ("the mask", mask_dim)] {
            if found != expected {
                return Err(landbridge::Error::ShapeMismatch { what, found, expected }.into());
            }
        }
        Ok(self)
    }

    /// Records the file that the cells came from, and how it was read.
    pub fn read_from(self, path: PathBuf, options: ReadOptions) -> Self {
        Self { source: Some(Arc::new((path, options))), ..self }
    }

    /// The same cells in another system, if they are placed at all.
    pub(crate) fn with_system(self, system: Option<&System>) -> Self {
        if self.georeference.transform().is_none() {
            return self;
        }
        Self { georeference: Arc::new(self.georeference().clone().with_given_system(system.cloned())), ..self }
    }

    /// The same cells in the place of those of a map that they are aligned with.
    pub fn placed_as(&self, map: &Self) -> Self {
        Self { georeference: map.georeference.clone(), stated_height_unit: self.height_unit(), ..self.clone() }
    }

    /// A window of the map, which shares its cells.
    pub(crate) fn cut_to(&self, window: Window) -> Self {
        if window.dim() == self.georeference.dim() {
            return self.clone();
        }
        let part = |whole: &Arc<dyn Cells>| -> Arc<dyn Cells> {
            Arc::new(PartOfCells { whole: whole.clone(), window, mask: None })
        };
        let georeference = Arc::new(self.georeference().clone().window(window));
        Self { cells: part(&self.cells), inside: self.inside.as_ref().map(part), georeference, ..self.clone() }
    }

    /// The same map, of which only these cells are inside, and of those only the ones that were.
    pub fn with_inside(&self, mut inside: Array2<bool>) -> Result<Self> {
        let keep_only = |cells: &mut Array2<bool>, kept: Grid| {
            kept.for_each_row(|row, kept| -> Result<()> {
                cells.row_mut(row).iter_mut().zip(kept).for_each(|(cell, kept)| *cell &= !kept.is_nan());
                Ok(())
            })
        };
        if let Some(before) = self.inside() {
            keep_only(&mut inside, before)?;
        }
        let inside = Arc::new(inside);
        let mut valid = inside.clone();
        if let Some(mask) = self.cells.mask() {
            let mut both = copied(inside.view())?;
            keep_only(&mut both, Grid::new(mask).with_nodata(0))?;
            valid = Arc::new(both);
        }
        let cells = PartOfCells {
            whole: self.cells.clone(),
            window: Window::whole(self.georeference.dim()),
            mask: Some(valid),
        };
        Self { cells: Arc::new(cells), inside: Some(inside), ..self.clone() }.checked()
    }

    /// A grid whose valid cells are those inside the mask, if there is one.
    pub fn inside(&self) -> Option<Grid<'_>> {
        self.inside.as_ref().map(|inside| Grid::new(inside.values()).with_nodata(0))
    }

    /// Its top left cell in the whole map, from which every output and message counts rows and columns.
    pub fn origin(&self) -> Cell {
        self.part.as_ref().map_or(Cell::default(), |part| part.window.origin)
    }

    /// One of its cells, as the whole map counts it.
    pub fn in_the_whole(&self, cell: Cell) -> Cell {
        Cell::new(self.origin().row + cell.row, self.origin().col + cell.col)
    }

    /// The map that it is a part of, which may have no cells, or else itself.
    pub fn whole(&self) -> &Self {
        self.part.as_ref().map_or(self, |part| &part.whole)
    }

    pub fn is_a_part(&self) -> bool {
        self.part.is_some()
    }

    fn has_all_columns(&self) -> bool {
        self.georeference.dim().1 == self.whole().georeference.dim().1
    }

    /// The error that tells its caller to try a larger part.
    pub fn ask_for_more(&self) -> Error {
        self.part.iter().for_each(|part| part.is_too_small.store(true, Ordering::Relaxed));
        landbridge::Error::LeavesThePart.into()
    }

    pub(crate) fn is_inside(&self, cell: Cell) -> bool {
        self.inside.as_ref().is_none_or(|inside| inside.values().get(cell.row, cell.col).is_some_and(|flag| flag != 0))
    }

    /// Its name without the folder, which a page that is passed on should not tell.
    pub fn file_name(&self) -> &str {
        Path::new(&self.name).file_name().and_then(|name| name.to_str()).unwrap_or(&self.name)
    }

    /// The file, as messages name it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file that the cells came from, or the folder of the first of several tiles, and how it was read.
    pub fn source(&self) -> Option<(&Path, &ReadOptions)> {
        self.source.as_deref().map(|(path, options)| (path.as_path(), options))
    }

    /// The language and the terms of all that is said of this map.
    pub fn wording(&self) -> Wording {
        self.wording
    }

    pub fn is_contest(&self) -> bool {
        self.wording != Wording::Maps
    }

    pub fn is_borrowed(&self) -> bool {
        matches!(self.holding, Holding::Borrowed(_))
    }

    /// False for [open ground](Self::open_ground) and for [strips](Self::of_strips).
    pub fn has_cells(&self) -> bool {
        !matches!(self.holding, Holding::Absent(_))
    }

    /// Whether it has coordinates, as against a plain grid.
    pub fn is_placed(&self) -> bool {
        match &self.holding {
            Holding::Borrowed(known) => known.is_placed,
            _ => self.georeference.transform().is_some(),
        }
    }

    pub fn georeference(&self) -> &Georeference {
        &self.georeference
    }

    /// The size of the cells, for lengths and areas.
    pub fn spacing(&self) -> Result<Spacing> {
        self.with_file_name(self.georeference.spacing())
    }

    /// The length of the unit of its lengths, if that is known.
    pub fn metres_in_a_unit(&self) -> Option<f64> {
        Measures::of(&self.georeference).metres_in_a_unit()
    }

    /// How stored numbers become real values.
    pub fn units(&self) -> Units {
        Units(self.scaling)
    }

    pub fn nodata(&self) -> Option<Number> {
        self.nodata
    }

    pub fn palette(&self) -> Option<&Palette> {
        self.palette.as_deref()
    }

    /// Whether anything but the values themselves makes cells invalid.
    pub fn has_mask(&self) -> bool {
        self.cells.mask().is_some()
    }

    pub fn value_type(&self) -> ValueType {
        match self.holding {
            Holding::Absent(value_type) => value_type,
            _ => self.values().value_type(),
        }
    }

    /// The stored numbers, invalid ones too.
    pub fn values(&self) -> View<'_> {
        self.cells.values()
    }

    /// The valid cells, as every analysis sees them.
    pub fn grid(&self) -> Grid<'_> {
        let grid = match &self.holding {
            Holding::Borrowed(known) => {
                let invalid = self.nodata.into_iter().chain(known.background);
                invalid
                    .fold(Grid::new(self.values()), Grid::with_nodata)
                    .with_seam(known.wraps && self.has_all_columns())
            }
            _ => grid_without(self.values(), self.nodata).with_seam(self.georeference.wraps()),
        };
        match self.cells.mask() {
            Some(mask) => grid.with_valid(mask).expect("its shape was checked"),
            None => grid,
        }
    }

    /// Whether each cell is valid.
    pub fn valid(&self) -> Result<Array2<bool>> {
        validity(&self.grid())
    }

    /// Whether its valid cells are all 0 or 1 or, as image libraries make a mask of bytes, all 0 or 255.
    pub fn is_a_mask(&self) -> Result<bool> {
        let ons: &[u8] = if self.value_type() == ValueType::U8 { &[1, u8::MAX] } else { &[1] };
        for &on in ons {
            let both = self.units().stored_selection(&Selection::new().value(0).value(on));
            if self.grid().without(&both).count_valid()? == 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Fails if an analysis certainly cannot fit in memory beside this map. Asking the system takes longer than many
    /// calls on a borrowed array do, so those are simply tried.
    pub fn expect_room_for(&self, need: Need) -> Result<()> {
        match self.holding {
            Holding::Own => self.with_file_name(need.check(self.georeference.dim(), self.value_type())),
            _ => Ok(()),
        }
    }

    /// Names this map in an error.
    pub fn with_file_name<T>(&self, result: std::result::Result<T, impl Into<Error>>) -> Result<T> {
        result.map_err(|error| error.into().in_file(&self.name))
    }

    /// An error about this map.
    pub fn fault(&self, cause: impl Into<String>) -> Error {
        Error::invalid(cause).in_file(&self.name)
    }

    /// The same map with other values of the same type, in which the same cells are invalid.
    pub fn with_values(&self, values: Values) -> Result<Self> {
        let mask = self.has_mask().then(|| self.valid()).transpose()?;
        Ok(Self { cells: Arc::new(OwnCells { values, mask }), ..self.clone() })
    }

    /// A map in the same place and with the same mask, of a grid that an analysis of this one gave.
    pub(crate) fn with_other_cells(&self, values: Values, mask: Option<Array2<bool>>) -> Self {
        let cells = Arc::new(OwnCells { values, mask });
        Self { cells, holding: Holding::Own, source: None, ..self.clone() }
    }

    /// The same cells as plain numbers, without this map's scale, unit or colours.
    pub(crate) fn into_plain_numbers(self, nodata: Option<Number>) -> Self {
        Self { nodata, scaling: None, stated_height_unit: None, palette: None, ..self }
    }

    pub(crate) fn with_colours_and_nodata(self, keeps_colours: bool, nodata: Option<Number>) -> Self {
        Self { palette: self.palette.filter(|_| keeps_colours), nodata, ..self }
    }

    pub fn shares_cells_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.cells, &other.cells)
    }

    /// No cost is negative, so a negative nodata value that the user gives can only be meant for the costs too.
    pub(crate) fn nodata_for_costs(&self) -> Option<Number> {
        let given = self.source().map_or(self.nodata, |(_, options)| options.nodata.flatten());
        given.filter(|nodata| nodata.to_f64() < 0.0)
    }

    /// The same map with this nodata value, unless it has one of its own.
    pub(crate) fn with_nodata_if_none(&self, nodata: Option<Number>) -> Self {
        Self { nodata: self.nodata.or(nodata), ..self.clone() }
    }

    /// The same map with its real values stored, as floats.
    pub fn unscaled(&self) -> Result<Self> {
        match self.scaling {
            Some(scaling) => self.converted(|stored| scaling.real(stored.into()), None),
            None => Ok(self.clone()),
        }
    }

    /// The same map with stored numbers that rise with the real ones.
    pub fn rising(&self) -> Result<Self> {
        match self.scaling {
            Some(Scaling { scale, offset }) if scale < 0.0 => {
                self.converted(|stored| -stored, Some(Scaling { scale: -scale, offset }))
            }
            _ => Ok(self.clone()),
        }
    }

    fn converted(&self, convert: impl Fn(f64) -> f64, scaling: Option<Scaling>) -> Result<Self> {
        let values = self.with_file_name(map_cells(&self.grid(), convert))?.into();
        let cells = Arc::new(OwnCells { values, mask: None });
        Ok(Self { cells, scaling, nodata: None, palette: None, ..self.clone() })
    }

    /// What the views of an analysis of this map are drawn over.
    pub fn scene(&self) -> Scene<'_> {
        Scene {
            name: self.file_name(),
            sentence: "",
            grid: self.grid(),
            units: self.units(),
            height_unit: self.height_unit(),
            inside: self.inside(),
            ashore: None,
            georeference: &self.georeference,
            is_contest: self.is_contest(),
            has_contest_axes: false,
            wording: self.wording,
            sites: Vec::new(),
            source_names: Vec::new(),
            source_numbers: Vec::new(),
            palette: self.palette(),
            ground: None,
            habitat: None,
            origin: self.origin(),
        }
    }
}

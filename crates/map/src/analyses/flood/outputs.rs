//! A flood as grids, tables and polygons.

use landbridge::{Number, Reach, try_collect};
use landbridge_geo::Result;

use super::found::Found;
use crate::results::{Cells, ColumnType, Features, Layer, Table, difference_column, value_column};

impl Found {
    /// Each cell's level, in the map's own type.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn level_grid(&self) -> Result<Layer<'_>> {
        Ok(Layer::SomeMapValues(Cells::Borrowed(self.flood.levels.view()), self.map.blame(self.flood.reached())?))
    }

    /// True for the cells that have a level.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn reached(&self) -> Result<Layer<'_>> {
        Ok(Layer::Numbers(Cells::Owned(self.map.blame(self.flood.reached())?.into())))
    }

    /// The depth of the cells reached at the last level or, without one, how far each cell's level is from its height.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn depth(&self) -> Result<Layer<'_>> {
        let level = self.reaches.last().map(|reach| reach.level);
        let mut depths = self.map.blame(self.flood.depths(&self.map.grid(), level))?;
        // Seven steps of 0.1 are 0.7 if they are divided by 10, but not if they are multiplied.
        depths /= self.map.units().step().recip();
        Ok(Layer::Measures(Cells::Owned(depths.into())))
    }

    /// What is reached at each of the levels given or, without any, at each level that a cell has.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn curve(&self) -> Result<Table<'_>> {
        let (map, step) = (&self.map, self.map.length_of_a_step());
        let rows = if self.reaches.is_empty() {
            let curve = map.blame(self.flood.curve(&map.grid(), &map.spacing()?))?;
            Table::of(curve.map(|reach| (map.units().real(reach.level), reach)))
        } else {
            Table::of(self.request.levels.iter().copied().zip(self.reaches.iter().copied()))
        };
        Ok(rows
            .column("level", self.level_column(), |&(level, _): &(Number, Reach)| level)
            .whole("cells", |(_, reach)| reach.cells)
            .real("area", |(_, reach)| reach.area)
            .real("volume", move |(_, reach)| reach.volume * step)
            .finish())
    }

    /// Each depression's size, level, deepest cell and outlet or, if levels were given, the land that each adds.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn table(&self) -> Result<Table<'_>> {
        self.map.spacing()?;
        if self.reaches.is_empty() { self.depression_table() } else { Ok(self.level_table()) }
    }

    fn depression_table(&self) -> Result<Table<'_>> {
        let (map, units, step) = (&self.map, self.map.units(), self.map.length_of_a_step());
        let outlets = map.blame(self.flood.outlets(&self.depressions))?;
        Ok(Table::of(self.depressions.iter().zip(outlets).enumerate())
            .whole("depression", |(index, _)| index + 1)
            .whole("cells", |(_, (depression, _))| depression.cells)
            .real("area", |(_, (depression, _))| depression.area)
            .real("volume", move |(_, (depression, _))| depression.volume * step)
            .column("level", value_column(map), move |(_, (depression, _))| units.real(depression.level))
            .column("depth", difference_column(map), move |(_, (depression, _))| {
                units.real_difference(depression.depth)
            })
            .centre("", map.georeference(), |(_, (depression, _))| depression.deepest)
            .centre("outlet_", map.georeference(), |&(_, (_, outlet))| outlet)
            .finish())
    }

    /// The outlines of the depressions or, if levels were given, of the land that each adds.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn polygons(&self) -> Result<Features<'_>> {
        let properties = self.table()?;
        if self.reaches.is_empty() {
            return Features::polygons(properties, self.depressions.labels.view(), self.depressions.count);
        }
        let levels = try_collect(self.reaches.iter().map(|reach| reach.level))?;
        let firsts = self.map.blame(self.flood.first_reached(&self.map.grid(), &levels))?;
        Features::polygons(properties, firsts.view(), levels.len())
    }

    fn level_table(&self) -> Table<'_> {
        Table::of(self.levels())
            .column("level", self.level_column(), |level| level.level)
            .whole("cells", |level| level.added_cells)
            .real("area", |level| level.added_area)
            .real("added_area", |level| level.added_area)
            .whole("total_cells", |level| level.cells)
            .real("total_area", |level| level.area)
            .finish()
    }

    fn level_column(&self) -> ColumnType {
        let is_whole = |level: &Number| matches!(level, Number::Int(whole) if i64::try_from(*whole).is_ok());
        match &self.request.levels[..] {
            [] => value_column(&self.map),
            levels if levels.iter().all(is_whole) => ColumnType::Whole,
            _ => ColumnType::Real,
        }
    }
}

//! The peaks as a summary, a table, points and arrays.

use landbridge::{Number, Peak};
use landbridge_map::phrases::place;
use landbridge_map::{
    AnalysisResult, Features, Json, Map, Output, Outputs, Plain, PlainParts, Product, Result, Table, difference_column,
    value_column,
};
use landbridge_render::{counted, figure};

use super::run::PeaksResult;

impl Outputs for PeaksResult {
    const OUTPUTS: &[Output<Self>] = &[Output {
        option: "table",
        attribute: "table",
        what: "the peaks, the most prominent first, as rows or as points",
        details: "Columns: `peak`, `row`, `col`, `x`, `y`, `height`, `prominence`; `saddle_row`, `saddle_col`, \
                `saddle_x`, `saddle_y`, `saddle_height` and the `parent`'s number, all empty without a saddle; \
                `certain`, 1 or 0.",
        product: Product::TableOrFeatures(|result| Ok(result.table()), |result| Ok(result.summits())),
    }];
}

impl PeaksResult {
    fn count_certain(&self) -> usize {
        self.peaks.iter().filter(|peak| peak.certain).count()
    }

    /// Each peak with its saddle and parent, the most prominent first.
    fn table(&self) -> Table<'_> {
        let (map, units) = (&self.map, self.map.units());
        let saddle_cell = |(_, peak): &(usize, Peak)| peak.saddle.map(|saddle| saddle.cell);
        let saddle_centre = move |row: &_| saddle_cell(row).map(|cell| map.georeference().centre(cell));
        Table::of(self.peaks.iter().enumerate())
            .whole("peak", |(place, _)| place + 1)
            .position("", |(_, peak)| peak.cell)
            .centre("", map.georeference(), |(_, peak)| peak.cell)
            .column("height", value_column(map), move |(_, peak)| units.real(peak.height))
            .column("prominence", difference_column(map), move |(_, peak)| units.real_difference(peak.prominence))
            .whole("saddle_row", move |row| saddle_cell(row).map(|cell| cell.row))
            .whole("saddle_col", move |row| saddle_cell(row).map(|cell| cell.col))
            .real("saddle_x", move |row| saddle_centre(row).map(|[x, _]| x))
            .real("saddle_y", move |row| saddle_centre(row).map(|[_, y]| y))
            .column("saddle_height", value_column(map), move |(_, peak)| {
                peak.saddle.map(|saddle| units.real(saddle.height))
            })
            .whole("parent", |(_, peak)| peak.saddle.map(|saddle| saddle.parent + 1))
            .whole("certain", |(_, peak)| u32::from(peak.certain))
            .finish()
    }

    /// The summits as points, with the columns of [`table`](Self::table).
    fn summits(&self) -> Features<'_> {
        Features::points(self.table(), |place| self.peaks.get(place).expect("the table has a row for each peak").cell)
    }
}

impl AnalysisResult for PeaksResult {
    fn map(&self) -> &Map {
        &self.map
    }

    fn answer(&self) -> Result<Option<Number>> {
        Ok(Some((self.peaks.len() as u64).into()))
    }

    fn json(&self) -> Result<Json> {
        Ok(Json::default().with("peaks", self.peaks.len()).with("certain", self.count_certain()))
    }

    fn summary(&self) -> Result<String> {
        let (peaks, certain) = (self.peaks.len(), self.count_certain());
        let (scene, noun) = (self.map.scene(), if self.are_pits { "pit" } else { "peak" });
        let mut all = counted(peaks, noun);
        if self.min_prominence != 0 {
            all += &format!(" with a prominence of at least {}", scene.height(self.min_prominence));
        }
        let Some(first) = self.peaks.get(0) else { return Ok(format!("The map has {all}.")) };
        let units = self.map.units();
        let [height, prominence] =
            [units.real(first.height), units.real_difference(first.prominence)].map(|real| scene.height(real));
        let mut words = format!(
            "Of {all}, the most prominent has a height of {height} and a prominence of {prominence}. It is at {}.",
            place(first.cell, &self.map)
        );
        if certain < peaks {
            let uncertain = figure((peaks - certain) as u64);
            words += &format!(" For {uncertain} of them, ground off the map or in voids could change the prominence.");
        }
        Ok(words)
    }
}

impl PlainParts for PeaksResult {
    /// The summits, their prominences, their saddles, their parents, and whether they are certain.
    fn into_plain(self: Box<Self>) -> Result<Plain> {
        const NONE: i64 = -1;
        let peaks = || self.peaks.iter();
        let whole = |peak: Peak| if let Number::Int(whole) = peak.prominence { whole as u64 } else { 0 };
        let saddle =
            |peak: Peak| peak.saddle.map_or([NONE; 2], |saddle| [saddle.cell.row as i64, saddle.cell.col as i64]);
        Ok(Plain::Several(vec![
            Plain::cells(peaks().map(|peak| peak.cell))?,
            match self.map.value_type().is_float() {
                true => Plain::list(peaks().map(|peak| peak.prominence.to_f64()))?,
                false => Plain::list(peaks().map(whole))?,
            },
            Plain::pairs(peaks().map(saddle))?,
            Plain::list(peaks().map(|peak| peak.saddle.map_or(NONE, |saddle| saddle.parent as i64)))?,
            Plain::list(peaks().map(|peak| peak.certain))?,
        ]))
    }
}

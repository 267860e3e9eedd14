//! What a view is drawn from.

use std::sync::LazyLock;

use landbridge::{
    Band, BandOptions, Cell, Grid, LabelOptions, Labels, Selection, SettleOptions, Settled, Spread, SpreadOptions,
};
use landbridge_formats::raster::Palette;
use landbridge_formats::{Georeference, Units};
use landbridge_words::Wording;

use crate::subject::Subject;

/// A finished analysis, with its input.
#[non_exhaustive]
pub struct Scene<'a> {
    /// The input's name. It is a user's text, as are the names of sites.
    pub name: &'a str,
    /// The answer in a sentence, or why there is none.
    pub sentence: &'a str,
    /// The input as it was analysed, so barriers are invalid. For `spread` on contest text, every cell is 0.
    pub grid: Grid<'a>,
    /// How stored values, which the grid, the options and the results all hold, become real ones.
    pub units: Units,
    /// Where the cells lie.
    pub georeference: &'a Georeference,
    /// Whether the input was contest text, in which `spread` has (1, 1) at the bottom left.
    pub is_contest: bool,
    /// The language and the terms of the views.
    pub wording: Wording,
    /// The sites in the order given, each with its name, which may be empty. Patches have none.
    pub sites: Vec<(Cell, String)>,
    /// What the user calls each source, where the sources came with IDs.
    pub source_names: Vec<String>,
    /// The number by which the tables know each of those sources.
    pub source_numbers: Vec<u64>,
    /// The input's colour table.
    pub palette: Option<&'a Palette>,
    /// The options of a spread or a network, for the costs that they hold.
    pub ground: Option<SpreadOptions<'a>>,
    /// The selection whose patches are the sources, in stored values.
    pub habitat: Option<&'a Selection>,
    /// Whether a spread on a map colours each cell by its nearest source, as it does on contest text.
    pub shows_owners: bool,
    /// The options and the result, unless there is a `subject`.
    pub analysis: Analysis<'a>,
    /// The result of an analysis for which [`Analysis`] has no variant.
    pub subject: Option<Subject<'a>>,
}

/// One of the first four analyses.
#[derive(Clone, Copy)]
pub enum Analysis<'a> {
    /// The regions.
    Label(&'a LabelOptions, &'a Labels),
    /// The last round. [`landbridge::Settling`] replays the others.
    Settle(&'a SettleOptions, &'a Settled),
    /// The links.
    Spread {
        /// The result.
        spread: &'a Spread,
        /// The length up to which the user asked for groups.
        within: Option<f64>,
        /// The unit of lengths, such as `steps` or `m`.
        unit: &'a str,
    },
    /// The band.
    Band {
        /// The options.
        options: &'a BandOptions,
        /// `None` if the sites cannot connect.
        band: Option<&'a Band>,
        /// Every cell of the route; none if there is no band.
        route: &'a [Cell],
    },
}

impl<'a> Scene<'a> {
    /// A scene of a raster, with no name, sentence, scale or sites.
    pub fn new(grid: Grid<'a>, georeference: &'a Georeference, analysis: Analysis<'a>) -> Self {
        let units = Units::default();
        Self {
            name: "",
            sentence: "",
            grid,
            units,
            georeference,
            is_contest: false,
            wording: Wording::Maps,
            sites: Vec::new(),
            source_names: Vec::new(),
            source_numbers: Vec::new(),
            palette: None,
            ground: None,
            habitat: None,
            shows_owners: false,
            analysis,
            subject: None,
        }
    }

    /// Like [`new`](Self::new), for a subject. Its `analysis` is an empty one, which no view reads.
    pub fn of(grid: Grid<'a>, georeference: &'a Georeference, subject: Subject<'a>) -> Self {
        static UNUSED: LazyLock<BandOptions> = LazyLock::new(BandOptions::default);
        let empty = Analysis::Band { options: &UNUSED, band: None, route: &[] };
        Self { subject: Some(subject), ..Self::new(grid, georeference, empty) }
    }
}

//! What can go wrong.

use crate::cells::BadDifferences;
use crate::{Cell, MAX_CELLS, Number};

/// The result of an analysis.
pub type Result<T> = std::result::Result<T, Error>;

/// Why an analysis gave no result. Sites are counted from 0, in the order given.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message explains its fields")]
pub enum Error {
    /// The limits on differences are negative, NaN or in the wrong order.
    #[error("the differences must satisfy 0 <= minimum <= maximum, but they are {min} and {max}")]
    BadDifferences { min: Number, max: Number },
    /// The least area of a region is negative or NaN.
    #[error("`min_area` must be zero or more, but it is {area}")]
    BadArea { area: f64 },
    /// A grid of numbered regions holds a higher number than it was said to.
    #[error("{cell} holds the number {number}, but `count` is {count}")]
    NumberPastCount { cell: Cell, number: u32, count: usize },
    /// An array that goes with the grid has another shape.
    #[error("{what} has shape {found:?}, but the grid has shape {expected:?}")]
    ShapeMismatch { what: &'static str, found: (usize, usize), expected: (usize, usize) },
    /// The grid has more than [`MAX_CELLS`] cells.
    #[error("a grid of {rows} × {cols} cells is past the limit of {MAX_CELLS} cells")]
    TooLarge { rows: usize, cols: usize },
    /// Outlines that are traced in memory have more corners than can be numbered.
    #[error("the outlines are past the limit of {} corners", u32::MAX - 1)]
    TooManyCorners,
    /// An array or a list that grows with the input could not be allocated.
    #[error("out of memory: {} MB more were needed", bytes.div_ceil(1_000_000))]
    OutOfMemory { bytes: usize },
    /// The work was stopped by [`Progress::cancel`](crate::Progress::cancel).
    #[error("the work was cancelled")]
    Cancelled,
    /// There is no site or source.
    #[error("there is no site or source to start from")]
    NoSites,
    /// Every cell is invalid.
    #[error("the grid has no valid cell")]
    NoValidCell,
    /// None of the cells from which a flood should start is valid.
    #[error("no start is on a valid cell")]
    NoValidStart,
    /// A result was given other heights than those that it was found on.
    #[error("these are not the heights that the result was found on")]
    OtherHeights,
    /// The strips or tiles of a grid do not fit together, or differ from one pass to the next.
    #[error("the cells changed between their two readings, or do not fit together")]
    OtherRows,
    /// The temporary storage could not be written or read.
    #[error("a temporary file failed: {cause}")]
    Spill { cause: String },
    /// One part of a job cannot be split, and does not fit in its [`Workspace`](crate::Workspace).
    #[error("{what} must be in memory at once, so raise `memory`")]
    PastTheWorkspace { what: &'static str },
    /// A site lies outside the grid.
    #[error("site {site} ({cell}) is outside the grid")]
    SiteOffGrid { site: usize, cell: Cell },
    /// A site lies on a cell that is invalid, or that has no cost.
    #[error("site {site} ({cell}) is on an invalid cell")]
    SiteOnInvalidCell { site: usize, cell: Cell },
    /// Every cell of the source with this value is invalid, or has no cost.
    #[error("source {value} has no cell left to start from: each is a barrier or has no valid cost")]
    SourceBlocked { value: Number },
    /// Invalid cells separate the sites in `cut_off` from the first site at every height.
    #[error("no band connects the sites: invalid cells cut {} of them off from the first", cut_off.len())]
    NotConnected { cut_off: Vec<usize> },
    /// Rounding down was asked for on a grid that holds a fraction.
    #[error("rounding down needs whole values, but {cell} holds {value}")]
    NotWhole { cell: Cell, value: Number },
    /// A cost is below zero.
    #[error("costs must be zero or more, but {cell} costs {cost}")]
    NegativeCost { cell: Cell, cost: f64 },
    /// The cost table has no row for a value of the grid.
    #[error("the cost table has no row for the value {value}, first found at {cell}")]
    MissingCost { cell: Cell, value: Number },
    /// Costs are so large that the length of a path could overflow.
    #[error("a cost of {cost:e} is too large to add up along a path; to block a cell, give it no cost")]
    CostTooLarge { cost: f64 },
    /// A resistance is 0, or is too small or too large to work with.
    #[error("a resistance must be above 0, from 1e-50 to 1e50, but {cell} has {}", Number::from(*resistance))]
    BadResistance { cell: Cell, resistance: f64 },
    /// The currents could not be found to a millionth.
    #[error(
        "{} has a resistance of {:e} and {} one of {:e}, which is over 1e18 times as much; to block a cell, give it no cost",
        least.0, least.1, most.0, most.1
    )]
    ResistancesTooFarApart { least: (Cell, f64), most: (Cell, f64) },
    /// A cell's strength is below 0, or too large to add up.
    #[error("a strength must be from 0 to 1e50, but {cell} has {}", Number::from(*strength))]
    BadStrength { cell: Cell, strength: f64 },
    /// No cell of a circuit's ground conducts.
    #[error("no cell of the ground is valid and has a cost")]
    NoGround,
    /// A moving window holds no cell outside its block.
    #[error("the radius reaches no cell outside a block of {block} × {block} cells")]
    RadiusTooShort { block: usize },
    /// Directions that were given lead round in a circle.
    #[error("the directions lead round in a circle")]
    Cycle,
    /// A search has come near the edge of a grid that is only a part of the map.
    #[error("the search leaves the part of the map that it was given")]
    LeavesThePart,
    /// Costs were given with a metric that has no use for them.
    #[error("costs need the cost metric")]
    UnusedCosts,
    /// A network would have more links than its limit.
    #[error("the network would have more than the limit of {limit} links")]
    TooManyLinks { limit: usize },
    /// A length, weight or probability is out of its range.
    #[error("{what} must be {range}, not {value}")]
    OutOfRange { what: &'static str, range: &'static str, value: f64 },
    /// A link of a graph names a node that it does not have.
    #[error("link {link} names the node {node}, but there are only {nodes}, counted from 0")]
    NoSuchNode { link: usize, node: usize, nodes: usize },
    /// The cells have no area, an absurd size, or latitudes past a pole.
    #[error("cells must have a size from 1e-100 to 1e100, and on the globe lie between the poles")]
    BadSpacing,
}

impl From<BadDifferences> for Error {
    fn from(BadDifferences { min, max }: BadDifferences) -> Self {
        Self::BadDifferences { min, max }
    }
}

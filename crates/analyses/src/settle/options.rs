//! Which neighbours pool their values, and for how long.

use clap::Args;
use landbridge::{Number, Rounding, SettleOptions};

use crate::shared::parsers::{choice, count, difference};
use crate::shared::{FOR_RASTERS, Neighbours};

#[derive(Args)]
pub struct Options {
    /// The least difference at which neighbours join
    #[arg(long, value_name = "L", value_parser = difference, default_value = "0", group = FOR_RASTERS)]
    pub min_diff: Number,
    /// The greatest difference at which neighbours join; a raster needs it
    #[arg(long, value_name = "R", value_parser = difference, group = FOR_RASTERS)]
    pub max_diff: Option<Number>,
    /// Whether means are rounded down, which needs whole values; by default they are on integers, and not on floats
    #[arg(long, value_parser = choice(&[("floor", Rounding::Floor), ("none", Rounding::None)]))]
    pub rounding: Option<Rounding>,
    /// Stop after this many rounds
    #[arg(long, value_name = "N", value_parser = count::<u64>)]
    #[arg(default_value = SettleOptions::new(0, 0).max_rounds.to_string())]
    pub max_rounds: u64,
    #[command(flatten)]
    pub neighbours: Neighbours<4>,
}

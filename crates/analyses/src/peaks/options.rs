//! Which peaks are wanted.

use clap::Args;
use landbridge::Number;

use crate::shared::Neighbours;
use crate::shared::parsers::difference;

#[derive(Args)]
pub struct Options {
    /// Leave out the peaks that are less prominent
    #[arg(long, value_name = "P", value_parser = difference, default_value = "0")]
    pub min_prominence: Number,
    /// Find the pits instead, and how deep each lies below its saddle
    #[arg(long)]
    pub pits: bool,
    #[command(flatten)]
    pub neighbours: Neighbours<8>,
}

//! The option that says which cells are neighbours.

use clap::Args;
use landbridge::Connectivity;

use super::parsers::connectivity;

#[derive(Args)]
pub struct Neighbours<const DEFAULT: u8> {
    /// The neighbours of a cell: the 4 that share a side, or the 8 that share a side or a corner
    #[arg(long, value_name = "4|8", value_parser = connectivity(), hide_possible_values = true)]
    #[arg(default_value = DEFAULT.to_string())]
    pub connectivity: Connectivity,
}

//! The sources, and the ground that they grow over.

use clap::Args;

use crate::shared::parsers::length;
use crate::shared::{SourceOptions, SurfaceOptions};

#[derive(Args)]
pub struct Options {
    /// Count the groups that links up to this length form, and give those in the grid of owners and the table
    #[arg(long, value_name = "LENGTH", value_parser = length)]
    pub within: Option<f64>,
    /// In the picture and the page, colour each cell by its nearest source
    #[arg(long)]
    pub show_owners: bool,
    #[command(flatten)]
    pub sources: SourceOptions,
    #[command(flatten)]
    pub surface: SurfaceOptions,
}

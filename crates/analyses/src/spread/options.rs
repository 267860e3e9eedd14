//! The sources, and the ground that they grow over.

use clap::Args;
use landbridge_map::Length;

use crate::shared::{SourceOptions, SurfaceOptions, ZonalOptions};

#[derive(Args)]
pub struct Options {
    /// Count the groups that links up to this length form, such as 500 or 3km, and give those in the grid of owners and the table
    #[arg(long, value_name = "LENGTH")]
    pub within: Option<Length>,
    /// In the picture and the page, colour each cell by its nearest source
    #[arg(long)]
    pub show_owners: bool,
    #[command(flatten)]
    pub sources: SourceOptions,
    #[command(flatten)]
    pub surface: SurfaceOptions,
    #[command(flatten)]
    pub zonal: ZonalOptions,
}

//! The sites to connect, and which band is best.

use clap::Args;
use landbridge::Goal;

use crate::shared::parsers::{amount, choice};
use crate::shared::{Neighbours, SiteOptions};

const GOALS: &[(&str, Goal)] = &[("narrowest", Goal::Narrowest), ("lowest", Goal::Lowest), ("highest", Goal::Highest)];

#[derive(Args)]
pub struct Options {
    /// The band to find: the least range, the lowest pass, or the best ridge route
    #[arg(long, value_parser = choice(GOALS), default_value = "narrowest")]
    pub goal: Goal,
    /// End the route at the last site, instead of returning to the first
    #[arg(long)]
    pub one_way: bool,
    /// Spare the route's climbs: a move also costs this times the height that it gains or loses; try 10. The summary
    /// then has the route's length and ascent
    #[arg(long, value_name = "K", value_parser = amount)]
    pub climb: Option<f64>,
    #[command(flatten)]
    pub neighbours: Neighbours<8>,
    #[command(flatten)]
    pub sites: SiteOptions,
}

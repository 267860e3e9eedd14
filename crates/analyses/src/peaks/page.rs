//! The summits, each with its saddle and its parent.

use landbridge::{Peak, Saddle};
use serde_json::{Value, json};

use super::run::PeaksResult;
use landbridge_map::Result;
use landbridge_render::Scene;
use landbridge_render::page::Describe;
use landbridge_render::page::pack::pack;
use landbridge_render::page::relief;
use landbridge_render::reduction::Reduction;

/// More would not fit in a page. A parent comes before its child, so it is always among these.
const MOST_PEAKS: usize = 50_000;

impl Describe for PeaksResult {
    fn script(&self) -> &'static str {
        include_str!("page.js")
    }

    fn describe(&self, scene: &Scene, reduction: &Reduction) -> Result<Value> {
        let column = |value: &dyn Fn(Peak) -> f64| pack(self.peaks.iter().take(MOST_PEAKS).map(value));
        let of_saddles = |value: fn(Saddle) -> f64| column(&|peak| peak.saddle.map_or(f64::NAN, value));
        Ok(json!({
            "relief": relief::describe(scene, reduction)?,
            "count": self.peaks.len(),
            "arePits": self.are_pits,
            "rows": column(&|peak| peak.cell.row as f64)?,
            "cols": column(&|peak| peak.cell.col as f64)?,
            "heights": column(&|peak| peak.height.to_f64())?,
            "prominences": column(&|peak| scene.units.real_difference(peak.prominence).to_f64())?,
            "certain": column(&|peak| peak.certain.into())?,
            "saddles": {
                "rows": of_saddles(|saddle| saddle.cell.row as f64)?,
                "cols": of_saddles(|saddle| saddle.cell.col as f64)?,
                "heights": of_saddles(|saddle| saddle.height.to_f64())?,
                "parents": of_saddles(|saddle| saddle.parent as f64)?,
            },
        }))
    }
}

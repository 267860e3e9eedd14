//! One HTML file that plays a run. Each analysis turns its result into JSON, which its script draws with the widgets in `shell/`.

mod html;
mod lattice;
pub mod links;
pub mod map;
pub mod pack;
pub mod relief;

use std::io::Write;

use serde_json::Value;

use crate::reduction::Reduction;
use crate::{Result, Scene};

/// The most bytes of data in a page, which leaves room for its scripts within 10 MB.
const MOST_BYTES: usize = 9_500_000;
/// The most cells that a page unpacks and repaints without a wait.
const MOST_CELLS: usize = 2_200_000;
/// The longest side of a canvas that phones draw.
const LONGEST_SIDE: usize = 4096;
/// A map this small takes so few bytes that reducing it further would not help.
const SHORTEST_SIDE: usize = 300;

/// A result that has a page.
pub trait Describe {
    /// The module that shows it. It imports widgets from `#shell/`.
    fn script(&self) -> &'static str;

    /// Markup for the controls that only this page has.
    fn controls(&self) -> &'static str {
        ""
    }

    /// The data that only that script reads.
    fn describe(&self, scene: &Scene, reduction: &Reduction) -> Result<Value>;

    /// Drops from data that is too large what matters less than a finer map, and tells whether there was any.
    fn lighten(&self, _run: &mut Value) -> bool {
        false
    }
}

/// Writes a page that plays the run and needs no network. A map too large for 10 MB is reduced, as the page then says.
///
/// # Errors
/// If replaying the analysis or writing fails.
pub fn write(result: &dyn Describe, scene: &Scene, out: &mut dyn Write) -> Result<()> {
    let _task = landbridge::Task::begin("making the page", 0);
    let (rows, cols) = (scene.grid.rows(), scene.grid.cols());
    let coarser = |reduction: Reduction| {
        Reduction::to_fit(rows, cols, reduction.rows.max(reduction.cols).saturating_sub(1).max(1))
    };
    let mut reduction = Reduction::to_fit(rows, cols, LONGEST_SIDE);
    while reduction.rows * reduction.cols > MOST_CELLS {
        reduction = coarser(reduction);
    }
    loop {
        let mut data = map::describe(scene, &reduction)?;
        data["run"] = result.describe(scene, &reduction)?;
        let mut text = html::script_safe(&data)?;
        if text.len() > MOST_BYTES && result.lighten(&mut data["run"]) {
            text = html::script_safe(&data)?;
        }
        if text.len() <= MOST_BYTES || reduction.rows.max(reduction.cols) <= SHORTEST_SIDE {
            return html::write(&text, result.script(), result.controls(), scene.wording, out);
        }
        reduction = coarser(reduction);
    }
}

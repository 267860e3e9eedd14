//! The last round as a summary and a grid.

use landbridge::{Number, Settled};
use landbridge_map::{
    AnalysisResult, GridCells, Json, Map, Output, OutputGrid, Outputs, Plain, PlainParts, Product, Result,
};
use landbridge_messages::say;
use landbridge_render::figure;

use super::run::SettleResult;

impl Outputs for SettleResult {
    const OUTPUTS: &[Output<Self>] = &[Output {
        option: "out",
        attribute: "values",
        what: "the final grid",
        details: "Cells that are invalid in the map stay so.",
        product: Product::Grid(Self::values),
    }];
}

impl SettleResult {
    fn values(&self) -> Result<OutputGrid<'_>> {
        Ok(OutputGrid::MapValues(GridCells::Borrowed(self.settled.values.view())))
    }

    /// The real sums of the valid cells, before and after.
    fn totals(&self) -> Result<[Number; 2]> {
        let (units, Settled { total_before, total_after, .. }) = (self.map.units(), &self.settled);
        let cells = if units.0.is_some() { self.map.grid().count_valid()? } else { 0 };
        Ok([*total_before, *total_after].map(|total| units.real_total(total, || cells)))
    }
}

impl AnalysisResult for SettleResult {
    fn map(&self) -> &Map {
        &self.map
    }

    fn answer(&self) -> Result<Option<Number>> {
        Ok(Some(self.settled.rounds.into()))
    }

    fn json(&self) -> Result<Json> {
        let [before, after] = self.totals()?;
        let json = Json::default().with("rounds", self.settled.rounds).with("settled", self.settled.settled);
        Ok(json.number("total_before", before).number("total_after", after))
    }

    fn summary(&self) -> Result<String> {
        let key = if self.settled.settled { "summary.settle.settled" } else { "summary.settle.moving" };
        let [before, after] = self.totals()?.map(figure);
        Ok(say!(self.map.wording(), key, days = figure(self.settled.rounds), before, after))
    }
}

impl PlainParts for SettleResult {
    fn into_plain(self: Box<Self>) -> Result<Plain> {
        let [before, after] = self.totals()?.map(Plain::Number);
        let Settled { rounds, settled, values, .. } = self.settled;
        Ok(Plain::Several(vec![Plain::number(rounds), Plain::Flag(settled), Plain::Grid(values), before, after]))
    }
}

//! The cells that the sieve changed, and what each class gained and lost.

use std::collections::HashMap;

use landbridge::{Grid, Number, View};
use serde_json::{Value, json};

use super::run::SieveResult;
use landbridge_map::Result;
use landbridge_render::Scene;
use landbridge_render::classes::Classes;
use landbridge_render::page::Describe;
use landbridge_render::page::map::{area_unit, describe_classes};
use landbridge_render::page::pack::pack;
use landbridge_render::reduction::Reduction;

/// With more values than this, the table is left out.
const MOST_LISTED: usize = 10_000;

/// The areas of one class.
#[derive(Clone, Copy, Default)]
struct Account {
    after: f64,
    gained: f64,
    lost: f64,
}

impl Describe for SieveResult {
    fn script(&self) -> &'static str {
        include_str!("page.js")
    }

    fn describe(&self, scene: &Scene, reduction: &Reduction) -> Result<Value> {
        reduction.expect_room(2 * size_of::<f64>())?;
        let before = Grid::new(self.before.values());
        let old_values = reduction.sample_with(|cell| {
            let old = before.get(cell).filter(|&old| scene.grid.get(cell).is_some_and(|new| new != old));
            old.map_or(f64::NAN, Number::to_f64)
        });
        let classes = Classes::of(scene, old_values.iter().chain(&reduction.sample_grid(&scene.grid)));
        let accounts = accounts(scene, self.before.values())?;
        let largest = accounts.iter().map(|(_, account)| account.after).fold(0.0, f64::max);
        let column = |area: fn(&Account) -> f64| pack(accounts.iter().map(|(_, account)| area(account)));
        Ok(json!({
            "changed": self.changed_cells,
            "oldValues": pack(old_values)?,
            "classes": classes.as_ref().map(describe_classes),
            "areaUnit": area_unit(scene, largest / 100.0),
            "values": pack(accounts.iter().map(|&(value, _)| value))?,
            "before": column(|account| account.after - account.gained + account.lost)?,
            "after": column(|account| account.after)?,
            "gained": column(|account| account.gained)?,
            "lost": column(|account| account.lost)?,
        }))
    }
}

/// Each stored value of the whole grid with its account, in order, or none if there are too many.
fn accounts(scene: &Scene, before: View) -> Result<Vec<(f64, Account)>> {
    let spacing = scene.georeference.spacing().unwrap_or_default();
    let mut accounts: HashMap<u64, Account> = HashMap::new();
    // Adding zero makes both zeros one.
    let key = |value: f64| (value + 0.0).to_bits();
    scene.grid.for_each_row(|row, values| -> Result<()> {
        let sizes = spacing.row_sizes(row);
        let mut end = 0;
        for run in values.chunk_by(|one, other| one == other) {
            let (new, cols) = (run[0], end..end + run.len());
            end = cols.end;
            if new.is_nan() || accounts.len() > MOST_LISTED {
                continue;
            }
            accounts.entry(key(new)).or_default().after += sizes.area_of(cols.clone());
            let old_values = cols.filter_map(|col| Some((col, before.get(row, col)?.to_f64())));
            for (col, old) in old_values.filter(|&(_, old)| old != new) {
                let area = sizes.area(col);
                accounts.entry(key(new)).or_default().gained += area;
                accounts.entry(key(old)).or_default().lost += area;
            }
        }
        Ok(())
    })?;
    if accounts.len() > MOST_LISTED {
        return Ok(Vec::new());
    }
    let mut accounts: Vec<_> = accounts.into_iter().map(|(bits, account)| (f64::from_bits(bits), account)).collect();
    accounts.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
    Ok(accounts)
}

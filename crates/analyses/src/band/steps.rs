//! The two-pointer walk, the winning band, and why it cannot be narrower.

use landbridge::{BandOptions, Cell, Connectivity, Goal, Grid, LabelOptions, Number, Selection, label};
use landbridge_messages::say;
use landbridge_reference::contest;

use super::run::BandResult;
use landbridge_map::Result;
use landbridge_render::steps::Explain;
use landbridge_render::steps::{Mark, Steps};
use landbridge_render::{cell_in, figure, rounded, some_in};

impl Explain for BandResult {
    fn explain(&self, steps: &mut Steps) -> Result<()> {
        let (options, band, route) = (&self.options, self.band.as_ref(), self.route()?);
        let (grid, sites, wording) = (&steps.scene.grid, &steps.scene.sites, steps.wording);
        steps.line(say!(wording, "explain.band.rule", neighbours = steps.neighbours(options.connectivity)));
        for (site, &(cell, _)) in sites.iter().enumerate() {
            let is_shown = steps.shows(site, sites.len(), wording.text("explain.band.houses"));
            if let Some(height) = grid.get(cell).filter(|_| is_shown) {
                let key = if site == 0 { "explain.band.office" } else { "explain.band.house" };
                let (name, cell) = (steps.site_name(site), cell_in(wording, cell));
                steps.line(say!(wording, key, name, cell, height = steps.value(height)));
            }
        }
        let Some(band) = band else {
            steps.step(say!(wording, "explain.band.never", why = cut_off(steps, grid, options)?));
            draw(steps, |_| false);
            return Ok(());
        };
        // The walk that learners are taught finds the narrowest band with the contest's neighbours, and knows no seam.
        if steps.is_small()
            && !grid.wraps()
            && (options.goal, options.connectivity) == (Goal::Narrowest, Connectivity::Eight)
        {
            walk(steps);
        }

        let (low, high) = (steps.value(band.low), steps.value(band.high));
        let corridor = band.corridor.cells()?;
        let goal = wording.text(match options.goal {
            Goal::Narrowest => "explain.band.narrowest",
            Goal::Lowest => "explain.band.lowest",
            Goal::Highest => "explain.band.highest",
        });
        steps.gap();
        let cells = figure(corridor.iter().filter(|&&inside| inside).count() as u64);
        steps.line(say!(wording, "explain.band.best", goal, low, high, cells));
        draw(steps, |cell| corridor[(cell.row, cell.col)]);
        let moves = figure(route.len().saturating_sub(1) as u64);
        if steps.is_small() {
            steps.line(say!(wording, "explain.band.route-cells", moves));
            for cells in route.chunks(10) {
                let places: String = cells.iter().map(|cell| format!(" ({}, {})", cell.row, cell.col)).collect();
                steps.line(format!("  {places}"));
            }
        } else {
            steps.line(say!(wording, "explain.band.route", moves));
        }

        steps.gap();
        steps.line(wording.text("explain.band.tight"));
        let within = grid.clone().only(&Selection::new().range(band.low, band.high));
        for (end, key, height) in [(band.low, "explain.band.above", low), (band.high, "explain.band.below", high)] {
            let why = cut_off(steps, &within.clone().with_nodata(end), options)?;
            steps.line(format!("  {}", say!(wording, key, height, why)));
        }
        Ok(())
    }
}

/// Says which sites are lost when only the valid cells of `open` can be used.
fn cut_off(steps: &Steps, open: &Grid, options: &BandOptions) -> Result<String> {
    let joining = LabelOptions {
        select: Some(Selection::new().range(f64::NEG_INFINITY, f64::INFINITY)),
        connectivity: options.connectivity,
        execution: options.execution,
        ..LabelOptions::default()
    };
    let labels = label(open, &joining)?.labels;
    let regions: Vec<u32> = steps.scene.sites.iter().map(|(cell, _)| labels[(cell.row, cell.col)]).collect();
    let (key, lost): (_, Vec<usize>) = if regions.contains(&0) {
        ("explain.band.outside", (0..regions.len()).filter(|&site| regions[site] == 0).collect())
    } else {
        ("explain.band.cut-off", (0..regions.len()).filter(|&site| regions[site] != regions[0]).collect())
    };
    let names = some_in(steps.wording, lost.iter().map(|&site| steps.site_name(site)), lost.len());
    Ok(say!(steps.wording, key, names, count = lost.len(), first = steps.site_name(0)))
}

/// Draws the heights, with brackets around the cells that are `inside`, and a letter before each site.
fn draw(steps: &mut Steps, inside: impl Fn(Cell) -> bool) {
    let scene = steps.scene;
    steps.grid(|cell| {
        let height = scene.grid.get(cell).map_or("#".into(), |height| rounded(scene.units.real(height)).to_string());
        let site = match scene.sites.iter().position(|site| site.0 == cell) {
            None => "",
            Some(_) if !scene.is_contest => "*",
            Some(0) => "P",
            Some(_) => "K",
        };
        if inside(cell) {
            Mark { text: format!("{site}[{height}]"), group: 1 + site.len() as u32 }
        } else {
            Mark::plain(format!("{site} {height} "))
        }
    });
}

/// Traces the reference solution. It runs on the ranks of the heights, in a square whose other cells rank above them all.
fn walk(steps: &mut Steps) {
    let (grid, sites) = (&steps.scene.grid, &steps.scene.sites);
    let size = grid.rows().max(grid.cols());
    let heights: Vec<Option<Number>> =
        (0..size * size).map(|index| grid.get(Cell::new(index / size, index % size))).collect();
    let mut levels: Vec<Number> = heights.iter().flatten().copied().collect();
    levels.sort_by(|a, b| a.partial_cmp(b).expect("valid heights are not NaN"));
    levels.dedup();
    let rank = |height: &Option<Number>| {
        height.map_or(levels.len(), |height| levels.partition_point(|&level| level < height)) as i32
    };
    let mut places = sites.iter().map(|(cell, _)| (cell.row, cell.col));
    let post_office = places.next().expect("a band has sites");
    let village =
        contest::Band { size, post_office, houses: places.collect(), heights: heights.iter().map(rank).collect() };
    let mut windows = Vec::new();
    village.trace(|window| {
        if let Some(&high) = levels.get(window.high as usize) {
            windows.push((levels[window.low as usize], high, window.reached.to_vec(), window.connected));
        }
    });

    let (first, wording) = (steps.site_name(0), steps.wording);
    steps.gap();
    steps.line(wording.text("explain.band.pointers"));
    steps.line(say!(wording, "explain.band.pointers-continued", first));
    for (index, (low, high, reached, connected)) in windows.iter().enumerate() {
        if !steps.shows(index, windows.len(), wording.text("explain.band.windows")) {
            continue;
        }
        let cells = reached.iter().filter(|&&reached| reached).count();
        let missed = sites.iter().filter(|(cell, _)| !reached[cell.row * size + cell.col]).count();
        let (outcome, next) = match (cells, connected) {
            (0, _) => ("explain.band.window-outside", "explain.band.high-moves"),
            (_, false) => ("explain.band.window-misses", "explain.band.high-moves"),
            (_, true) => ("explain.band.window-connects", "explain.band.low-moves"),
        };
        let next = wording.text(if index + 1 == windows.len() { "explain.band.walk-ends" } else { next });
        let outcome = say!(wording, outcome, low = steps.value(*low), high = steps.value(*high), cells, missed, first);
        steps.step(format!("{outcome} {next}"));
        if cells > 0 {
            draw(steps, |cell| reached[cell.row * size + cell.col]);
        }
    }
}

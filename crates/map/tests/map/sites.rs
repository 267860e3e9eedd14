use std::collections::BTreeMap;

use landbridge::Cell;
use landbridge_formats::sites::{self, Position, Sites};
use landbridge_geo::{Georeference, System};
use landbridge_map::Result;
use landbridge_map::sites::{Joins, PlaceOptions, place};

use crate::{refused, shared, shared_map};

fn read(name: &str, text: &str) -> Result<Sites> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    sites::read(&folder.path().join(name))
}

fn options(snap: usize, skip_invalid: bool) -> PlaceOptions {
    PlaceOptions { snap, skip_invalid, ..PlaceOptions::default() }
}

#[test]
fn two_pairs_of_columns_must_agree() {
    let placed = |text| place(&read("s.csv", text)?, &Georeference::plain(9, 9), &options(0, false), |_| true);
    assert_eq!(placed("row,col,x,y\n1,7,7,1").unwrap().cells, [Cell::new(1, 7)]);
    refused(placed("row,col,x,y\n1,7,1,7"), &["row,col and x,y"]);
    refused(placed("lon,lat\n1,7"), &["no coordinate system"]);
}

/// The size of a valid cell's piece, by a search of its own.
fn piece_size(start: Cell, valid: &[Cell], are_neighbours: impl Fn(Cell, Cell) -> bool) -> usize {
    let mut piece = vec![start];
    let is_next = |piece: &[Cell], cell| !piece.contains(&cell) && piece.iter().any(|&own| are_neighbours(own, cell));
    while let Some(&cell) = valid.iter().find(|&&cell| is_next(&piece, cell)) {
        piece.push(cell);
    }
    piece.len()
}

#[test]
fn snapping_agrees_with_a_search_of_every_cell() {
    let oblong = Georeference::new(6, 9, [0.0, 12.0, 0.0, 0.0, 0.0, -32.0], None).unwrap();
    let world = Georeference::new(6, 9, [-180.0, 40.0, 0.0, 80.0, 0.0, -9.0], Some(System::from_epsg(4326))).unwrap();
    for seed in 0..120 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (map, wraps) = if seed % 2 == 0 { (&oblong, false) } else { (&world, true) };
        let mut options = options(rng.usize(1..12), true);
        options.joins = if rng.bool() { Joins::Sides } else { Joins::Corners };
        let valid: Vec<_> = (0..54).map(|index| Cell::new(index / 9, index % 9)).filter(|_| rng.u8(..5) < 2).collect();
        let offset = |[row, col]: [i64; 2], to: Cell| {
            let right = (to.col as i64 - col).abs();
            [(to.row as i64 - row).abs(), if wraps { right.min(9 - right) } else { right }]
        };
        let are_neighbours = |a: Cell, b| match offset([a.row as i64, a.col as i64], b) {
            [1, 1] => options.joins == Joins::Corners,
            [down, right] => down + right == 1,
        };
        let sizes: Vec<_> = valid.iter().map(|&cell| piece_size(cell, &valid, are_neighbours)).collect();
        let margin = if wraps { 0 } else { 4 };
        let sites: Vec<_> = (0..30).map(|_| [rng.i64(-margin..6 + margin), rng.i64(-margin..9 + margin)]).collect();
        let length = |from: [i64; 2], to| match offset(from, to) {
            _ if wraps => map.spacing().unwrap().distance(map.cell(from).unwrap(), to),
            [down, right] => ((32 * down).pow(2) as f64 + (12 * right).pow(2) as f64).sqrt(),
        };
        // The size of the piece that each site ends in, and how far it moves.
        let best = |&from: &[i64; 2]| {
            let reach = if map.cell(from).is_some_and(|own| valid.contains(&own)) { 0 } else { options.snap as i64 };
            let is_near = |cell| offset(from, cell).map(|cells| cells * cells).iter().sum::<i64>() <= reach * reach;
            let near = valid.iter().zip(&sizes).filter(|&(&cell, _)| is_near(cell));
            near.map(|(&cell, &size)| (size, -length(from, cell).round() as i64)).max()
        };
        let list: Sites = sites.iter().copied().map(Position::Cell).collect();
        let placed = place(&list, map, &options, |cell| valid.contains(&cell)).unwrap();
        let found = placed.indices.iter().zip(&placed.cells).map(|(&site, &cell)| {
            (sizes[valid.binary_search(&cell).unwrap()], -length(sites[site], cell).round() as i64)
        });
        assert_eq!(found.collect::<Vec<_>>(), sites.iter().filter_map(best).collect::<Vec<_>>(), "seed {seed}");
    }
}

#[test]
fn distant_sites_snap_as_a_search_of_every_cell_has_it() {
    let oblong = Georeference::new(150, 240, [0.0, 12.0, 0.0, 0.0, 0.0, -32.0], None).unwrap();
    let world =
        Georeference::new(150, 240, [-180.0, 1.5, 0.0, 85.0, 0.0, -1.0], Some(System::from_epsg(4326))).unwrap();
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (map, wraps) = if seed % 2 == 0 { (&oblong, false) } else { (&world, true) };
        let (spacing, options) = (map.spacing().unwrap(), options(rng.usize(30..200), true));
        // Islets of one cell or two, which never touch.
        let islets: BTreeMap<_, _> = (0..60)
            .map(|_| (Cell::new(3 * rng.usize(..50), 3 * rng.usize(..80)), 1 + usize::from(rng.u8(..9) == 0)))
            .collect();
        let cells_of = |(&first, &size): (&Cell, &usize)| {
            (0..size).map(move |down| (Cell::new(first.row + down, first.col), size))
        };
        let valid: BTreeMap<_, _> = islets.iter().flat_map(cells_of).collect();
        let sites: Vec<_> = (0..25).map(|_| Cell::new(rng.usize(..150), 3 * rng.usize(..80) + 1)).collect();
        let best = |&from: &Cell| {
            let is_near = |to: &Cell| {
                let right = to.col.abs_diff(from.col);
                to.row.abs_diff(from.row).pow(2) + (if wraps { right.min(240 - right) } else { right }).pow(2)
                    <= options.snap.pow(2)
            };
            let near = valid.iter().filter(|(to, _)| is_near(to));
            near.min_by_key(|&(&to, &size)| (2 - size, spacing.distance(from, to).to_bits(), to)).map(|(&to, _)| to)
        };
        let list: Sites = sites.iter().map(|site| Position::Cell([site.row as i64, site.col as i64])).collect();
        let placed = place(&list, map, &options, |cell| valid.contains_key(&cell)).unwrap();
        assert_eq!(placed.cells, sites.iter().filter_map(best).collect::<Vec<_>>(), "seed {seed}");
    }
}

#[test]
fn pieces_are_counted_once_and_up_to_a_million_cells() {
    // A strait parts 1,001,000 cells from 1,100,000. Both count as a million, so the nearer is taken.
    let asked = std::cell::Cell::new(0);
    let is_valid = |cell: Cell| {
        asked.set(asked.get() + 1);
        !(1001..1005).contains(&cell.col)
    };
    let sites: Sites = (0..1000).map(|row| Position::Cell([row, 1001])).collect();
    let placed = place(&sites, &Georeference::plain(1000, 2105), &options(500, false), is_valid).unwrap();
    assert!(placed.cells.iter().enumerate().all(|(row, &cell)| cell == Cell::new(row, 1000)));
    assert!(asked.get() <= 1000 * 2106);
}

#[test]
fn airports_off_the_map_are_counted() {
    let Some(africa) = shared_map("afripop2020.tif") else { return };
    let (airports, grid) = (sites::read(&shared("africa-airports.csv").unwrap()).unwrap(), africa.grid());
    let placed = |skip| place(&airports, africa.georeference(), &options(0, skip), |cell| grid.get(cell).is_some());
    refused(placed(false), &["12 off the map", "22 on nodata", "`snap="]);
    assert_eq!(placed(true).unwrap().cells.len(), 496 - 34);
}

#[test]
fn swapped_coordinates_get_a_hint() {
    let Some(andorra) = shared_map("N42E001.hgt") else { return };
    let sites = read("towns.csv", "name,lon,lat\nEncamp,1.58,42.53\nOrdino,42.56,1.53").unwrap();
    refused(
        place(&sites, andorra.georeference(), &options(0, false), |_| true),
        &["towns.csv, line 3", "Ordino", "outside", "swapped"],
    );
}

#[test]
fn geojson_in_memory_is_in_the_system_that_comes_with_it() {
    let utm = System::from_epsg(32631);
    let map = Georeference::new(3, 3, [499_850.0, 100.0, 0.0, 150.0, 0.0, -100.0], Some(utm.clone())).unwrap();
    let cell = |[x, y]: [f64; 2], system| {
        let sites = sites::from_geojson(&format!(r#"{{"type":"Point","coordinates":[{x},{y}]}}"#), system).unwrap();
        place(&sites, &map, &options(0, false), |_| true).unwrap().cells[0]
    };
    // All of these are where the zone's central meridian crosses the equator.
    let middle = Cell::new(1, 1);
    assert_eq!(cell([500_000.0, 0.0], None), middle);
    assert_eq!(cell([500_000.0, 0.0], Some(utm)), middle);
    assert_eq!(cell([3.0, 0.0], Some(System::from_epsg(4326))), middle);
    assert_eq!(cell([500_000.0, 1e7], Some(System::from_epsg(32731))), middle);
    let without_code = r#"PROJCS["",GEOGCS["",DATUM["WGS_1984"]],PROJECTION["Transverse_Mercator"],
        PARAMETER["central_meridian",3],PARAMETER["false_easting",7],UNIT["km",1000]]"#;
    assert_eq!(cell([7.0, 0.0], System::from_wkt(without_code)), middle);
    refused(sites::from_geojson(r#"{"features":[]}"#, None), &["no sites"]);
}

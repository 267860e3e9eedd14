//! Answers on real rasters, computed independently with SciPy and OpenCV.

use serde_json::{Value, json};

use crate::scratch::Scratch;

/// Runs a command on the data files that it names, and compares the keys of `expected` and the plain answer.
#[track_caller]
fn check(arguments: &str, answer: Option<f64>, expected: Value) {
    let is_file = |word: &&str| [".tif", ".hgt", ".csv"].iter().any(|end| word.ends_with(end));
    let Some(scratch) = Scratch::with_data(&arguments.split(' ').filter(is_file).collect::<Vec<_>>()) else { return };
    let found = scratch.run(&format!("{arguments} --json")).json(answer.is_none().into());
    let is_close =
        |found: f64, right: f64| (found - right).abs() <= if right.fract() == 0.0 { 0.0 } else { 1e-5 * right };
    for (key, right) in expected.as_object().unwrap() {
        let found = &found[key];
        assert!(
            found == right || right.is_f64() && is_close(found.as_f64().unwrap(), right.as_f64().unwrap()),
            "{key}: {found}"
        );
    }
    let plain = scratch.run(arguments).stdout;
    assert!(answer.map_or(plain.is_empty(), |answer| is_close(plain.trim().parse().unwrap(), answer)), "{plain}");
}

#[test]
fn band_serves_the_towns_of_andorra() {
    check("band N42E001.hgt --sites andorra-towns.csv", Some(1184.0), json!({"low": 922, "high": 2106, "sites": 8}));
}

#[test]
fn band_finds_the_col_de_puymorens() {
    let expected =
        json!({"low": 722, "high": 1920, "pass": {"row": 528, "col": 972, "x": 1.81, "y": 42.56, "height": 1920}});
    check("band N42E001.hgt --site 1.9283,42.4317 --site 1.8386,42.7203 --goal lowest", Some(1198.0), expected);
}

#[test]
fn band_on_lidar() {
    check(
        "band lidar-dem.tif --cell 20,20 --cell 380,380",
        Some(7.88788),
        json!({"low": 396.28323, "high": 404.17111}),
    );
}

#[test]
fn settle_on_the_pyrenees() {
    let expected = json!({"rounds": 290, "settled": true, "total_before": 1_969_219_669, "total_after": 1_968_224_177});
    check("settle N42E001.hgt --min-diff 5 --max-diff 20", Some(290.0), expected);
}

#[test]
fn spread_links_the_towns_of_andorra() {
    let Some(scratch) = Scratch::with_data(&["N42E001.hgt", "andorra-towns.csv"]) else { return };
    scratch.run("spread N42E001.hgt --sites andorra-towns.csv --metric steps --links links.csv").answers(94);
    assert_eq!(scratch.column("links.csv", "length"), ["25", "36", "52", "56", "83", "87", "189"]);
    assert_eq!(scratch.column("links.csv", "groups_left"), ["7", "6", "5", "4", "3", "2", "1"]);
    assert_eq!(scratch.column("links.csv", "from_name")[0], "Andorra la Vella");
}

#[test]
fn spread_through_the_forest_in_steps() {
    let expected = json!({"sources": 6146, "years": 77, "longest_link": 154, "total_length": 21988});
    check("spread nlcd2011.tif --select 41 --metric steps", Some(77.0), expected);
}

#[test]
fn spread_is_stopped_by_water_and_roads() {
    let expected = json!({"groups": 5, "years": null, "longest_link": 199, "total_length": 22525});
    check("spread nlcd2011.tif --select 41 --barrier 11,21..24 --metric steps", None, expected);
}

#[test]
fn spread_through_the_forest_in_straight_lines() {
    let expected = json!({"sources": 2090, "total_length": 364_385.30});
    check("spread nlcd2011.tif --select 41", Some(3928.6467), expected);
}

#[test]
fn spread_through_the_forest_by_cost() {
    let expected = json!({"sources": 2090, "total_length": 863_907.18});
    check("spread nlcd2011.tif --select 41 --cost-table nlcd-costs.csv --squeeze", Some(10233.362), expected);
}

#[test]
fn spread_cannot_reach_islands() {
    check("spread afripop2020.tif --select 300.. --metric steps", None, json!({"sources": 545, "groups": 3}));
}

#[test]
fn airports_need_snapping_or_skipping() {
    let Some(scratch) = Scratch::with_data(&["afripop2020.tif", "africa-airports.csv"]) else { return };
    let arguments = "spread afripop2020.tif --sites africa-airports.csv --metric straight --json";
    scratch.run(arguments).refuses(&["12 off the map", "22 on nodata", "--snap", "--skip-invalid"]);
    let run = scratch.run(&format!("{arguments} --snap 3 --skip-invalid"));
    assert_eq!(run.says(&["moved 14", "Seychelles"]).json(0)["groups"], 1);
}

//! Exit codes 1 and 2 on rasters, and what each leaves on disk.

use serde_json::json;

use crate::scratch::Scratch;

#[test]
fn bad_input_is_refused_and_no_file_is_touched() {
    let scratch = Scratch::with(&[
        ("map.csv", "1,2,1/3,3,3"),
        ("narrow.csv", "1,1/1,1"),
        ("negative.csv", "1,1,1/1,-4,1"),
        ("short-table.csv", "value,cost/1,1/2,1"),
        ("negative-table.csv", "value,cost/1,1/2,-1/3,1"),
        ("old.csv", "kept"),
    ]);
    let before = scratch.files();
    for (arguments, phrases) in [
        ("--select 1 --cost narrow.csv", &["narrow.csv", "2 rows × 2 columns", "2 rows × 3 columns"][..]),
        ("--select 1 --cost negative.csv", &["negative.csv", "row 1, column 1", "-4"]),
        ("--select 1 --cost-table negative-table.csv", &["negative-table.csv", "line 3", "-1"]),
        ("--select 1 --cost-table short-table.csv", &["short-table.csv", "value 3"]),
        ("--select 1 --cost short-table.csv", &["short-table.csv", "--cost-table"]),
        ("--select 1 --cost map.csv --metric straight", &["--metric cost"]),
        ("--select 9", &["map.csv", "--select", "no valid"]),
        ("--select 1 --min-cells 2", &["patch", "2 cells"]),
        ("--select 1 --out absent/owner.tif", &["owner.tif", "folder"]),
        ("--select 1 --out owner.png", &["owner.png", ".tif"]),
        ("--select 1 --out map.csv", &["map.csv", "input"]),
        ("--select 1 --out old.csv", &["two outputs"]),
        ("--select 1 --links links.geojson", &["coordinate system", ".csv"]),
        ("--select 1 --strict", &["--strict"]),
        ("--select 1 --max-cells 5", &["--max-cells"]),
        ("--cell 0,0 --cell 2,0", &["site 2", "outside"]),
        ("", &["sources", "--select"]),
    ] {
        scratch.run(&format!("spread map.csv --json --table old.csv {arguments}")).refuses(phrases);
        assert_eq!((scratch.files(), scratch.read("old.csv")), (before.clone(), "kept".into()), "{arguments}");
    }
    scratch.run("settle map.csv").refuses(&["--max-diff"]);
    scratch.run("band map.csv").refuses(&["sites", "--site"]);
    scratch.run("label map.csv --min-diff 2 --max-diff 1").refuses(&["--min-diff (2)"]);
}

#[test]
fn an_output_folder_is_checked_before_the_input_is_read() {
    for command in ["label", "settle", "spread", "band"] {
        Scratch::with(&[]).run(&format!("{command} missing.tif --out absent/out.tif")).refuses(&["out.tif", "folder"]);
    }
}

#[test]
fn sources_that_cannot_meet_still_write_their_forest() {
    let scratch = Scratch::with(&[("map.csv", "1,0,0,1,9,1,0")]);
    let arguments = "spread map.csv --select 1 --barrier 9";
    let plain = scratch.run(arguments);
    assert_eq!((plain.says(&["patch 3"]).code, plain.stdout.as_str()), (Some(1), ""));

    let found = scratch.run(&format!("{arguments} --json --links links.csv --table table.csv --out owner.csv")).json(1);
    assert_eq!(found, json!({"sources": 3, "groups": 2, "years": null, "longest_link": 3, "total_length": 3}));
    assert_eq!(scratch.column("links.csv", "length"), ["3"]);
    assert_eq!(scratch.column("table.csv", "group"), ["1", "1", "2"]);
    assert_eq!(scratch.read("owner.csv"), "1,1,2,2,0,3,3");
}

#[test]
fn sites_that_cannot_connect_still_write_empty_results() {
    let scratch = Scratch::with(&[("map.csv", "1,-9,2"), ("sites.csv", "name,row,col/West,0,0/East,0,2")]);
    let run =
        scratch.run("band map.csv --nodata -9 --sites sites.csv --goal lowest --json --out in.csv --route way.csv");
    assert_eq!(
        run.says(&["East"]).json(1),
        json!({"low": null, "high": null, "width": null, "sites": 2, "pass": null})
    );
    assert_eq!(scratch.read("in.csv"), "0,0,0");
    assert_eq!(scratch.read("way.csv"), "row,col,x,y,height,distance");
}

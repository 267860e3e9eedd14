//! Each option, on a grid small enough to check by eye.

use serde_json::json;

use crate::scratch::Scratch;

#[test]
fn within_cuts_the_merge_tree() {
    let scratch = Scratch::with(&[("map.csv", "1,0,1,0,0,0,0,1")]);
    for (within, count, groups, owners) in [
        ("1.9", 3, ["1", "2", "3"], "2,2,2,3,3,3"),
        ("2", 2, ["1", "1", "2"], "1,1,1,2,2,2"),
        ("5", 1, ["1", "1", "1"], "1,1,1,1,1,1"),
    ] {
        let run = scratch.run(&format!("spread map.csv --select 1 --within {within} --json --table t.csv --out o.csv"));
        assert_eq!(run.json(0)["groups_within"], count);
        assert_eq!(scratch.column("t.csv", "group"), groups);
        // The second cell is as near to one source as to the other.
        assert_eq!(&scratch.read("o.csv")[4..], owners);
    }
}

#[test]
fn min_cells_drops_specks() {
    let scratch = Scratch::with(&[("map.csv", "1,1,0,1,0,1,1,1")]);
    scratch.run("label map.csv --select 1 --min-cells 2 --out labels.csv").answers(2);
    assert_eq!(scratch.read("labels.csv"), "1,1,0,0,0,2,2,2");
    scratch.run("spread map.csv --select 1").answers(1);
    scratch.run("spread map.csv --select 1 --min-cells 2").answers(2);
}

#[test]
fn a_route_returns_unless_it_is_one_way() {
    let scratch = Scratch::with(&[("map.csv", "1,9,3/9,2,9")]);
    scratch.run("band map.csv --cell 0,0 --cell 0,2 --route round.csv --out corridor.csv").answers(2);
    scratch.run("band map.csv --cell 0,0 --cell 0,2 --route there.csv --one-way").answers(2);
    assert_eq!(scratch.read("corridor.csv"), "1,0,1/0,1,0");
    assert_eq!(scratch.column("round.csv", "height"), ["1", "2", "3", "2", "1"]);
    assert_eq!(scratch.column("there.csv", "height"), ["1", "2", "3"]);
    scratch.run("band map.csv --cell 0,0 --cell 0,2 --connectivity 4").answers(8);
}

#[test]
fn rounding_decides_whether_the_total_is_kept() {
    let scratch = Scratch::with(&[("whole.csv", "-1,-2"), ("halves.csv", "0.5,1")]);
    for (flag, values, total) in
        [("", "-2,-2", -4), ("--rounding floor", "-2,-2", -4), ("--rounding none", "-1.5,-1.5", -3)]
    {
        let found = scratch.run(&format!("settle whole.csv --max-diff 1 --json --out out.csv {flag}")).json(0);
        assert_eq!((scratch.read("out.csv").as_str(), &found["total_after"]), (values, &json!(total)));
    }
    scratch.run("settle halves.csv --max-diff 1 --rounding floor").refuses(&["whole values", "0.5"]);
}

#[test]
fn max_rounds_warns_only_when_it_cuts_the_run_short() {
    let (scratch, text) = (Scratch::with(&[]), "3 5 10/10 15 20/20 30 25/40 22 10");
    let found = scratch.feed("settle --max-rounds 1 --json", text).says(&["warning", "--max-rounds"]).json(0);
    assert_eq!((&found["rounds"], &found["settled"]), (&json!(1), &json!(false)));
    scratch.feed("settle --max-rounds 2", text).answers(2);
}

#[test]
fn sites_are_snapped_first_and_skipped_second() {
    let scratch = Scratch::with(&[("map.csv", "1,2,4,0,0")]);
    let run = |flags| scratch.run(&format!("band map.csv --nodata 0 --cell 0,0 --cell 0,1 --cell 0,4 --json {flags}"));
    run("").refuses(&["site 3"]);
    run("--snap 1").refuses(&["site 3"]);
    for flags in ["--snap 2", "--snap 2 --skip-invalid"] {
        assert_eq!(run(flags).json(0), json!({"low": 1, "high": 4, "width": 3, "sites": 3}));
    }
    for flags in ["--skip-invalid", "--snap 1 --skip-invalid"] {
        assert_eq!(
            run(flags).says(&["warning", "site 3"]).json(0),
            json!({"low": 1, "high": 2, "width": 1, "sites": 2})
        );
    }
}

#[test]
fn rows_count_within_the_bounds_and_coordinates_stay() {
    let map = "ncols 3/nrows 3/xllcorner -30/yllcorner 0/cellsize 10/1 2 3/4 5 6/7 8 9";
    let scratch = Scratch::with(&[("map.asc", map)]);
    scratch.run("band map.asc --bounds -20,0,0,20 --cell 0,0 --cell 1,1 --one-way --route route.csv").answers(4);
    assert!(scratch.read("route.csv").contains("/0,0,-15,15,5,0/1,1,-5,5,9,"));
    scratch.run("label map.asc --bounds -20,0,0,20").answers(4);
    scratch.run("label map.asc --bounds 50,50,60,60").refuses(&["bounds", "no cell"]);
}

#[test]
fn one_of_several_layers_must_be_chosen() {
    let scratch = Scratch::with(&[]);
    let header = format!("{:<117}\n", "{'descr': '|u1', 'fortran_order': False, 'shape': (2, 2, 2), }");
    // The first layer is flat whether the first axis or the last counts the layers.
    scratch.write("stack.npy", [b"\x93NUMPY\x01\x00\x76\x00", header.as_bytes(), &[1, 1, 1, 1, 1, 2, 1, 3]].concat());
    scratch.run("label stack.npy").refuses(&["--layer"]);
    scratch.run("label stack.npy --layer 1").answers(1);
    scratch.run("label stack.npy --layer 2").answers(3);
    scratch.run("label stack.npy --layer 3").refuses(&["no layer 3"]);
}

#[test]
fn a_move_costs_the_mean_of_its_two_cells() {
    let scratch = Scratch::with(&[("map.csv", "1,5,3"), ("costs.csv", "value,cost/1,0/3,2/5,10")]);
    scratch.run("spread map.csv --select 1,3 --cost map.csv").answers(7);
    scratch.run("spread map.csv --select 1,3 --cost-table costs.csv").answers(11);
    scratch.run("spread map.csv --select ..3 --metric cost").answers(2);
    scratch.run("spread map.csv --select ..3 --barrier 4.. --metric straight").answers(2);
}

#[test]
fn help_has_examples_and_completions_know_the_flags() {
    let scratch = Scratch::with(&[]);
    for (command, subject) in [("label", "region"), ("settle", "pool"), ("spread", "source"), ("band", "height")] {
        let help = scratch.run(&format!("{command} --help")).stdout;
        for text in [&help, &scratch.run(&format!("{command} -h")).stdout] {
            assert!(text.lines().next().unwrap().contains(subject), "{text}");
        }
        assert!(help.contains(&format!("Examples:\n  landbridge {command} ")), "{help}");
        assert!(help.find("--connectivity <").unwrap() < help.find("Reading:").unwrap(), "{help}");
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(scratch.run(&format!("completions {shell}")).stdout.contains("cost-table"));
    }
}

#[test]
fn an_integer_npy_warns_that_its_invalid_cells_look_like_data() {
    let scratch = Scratch::with(&[("map.csv", "1,-9,2")]);
    scratch.run("settle map.csv --max-diff 1 --nodata -9 --out out.npy").says(&["warning: out.npy", "-9"]);
    scratch.run("label out.npy --nodata -9").answers(2);
    scratch.run("settle map.csv --max-diff 1 --nodata -7 --out out.npy").answers(0);
}

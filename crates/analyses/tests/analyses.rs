//! Every analysis on one small map, whose answers can be worked out by hand.

use landbridge_analyses::{ANALYSES, Input, Job, named};
use landbridge_formats::raster::Raster;
use landbridge_geo::{Georeference, Scaling, System};
use landbridge_map::{AboutOutput, AnalysisResult, Context, Files, Form, Inputs, Map, Result, Wording};
use ndarray::array;

/// Each analysis with some flags, and its JSON on [`hills`].
const CASES: [(&str, &[&str], &str); 14] = [
    ("label", &["--select=8..", "--min-area=200"], r#"{"regions":1,"rows":3,"cols":5}"#),
    ("sieve", &["--min-cells=3"], r#"{"changed_cells":4,"regions":1,"specks_left":0}"#),
    ("settle", &["--min-diff=4", "--max-diff=4"], r#"{"rounds":1,"settled":true,"total_before":82,"total_after":82}"#),
    ("spread", &["--select=8.."], r#"{"sources":2,"groups":1,"longest_link":40,"total_length":40}"#),
    (
        "network",
        &["--select=8..", "--within=39", "--corridor-width=10"],
        r#"{"sources":2,"links":0,"groups":2,"area":300,"landscape_area":1500,"iic":0.022222222222222223}"#,
    ),
    (
        "current",
        &["--cell=0,0", "--cell=0,1", "--corridor-width=0", "--connectivity=4"],
        r#"{"sources":2,"pairs":1,"groups":1,"mean_resistance":1,"windows":null}"#,
    ),
    (
        "current",
        &["--cell=0,0", "--cell=0,0"],
        r#"{"sources":2,"pairs":1,"groups":1,"mean_resistance":0,"windows":null}"#,
    ),
    (
        "current",
        &["--select=8..", "--radius=20"],
        r#"{"sources":null,"pairs":null,"groups":null,"mean_resistance":null,"windows":3,"block":1}"#,
    ),
    (
        "route",
        &["--cell=0,1", "--cell=0,4"],
        r#"{"sources":2,"legs":1,"length":30,"ground_length":30,"ascent":null,"descent":null}"#,
    ),
    // In 0.2 minutes Tobler walks 17 m of level ground, which is to the side and to the corner, but not up the hill.
    (
        "route",
        &["--cell=2,4", "--walk", "--reach=0.2min"],
        r#"{"sources":1,"reach":[{"length":0.0033333333333333335,"cells":3,"area":300}]}"#,
    ),
    ("band", &["--cell=1,0", "--cell=1,4"], r#"{"low":5,"high":9,"width":4,"sites":2}"#),
    (
        "flood",
        &[],
        r#"{"depressions":1,"raised_cells":1,"raised_area":100,"raised_volume":400,"unreached":0,"levels":[]}"#,
    ),
    ("peaks", &["--min-prominence=3"], r#"{"peaks":2,"certain":0}"#),
    // The pit keeps the water of its eight neighbours, and of the three hills.
    (
        "drain",
        &["--keep-depth=3.5", "--min-area=500"],
        r#"{"catchments":1,"area":1200,"cut_short":1,"min_area":500,"streams":0,"greatest_order":0,"sinks":1,"sea_cells":0}"#,
    ),
];

/// Two hills and a pit, in cells of 10 m. Each stored number is `steps` times the height.
fn hills(steps: i16) -> Map {
    let heights = array![[9, 5, 5, 5, 5], [9, 5, 1, 5, 8], [5, 5, 5, 5, 5]] * steps;
    let transform = [500_000.0, 10.0, 0.0, 4_000_000.0, 0.0, -10.0];
    let mut raster =
        Raster::new(heights.into(), Georeference::new(3, 5, transform, Some(System::from_epsg(32612))).unwrap());
    raster.scaling = Scaling::checked(1.0 / f64::from(steps), 0.0).unwrap();
    Map::new("hills.tif", raster).unwrap()
}

fn run(name: &str, flags: &[&str], map: Map) -> Result<Box<dyn AnalysisResult>> {
    named(name)?.parse(flags)?.run(&Job::new(Input::Map(map), &Inputs::default(), Context::default()))
}

/// Each way of sending a current has only some.
fn outputs_of(name: &str, flags: &[&str], result: &dyn AnalysisResult) -> Vec<AboutOutput> {
    let lacks: &[&str] = match name {
        "current" if flags.contains(&"--radius=20") => &["voltage", "links", "table", "polygons"],
        "current" => &["voltage", "potential", "normalised"],
        "network" => &["gains", "restore"],
        "route" if flags.contains(&"--walk") => &["route"],
        "route" => &["table", "polygons"],
        _ => &[],
    };
    result.outputs().into_iter().filter(|output| !lacks.contains(&output.option)).collect()
}

#[test]
fn every_analysis_has_a_case() {
    assert!(ANALYSES.iter().all(|entry| CASES.iter().any(|(name, ..)| *name == entry.about.name)));
}

#[test]
fn each_gives_its_summary() {
    for (name, flags, json) in CASES {
        assert_eq!(run(name, flags, hills(1)).unwrap().json().unwrap().to_string(), json, "{name}");
    }
}

#[test]
fn options_and_answers_are_in_real_units_whichever_way_the_stored_numbers_go() {
    // Whole means are rounded in stored steps, so settling depends on those.
    for (name, flags, json) in CASES.into_iter().filter(|&(name, ..)| name != "settle") {
        for steps in [4, -4] {
            assert_eq!(run(name, flags, hills(steps)).unwrap().json().unwrap().to_string(), json, "{name}, {steps}");
        }
    }
}

#[test]
fn each_writes_every_output_and_view() {
    for (name, flags, _) in CASES {
        let (result, folder) = (run(name, flags, hills(1)).unwrap(), tempfile::tempdir().unwrap());
        let outputs = outputs_of(name, flags, &*result);
        let extension = |form| match form {
            Form::Grid => "tif",
            Form::Table => "csv",
            Form::TableOrFeatures | Form::Polygons => "gpkg",
        };
        let views = [("picture", "png"), ("report", "html")];
        let files = outputs.iter().map(|output| (output.option, extension(output.form))).chain(views);
        let wanted: Vec<_> =
            files.map(|(option, end)| (option.to_owned(), folder.path().join(option).with_extension(end))).collect();
        Files::plan(&outputs, &wanted, &[], Wording::Maps).unwrap().write(&*result, Context::default()).unwrap();
        assert!(wanted.iter().all(|(_, path)| path.metadata().unwrap().len() > 0), "{name}");
        let steps = landbridge_map::explain(&*result, false).unwrap();
        assert!(steps.trim_end().ends_with(&result.sentence().unwrap()), "{name}");
    }
}

#[test]
fn the_manual_names_every_column() {
    let details_of = |name| named(name).unwrap().outputs().iter().map(|output| output.details).collect::<String>();
    for (name, flags, _) in CASES {
        let result = run(name, flags, hills(1)).unwrap();
        for output in outputs_of(name, flags, &*result)
            .iter()
            .filter(|output| matches!(output.form, Form::Table | Form::TableOrFeatures))
        {
            // A table may be described as another analysis' and more.
            let others = ANALYSES
                .iter()
                .map(|entry| entry.about.name)
                .filter(|other| output.details.contains(&format!("`{other}`'s")));
            let details = output.details.to_owned() + &others.map(details_of).collect::<String>();
            for column in result.table_of(output.option).unwrap().names() {
                assert!(details.contains(&format!("`{column}`")), "{name} --{}: {column}", output.option);
            }
        }
    }
}

#[test]
fn a_refusal_names_the_keywords() {
    let refusals: [(&str, &[&str], &[&str]); 9] = [
        ("peaks", &["--min-prominence=-1"], &["`min_prominence`", "-1"]),
        ("label", &["--connectivity=6"], &["`connectivity`", "4 or 8"]),
        ("label", &["--min-diff=2"], &["`min_diff`", "`max_diff`"]),
        ("sieve", &[], &["`min_cells`", "`min_area`"]),
        ("settle", &[], &["`max_diff`"]),
        ("spread", &["--select=1", "--cell=0,0"], &["`select`", "`cells`"]),
        ("spread", &["--select=7"], &["hills.tif", "`select`"]),
        ("network", &["--select=9", "--probability=0.1"], &["`dispersal`"]),
        ("flood", &["--level=1"], &["`level`", "`from_rim`"]),
    ];
    for (name, flags, named) in refusals {
        let message = run(name, flags, hills(1)).err().expect("it was accepted").to_string();
        assert!(named.iter().all(|words| message.contains(words)), "{name} {flags:?}: {message}");
    }
}

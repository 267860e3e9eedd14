//! `landbridge gen`

use landbridge_judge::Problem;

use crate::scratch::Scratch;

#[test]
fn a_seed_gives_one_input() {
    let scratch = Scratch::with(&[]);
    let [first, again, other] = [5, 5, 6].map(|seed| scratch.run(&format!("gen band --size 6 --seed {seed}")).stdout);
    assert!(first.starts_with("6\n"), "{first}");
    assert_eq!(first, again);
    assert_ne!(first, other);
}

#[test]
fn the_slow_kind_takes_the_most_rounds_allowed() {
    let scratch = Scratch::with(&[]);
    scratch.feed("settle --strict", &scratch.run("gen settle --kind SLOW").stdout).answers(2000);
}

#[test]
fn a_folder_gets_every_kind_with_its_answer() {
    let scratch = Scratch::with(&[]);
    let help = scratch.run("gen --help").stdout;
    for problem in Problem::ALL {
        let (name, count) = (problem.name(), problem.kinds().len());
        let run = scratch.run(&format!("gen {name} --size 8 --seed 10 --count {count} --dir tests/{name}"));
        assert_eq!((run.code, run.stdout.as_str(), run.stderr.as_str()), (Some(0), "", ""));
        for (kind, seed) in problem.kinds().iter().zip(10..) {
            assert!(help.contains(kind.about()), "{help}");
            let pair = format!("tests/{name}/{}-{seed}", kind.name());
            scratch
                .run(&format!("{name} --strict {pair}.in"))
                .answers(scratch.read(&format!("{pair}.out")).parse().unwrap());
            let alone = scratch.run(&format!("gen {name} --size 8 --seed {seed} --kind {}", kind.name()));
            assert_eq!(alone.stdout.trim_end().replace('\n', "/"), scratch.read(&format!("{pair}.in")));
        }
    }
}

#[test]
fn bad_usage_is_refused_and_writes_nothing() {
    let scratch = Scratch::with(&[("taken", "")]);
    scratch.run("gen band --kind slow").refuses(&["\"slow\"", "maze"]);
    scratch.run("gen band --size 51 --dir new").refuses(&["--size", "2 to 50"]);
    scratch.run("gen spread --size 1").refuses(&["--size", "2 to 2000"]);
    scratch.run("gen band --count 3").refuses(&["--dir"]);
    scratch.run("gen band --count 0 --dir new").refuses(&["--count"]);
    scratch.run("gen band --dir taken").refuses(&["taken", "folder"]);
    assert_eq!(scratch.files(), ["taken"]);
}

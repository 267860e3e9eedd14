use landbridge_formats::costs;

use crate::{refused, with_file};

#[test]
fn costs_are_sorted_and_may_block() {
    let table = with_file("c.csv", "Class;Cost;note\n21;0,5;x\n11;;\n12;NA\n13;inf\n21;0,5\n", |path| {
        costs::read(path, costs::Ends::Apart)
    })
    .unwrap();
    let shown: Vec<_> = table.iter().map(|(value, _, cost)| format!("{value}: {cost}")).collect();
    assert_eq!(shown, ["11: NaN", "12: NaN", "13: NaN", "21: 0.5"]);
    refused(
        with_file("c.csv", "value,cost\n1,-2", |path| costs::read(path, costs::Ends::Apart)),
        "c.csv, line 2: the value 1 costs -2",
    );
    refused(
        with_file("c.csv", "value,cost\n1,2\n1.0,3", |path| costs::read(path, costs::Ends::Apart)),
        "line 3: the value 1 has another cost on line 2",
    );
}

#[test]
fn costs_in_memory_take_the_form_of_those_in_a_file() {
    let checked = |rows: &[(f64, f64)]| {
        costs::checked(
            rows.iter().map(|&(value, cost)| (value.into(), value.into(), cost)).collect(),
            costs::Ends::Apart,
        )
    };
    let table = checked(&[(21.0, 0.5), (13.0, f64::INFINITY), (13.0, f64::NAN), (4.0, -0.0), (21.0, 0.5)]).unwrap();
    let shown: Vec<_> = table.iter().map(|(value, _, cost)| format!("{value}: {cost}")).collect();
    assert_eq!(shown, ["4: 0", "13: NaN", "21: 0.5"]);
    refused(checked(&[(1.0, -2.0)]), "the value 1 costs -2");
    refused(checked(&[(1.0, 2.0), (1.0, 3.0)]), "the value 1 has two different costs");
    refused(checked(&[(f64::NAN, 2.0)]), "a NaN cell is invalid");
    refused(checked(&[]), "empty");
}

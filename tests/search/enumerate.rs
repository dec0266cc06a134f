use serde_json::json;

use crate::support::ca;

#[test]
fn there_is_one_line_for_each_size() {
    let lines = ca(["enumerate", "--cells", "9", "--rule", "maze"]).json_lines();
    assert_eq!(lines.len(), 9);
    assert_eq!(lines[0], json!({"rule": "B3/S12345", "cells": 1, "count": 0}));
    assert_eq!(lines[8], json!({"rule": "B3/S12345", "cells": 9, "count": 669}));
}

#[test]
fn lists_hold_catagolues_codes() {
    let lines = ca(["enumerate", "--cells", "7", "--list"]).json_lines();
    let (beehive, ship, snake, carrier, barge) =
        ("xs6_696", "xs6_356", "xs6_bd", "xs6_39c", "xs6_25a4");
    assert_eq!(lines[5]["apgcodes"], json!([snake, ship, carrier, beehive, barge]));
    assert_eq!(ca(["enumerate", "--cells", "8", "--pseudo", "--list"]).stdout(), "xs8_rr\n");
}

#[test]
fn a_sheet_is_a_still_life_that_holds_them_all() {
    let sheet = ca(["enumerate", "--cells", "8", "-o", "-"]).stdout();
    let cells_after = |gens| {
        ca(["run", "-", "--gens", gens, "--format", "life106"]).stdin(sheet.as_str()).stdout()
    };
    assert_eq!(cells_after("1"), cells_after("0"));
    let population = 2 * 4 + 5 + 5 * 6 + 4 * 7 + 9 * 8;
    assert_eq!(ca(["convert", "-"]).stdin(sheet).json()["population"], population);
}

#[test]
fn a_picture_labels_each() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["sheet.svg", "sheet.png"] {
        assert_eq!(
            ca(["enumerate", "--cells", "5", "-o", name]).dir(&folder).json_lines().len(),
            5
        );
    }
    let svg = std::fs::read_to_string(folder.path().join("sheet.svg")).unwrap();
    assert!(["xs4_33", "xs4_252", "xs5_253"].iter().all(|label| svg.contains(label)));
    assert!(std::fs::read(folder.path().join("sheet.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_timeout_leaves_only_complete_sizes() {
    let outcome = ca(["enumerate", "--cells", "40", "--timeout", "0.3s", "--json"]).run().exits(3);
    let published =
        [0, 0, 0, 2, 1, 5, 4, 9, 10, 25, 46, 121, 240, 619, 1353, 3286, 7773, 19044, 45759, 112243];
    assert!(outcome.json_lines().iter().zip(published).all(|(line, count)| line["count"] == count));
}

#[test]
fn what_cannot_be_enumerated_is_refused() {
    for (arguments, cause) in [
        ("--cells 0", "1 to 64"),
        ("--cells 1e3", "1 to 64"),
        ("--cells 4 --rule B0/S8", "B0"),
        ("--cells 4 --rule 345/2/4", "more than two states"),
        ("--cells 4 --rule R2,C2,S5-8,B6-7", "range"),
        ("--cells 4 --rule life:T8,8", "bounded"),
        ("--cells 40 -o sheet.gif", ".png"),
        ("--cells 40 -o missing/sheet.rle", "missing"),
        ("--cells 40 --json --format rle", "standard output"),
    ] {
        ca(["enumerate"].into_iter().chain(arguments.split(' '))).run().exits(2).says(cause);
    }
}

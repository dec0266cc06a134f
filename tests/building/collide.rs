//! `ca collide`, and `--check`.

use std::fs;

use serde_json::{Value, json};

use super::LOAFER_SYNTHESIS;
use crate::support::ca;

#[test]
fn two_gliders_collide_in_71_ways() {
    let lines = ca(["collide", "glider", "glider", "--threads", "1"]).json_lines();
    assert_eq!(lines.len(), 71);
    assert!(lines.iter().all(|line| line["proven"] == true));
    let leaving = |objects: Value| lines.iter().filter(|line| line["objects"] == objects).count();
    assert_eq!(lines.iter().filter(|line| line["kind"] == "extinct").count(), 28);
    let alone = ["xs4_33", "xs8_6996", "xq4_153", "xs5_253", "xs6_696", "xs7_2596", "xs7_178c"];
    assert_eq!(alone.map(|apgcode| leaving(json!({apgcode: 1}))), [6, 2, 2, 1, 1, 1, 1]);
    assert_eq!(leaving(json!({"xs6_696": 4})), 5);
    assert_eq!(ca(["collide", "glider", "glider", "--threads", "3"]).json_lines(), lines);
}

#[test]
fn a_target_keeps_what_ends_as_exactly_that() {
    let lines = ca(["collide", "glider", "glider", "--target", "xs8_6996"]).json_lines();
    assert_eq!(lines.len(), 2);
    ca(["collide", "glider", "glider", "--target", "pulsar"]).run().exits(1).says("0 collisions");
    assert_eq!(ca(["collide", "glider", "glider", "--limit", "5"]).json_lines().len(), 5);
}

#[test]
fn three_gliders_make_a_tub_that_passes_the_check() {
    let found =
        ca(["collide", "glider", "glider", "glider", "--target", "xs4_252", "--limit", "1"]).json();
    let checked = ca(["collide", "--check", found["rle"].as_str().unwrap()]).json();
    let facts = ["apgcode", "ships", "from_infinity"].map(|field| &checked[field]);
    assert_eq!(facts, [&json!("xs4_252"), &json!(3), &json!(true)]);
}

#[test]
fn a_sheet_shows_the_starts() {
    let folder = tempfile::tempdir().unwrap();
    ca(["collide", "glider", "block", "--sheet", "six.svg"]).dir(&folder).stdout();
    assert!(fs::read_to_string(folder.path().join("six.svg")).unwrap().contains("6: "));
    ca(["collide", "glider", "block", "--sheet", "six.rle"]).dir(&folder).stdout();
    assert_eq!(ca(["objects", "six.rle"]).dir(&folder).json_lines().len(), 12);
}

#[test]
fn what_cannot_collide_is_refused() {
    let refusals: [(&[&str], &str); 6] = [
        (&["glider"], "two or three objects"),
        (&["block", "blinker"], "never meet"),
        (&["glider", "r-pentomino"], "r-pentomino under B3/S23: it is no still life"),
        (&["glider", "glider", "--rule", "life:T40,40"], "unbounded plane"),
        (&["bosco", "star-wars-ship"], "the rules differ"),
        (&["--check", "glider", "block"], "one pattern"),
    ];
    for (arguments, message) in refusals {
        ca([&["collide"], arguments].concat()).run().exits(2).says(message);
    }
}

#[test]
fn the_loafer_has_a_synthesis_of_eight() {
    let line = ca(["collide", "--check", LOAFER_SYNTHESIS]).json();
    let facts = ["name", "ships", "from_infinity"].map(|field| &line[field]);
    assert_eq!(facts, [&json!("loafer"), &json!(8), &json!(true)]);
}

#[test]
fn ships_that_crossed_long_ago_did_not_come_from_infinity() {
    // Mirror images meet on the mirror.
    let parting = "glider.flip_x + glider.move(1e9,0)";
    let line = &ca(["collide", "--check", parting, "--json"]).run().exits(1).json_lines()[0];
    assert_eq!((&line["ships"], &line["from_infinity"]), (&json!(2), &json!(false)));
    ca(["collide", "--check", "glider + r-pentomino.at(20,20)"]).run().exits(1);
}

#[test]
fn each_synthesis_of_a_file_is_judged_alone() {
    let twice = format!("{LOAFER_SYNTHESIS} + {LOAFER_SYNTHESIS}.move(200,0) + block.at(100,-40)");
    ca(["collide", "--check", &twice]).run().exits(1).says("--each");
    let lines = ca(["collide", "--check", "--each", &twice]).json_lines();
    assert_eq!(lines.len(), 2);
    assert!(lines.iter().all(|line| line["name"] == "loafer" && line["ships"] == 8));
}

//! What `ca census` finds, and how it shows it.

use std::fs;

use serde_json::{Map, Value, json};

use super::command;
use crate::support::shared;

#[test]
fn the_census_of_apgsearch_is_reproduced() {
    let Some(path) = shared("data/census-b3s23.tsv") else { return };
    let census = command("census --seed reference_ --soups 20000").json();
    let mut expected = Map::new();
    for line in fs::read_to_string(path).unwrap().lines().skip(1) {
        let [code, count, first] = line.split('\t').collect::<Vec<_>>()[..] else { panic!() };
        // apgsearch takes 57 of these soups' boats for gliders. See docs/census.md.
        let correction = match code {
            "xs5_253" => 57,
            "xq4_153" => -57,
            _ => 0,
        };
        expected.insert(code.into(), json!(count.parse::<i64>().unwrap() + correction));
        assert_eq!(census["samples"][code][0], first.parse::<Value>().unwrap(), "{code}");
    }
    assert_eq!(census["objects"], Value::Object(expected));
    assert_eq!(census["unsettled"], 0);
}

#[test]
fn objects_first_appear_where_apgsearch_finds_them() {
    let census = command("census --seed reference_ --soups 400").json();
    let pulsar = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";
    for (code, soup) in [("xp2_318c", 76), ("xs7_178c", 233), (pulsar, 273), ("xq4_6frc", 349)] {
        assert_eq!(census["samples"][code][0], soup, "{code}");
    }
    let header = ["rule", "symmetry", "seed", "soups", "unsettled"].map(|field| &census[field]);
    assert_eq!(json!(header), json!(["B3/S23", "C1", "reference_", 400, 0]));
}

#[test]
fn a_boat_that_apgsearch_takes_for_a_glider_is_a_boat() {
    // apgsearch counts 2 gliders and no boat. The expected counts are from Golly's generation 4000.
    let census = command("census --seed reference_ --start 3377 --soups 1").json();
    assert_eq!(json!([census["objects"]["xq4_153"], census["objects"]["xs5_253"]]), json!([1, 1]));
}

#[test]
fn the_report() {
    insta::assert_snapshot!(
        command("census --seed reference_ --soups 400 --top 6").run().transcript()
    );
}

#[test]
fn csv_and_sheet_hold_every_object() {
    let folder = tempfile::tempdir().unwrap();
    let words = "census --seed <b>&x --soups 50 -o finds.csv --sheet finds.svg";
    let census = command(words).dir(&folder).json();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let (table, sheet) = (read("finds.csv"), read("finds.svg"));
    assert_eq!(table.lines().count(), 1 + census["objects"].as_object().unwrap().len());
    assert!(table.contains(&format!("\nxs4_33,block,{},", census["objects"]["xs4_33"])));
    assert!(sheet.contains(">block<") && !sheet.contains("<b>"));
    assert_eq!(command("census --seed <b>&x --soups 50 --format csv").stdout(), table);
}

#[test]
fn a_rule_that_explodes_is_recognised() {
    let outcome = command("census --rule maze --seed s --soups 1e6 --json").run();
    let census = outcome.exits(3).says("such as B3/S12345:T64,64").json_lines().remove(0);
    assert!(census["soups"].as_u64() <= Some(32));
    assert_eq!(census["unsettled"], census["unsettled_soups"].as_array().unwrap().len());
    let bounded = command("census --rule maze:T32,32 --seed s --soups 40").json();
    assert_eq!((&bounded["soups"], &bounded["unsettled"]), (&json!(40), &json!(0)));
}

#[test]
fn a_kind_of_growth_is_not_the_rarest_find() {
    // With B1 every soup grows for ever, and so leaves no object.
    let text = command("census --rule B1/S012345678 --seed s --soups 2").stdout();
    assert!(text.contains("2 soups grew") && !text.contains("Rarest find"), "{text}");
}

#[test]
fn a_ship_of_period_one_has_its_speed() {
    let text = command("census --rule billiard-ball-machine --seed a --soups 1").stdout();
    assert!(text.contains("p1 c diagonal"), "{text}");
}

#[test]
fn bad_requests_are_refused() {
    command("census").run().exits(2).says("--soups");
    command("census --soups 5 --shard 2/2").run().exits(2).says("count from 0");
    command("census --soups 5 --shard 2").run().exits(2).says("I/N");
    command("census --soups 2^63 --start 2^63").run().exits(2).says("2^64");
    command("census --soups 5 --rule life:T8,8").run().exits(2).says("do not fit");
    command("census --soups 5 --sheet finds.jpg").run().exits(2).says(".png");
    command("census --soups 1e9 -o missing/run.json").run().exits(2).says("cannot write");
}

#[test]
fn a_dash_is_standard_output_and_misleading_requests_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| command(words).dir(&folder).run();
    let census = |options: &str| run(&format!("census --seed a --soups 2 {options}"));
    let printed = census("-o -").exits(0).stdout;
    assert!(census("-o - -f csv").exits(0).stdout.starts_with("apgcode,"));
    assert!(run("classify glider -o - -f csv").exits(0).stdout.contains("xq4_153"));
    census("-o c.png").exits(2).says("--sheet");
    census("-o c.json.gz").exits(2).says("compressed");
    census("-o c.rle").exits(2).says("names a pattern");
    census("--json --format csv").exits(2).says("nothing but JSON");
    run("classify glider -f csv -o c.csv.gz").exits(2).says("compressed");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);

    fs::write(folder.path().join("a.json"), &printed).unwrap();
    assert_eq!(run("census merge a.json -o -").exits(0).stdout, printed);
    run("census merge a.json --rule highlife").exits(2).says("--rule does not apply");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

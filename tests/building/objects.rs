//! `ca objects`.

use ca_pattern::Cells;
use ca_workbench::Resolver;
use serde_json::{Value, json};

use super::cells;
use crate::support::ca;

/// The lines for a pattern, after checking that together they are exactly that pattern.
#[track_caller]
fn objects(pattern: &str, rule: &str, generations: u32) -> Vec<Value> {
    let lines =
        ca(["objects", pattern, "-r", rule, "--gens", &generations.to_string()]).json_lines();
    let resolver = Resolver::new().with_rule(rule).unwrap();
    let value = |text: String| resolver.pattern(&text).unwrap().cells().unwrap();
    let mut all = Cells::default();
    for line in &lines {
        let (rle, bounds) = (line["rle"].as_str().unwrap(), &line["bounds"]);
        let part = value(format!("{rle}.at({},{})", bounds["x"], bounds["y"]));
        assert!((&all & &part).is_empty(), "{line}");
        all = &all + &part;
    }
    assert_eq!(all, value(format!("({pattern}).step({generations})")));
    lines
}

fn column<'a>(lines: &'a [Value], field: &str) -> Vec<&'a str> {
    lines.iter().map(|line| line[field].as_str().unwrap_or("-")).collect()
}

#[test]
fn a_line_has_place_phase_and_velocity() {
    let line = &objects("glider.at(5,0)", "life", 0)[0];
    let expected = json!({"apgcode": "xq4_153", "kind": "spaceship", "period": 4, "dx": 1, "dy": 1,
        "bounds": {"x": 5, "y": 0, "width": 3, "height": 3}, "rle": "bo$2bo$3o!"});
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&line[key], value));
    for phase in [0, 1, 7, 14] {
        let lines = objects("xp15_4r4z4r4.rotate(90)", "life", 15 + phase);
        assert_eq!((lines.len(), &lines[0]["phase"]), (1, &json!(phase)));
    }
}

#[test]
fn the_r_pentomino_leaves_its_known_ash() {
    let lines = objects("r-pentomino", "life", 1103);
    let count = |name| column(&lines, "name").iter().filter(|&&it| it == name).count();
    let names = ["block", "glider", "beehive", "blinker", "boat", "loaf", "ship"];
    assert_eq!((lines.len(), names.map(count)), (25, [8, 6, 4, 4, 1, 1, 1]));
}

#[test]
fn an_object_is_whole_in_every_phase() {
    for (name, period) in
        [("queen-bee-shuttle", 30), ("hwss", 4), ("figure-eight", 8), ("copperhead", 10)]
    {
        let copies = (0..period).map(|phase| format!("{name}.step({phase}).at({},0)", 100 * phase));
        let lines = objects(&copies.collect::<Vec<_>>().join(" + "), "life", 0);
        assert_eq!(lines.len(), period, "{name}");
        assert!(lines.iter().all(|line| line["period"] == period), "{name}");
    }
}

#[test]
fn objects_that_are_close_or_about_to_meet_are_separate() {
    assert_eq!(column(&objects("block + block.move(3,0)", "life", 0), "name"), ["block"; 2]);
    assert_eq!(column(&objects(super::LOAFER_SYNTHESIS, "life", 0), "name"), ["glider"; 8]);
    for touching in ["b2o$obo$2bo2$3b2o$3bobo$3bo!", "b5o$o4bo$5bo$o3bo$2bo2$2b2o$2bobo$2bo!"] {
        assert_eq!(column(&objects(touching, "life", 0), "kind"), ["spaceship"; 2], "{touching}");
    }
    let coil = "7b2ob2o$7bo3bo$8b3o3$8b3o$7bo3bo$7b2ob2o$3bo$4b2o$3b2o!";
    assert_eq!(column(&objects(coil, "life", 0), "name"), ["spark coil", "glider"]);
    let target = objects("glider.at(-9,-9) + pentadecathlon.step(7)", "life", 0);
    assert_eq!(column(&target, "name"), ["glider", "pentadecathlon"]);
}

#[test]
fn what_does_not_recur_is_listed_too() {
    assert_eq!(
        column(&objects("r-pentomino + block.at(50,50)", "life", 0), "kind"),
        ["unknown", "still_life"]
    );
    let gun = objects("gosper-gun", "life", 120);
    assert_eq!(column(&gun, "kind"), ["gun", "spaceship", "spaceship", "spaceship", "spaceship"]);
    assert!(objects("acorn", "life", 700).len() > 10);
    assert!(objects("diehard", "life", 130).is_empty());
    assert!(cells("diehard.step(130)").is_empty());
}

#[test]
fn other_rules_and_grids() {
    assert_eq!(column(&objects("star-wars-ship", "345/2/4", 3), "kind"), ["spaceship"]);
    let across_the_seam = objects("glider", "life:T16,16", 32);
    assert_eq!(column(&across_the_seam, "name"), ["glider"]);
    assert_eq!(across_the_seam[0]["bounds"]["width"], 16);
}

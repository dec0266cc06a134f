use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::search;
use crate::support::ca;

fn apgcodes(lines: &[Value]) -> BTreeSet<&str> {
    let codes: BTreeSet<_> = lines.iter().map(|line| line["apgcode"].as_str().unwrap()).collect();
    assert_eq!(codes.len(), lines.len(), "an object is repeated");
    codes
}

#[test]
fn lifes_spaceships_are_found_from_nothing() {
    let glider = search("--size 4x4 --period 4 --dx 1 --dy -1 --all").json();
    let fields = ["kind", "proven", "preperiod", "period", "dx", "dy", "apgcode", "population"];
    assert_eq!(
        json!(fields.map(|field| &glider[field])),
        json!(["spaceship", true, 0, 4, 1, -1, "xq4_153", 5])
    );
    assert_eq!(ca(["classify", glider["rle"].as_str().unwrap()]).json()["dy"], -1);

    let lwss = search("--size 8x6 --period 4 --dx -2 --smallest").json();
    assert_eq!((&lwss["apgcode"], &lwss["population"]), (&json!("xq4_6frc"), &json!(9)));

    let third = search("--size 16x6 --period 3 --dy 1").json();
    assert_eq!((&third["speed"], &third["population"]), (&json!("c/3 orthogonal"), &json!(25)));
}

#[test]
fn the_box_holds_the_last_generation_too() {
    search("--size 4x3 --period 4 --dx 1 --dy 1").run().exits(1).says("there is no");
    search("--size 3x2 --period 2").run().exits(1);
    assert_eq!(search("--size 3x3 --period 2").json()["name"], "blinker");
}

#[test]
fn the_period_is_the_least() {
    assert_eq!(search("--size 4x4 --period 4 --json").run().exits(1).stdout, "");
    search("--size 6x6 --period 8 --dx 2 --dy 2 --max-population 5").run().exits(1);
    // The picture never changes, but the background does.
    assert_eq!(search("--size 1x1 --period 2 --rule B012345678/S").json()["rle"], "o!");
    search("--size 1x1 --period 1 --rule B012345678/S").run().exits(1);
}

#[test]
fn life_without_death_has_no_oscillator() {
    for period in 2..=4 {
        search(&format!("--size 10x10 --period {period} --rule B3/S012345678")).run().exits(1);
    }
}

#[test]
fn the_densest_still_lifes_are_a055397() {
    search("--size 1x1 --densest").run().exits(1);
    for (side, cells) in (2..).zip([4, 6, 8, 16, 18, 28, 36]) {
        let find = search(&format!("--size {side}x{side} --densest")).json();
        assert_eq!((&find["population"], &find["optimal"]), (&json!(cells), &json!(true)));
    }
}

#[test]
fn period_two_oscillators_are_a056614() {
    let finds = search("--size 7x7 --period 2 --max-population 10 --all --strict").json_lines();
    let count = |cells: u64| finds.iter().filter(|find| find["population"] == cells).count();
    assert_eq!([3, 4, 5, 6, 7, 8, 9, 10].map(count), [1, 0, 0, 3, 0, 1, 1, 1]);
    assert!(apgcodes(&finds).is_superset(&["xp2_7", "xp2_7e", "xp2_318c", "xp2_2a54"].into()));
}

#[test]
fn mazes_oscillators_come_with_each_stator() {
    // Four that share a rotor, as LifeWiki shows them.
    let known = [
        "2obo$bobo$o$o2bo$2b2o!",
        "2obo$bobo$o2b2o$o3bo$2b2o!",
        "2ob2o$bobo$o2b2o$o3bo$2b2o!",
        "2ob2o$bob2o$o2bo$o3bo$2b2o!",
    ];
    let known = ca(["classify", "--rule", "maze"].into_iter().chain(known)).json_lines();
    let finds = search("--size 5x5 --period 2 --rule maze --max-population 13 --all").json_lines();
    assert_eq!(apgcodes(&finds), apgcodes(&known));
}

#[test]
fn still_lifes_in_a_box_agree_with_the_enumeration() {
    let finds = search("--size 9x9 --max-population 8 --all --strict").json_lines();
    let listed = ca(["enumerate", "--cells", "8", "--list"]).stdout();
    assert_eq!(apgcodes(&finds), listed.lines().collect());
}

#[test]
fn symmetry_finds_the_pulsar() {
    let finds = search("--size 15x15 --period 3 --symmetry D8 --all --strict").json_lines();
    assert!(apgcodes(&finds).contains("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"));
}

#[test]
fn a_parent_becomes_the_pattern_in_place() {
    let child = "#CXRLE Pos=-40,7 Gen=5\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n";
    let parent = search("--parent -").stdin(child).stdout();
    let next = ca(["run", "-", "--gens", "1"]).stdin(parent).stdout();
    assert!(next.contains("Pos=-40,7 Gen=5") && next.ends_with("B36/S23\nbo$2bo$3o!\n"), "{next}");

    assert_eq!(search("--parent block --smallest").json()["population"], 3);
    search("--parent o! --margin 0").run().exits(1);
}

#[test]
fn a_child_too_large_to_search_is_refused_before_it_is_flattened() {
    let stream = ca(["run", "gosper-gun", "-g", "2^40", "-f", "mc"]).stdout();
    search("--parent -").stdin(stream).run().exits(3).says("choose a smaller box");
}

#[test]
fn running_out_is_not_a_proof() {
    let hard = "--size 30x30 --period 7 --dx 3";
    search(&format!("{hard} --timeout 0.2s")).run().exits(3).says("time limit");
    search(&format!("{hard} --max-memory 1M")).run().exits(3).says("memory limit");
    search("--size 2000x2000").run().exits(3).says("too large");

    let best = search("--size 16x16 --densest --timeout 0.5s --json").run().exits(3).json_lines();
    assert!(best.iter().all(|find| find["optimal"] == false));
}

#[test]
fn senseless_questions_are_refused() {
    for (arguments, cause) in [
        ("--period 2", "--size"),
        ("--size 4x4 --period 0", "at least 1"),
        ("--size 4x5 --symmetry C4", "square"),
        ("--size 5x5 --period 4 --dx 2 --symmetry flip-x", "can move"),
        ("--size 5x5 --symmetry C4 --rule B2/S34H", "does not have"),
        ("--size 5x5 --symmetry D3", "flip-x"),
        ("--size 5x5 --min-population 9 --max-population 8", "population"),
        ("--size 5x5 --rule 345/2/4", "two states"),
        ("--size 5x5 --rule critters", "a Margolus rule"),
        ("--parent o! --rule wireworld", "a rule table"),
        ("--parent ! --margin 1", "empty"),
        ("--parent glider --period 2", "--period"),
    ] {
        search(arguments).run().exits(2).says(cause);
    }
}

//! `ca rule`.

use serde_json::{Value, json};

use crate::support::ca;

fn character(rule: &str) -> Value {
    ca(["rule", rule, "--soups", "8"]).json()["character"].take()
}

#[test]
fn every_family_is_explained() {
    let map =
        "MAPARYYfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAQ";
    let rules = [
        "life",
        "B2-a/S12",
        "B2/S34H",
        "B1/S014V",
        "star-wars",
        "B03/S23",
        "W110",
        "bosco",
        "B45/S5678:K9*,7",
        map,
    ];
    let explain = |rule: &&str| ca(["rule", rule, "--soups", "0"]).run().exits(0).transcript();
    insta::assert_snapshot!(rules.iter().map(explain).collect::<Vec<_>>().join("\n"));
}

#[test]
fn spellings_and_the_reversal_are_the_published_ones() {
    let life = ca(["rule", "23/3", "--soups", "0"]).json();
    assert_eq!(
        [&life["rule"], &life["catagolue"], &life["name"], &life["reversal"]],
        ["B3/S23", "b3s23", "Life", "B0123478/S01234678"]
    );
}

#[test]
fn soups_show_each_rules_known_character() {
    let life = ca(["rule", "life", "--soups", "30"]).json()["character"].take();
    assert_eq!((&life["exploded"], &life["undecided"]), (&json!(0), &json!(0)));
    let commonest = [0, 1].map(|rank| life["common_objects"][rank]["apgcode"].as_str().unwrap());
    assert!(commonest.contains(&"xs4_33") && commonest.contains(&"xp2_7"), "{commonest:?}");
    // Life's ash is known to have a density near 0.0287.
    assert!((0.02..0.04).contains(&life["density"]["live"].as_f64().unwrap()));
    assert_eq!(character("seeds")["exploded"], 8);
    assert_eq!(character("maze")["exploded"], 8);
    assert_eq!((&character("B/S")["died"], &character("B/S")["lifespan"]), (&json!(8), &json!(1)));
    assert_eq!(character("B3/S012345678:T9,9")["settled"], 8);
}

#[test]
fn the_thread_count_changes_nothing() {
    let output = |threads| ca(["rule", "2x2", "--soups", "20", "--threads", threads]).json();
    assert_eq!(output("1"), output("3"));
}

#[test]
fn still_lifes_carry_from_life_to_maze_to_life_without_death() {
    let compare = |first, second| ca(["rule", first, second, "--soups", "0"]).stdout();
    assert!(compare("life", "maze").contains("Every still life of Life is one of Maze."));
    let second = compare("life-without-death", "maze");
    assert!(second.contains("Every still life of Maze is one of Life without Death."));
    assert!(second.contains("Only Life without Death has S0, S6, S7, S8."));
    assert!(!compare("seeds", "bosco").contains("Every still life"));
}

#[test]
fn common_objects_are_tried_in_the_other_rule() {
    let report = ca(["rule", "life", "maze", "--soups", "8"]).json();
    let carries = |code: &str| {
        let objects = report["common_objects"][0].as_array().unwrap();
        objects.iter().find(|object| object["apgcode"] == code).unwrap()["carries"].clone()
    };
    assert_eq!([carries("xs4_33"), carries("xp2_7")], [true, false]);
}

#[test]
fn a_rule_is_exported_unless_no_rule_file_can_say_it() {
    let text = ca(["rule", "B2/S/3", "-o", "-"]).stdout();
    let table = ca_rule::Rule::from_rule_file("", &text).unwrap();
    let next = |own: u8, live: i64| {
        table.next_cell((0, 0), false, |dx, dy| match (dx, dy) {
            (0, 0) => own,
            _ => (dy == -1 && dx + 1 < live).into(),
        })
    };
    assert_eq!([next(0, 1), next(0, 2), next(1, 2), next(2, 2)], [0, 1, 2, 0]);
    ca(["rule", "bosco", "-o", "-"]).run().exits(2).says("beyond the adjacent cells");
    ca(["rule", "critters", "-o", "-"]).run().exits(2).says("even and odd generations");
    ca(["rule", "life", "-o", "life.rle"]).run().exits(2).says(".rule");
}

/// A preset stands in for the file of its name, so the two must agree on every neighbourhood.
#[test]
fn the_preset_tables_are_gollys() {
    let Some(folder) = crate::support::golly_patterns("../Rules") else { return };
    for name in ["WireWorld", "Langtons-Ant", "Langtons-Loops"] {
        let text = std::fs::read_to_string(folder.join(format!("{name}.rule"))).unwrap();
        let theirs = ca_rule::Rule::from_rule_file(name, &text).unwrap();
        let ours = &ca_workbench::Preset::named(name).unwrap().rule;
        assert!(ours.fingerprint() == theirs.fingerprint(), "{name}");
    }
}

#[test]
fn families_without_births_and_survivals_are_explained() {
    for (rule, family) in [
        ("wireworld", "rule table, with 4 states"),
        ("bbm", "Margolus"),
        ("B3/S23|B2/S", "alternating"),
        ("B2o/S2m34H", "isotropic hexagonal"),
        ("R2,C2,S2,B3,N+", "Larger than Life"),
        ("LifeInvestigator", "Life-like, with Investigator markings"),
    ] {
        assert_eq!(ca(["rule", rule, "--soups", "0"]).json()["family"], family);
    }
}

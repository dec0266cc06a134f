//! Where rule tables are found, and what becomes of markings.

use std::fs;

use ca_rule::Rule;
use ca_workbench::{Resolver, rule_source};

use crate::support::{ca, zip};

const PATTERN: &str = "x = 1, y = 1, rule = Mine\nA!\n";

/// A table in which a lone cell in state 1 goes to this state.
fn table(state: u8) -> String {
    format!(
        "@RULE Mine\n@TABLE\nn_states:9\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,{state}\n"
    )
}

fn state_in(rle: &str) -> u8 {
    Resolver::new().pattern_from_bytes("result", rle.as_bytes()).unwrap().pattern.max_state()
}

#[test]
fn a_table_is_sought_in_the_documented_order() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for (name, state) in [("beside", 3), ("given", 4), ("configured", 5)] {
        fs::create_dir(path(name)).unwrap();
        fs::write(path(name).join("Mine.rule"), table(state)).unwrap();
    }
    fs::write(path("beside/own.rle"), format!("{PATTERN}{}", table(2))).unwrap();
    fs::write(path("beside/all.zip"), zip(&[("p.rle", PATTERN), ("Mine.rule", &table(6))]))
        .unwrap();
    fs::write(path("beside/p.rle"), PATTERN).unwrap();
    fs::write(path("beside/bare.rle"), "o!").unwrap();
    fs::write(path("p.rle"), PATTERN).unwrap();
    for (words, state) in [
        ("beside/own.rle --rule-dir given", 2),
        ("beside/all.zip --rule-dir given", 6),
        ("beside/p.rle --rule-dir given", 3),
        ("beside/bare.rle --rule Mine", 3),
        ("p.rle --rule-dir given", 4),
        ("p.rle", 5),
        ("beside/own.rle --rule given/Mine.rule:T8,8", 4),
    ] {
        let mut command = ca(["run", "-g", "1"].into_iter().chain(words.split(' '))).dir(&folder);
        command.command.env("CA_RULE_PATH", path("configured"));
        // The result carries its table, so it opens with no file at hand.
        assert_eq!(state_in(&command.stdout()), state, "{words}");
    }
    let run = |words: &[&str]| ca(["run"].iter().chain(words)).dir(&folder).run().exits(2);
    run(&["block", "-r", "Yours", "--rule-dir", "given"]).says("`Yours`").says("file, given, ");
    run(&["x = 1, y = 1, rule = given/Mine\nA!", "--rule-dir", "."]);
    run(&["x = 1, y = 1, rule = given/Mine.rule\nA!"]);
}

#[test]
fn a_bad_table_is_pointed_at_within_the_patterns_file() {
    ca(["run", &format!("{PATTERN}{}", table(9))]).run().exits(2).says("line 8");
}

#[test]
fn a_rules_source_defines_it() {
    let resolver = Resolver::new().with_markings();
    let table = Rule::from_rule_file("Mine", &table(2)).unwrap();
    for rule in [table.on_grid(":T8,9").unwrap(), table, "B36/S23History".parse().unwrap()] {
        assert_eq!(resolver.rule(&rule_source(&rule)).unwrap().rule, rule);
    }
}

#[test]
fn markings_stay_when_asked_for_or_needed() {
    let blinker = "x = 3, y = 1, rule = LifeHistory\n3A!";
    let kept = ca(["run", blinker, "-g", "1", "--markings"]).stdout();
    assert!(kept.ends_with("History\n.A$BAB$.A!\n"), "{kept}");
    assert_eq!(ca(["run", blinker, "-g", "1", "--markings"]).json()["population"], 3);
    assert_eq!(ca(["convert", &kept, "--markings"]).json()["population"], 3);
    // The boundary cell kills the end beside it, and would be lost in two states.
    let bounded = ca(["run", "x = 4, y = 1, rule = LifeHistory\n3AF!", "-g", "1"]).stdout();
    assert!(bounded.ends_with("History\n.A$BABF$.A!\n"), "{bounded}");
}

#[test]
fn pictures_show_markings_in_the_rules_colours() {
    let marked = "x = 3, y = 1, rule = LifeHistory\nABD!";
    let svg = ca(["render", marked, "-f", "svg", "-o", "-"]).stdout();
    assert!(
        ["#303030", "#00ff00", "#0000a0", "#ff0000"].iter().all(|it| svg.contains(it)),
        "{svg}"
    );
}

//! `ca sweep`.

use ca_classify::{Classifier, Limits};
use ca_stepper::{Budget, Options, Stepper};
use ca_workbench::Resolver;
use serde_json::{Value, json};

use crate::support::{Ca, ca};

fn sweep(arguments: &str) -> Ca {
    ca(["sweep"].into_iter().chain(arguments.split(' ')))
}

fn rules(groups: &[Value]) -> u128 {
    groups.iter().map(|group| group["rules"].to_string().parse::<u128>().unwrap()).sum()
}

#[test]
fn the_groups_cover_every_rule_and_hold_the_gliders_published_range() {
    let groups = sweep("glider --gens 4").json_lines();
    assert_eq!(rules(&groups), 131_072);
    let life = groups.iter().find(|group| group["min_rule"] == "B3/S23").unwrap();
    let expected = json!({
        "max_rule": "B3678/S0235678", "rules": 256, "kind": "spaceship", "preperiod": 0,
        "period": 4, "dx": 1, "dy": 1, "apgcode": "xq4_153", "speed": "c/4 diagonal",
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&life[field], value, "{field}");
    }
}

#[test]
fn b0_comes_on_request() {
    assert_eq!(rules(&sweep("o! --gens 2 --b0").json_lines()), 262_144);
    let group = sweep("o! --rule B012345678/S").json();
    assert_eq!((&group["kind"], &group["period"]), (&json!("oscillator"), &json!(2)));
}

#[test]
fn recurring_groups_agree_with_classify() {
    for range in [
        "B3/S3 --max-rule B35678/S034678",
        "B01/S --max-rule B01346/S024",
        "B2e3/S2 --max-rule B2ein3/S23ai",
    ] {
        let arguments = format!("r-pentomino -g 30 --kind oscillator,spaceship --min-rule {range}");
        let groups = sweep(&arguments).json_lines();
        assert!(!groups.is_empty(), "{range}");
        for group in groups.iter().take(4) {
            let rule = group["max_rule"].as_str().unwrap();
            let input = Resolver::new().with_rule(rule).unwrap().pattern("r-pentomino").unwrap();
            let fate = Classifier::new(&Stepper::new(&input.rule, Options::default()))
                .classify(&input.pattern, false, Limits::default(), &Budget::default())
                .unwrap();
            assert_eq!(
                json!([group["kind"], group["preperiod"], group["speed"], group["apgcode"]]),
                json!([fate.kind, fate.preperiod, fate.speed(), fate.apgcode]),
                "{rule}"
            );
        }
    }
}

#[test]
fn filters_only_select() {
    let arguments = "r-pentomino --gens 20 --min-rule B3/S --max-rule B3678/S012345";
    let mut groups = sweep(arguments).json_lines();
    groups.retain(|group| group["kind"] == "oscillator" && group["period"] == 4);
    assert!(!groups.is_empty());
    assert_eq!(sweep(&format!("{arguments} --kind oscillator --period 4")).json_lines(), groups);
}

#[test]
fn the_thread_count_changes_nothing() {
    let output = |threads| {
        sweep(&format!("r-pentomino -g 40 --max-rule B345678/S012345 --json --threads {threads}"))
            .stdout()
    };
    assert_eq!(output(1), output(3));
}

#[test]
fn the_text_lists_objects_by_rarity() {
    let outcome = sweep("3o$bo! --gens 30 --min-rule B3/S2 --max-rule B3678/S02345").run();
    insta::assert_snapshot!(outcome.transcript());
}

#[test]
fn a_hunt_says_whether_it_finished() {
    let cut = sweep("3o$bo! --isotropic --kind spaceship --limit 3 --json")
        .run()
        .exits(3)
        .says("not finished");
    assert_eq!(cut.json_lines().len(), 3);
    sweep("glider --isotropic --timeout 50ms").run().exits(3).says("time limit");
    let whole =
        sweep("o! --isotropic --gens 1 --json").run().exits(0).says("finished: all 2^101 rules");
    assert_eq!(rules(&whole.json_lines()), 1 << 101);
}

#[test]
fn bad_requests_name_their_cause() {
    sweep("glider --min-rule highlife --max-rule life").run().exits(2).says("has B6");
    sweep("glider --min-rule hexlife").run().exits(2).says("B2/S34H cannot bound a sweep");
    for (rule, family) in [
        ("wireworld", "a rule table"),
        ("critters", "a Margolus rule"),
        ("B3/S23|B36/S23", "an alternating rule"),
        ("R1,C2,S3-5,B4,NL", "a special neighbourhood"),
        ("LifeInvestigator", "an Investigator rule"),
    ] {
        sweep(&format!("glider --rule {rule}")).run().exits(2).says(family);
    }
    sweep("brain-ship").run().exits(2).says("state 2");
    sweep("glider --kind gun").run().exits(2).says("oscillator");
    sweep("o999999999bo!").run().exits(3).says("at most 8192x8192");
}

#[test]
fn sss_lines_are_ships_at_their_smallest_phase_and_are_read_back() {
    // The lightweight spaceship has 9 cells or 12, and this one flies upward.
    let range = "--min-rule B3/S23 --max-rule B3/S23 --format sss";
    assert!(sweep(&format!("xq4_6frc {range}")).stdout().starts_with("9, B3/S23, 2, 0, 4, "));

    let lines = sweep("3o$bo! --gens 30 --format sss").stdout();
    let fates = ca(["classify", "-"]).stdin(lines.clone()).json_lines();
    assert!(fates.len() > 3 && fates.len() == lines.lines().count());
    for (line, fate) in lines.lines().zip(fates) {
        let fields =
            ["min_population", "rule", "dx", "dy", "period"].map(|it| fate[it].to_string());
        assert!(line.starts_with(&fields.join(", ").replace('"', "")), "{line}: {fate}");
        assert_eq!((&fate["kind"], &fate["preperiod"]), (&json!("spaceship"), &json!(0)));
    }
    sweep("glider --format sss --json").run().exits(2).says("JSON");
}

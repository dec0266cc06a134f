//! The presets and the built-in patterns. A new one is covered without new test code.

use std::collections::HashSet;
use std::fs;

use ca_classify::{Classifier, Limits};
use ca_pattern::{Cells, Point};
use ca_rule::Rule;
use ca_stepper::{Budget, Options, Stepper};
use ca_workbench::{BuiltinPattern, Input, Preset, Resolver};

use crate::support::{assert_agrees_with_golly, ca, cells_of, has_tool};

const GENERATIONS: [u32; 2] = [3, 12];
const CLASSICS: [&str; 7] = ["block", "boat", "blinker", "toad", "glider", "lwss", "r-pentomino"];

/// Dead is `.`, alive is `O`, and a dying cell is its state.
fn picture(cells: &Cells) -> String {
    let Some(area) = cells.bounds() else { return "empty\n".into() };
    let symbol = |x, y| match cells.get(x, y) {
        0 => '.',
        1 => 'O',
        state => char::from_digit(state.into(), 36).unwrap_or('+'),
    };
    let row = |y| (area.x..area.right()).map(move |x| symbol(x, y)).chain(['\n']);
    let rows: String = (area.y..area.bottom()).flat_map(row).collect();
    format!("{} cells at ({}, {})\n{rows}", cells.population(), area.x, area.y)
}

/// Only what is proven, since the rest depends on how far the classifier looked.
fn fate(classifier: &mut Classifier, id: &str, rule: &Rule, limits: Limits) -> String {
    let input = Resolver::new().with_rule(&rule.to_string()).unwrap().pattern(id).unwrap();
    let fate = classifier.classify(&input.pattern, false, limits, &Budget::default()).unwrap();
    let (true, Some(from), Some(period), Some(Point { x, y })) =
        (fate.proven, fate.preperiod, fate.period, fate.displacement)
    else {
        return format!("{id:18} -\n");
    };
    format!("{id:18} {:10} from {from}, period {period}, ({x}, {y})\n", fate.kind.as_str())
}

fn classifier(rule: &Rule) -> Classifier {
    Classifier::new(&Stepper::new(rule, Options::default()))
}

#[test]
fn each_preset_evolves_a_soup() {
    for Preset { id, rule, .. } in Preset::all() {
        let mut text = format!("{rule}\n");
        for generation in GENERATIONS {
            let rle = ca(["run", "soup", "-r", id, "-g", &generation.to_string()]).stdout();
            text += &format!("\ngeneration {generation}: {}", picture(&cells_of(&rle)));
        }
        insta::assert_snapshot!(format!("soup-{id}"), text, id);
    }
}

#[test]
fn each_preset_classifies_the_classics() {
    for Preset { id, rule, .. } in Preset::all() {
        let (mut classifier, limits) = (classifier(rule), Limits::default().with_generations(64));
        let text = CLASSICS.map(|classic| fate(&mut classifier, classic, rule, limits)).concat();
        insta::assert_snapshot!(format!("classics-{id}"), text, id);
    }
}

#[test]
fn each_presets_soup_is_gollys() {
    if !has_tool("bgolly") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    // Golly has no Margolus rules, and the tables are compared with its own elsewhere.
    let is_native =
        |preset: &&Preset| !preset.rule.is_from_file() && preset.rule.spatial_period() == 1;
    for Preset { id, rule, .. } in Preset::all().iter().filter(is_native) {
        let file = folder.path().join(format!("{id}.rle"));
        fs::write(&file, ca(["convert", "soup", "-r", id]).stdout()).unwrap();
        let algorithm = match (rule.range(), rule.states()) {
            (1, 2) => "QuickLife",
            (1, _) => "Generations",
            _ => "Larger than Life",
        };
        for generations in GENERATIONS {
            assert_agrees_with_golly(&file, algorithm, generations);
        }
    }
}

#[test]
fn every_name_leads_to_its_own_preset() {
    let mut rules = HashSet::new();
    for preset in Preset::all() {
        assert!(rules.insert(preset.rule.fingerprint()), "{} repeats a rule", preset.id);
        assert!(!preset.description.is_empty(), "{} has no description", preset.id);
        for name in [&preset.id, &preset.name].into_iter().chain(&preset.aliases) {
            let found = Resolver::new().rule(&name.to_uppercase()).unwrap();
            assert_eq!(found.preset.map(|it| it.id).as_ref(), Some(&preset.id), "{name}");
        }
    }
}

#[test]
fn every_name_leads_to_its_own_pattern() {
    for BuiltinPattern { id, .. } in BuiltinPattern::all() {
        let input = Resolver::new().pattern(id).unwrap();
        assert!(input.notes.is_empty() && !input.metadata.comments.is_empty(), "{id}");
        let title = input.metadata.name.expect(id);
        assert_eq!(BuiltinPattern::named(&title).map(|it| it.id), Some(id));
    }
}

/// Each row is to be read against the pattern's description.
#[test]
fn each_pattern_does_what_it_says() {
    let row = |BuiltinPattern { id, .. }| {
        let Input { rule, metadata, .. } = Resolver::new().pattern(id).unwrap();
        // What has no proof takes all the work that it is given, and one puffer needs much.
        let work = if id == "puffer-2" { 1 << 23 } else { 1 << 21 };
        let fate = fate(&mut classifier(&rule), id, &rule, Limits::default().with_work(work));
        format!("{fate}{:18} {}\n", "", metadata.comments.lines().next().unwrap())
    };
    insta::assert_snapshot!(BuiltinPattern::all().map(row).collect::<String>());
}

#[test]
fn lists_show_everything() {
    let rules = ca(["list", "rules"]).json_lines();
    assert_eq!(rules.len(), Preset::all().len());
    assert!(rules.iter().any(|line| line["id"] == "maze" && line["rule"] == "B3/S12345"));
    let patterns = ca(["list", "patterns"]).json_lines();
    assert_eq!(patterns.len(), BuiltinPattern::all().count());
    assert!(patterns.iter().any(|line| line["id"] == "lidka" && line["population"] == 13));
    insta::assert_snapshot!(ca(["list", "patterns", "-r", "maze"]).run().transcript());
}

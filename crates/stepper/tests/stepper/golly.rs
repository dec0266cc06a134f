//! The tile engine against Golly's batch program, on random rules and grids.

use std::process::Command;
use std::{env, fs, io};

use ca_pattern::{Cells, Format, Metadata, Pattern, Writer};
use ca_rule::Rule;
use ca_stepper::{Budget, EngineKind};
use proptest::prelude::*;

use crate::samples::{self, rule, seeded, soup};
use crate::tiles::stepper;

/// Golly 5's batch program, for what the packaged 3.3 lacks.
const GOLLY_5: &str = "CA_BGOLLY5";

/// A rule as Golly is given it.
struct Given<'a> {
    algorithm: &'a str,
    text: &'a str,
    file: &'a str,
    program: &'a str,
}

/// What Golly makes of the cells, moved to the origin. `None` if it is not installed.
fn golly(given: &Given, states: u16, cells: &Cells, generations: u32) -> Option<Cells> {
    let Given { algorithm, text: rule_text, file, program } = *given;
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Sample.rule"), file).unwrap();
    let (input, output) = (folder.path().join("in.rle"), folder.path().join("out.rle"));
    let mut metadata = Metadata::default();
    (metadata.rule, metadata.multi_state) = (Some(rule_text.into()), states > 2);
    let pattern = Pattern::from(cells.clone());
    Writer::new(Format::Rle, &pattern, &metadata)
        .unwrap()
        .write_to(&mut fs::File::create(&input).unwrap())
        .unwrap();
    let generations = generations.to_string();
    let mut command = Command::new(program);
    command.arg("-s").arg(folder.path().join(""));
    command.args(["-q", "-q", "-a", algorithm, "-m", &generations, "-o"]).args([&output, &input]);
    let run = match command.output() {
        Err(error)
            if error.kind() == io::ErrorKind::NotFound
                && env::var_os("CA_REQUIRE_TOOLS").is_none() =>
        {
            // Straight to the stream, which the test harness does not capture.
            static SAID: std::sync::Once = std::sync::Once::new();
            SAID.call_once(|| {
                drop(io::Write::write_all(&mut io::stderr(), b"skipped: bgolly is not installed\n"))
            });
            return None;
        }
        run => run.expect("bgolly runs"),
    };
    let saved = fs::read(output).unwrap_or_else(|_| panic!("{rule_text}: {run:?}"));
    let document = ca_pattern::read(&saved).remove(0).unwrap();
    Some(document.pattern.to_cells().unwrap().at_origin())
}

/// Golly reads the rule as it is given here, so its spelling is tested too.
fn assert_agrees(algorithm: &str, rule_text: &str, seed: u64, generations: u32) {
    let given = Given { algorithm, text: rule_text, file: "", program: "bgolly" };
    assert_runs_alike(&rule(rule_text), &given, seed, generations);
}

fn assert_file_agrees(rule: &Rule, file: &str, seed: u64, generations: u32) {
    let text = format!("Sample{}", rule.grid());
    let given = Given { algorithm: "RuleLoader", text: &text, file, program: "bgolly" };
    assert_runs_alike(rule, &given, seed, generations);
}

fn assert_agrees_with_golly_5(algorithm: &str, text: &str, seed: u64, generations: u32) {
    let Ok(program) = env::var(GOLLY_5) else {
        static SAID: std::sync::Once = std::sync::Once::new();
        return SAID.call_once(|| {
            drop(io::Write::write_all(
                &mut io::stderr(),
                format!("skipped: {GOLLY_5} is not set\n").as_bytes(),
            ))
        });
    };
    for spelling in [text, &rule(text).to_string()] {
        let given = Given { algorithm, text: spelling, file: "", program: &program };
        assert_runs_alike(&rule(text), &given, seed, generations);
    }
}

fn assert_runs_alike(rule: &Rule, given: &Given, seed: u64, generations: u32) {
    let cells = soup(rule, seed, 12 + 2 * i64::from(rule.range()));
    let Some(expected) = golly(given, rule.states(), &cells, generations) else { return };
    let mut field = stepper(rule, EngineKind::Tiles, None, 1).field();
    field.load(&cells, 0).unwrap();
    field.advance(generations.into(), &Budget::default()).unwrap();
    assert!(
        field.cells().at_origin() == expected,
        "{} {} from {}",
        given.text,
        given.file,
        cells.to_rle()
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn two_state_rules(text in samples::two_state_rule(), grid in samples::grid(), seed: u64, generations in 1..70_u32) {
        assert_agrees("QuickLife", &(text + &grid), seed, generations);
    }
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn generations_rules(text in samples::generations_rule(), grid in samples::grid(), seed: u64, generations in 1..30_u32) {
        assert_agrees("Generations", &rule(&(text + &grid)).to_string(), seed, generations);
    }

    #[test]
    fn ranged_rules(text in prop_oneof![samples::ranged_rule(9), samples::ranged_rule(70)], grid in "(:[PT](15|20)[0-9],(14|26)[0-9])?", seed: u64, generations in 1..6_u32) {
        assert_agrees("Larger than Life", &(text.clone() + &grid), seed, generations);
        assert_agrees("Larger than Life", &rule(&(text + &grid)).to_string(), seed, 1);
    }

    #[test]
    fn rule_tables(grid in samples::grid(), seed: u64, generations in 1..12_u32) {
        let file = samples::rule_table(seed);
        let rule = Rule::from_rule_file("Sample", &file).unwrap().on_grid(&grid).unwrap();
        assert_file_agrees(&rule, &file, seed, generations);
        assert_file_agrees(&rule, &rule.to_rule_file("Sample").unwrap(), seed, generations);
    }

    #[test]
    fn exported_rules(text in prop_oneof![samples::two_state_rule(), "B[1-4]{2}/S[0-4]{2}(/[3-9]|History)"], seed: u64) {
        if let Some(file) = rule(&text).to_rule_file("Sample") {
            assert_file_agrees(&rule(&text), &file, seed, 9);
        }
    }

    #[test]
    fn marked_rules(text in "B[1-4]{2}/S[0-4]{2}[HV]?(History|Super|Investigator)", grid in samples::grid(), seed: u64, generations in 1..12_u32) {
        assert_agrees_with_golly_5("Super", &(text + &grid), seed, generations);
    }

    #[test]
    fn weighted_rules(text in samples::weighted_rule(), grid in "(:[PT](15|20)[02468],(14|26)[02468])?", seed: u64, generations in 1..5_u32) {
        // Golly inverts the background as if no weight were negative or on the centre.
        prop_assume!(!(rule(&text).has_b0() && text.contains(['W', 'G'])));
        assert_agrees_with_golly_5("Larger than Life", &(text + &grid), seed, generations);
    }

    #[test]
    fn short_map_rules(table in "[A-P]([A-Za-z0-9+/]{4}|[A-Za-z0-9+/]{20})[AQgw]", seed: u64) {
        assert_agrees("QuickLife", &format!("MAP{table}"), seed, 9);
        assert_agrees("Generations", &format!("MAP{table}/4"), seed, 9);
    }
}

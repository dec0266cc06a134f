//! The tile engine against Golly's batch program, on random rules and grids.

use std::process::Command;
use std::{env, fs, io};

use ca_pattern::{Cells, Format, Metadata, Pattern, Writer};
use ca_stepper::{Budget, EngineKind};
use proptest::prelude::*;

use crate::samples::{self, rule, seeded, soup};
use crate::tiles::stepper;

/// What Golly makes of the cells, moved to the origin. `None` if it is not installed.
fn golly(algorithm: &str, rule_text: &str, cells: &Cells, generations: u32) -> Option<Cells> {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("in.rle"), folder.path().join("out.rle"));
    let mut metadata = Metadata::default();
    (metadata.rule, metadata.multi_state) = (Some(rule_text.into()), rule(rule_text).states() > 2);
    let pattern = Pattern::from(cells.clone());
    Writer::new(Format::Rle, &pattern, &metadata)
        .unwrap()
        .write_to(&mut fs::File::create(&input).unwrap())
        .unwrap();
    let generations = generations.to_string();
    let mut command = Command::new("bgolly");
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
    let rule = rule(rule_text);
    let cells = soup(&rule, seed, 12 + 2 * i64::from(rule.range()));
    let Some(expected) = golly(algorithm, rule_text, &cells, generations) else { return };
    let mut field = stepper(&rule, EngineKind::Tiles, None, 1).field();
    field.load(&cells, 0).unwrap();
    field.advance(generations.into(), &Budget::default()).unwrap();
    assert!(field.cells().at_origin() == expected, "{rule_text} from {}", cells.to_rle());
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
    fn short_map_rules(table in "[A-P]([A-Za-z0-9+/]{4}|[A-Za-z0-9+/]{20})[AQgw]", seed: u64) {
        assert_agrees("QuickLife", &format!("MAP{table}"), seed, 9);
        assert_agrees("Generations", &format!("MAP{table}/4"), seed, 9);
    }
}

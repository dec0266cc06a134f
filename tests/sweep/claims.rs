//! `ca check`.

use std::fs;

use ca_workbench::Preset;
use tempfile::TempDir;

use crate::support::{Outcome, ca};

struct RuleFile(TempDir);

impl RuleFile {
    fn new(text: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("mine.toml"), text).unwrap();
        Self(folder)
    }

    fn of_life(claims: &str) -> Self {
        Self::new(&format!("rule = \"B3/S23\"\n{claims}"))
    }

    fn check(&self, flags: &[&str]) -> Outcome {
        ca(["check", "mine.toml"].iter().chain(flags)).dir(self.0.path()).run()
    }

    fn text(&self) -> String {
        fs::read_to_string(self.0.path().join("mine.toml")).unwrap()
    }
}

const WRONG: &str = r#"
# A guess.
[[claim]]
pattern = "block"
kind = 'oscillator'   # surely
# It goes somewhere.
dx = 1

[[claim]]
name = "a blinker turns"
pattern = "3o!"
gens = 1
cells = "o$2o!" # from memory
y = 0

[[claim]] # nothing yet
pattern = "glider"
"#;

#[test]
fn every_preset_has_claims_and_they_hold() {
    let verdicts =
        ca(["check"].into_iter().chain(Preset::all().iter().map(|it| &*it.id))).json_lines();
    assert!(verdicts.iter().all(|verdict| verdict["status"] == "holds"));
    for preset in Preset::all() {
        assert!(verdicts.iter().any(|verdict| verdict["file"] == *preset.id), "{}", preset.id);
    }
}

#[test]
fn a_false_claim_shows_its_difference() {
    insta::assert_snapshot!(RuleFile::of_life(WRONG).check(&[]).exits(1).transcript());
}

#[test]
fn an_update_records_results_and_keeps_everything_else() {
    let file = RuleFile::of_life(WRONG);
    file.check(&["--update"]).exits(0);
    let updated = file.text();
    insta::assert_snapshot!(updated);
    file.check(&[]).exits(0);
    file.check(&["--update"]).exits(0);
    assert_eq!(file.text(), updated);
}

#[test]
fn an_update_keeps_the_comments_of_a_field_that_no_longer_applies() {
    let file = RuleFile::of_life(
        "[[claim]]\npattern = 'o!'\ngens = 1\n# above\nx = 0 # beside\npopulation = 1\n",
    );
    file.check(&["--update"]).exits(0);
    assert!(file.text().ends_with("# above\n# beside\npattern = 'o!'\ngens = 1\npopulation = 0\n"));
}

#[test]
fn an_update_keeps_windows_line_ends() {
    let file =
        RuleFile::new("\u{feff}rule = 'B3/S23'\r\n[[claim]]\r\npattern = '3o!'\r\nperiod = 3\r\n");
    file.check(&["--update"]).exits(0);
    assert_eq!(
        file.text(),
        "\u{feff}rule = 'B3/S23'\r\n[[claim]]\r\npattern = '3o!'\r\nperiod = 2\r\n"
    );
}

#[test]
fn whatever_is_recorded_reads_back() {
    for (rule, pattern, gens) in [
        ("B3/S23", "glider", "'2^80'"),
        ("B3/S23", "r-pentomino", "400"),
        ("B3/S23", "diehard", "130"),
        ("B3/S23:T8,8", "glider", "15"),
        ("B2/S/3", "2o!", "5"),
        ("B03/S23", "glider", "3"),
    ] {
        let file = RuleFile::new(&format!(
            "rule = '{rule}'\nclaim = [{{ pattern = '{pattern}', gens = {gens} }}]\n"
        ));
        file.check(&[]).exits(1);
        file.check(&["--update"]).exits(0);
        assert!(file.text().contains("cells = "), "{}", file.text());
        file.check(&[]).exits(0);
    }
}

#[test]
fn a_file_of_version_1_with_every_field_is_still_read() {
    let file = RuleFile::new(include_str!("../fixtures/rule-v1.toml"));
    assert_eq!(file.check(&["--json"]).exits(0).json_lines()[0]["status"], "holds");
}

#[test]
fn a_pattern_file_is_found_beside_the_rule_file() {
    let file = RuleFile::of_life("[[claim]]\npattern = 'thing.cells'\nperiod = 2\n");
    fs::write(file.0.path().join("thing.cells"), "OOO\n").unwrap();
    ca(["check"]).arg(file.0.path().join("mine.toml")).run().exits(0);
}

#[test]
fn a_fate_that_is_not_found_is_neither_false_nor_recorded() {
    let file =
        RuleFile::of_life("[[claim]]\npattern = 'acorn'\nmax_gens = 50\nkind = 'escaping'\n");
    let before = file.text();
    assert!(file.check(&[]).exits(3).stdout.contains("undecided"));
    file.check(&["--update"]).exits(3);
    assert_eq!(file.text(), before);
}

#[test]
fn an_undecided_claim_in_one_file_does_not_hide_a_false_one_in_another() {
    let wrong = RuleFile::of_life("[[claim]]\npattern = 'blinker'\nperiod = 3\n");
    let undecided = RuleFile::of_life("[[claim]]\npattern = 'acorn'\nmax_gens = 50\n");
    undecided.check(&[]).exits(3);
    undecided.check(&[wrong.0.path().join("mine.toml").to_str().unwrap()]).exits(1);
}

#[test]
fn bad_claims_name_their_place() {
    for (field, cause) in [
        ("perod = 2", "unknown field `perod`"),
        ("period = -2", "expected a count"),
        ("kind = 'ship'", "spaceship"),
        ("dx = true", "expected an integer"),
        ("population = 3", "needs `gens`"),
        ("cells = '3q?!'\ngens = 1", "line 4"),
    ] {
        let file = RuleFile::of_life(&format!("[[claim]]\npattern = 'block'\n{field}\n"));
        file.check(&["--update"]).exits(2).says(cause).says("mine.toml, line 4");
    }
    RuleFile::of_life("[[claim]]\npattern = 'glidr'\n").check(&[]).exits(2).says("glider");
    ca(["check", "life", "--update"]).run().exits(2).says("built-in");
}

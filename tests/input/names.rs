//! The names that people paste for rules.

use ca_workbench::Resolver;

use crate::support::ca;

#[test]
fn punctuation_and_case_tell_rules_apart() {
    let rule = |name| Resolver::new().rule(name).map(|named| named.rule.to_string()).ok();
    for (name, spelling) in [
        ("Conway", "B3/S23"),
        ("conway++", "B3/S234c"),
        ("Conway--", "B3/S2-ei3"),
        ("Vote 4/5", "B4678/S35678"),
        ("Day &amp; Night", "B3678/S34678"),
        ("dry_life:T8,8", "B37/S23:T8,8"),
        ("LeapLifeHistory", "B2n3/S23-q"),
    ] {
        assert_eq!(rule(name).as_deref(), Some(spelling), "{name}");
    }
    assert_ne!(rule("BoatLife").unwrap(), rule("boatLife").unwrap());
    assert_eq!([rule("BOATLIFE"), rule("Life+"), rule("Life-")], [None, None, None]);
}

#[test]
fn a_name_with_two_meanings_keeps_the_presets_and_says_so() {
    let outcome = ca(["convert", "x = 1, y = 1, rule = Bugs\no!"]).run().exits(0);
    assert!(outcome.says("LifeViewer means B3567/S15678").stdout.contains("rule = R5,"));
}

#[test]
fn a_known_name_that_cannot_be_run_gives_its_rule() {
    ca(["run", "glider", "-r", "PCA_1"]).run().exits(2).says("2PCA4,0,4,8");
}

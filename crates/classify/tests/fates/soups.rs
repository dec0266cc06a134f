//! Whatever is proven about a random soup must hold in a simulation that goes far beyond.

use std::collections::BTreeSet;

use ca_classify::{Kind, Limits};

use crate::support::*;

fn check_soups(rules: &[&str], soups: u64, side: i64) -> BTreeSet<Kind> {
    let mut kinds = BTreeSet::new();
    for rule in rules {
        let mut lab = Lab::new(rule);
        for seed in 0..soups {
            let start = soup(&mut fastrand::Rng::with_seed(seed), side - seed as i64 % 3);
            let fate = lab.classify_within(&start, Limits::default().with_work(20_000));
            if fate.proven {
                assert_holds(&lab, &start, &fate);
                kinds.insert(fate.kind);
            }
        }
    }
    kinds
}

#[track_caller]
fn assert_includes(found: &BTreeSet<Kind>, expected: &[Kind]) {
    assert!(expected.iter().all(|kind| found.contains(kind)), "only {found:?} were tested");
}

#[test]
fn in_totalistic_rules() {
    let rules = [LIFE, "B36/S23", "B3678/S34678", "B368/S245", "B36/S125", "B35/S236", "B38/S23"];
    let kinds = check_soups(&rules, 24, 9);
    assert_includes(&kinds, &[Kind::Extinct, Kind::StillLife, Kind::Oscillator, Kind::Escaping]);
}

#[test]
fn in_isotropic_hexagonal_and_von_neumann_rules() {
    let rules = ["B3/S2-i34q", "B2-a/S12", "B2in3/S123a", "B2/S34H", "B245/S3H", "B2/S013V"];
    assert_includes(&check_soups(&rules, 24, 8), &[Kind::Oscillator, Kind::Escaping]);
}

#[test]
fn where_the_background_is_alive_or_flashes() {
    let rules = ["B0123478/S01234678", "B017/S1", "B026/S1", "B013568/S01", "B01346/S023"];
    assert_includes(&check_soups(&rules, 16, 7), &[Kind::Oscillator, Kind::Escaping]);
}

#[test]
fn in_generations_rules() {
    let rules = ["B2/S/C3", "B2/S345/C4", "B34/S12/C3", "B3/S23/C5", "B2/S2/C8"];
    let kinds = check_soups(&rules, 24, 5);
    assert_includes(&kinds, &[Kind::Extinct, Kind::Spaceship, Kind::Escaping]);
}

#[test]
fn in_larger_than_life() {
    let rules = ["R2,C0,M1,S6..9,B7..8,NM", "R2,C2,S5-9,B7-8", "R5,C0,M1,S34..58,B34..45,NM"];
    assert_includes(&check_soups(&rules, 8, 12), &[Kind::Extinct, Kind::StillLife]);
}

#[test]
fn in_wolfram_rules() {
    let kinds = check_soups(&["W2", "W4", "W6", "W20", "W24", "W40", "W184"], 6, 4);
    assert_includes(&kinds, &[Kind::Puffer]);
}

#[test]
fn in_random_rules_with_no_symmetry() {
    let mut random = fastrand::Rng::with_seed(3);
    let life = ca_rule::Rule::life();
    let mut mutant = || {
        let mut flips = |index: usize| index.count_ones() > 2 && random.u8(..) < 16;
        let table =
            ca_rule::Table::from_fn(|index| life.table().unwrap().get(index) != flips(index));
        ca_rule::Rule::from(table).to_string()
    };
    let rules: Vec<String> = (0..16).map(|_| mutant()).collect();
    let kinds = check_soups(&rules.iter().map(String::as_str).collect::<Vec<_>>(), 8, 7);
    assert_includes(&kinds, &[Kind::Oscillator, Kind::Escaping]);
}

#[test]
fn what_was_classified_before_changes_nothing() {
    let limits = Limits::default().with_work(3000);
    let mut warm = Lab::new(LIFE);
    for seed in 0..24 {
        let start = soup(&mut fastrand::Rng::with_seed(seed), 12);
        let fates =
            [warm.classify_within(&start, limits), Lab::new(LIFE).classify_within(&start, limits)];
        let [seasoned, fresh] = fates.map(|it| (it.kind, it.preperiod, it.generations, it.objects));
        assert_eq!(seasoned, fresh);
    }
}

//! A tally, which takes the fast path, against the classifier on each whole soup.

use std::collections::BTreeMap;
use std::ops::Range;

use ca_census::{Census, Recipe, Tally};
use ca_classify::Kind;
use ca_rule::Rule;
use ca_stepper::{Budget, Options, SimdLevel};

const BILLIARD_BALLS: &str = "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15";

fn census(rule: &str, symmetry: &str, options: Options) -> Census {
    let mut recipe = Recipe::new(rule.parse().unwrap(), "reference_");
    recipe.symmetry = symmetry.parse().unwrap();
    Census::new(recipe, options).unwrap()
}

fn counts(tally: &Tally) -> BTreeMap<String, u64> {
    tally.objects().iter().map(|(code, find)| (code.clone(), find.count)).collect()
}

#[track_caller]
fn check(rule: &str, symmetry: &str, soups: Range<u64>) {
    let (census, budget) = (census(rule, symmetry, Options::default()), Budget::default());
    let (mut objects, mut lifespans) = (BTreeMap::new(), Vec::new());
    for soup in soups.clone() {
        let outcome = census.outcome(soup, &budget).unwrap();
        lifespans.push(outcome.lifespan.unwrap_or_else(|| panic!("{rule}: {soup} is unsettled")));
        for (code, count) in outcome.objects {
            *objects.entry(code).or_default() += count;
        }
    }
    let tally = census.tally(soups, &budget).unwrap();
    assert_eq!(counts(&tally), objects, "{rule} {symmetry}");
    lifespans.sort_by(|a, b| b.cmp(a));
    let longest: Vec<_> = tally.longest().iter().map(|long| long.lifespan).collect();
    assert_eq!(longest, lifespans[..Tally::LONGEST], "{rule} {symmetry}");
}

#[test]
fn life() {
    check("B3/S23", "C1", 0..600);
}

#[test]
fn symmetric_and_wide_soups() {
    for symmetry in ["C2_4", "D2_+1", "D4_x1", "D8_1", "1x256", "iC1"] {
        check("B3/S23", symmetry, 0..25);
    }
}

#[test]
fn other_rules() {
    let rules = [
        "B368/S245",
        "B3678/S34678",
        "B36/S125",
        "B3/S2-i34q",
        "B2-a/S12",
        "B2/S34H",
        "B0123478/S01234678",
    ];
    for rule in rules {
        check(rule, "C1", 0..40);
    }
    // The background flashes. Soup 17 is the first that does not settle.
    check("B017/S1", "C1", 0..17);
}

#[test]
fn generations_rules() {
    check("B3/S23/C3", "C1", 0..200);
    check("B3/S23/C6", "C2_1", 0..40);
    check("B3/S23/C9", "C1", 0..20);
}

#[test]
fn finite_grids() {
    let rules = ["B3/S23:T32,32", "B3/S12345:P20,20", "B3/S12345:K24*,20", "B3/S23/C3:S20"];
    for rule in rules {
        check(rule, "C1", 0..20);
    }
}

#[test]
fn alternating_margolus_and_table_rules() {
    let rules = [
        "B3/S23|B3/S238",
        "B3/S23|B36/S125",
        "B3/S23Investigator",
        BILLIARD_BALLS,
        "M0,8,4,0,2,0,0,7,1,0,0,11,0,13,14,15",
        "M0,8,4,0,2,0,0,7,1,0,0,11,0,13,14,15:T20,20",
        "R1,C2,S4-6,B4,NL:T20,20",
    ];
    for rule in rules {
        check(rule, "C1", 0..10);
    }
}

#[test]
fn a_table_or_trails_leave_the_census_of_life() {
    let table = Rule::from_rule_file("T", &Rule::life().to_rule_file("T").unwrap()).unwrap();
    let [life, table, history] =
        [Rule::life(), table, "B3/S23History".parse().unwrap()].map(|rule| {
            let census = Census::new(Recipe::new(rule, "reference_"), Options::default()).unwrap();
            census.tally(0..40, &Budget::default()).unwrap()
        });
    assert_eq!((table.objects(), table.longest()), (life.objects(), life.longest()));
    assert_eq!(history, life);
}

#[test]
fn rules_without_a_quick_path() {
    for rule in ["R2,C0,M1,S7..11,B8..9,NM", "B3/S23:T0,32"] {
        check(rule, "C1", 0..12);
    }
}

#[test]
fn a_replicator_has_the_label_that_apgsearch_gives() {
    // apgsearch 5.2 calls all three zz_LINEAR: their power is just over its limit for zz_REPLICATOR.
    let census = census("B36/S23", "C1", Options::default());
    for soup in [428, 5953, 8362] {
        let tally = census.tally(soup..soup + 1, &Budget::default()).unwrap();
        assert_eq!(counts(&tally), [("zz_LINEAR".to_owned(), 1)].into(), "{soup}");
    }
}

#[test]
fn threads_and_instructions_change_nothing() {
    let tally = |threads, simd| {
        let mut options = Options::default();
        (options.threads, options.simd) = (threads, Some(simd));
        census("B36/S23", "C1", options).tally(0..120, &Budget::default()).unwrap()
    };
    let expected = tally(1, SimdLevel::Portable);
    for level in SimdLevel::available() {
        assert_eq!(tally(3, level), expected, "{level:?}");
    }
}

#[test]
fn soups_that_explode_are_counted_and_listed() {
    let census = census("B2/S", "C1", Options::default());
    let tally = census.tally(5..8, &Budget::default()).unwrap();
    assert_eq!((tally.soups(), tally.unsettled()), (3, 3));
    assert_eq!(tally.unsettled_soups(), [5, 6, 7]);
    assert_eq!(counts(&tally), [("zz_QUADRATIC".to_owned(), 3)].into());
    assert_eq!(census.outcome(5, &Budget::default()).unwrap().kind, Kind::Growing);
}

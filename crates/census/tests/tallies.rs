//! Merging tallies, stopping early, and the file format.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use ca_census::{Census, MergeError, Recipe, SoupSet, Tally, shard};
use ca_pattern::Cells;
use ca_rule::Rule;
use ca_stepper::{Budget, Options, Stop};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const VERSION_1: &str = include_str!("fixtures/version-1.json");
const VERSION_2: &str = include_str!("fixtures/version-2.json");

static LIFE: LazyLock<Census> = LazyLock::new(|| census(Recipe::new(Rule::life(), "reference_")));

fn census(recipe: Recipe) -> Census {
    Census::new(recipe, Options::default()).unwrap()
}

fn tally(soups: Range<u64>) -> Tally {
    LIFE.tally(soups, &Budget::default()).unwrap()
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(6);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn shards_merge_in_any_order_to_one_run(
        order in (1..6_u64).prop_flat_map(|count| Just(Vec::from_iter(0..count)).prop_shuffle())
    ) {
        let mut total = Tally::new(LIFE.recipe().clone());
        for &index in &order {
            let part = tally(shard(&(7..50), index, order.len() as u64).unwrap());
            total.merge(&Tally::from_json(&part.to_json()).unwrap()).unwrap();
        }
        prop_assert_eq!(total.to_json(), tally(7..50).to_json());
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_difference_of_sets_holds_the_right_soups(ends in [0..12_u64, 0..12, 0..12, 0..12, 0..12, 0..12]) {
        let [a, b, c] = [0, 2, 4].map(|at| ends[at]..ends[at + 1]);
        let inner = SoupSet::from(b.clone()).without(&c.clone().into());
        let set = SoupSet::from(a.clone()).without(&inner);
        let holds = |soup: &u64| a.contains(soup) && (!b.contains(soup) || c.contains(soup));
        prop_assert!((0..13).all(|soup| set.contains(soup) == holds(&soup)));
        prop_assert_eq!(set.len(), (0..13).filter(holds).count() as u64);
    }

    #[test]
    fn a_damaged_file_is_refused_or_stays_whole(at in 0..VERSION_1.len(), byte in 0x20..0x7f_u8) {
        let mut json = VERSION_1.to_owned();
        json.replace_range(at..=at, &char::from(byte).to_string());
        if let Ok(tally) = Tally::from_json(&json) {
            prop_assert_eq!(Tally::from_json(&tally.to_json()).unwrap(), tally);
        }
    }
}

#[test]
fn overlaps_and_other_recipes_are_refused() {
    let mut total = tally(0..10);
    let overlap = total.merge(&tally(8..12)).unwrap_err();
    assert_eq!(overlap, MergeError::Overlap((8..10).into()));
    let other = census(Recipe::new(Rule::life(), "other")).tally(10..11, &Budget::default());
    let mismatch = total.merge(&other.unwrap()).unwrap_err();
    assert_eq!(mismatch.to_string(), r#"its seed is "other", not "reference_""#);
    assert_eq!(total, tally(0..10));
}

#[test]
fn gaps_lie_between_tallies_and_within_the_plan() {
    let mut total = tally(2..4);
    total.merge(&tally(5..8)).unwrap();
    total.plan(2..20);
    assert_eq!(total.gaps().to_string(), "4, 8 to 19");
}

#[test]
fn a_stopped_run_continues_to_the_same_tally() {
    let cancel = Arc::new(AtomicBool::new(false));
    let budget = Budget::default().with_cancel(cancel.clone());
    let mut partial = Tally::new(LIFE.recipe().clone());
    let stopped = LIFE.extend(&mut partial, 0..60, &budget, |_| {
        cancel.store(true, Ordering::Relaxed);
        ControlFlow::Continue(())
    });
    assert_eq!((stopped, partial.soups()), (Err(Stop::Interrupted), 1));
    while !partial.gaps().is_empty() {
        LIFE.extend(&mut partial, 0..60, &Budget::default(), |_| ControlFlow::Break(())).unwrap();
    }
    assert_eq!(partial, tally(0..60));
}

#[test]
fn version_1_opens_and_continues() {
    let mut old = Tally::from_json(VERSION_1).unwrap();
    assert_eq!((old.soups(), old.gaps().to_string()), (3, "3 to 5".to_owned()));
    assert_eq!(old.objects()["xs4_33"].samples, [0, 1, 2]);
    assert_eq!(old.to_json(), VERSION_1.trim_end().replace(r#""version":1"#, r#""version":2"#));
    old.merge(&tally(3..6)).unwrap();
    assert_eq!(old, tally(0..6));
}

#[test]
fn version_1_keeps_its_labels_and_its_hexagonal_soups_apart() {
    let json = VERSION_1.replace("xs7_2596", "zz_LINEAR").replace("B3/S23", "B2/S34H");
    let old = Tally::from_json(&json).unwrap();
    assert_eq!((old.objects()["zz_v1_LINEAR"].count, old.objects().len()), (3, 11));
    assert_eq!(old.soup(2), Some(ca_census::soup("reference_", 2, Default::default())));
    assert_eq!(Tally::from_json(&old.to_json()).unwrap(), old);
}

#[test]
fn version_2_holds_the_samples_of_a_stream() {
    let soups = ["3o!", "bo$2bo$3o!"].map(|rle| Cells::from_rle(rle).unwrap().translated(-4, 7));
    let census = census(Recipe::streamed(Rule::life()));
    let mut tally = Tally::new(census.recipe().clone());
    let go_on = |_: &Tally| ControlFlow::Continue(());
    census.extend_with(&mut tally, 5, &soups, &Budget::default(), go_on).unwrap();
    assert_eq!(tally.to_json(), VERSION_2.trim_end());
    assert_eq!(Tally::from_json(VERSION_2).unwrap().soup(6).as_ref(), Some(&soups[1]));
    assert!(Tally::from_json(&VERSION_2.replace(r#""6":"#, r#""7":"#)).is_err());
}

#[test]
fn faults_are_named() {
    let faults = [
        (r#""version":1"#, r#""version":3"#, "version 3"),
        (r#""soups":3"#, r#""soups":4"#, "`done` holds 3"),
        ("[[0,3]]", "[[0,2],[1,2]]", "overlap"),
        (r#""unsettled":0"#, r#""unsettled":1"#, "`unsettled_soups`"),
        ("xs4_33", "=1+1", "not an apgcode"),
        ("B3/S23", "B9", "`rule`"),
        (r#""seed""#, r#""seat""#, "missing field `seed`"),
    ];
    for (right, wrong, expected) in faults {
        let error = Tally::from_json(&VERSION_1.replace(right, wrong)).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn parts_that_skip_short_lives_merge_to_one_run() {
    let (mut total, mut listed) = (tally(0..40), 0);
    for start in [40, 80, 120] {
        let floor = total.lifespan_to_rank();
        let part = LIFE.tally_part(start..start + 40, floor, &Budget::default()).unwrap();
        listed += part.longest().len();
        total.merge(&Tally::from_json(&part.to_json()).unwrap()).unwrap();
    }
    assert_eq!(total.to_json(), tally(0..160).to_json());
    assert!(listed < 3 * Tally::LONGEST);
}

#[test]
fn a_rule_file_is_known_by_what_it_does() {
    let tally_in = |rule: &str, name: &str, soups| {
        let text = rule.parse::<Rule>().unwrap().to_rule_file(name).unwrap();
        let rule = Rule::from_rule_file(name, &text).unwrap().on_grid(":T20,20").unwrap();
        let tally = census(Recipe::new(rule, "s")).tally(soups, &Budget::default()).unwrap();
        Tally::from_json(&tally.to_json()).unwrap()
    };
    let mut total = tally_in("B3/S23", "Foo", 0..2);
    let refusal = total.merge(&tally_in("B36/S23", "Foo", 2..4)).unwrap_err();
    assert_eq!(refusal.to_string(), "its rule is another Foo:T20,20, not this one");
    total.merge(&tally_in("B3/S23", "Bar", 2..4)).unwrap();
    let spelled = census(Recipe::new("B3/S23:T20,20".parse().unwrap(), "s"));
    assert_eq!(total.objects(), spelled.tally(0..4, &Budget::default()).unwrap().objects());
}

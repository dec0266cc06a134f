use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use ca_classify::Kind;
use ca_pattern::{Cell, Cells};
use ca_rule::{Counts, Neighbourhood, Rule, Table};
use ca_stepper::{Budget, Stop};
use ca_sweep::{Group, Options, RuleRange, Space, Summary, Sweep};
use proptest::prelude::*;

use crate::{evolution, picture, recurrence, rule, seeded, square};

const GLIDER: &str = ".o./..o/ooo";
const R_PENTOMINO: &str = ".oo/oo./.o.";

fn lasting(generations: u32) -> Options {
    let mut options = Options::default();
    options.generations = generations;
    options
}

fn between(space: Space, min: &Rule, max: &Rule) -> RuleRange {
    RuleRange::whole(space).with_ends(Some(min), Some(max)).unwrap()
}

fn first_groups(sweep: &Sweep, most: usize) -> (Vec<Group>, Summary) {
    let mut groups = Vec::new();
    let summary = sweep.run(&Budget::default(), |group| {
        groups.push(group);
        if groups.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    (groups, summary)
}

fn sweep(cells: &Cells, range: RuleRange, options: Options) -> (Vec<Group>, Summary) {
    first_groups(&Sweep::new(cells, range, options).unwrap(), usize::MAX)
}

fn life_like(bits: u128) -> Rule {
    let counts = Counts { birth: bits as u16 & 0x1ff, survival: (bits >> 9) as u16 & 0x1ff };
    Table::from_counts(counts, Neighbourhood::Moore).into()
}

fn isotropic(bits: u128) -> Rule {
    Table::from_classes(bits).into()
}

fn class_bounds(group: &Group) -> [u128; 2] {
    [group.range.min_rule(), group.range.max_rule()]
        .map(|end| end.table().unwrap().classes().unwrap())
}

/// Checks a group's claims for one of its rules against the reference stepper.
fn assert_true_of(group: &Group, rule: &Rule, cells: &Cells, options: &Options) {
    let generations = evolution(rule, cells, options.odd, options.generations);
    let claimed = group.cycle.as_ref().map(|it| (it.preperiod, it.period, it.dx, it.dy));
    assert_eq!(claimed, recurrence(rule, &generations), "{rule} in {group:?}");
    let ends = [group.range.min_rule(), group.range.max_rule()];
    assert_eq!(group.range.spellings(), ends.map(|end| end.to_string()));
    if group.kind == Kind::Growing {
        let widths = generations.iter().map(|cells| cells.bounds().unwrap().width);
        assert!(widths.is_sorted_by(|now, next| *next == now + 2), "{rule}");
    } else {
        let least = evolution(&group.range.min_rule(), cells, options.odd, options.generations);
        assert_eq!(least, generations, "{rule} in {group:?}");
    }
}

/// Sweeps the rules that have `base` and any of the `open` transitions, and tries each alone.
fn assert_agrees_rule_by_rule(space: Space, base: u128, open: &[u32], cells: &Cells, odd: bool) {
    let spell = if space == Space::LifeLike { life_like } else { isotropic };
    let open = open.iter().fold(0, |set, transition| set | 1_u128 << transition);
    let range = between(space, &spell(base & !open), &spell(base | open));
    let mut options = lasting(7);
    options.odd = odd;
    let (groups, summary) = sweep(cells, range, options.clone());
    assert_eq!(summary.rules(), range.rules());
    let subsets =
        std::iter::successors(Some(open), |set| set.checked_sub(1).map(|less| less & open));
    for rule in subsets.map(|set| spell(base & !open | set)) {
        let holders: Vec<_> = groups.iter().filter(|group| group.range.contains(&rule)).collect();
        assert_eq!(holders.len(), 1, "{rule}");
        assert_true_of(holders[0], &rule, cells, &options);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn life_like_groups_agree_with_each_rule(
        base: u128, open in prop::collection::vec(0..18_u32, 4), bits: u64, odd: bool, b1 in 0..4,
    ) {
        let base = if b1 == 0 { base } else { base & !2 };
        assert_agrees_rule_by_rule(Space::LifeLike, base, &open, &square(bits, 4), odd);
    }

    #[test]
    fn isotropic_groups_agree_with_each_rule(
        base: [u128; 2], births in 0..9_u32, open in prop::collection::vec(0..70_u32, 3), bits: u64,
        odd: bool,
    ) {
        let open = [open, vec![births]].concat();
        assert_agrees_rule_by_rule(Space::Isotropic, base[0] & base[1], &open, &square(bits, 3), odd);
    }

    /// Wide patterns cross from one word to the next, as they grow and as they shrink.
    #[test]
    fn wide_patterns_agree_with_each_rule(base: u128, bits: [u64; 2], gap in 52..130_i64) {
        let (left, right) = (square(bits[0], 3), square(bits[1], 3).translated(gap, 1));
        let cells = left.iter().chain(right.iter()).collect();
        assert_agrees_rule_by_rule(Space::LifeLike, base & !3, &[2], &cells, false);
        assert_agrees_rule_by_rule(Space::Isotropic, base & !7, &[3], &cells, false);
    }
}

fn steady_range(cells: &str, generations: u32, apgcode: &str) -> Vec<(String, u128)> {
    let range = RuleRange::without_b0(Space::LifeLike);
    let (groups, _) = sweep(&picture(cells), range, lasting(generations));
    let is_steady = |group: &Group| {
        group.range.contains(&Rule::life())
            && group.cycle.as_ref().is_some_and(|it| it.preperiod == 0 && it.apgcode == apgcode)
    };
    groups
        .into_iter()
        .filter(is_steady)
        .map(|it| (it.range.to_string(), it.range.rules()))
        .collect()
}

#[test]
fn the_glider_and_the_blinker_have_their_published_ranges() {
    assert_eq!(steady_range(GLIDER, 4, "xq4_153"), [("B3/S23 to B3678/S0235678".into(), 256)]);
    assert_eq!(steady_range("ooo", 2, "xp2_7"), [("B3/S2 to B345678/S02345678".into(), 4096)]);
}

#[test]
fn b1_is_one_group() {
    let (groups, _) = sweep(&picture("oo"), RuleRange::without_b0(Space::LifeLike), lasting(3));
    let growing = groups.iter().filter(|group| group.kind == Kind::Growing);
    let ranges: Vec<_> = growing.map(|group| group.range.to_string()).collect();
    assert_eq!(ranges, ["B1/S to B12345678/S012345678"]);
}

#[test]
fn the_arguments_lose_no_recurrence_in_any_life_like_rule() {
    let (cells, range) = (picture(R_PENTOMINO), RuleRange::whole(Space::LifeLike));
    let mut options = lasting(6);
    options.kinds = vec![Kind::Spaceship];
    let (ships, summary) = sweep(&cells, range, options.clone());
    options.rule_by_rule = true;
    let (single_ships, single_summary) = sweep(&cells, range, options);
    let recurring = |summary: &Summary| summary.by_kind().take(4).collect::<Vec<_>>();
    assert_eq!((summary.rules(), single_summary.rules()), (1 << 18, 1 << 18));
    assert_eq!(recurring(&summary), recurring(&single_summary));
    assert!(!ships.is_empty() && summary.never_recurring() > 0);
    for single in single_ships {
        let rule = single.range.min_rule();
        assert!(ships.iter().any(|it| it.cycle == single.cycle && it.range.contains(&rule)));
    }
}

#[test]
fn what_is_proven_never_to_recur_keeps_growing() {
    let range = between(Space::Isotropic, &rule("B/S"), &rule("B1e2aci3i/S01e2a"));
    let (cells, mut proven) = (picture("oo./o.o"), 0);
    for group in sweep(&cells, range, lasting(8)).0.iter().filter(|group| group.never_recurs) {
        let mut options = lasting(60);
        options.rule_by_rule = true;
        assert!(sweep(&cells, group.range, options).0.iter().all(|single| single.cycle.is_none()));
        proven += usize::from(group.kind == Kind::Unknown);
    }
    assert!(proven > 0);
}

#[test]
fn rounds_cover_a_deep_range_exactly_once() {
    let range = between(Space::Isotropic, &rule("B/S"), &rule("B2-a345/S012345"));
    let mut options = lasting(3);
    options.max_population = Some(5);
    let (groups, summary) = sweep(&picture(GLIDER), range, options);
    assert_eq!(summary.rules(), range.rules());
    assert!(groups.iter().any(|group| group.range.rules() << 20 < range.rules()));
    let bounds: Vec<_> = groups.iter().step_by(groups.len() / 2000 + 1).map(class_bounds).collect();
    for (number, [min, max]) in bounds.iter().enumerate() {
        let overlaps = |other: &[u128; 2]| (min | other[0]) & !(max & other[1]) == 0;
        assert!(!bounds[..number].iter().any(overlaps));
    }
}

#[test]
fn a_hunt_finds_true_spaceships_in_the_same_order_on_any_number_of_threads() {
    let (cells, mut options) = (picture("ooo/.o."), lasting(12));
    options.kinds = vec![Kind::Spaceship];
    let range = RuleRange::without_b0(Space::Isotropic);
    let hunt = Sweep::new(&cells, range, options.clone()).unwrap();
    let [alone, together] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| first_groups(&hunt, 300))
    });
    assert_eq!(alone, together);
    assert!(alone.1.rules() < range.rules());
    for group in alone.0.iter().step_by(10) {
        assert_true_of(group, &group.range.max_rule(), &cells, &options);
    }
}

#[test]
fn a_flashing_background_doubles_the_period_of_an_unchanging_picture() {
    let only = rule("B012345678/S");
    let (groups, _) = sweep(&picture("o"), between(Space::LifeLike, &only, &only), lasting(4));
    assert_eq!((groups[0].kind, groups[0].cycle.as_ref().unwrap().period), (Kind::Oscillator, 2));
}

#[test]
fn a_pattern_too_large_for_the_history_still_recurs() {
    let far = picture("ooo").translated(500, 500);
    let cells = picture("ooo/.../.../.../o..").iter().chain(far.iter()).collect();
    let range = between(Space::LifeLike, &Rule::life(), &Rule::life());
    let cycle = sweep(&cells, range, lasting(9)).0.remove(0).cycle.unwrap();
    assert_eq!((cycle.preperiod, cycle.period, cycle.population), (1, 2, 6));
}

#[test]
fn nothing_is_extinct_in_every_rule() {
    let (groups, _) = sweep(&Cells::default(), RuleRange::whole(Space::Isotropic), lasting(0));
    assert_eq!(
        (groups.len(), groups[0].kind, groups[0].range.rules()),
        (1, Kind::Extinct, 1 << 102)
    );
}

#[test]
fn limits_stop_a_sweep() {
    let range = RuleRange::without_b0(Space::Isotropic);
    let run = |options, budget: &Budget| {
        let hunt = Sweep::new(&picture(GLIDER), range, options).unwrap();
        hunt.run(budget, |_| ControlFlow::Continue(())).stop()
    };
    let hurried = Budget::default().with_deadline(Instant::now() + Duration::from_millis(20));
    assert_eq!(run(lasting(100), &hurried), Some(Stop::Timeout));
    let mut cramped = lasting(100);
    cramped.max_memory = 100;
    assert_eq!(run(cramped, &Budget::default()), Some(Stop::Memory));
}

#[test]
fn refusals_name_their_cause() {
    let all = RuleRange::without_b0(Space::LifeLike);
    let ends =
        |min, max| all.with_ends(Some(&rule(min)), Some(&rule(max))).unwrap_err().to_string();
    assert!(ends("B36/S23", "B3/S2").contains("has B6, S3, which"));
    assert!(ends("B2a/S", "B2/S").contains("not Life-like"));
    assert!(ends("B3/S23:T8,8", "B3/S23").contains("bounded grid"));
    assert!(ends("B2/S/3", "B2/S").contains("two states"));
    let refusal = |cells: Cells| Sweep::new(&cells, all, lasting(1)).unwrap_err().to_string();
    assert!(refusal([Cell { x: 0, y: 0, state: 2 }].into_iter().collect()).contains("state 2"));
    assert!(refusal([(0, 0), (1 << 30, 0)].into_iter().collect()).contains("1073741825x1"));
}

/// With B1e or B2a two edges of three cells in a corner escape, and otherwise they stay in 2×2.
#[test]
fn the_arguments_can_settle_every_isotropic_rule() {
    let mut options = lasting(100);
    options.kinds = vec![Kind::Spaceship];
    let (ships, summary) =
        sweep(&picture("oo/o."), RuleRange::without_b0(Space::Isotropic), options);
    assert_eq!((ships.len(), summary.rules()), (0, 1 << 101));
    assert_eq!(summary.by_kind().take(3).map(|(_, rules)| rules).sum::<u128>(), 1 << 98);
}

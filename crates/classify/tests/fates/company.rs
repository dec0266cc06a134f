//! Advancing a pattern, turning it, or adding what it never meets changes only what it must.

use ca_classify::{Classification, Kind, Limits};
use ca_pattern::{Cells, Transform};
use ca_rule::{Rule, Table};

use crate::support::*;

/// A pre-pulsar shuttle of period 29, found by Dave Buckingham.
const P29: &str = "15bo$13b3o$12bo$12b2o2$bo$obo4bo$bo5b2o6b2o$7bo7b2o3$19b2o$7bo11b2o5b2o$\
    bo5b2o17bo$obo4bo16bobo$bo22b2o4$14bo5bo$13b3o3b3o5$13bo7bo$12bobo5bobo$13bo7bo!";
/// A glider that two pentadecathlons send back and forth.
const RELAY: &str = "2bo4bo$2ob4ob2o$2bo4bo$16bo$17b2o8bo4bo$16b2o7b2ob4ob2o$27bo4bo!";
const FIGURE_EIGHT: &str = "3o$3o$3o$3b3o$3b3o$3b3o!";
/// Found by Dean Hickerson. It moves west at c/3.
const TURTLE: &str = "b3o7bo$b2o2bob2ob2o$3b3o4bo$bo2bobo3bo$o4bo4bo$o4bo4bo$bo2bobo3bo$3b3o4bo$\
    b2o2bob2ob2o$b3o7bo!";

type Verdict = (Kind, u64, (i64, i64));

/// Each with its published period and displacement.
const SUBJECTS: [(&str, Verdict); 7] = [
    (GOSPER_GUN, (Kind::Gun, 30, (0, 0))),
    (SIMKIN_GUN, (Kind::Gun, 120, (0, 0))),
    (BLINKER_PUFFER, (Kind::Puffer, 8, (-4, 0))),
    (SPACE_RAKE, (Kind::Rake, 20, (10, 0))),
    (TURTLE, (Kind::Spaceship, 3, (-1, 0))),
    (P29, (Kind::Oscillator, 29, (0, 0))),
    (RELAY, (Kind::Oscillator, 60, (0, 0))),
];

#[track_caller]
fn verdict(fate: &Classification) -> Verdict {
    let (kind, _, period, shift) = proven(fate);
    (kind, period, shift)
}

fn engines(fate: &Classification) -> Vec<Verdict> {
    assert!(fate.proven);
    fate.engines.iter().flatten().map(|it| (it.kind, it.period, it.displacement)).collect()
}

fn emitted(fate: &Classification) -> Vec<(String, u64)> {
    let counts = fate.emits.iter().flat_map(|counts| counts.iter());
    counts.map(|(object, count)| (object.apgcode().to_owned(), count)).collect()
}

#[test]
fn advancing_and_turning_change_only_the_direction_and_the_start() {
    let (mut lab, mut random) = (Lab::new(LIFE), fastrand::Rng::with_seed(14));
    for (pattern, (kind, period, (dx, dy))) in SUBJECTS {
        let plain = lab.classify(&rle(pattern));
        for _ in 0..4 {
            let (turn, later) = (Transform::SQUARE[random.usize(..8)], random.u64(..400));
            let fate = lab.classify(&lab.run(&rle(pattern).transformed(turn), 0, later));
            let context = format!("{pattern} {turn:?} {later}");
            assert_eq!(verdict(&fate), (kind, period, turn.apply(dx, dy)), "{context}");
            assert_eq!(proven(&fate).1, proven(&plain).1.saturating_sub(later), "{context}");
            assert_eq!(
                (emitted(&fate), &fate.apgcode),
                (emitted(&plain), &plain.apgcode),
                "{context}"
            );
            assert_eq!(fate.output_period, plain.output_period, "{context}");
        }
    }
}

#[test]
fn what_an_engine_never_meets_does_not_change_it() {
    let (mut lab, mut random) = (Lab::new(LIFE), fastrand::Rng::with_seed(15));
    let [glider, lwss] = [GLIDER, LWSS].map(|ship| rle(ship).transformed(Transform::FLIP_X));
    let others = [glider, lwss, rle(TURTLE), rle(P29), rle(RELAY), rle(FIGURE_EIGHT)];
    for (pattern, (kind, period, (dx, dy))) in &SUBJECTS[..4] {
        let alone = lab.classify(&rle(pattern));
        for other in &others {
            // South-west of it, and moving west or south-west if at all.
            let (x, y) = (-random.i64(200..400), random.i64(60..150));
            let (turn, later) = (Transform::SQUARE[random.usize(..8)], random.u64(..200));
            let both = together(&[(&rle(pattern), 0, 0), (other, x, y)]).transformed(turn);
            let fate = lab.classify(&lab.run(&both, 0, later));
            let (expected, context) = ((*kind, *period, turn.apply(*dx, *dy)), both.to_rle());
            assert_eq!((verdict(&fate), engines(&fate)), (expected, vec![expected]), "{context}");
            assert_eq!(emitted(&fate), emitted(&alone), "{context}");
        }
    }
}

#[test]
fn an_oscillator_that_brushes_past_a_gun_is_no_part_of_it() {
    let (mut lab, gun, mut random) =
        (Lab::new(LIFE), rle(GOSPER_GUN), fastrand::Rng::with_seed(18));
    let sides = [(0, -1), (1, 0), (-1, 0), (0, 1)];
    for (other, period, sides) in [(FIGURE_EIGHT, 120, &sides[..]), (P29, 870, &sides[..1])] {
        for &(dx, dy) in sides {
            // It is pushed in from afar, as near as it can come without effect.
            let other = lab.run(&rle(other), 0, random.u64(..29));
            let (x, y) = (random.i64(-4..12), random.i64(-4..4));
            let placed = |far: i64| other.translated(x + dx * far, y + dy * far);
            let is_harmless = |&far: &i64| {
                let [own, other, both] = [gun.clone(), placed(far), &gun + &placed(far)]
                    .map(|cells| lab.run(&cells, 0, 2 * period));
                both == &own + &other
            };
            let nearest = (0..50).rev().take_while(is_harmless).last().unwrap();
            let fate = lab.classify(&(&gun + &placed(nearest)));
            assert_eq!(verdict(&fate), (Kind::Gun, 30, (0, 0)), "{x} {y} {dx} {dy}");
            assert_eq!(emitted(&fate), [("xq4_153".to_owned(), 1)]);
        }
    }
}

#[test]
fn a_slower_ship_beside_the_trail_is_not_the_engine() {
    let mut lab = Lab::new(LIFE);
    let fate = lab.classify(&together(&[(&rle(BLINKER_PUFFER), 0, 0), (&rle(TURTLE), 0, 24)]));
    assert_eq!(verdict(&fate), (Kind::Puffer, 8, (-4, 0)));
    assert_eq!(emitted(&fate), [("xp2_7".to_owned(), 1)]);
}

#[test]
fn every_engine_is_listed_at_its_own_period() {
    let mut lab = Lab::new(LIFE);
    let [gosper, simkin, puffer, rake] =
        [0, 1, 2, 3].map(|index| (rle(SUBJECTS[index].0), SUBJECTS[index].1));

    let guns =
        lab.classify(&together(&[(&gosper.0, 0, 0), (&gosper.0, 0, 50), (&simkin.0, 90, 0)]));
    assert_eq!(engines(&guns), [gosper.1, gosper.1, simkin.1]);
    assert_eq!(
        (verdict(&guns), emitted(&guns)),
        (simkin.1, vec![("xq4_153".to_owned(), 4 + 4 + 1)])
    );

    let apart = lab.classify(&together(&[(&puffer.0, -60, -50), (&gosper.0, 0, 0)]));
    assert_eq!(
        (apart.kind, &apart.period, engines(&apart)),
        (Kind::Growing, &None, vec![gosper.1, puffer.1])
    );

    let opposite = lab.classify(&together(&[(&puffer.0, -60, 0), (&rake.0, 60, 0)]));
    assert_eq!((opposite.kind, engines(&opposite)), (Kind::Growing, vec![puffer.1, rake.1]));
}

#[test]
fn without_a_preperiod_the_pattern_is_that_of_the_last_generation() {
    let mut lab = Lab::new(LIFE);
    let (puffer, turned) =
        (rle(BLINKER_PUFFER), rle(BLINKER_PUFFER).transformed(Transform::FLIP_X));
    let start = together(&[(&puffer, 0, 0), (&turned, 24, 0), (&rle(P29), 0, -90)]);
    let fate = lab.classify(&start);
    assert_eq!((fate.kind, fate.preperiod, engines(&fate).len()), (Kind::Growing, None, 2));
    let last = lab.run(&start, 0, (&fate.generations).try_into().unwrap());
    assert_eq!(fate.pattern.to_cells().unwrap(), last);
}

#[test]
fn a_glider_loop_is_one_object_in_every_phase() {
    let mut lab = Lab::new(LIFE);
    let both = together(&[(&rle(RELAY), 0, 0), (&rle(BLOCK), 0, 40)]);
    for later in (0..60).step_by(7) {
        let objects = lab.classify(&lab.run(&both, 0, later)).objects.unwrap();
        let mut periods: Vec<u64> = objects.iter().map(|(object, _)| object.period()).collect();
        periods.sort_unstable();
        assert_eq!((objects.total(), periods), (2, vec![1, 60]), "{later}");
    }
}

#[test]
fn under_b1_growth_is_proven_without_running() {
    let at_once = Limits::default().with_generations(0);
    for rule in ["B1357/S1357", "B1c/S", "B1e2a/S", "B1/S/C3", "R2,C0,M0,S2..3,B1..1,NM"] {
        let fate = Lab::new(rule).classify_within(&rle(GLIDER), at_once);
        assert_eq!((fate.kind, fate.proven), (Kind::Growing, true), "{rule}");
    }
    for (rule, cells) in
        [("B1/S", Cells::default()), ("B1/S:T8,8", rle(BLOCK)), ("B2/S", rle(GLIDER))]
    {
        assert_ne!(Lab::new(rule).classify_within(&cells, at_once).kind, Kind::Growing, "{rule}");
    }
}

#[test]
fn births_at_two_corners_prove_nothing_where_cells_die_slowly() {
    let corners = [Table::bit(-1, 1), Table::bit(1, -1)];
    let rule = format!("{}/3", Rule::from(Table::from_fn(|index| corners.contains(&index))));
    // One cell becomes two ships, each with a dying cell at its back.
    let (mut lab, cell) = (Lab::new(&rule), rle("o!"));
    assert_eq!(lab.run(&cell, 0, 100).population(), 4);
    assert!(!lab.classify_within(&cell, Limits::default().with_generations(0)).proven);
}

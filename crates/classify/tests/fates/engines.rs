//! Guns, puffers and rakes, and things that only look like them for a while.

use ca_classify::{Kind, Limits};
use ca_pattern::Transform;
use ca_stepper::Budget;

use crate::support::*;

#[test]
fn classic_engines_have_their_published_periods_speeds_and_output() {
    let mut lab = Lab::new(LIFE);
    for (pattern, kind, period, speed, output) in [
        (GOSPER_GUN, Kind::Gun, 30, None, Some(("xq4_153", 1))),
        (SIMKIN_GUN, Kind::Gun, 120, None, Some(("xq4_153", 1))),
        (BLINKER_PUFFER, Kind::Puffer, 8, Some("c/2 orthogonal"), Some(("xp2_7", 1))),
        (PUFFER_2, Kind::Puffer, 140, Some("c/2 orthogonal"), None),
        (SWITCH_ENGINE, Kind::Puffer, 288, Some("c/12 diagonal"), Some(("xs4_33", 8))),
        (SPACE_RAKE, Kind::Rake, 20, Some("c/2 orthogonal"), Some(("xq4_153", 1))),
    ] {
        let fate = lab.classify(&rle(pattern));
        assert_eq!((fate.kind, proven(&fate).2, fate.speed().as_deref()), (kind, period, speed));
        assert_holds(&lab, &rle(pattern), &fate);
        if let Some((apgcode, count)) = output {
            let emits = fate.emits.unwrap();
            assert_eq!((emits.count(apgcode), emits.total()), (count, count));
        }
    }
}

#[test]
fn a_gun_is_one_from_the_start_whatever_stands_beside_it() {
    let (mut lab, gun) = (Lab::new(LIFE), rle(GOSPER_GUN));
    assert_eq!(proven(&lab.classify(&gun)), (Kind::Gun, 0, 30, (0, 0)));
    let figure_eight = rle("3o$3o$3o$3b3o$3b3o$3b3o!");
    let stray = rle(GLIDER).transformed(Transform::ROTATE_180);
    let fate = lab.classify(&together(&[(&gun, 0, 0), (&figure_eight, -40, 30), (&stray, -9, -9)]));
    assert_eq!(proven(&fate), (Kind::Gun, 0, 30, (0, 0)));
}

#[test]
fn an_eater_far_down_the_stream_makes_a_gun_an_oscillator() {
    let (mut lab, gun, eater) = (Lab::new(LIFE), rle(GOSPER_GUN), rle("2o$obo$2bo$2b2o!"));
    let mut kinds = Vec::new();
    for lane in [4, 13, 14, 24] {
        let start = together(&[(&gun, 0, 0), (&eater, 700 + lane, 700)]);
        let fate = lab.classify_within(&start, Limits::default().with_work(1 << 19));
        if fate.proven {
            assert_holds(&lab, &start, &fate);
            assert!(fate.preperiod > Some(2700) || [4, 24].contains(&lane), "lane {lane}");
            kinds.push(fate.kind);
        }
    }
    assert!(kinds.contains(&Kind::Oscillator) && kinds.contains(&Kind::Gun), "{kinds:?}");
}

#[test]
fn nothing_is_proven_of_an_engine_that_is_heading_for_something() {
    let mut lab = Lab::new(LIFE);
    let (block, far) = (rle(BLOCK), 1_000_000);
    let returning = rle(GLIDER).transformed(Transform::ROTATE_180);
    for start in [
        together(&[(&rle(GOSPER_GUN), 0, 0), (&block, far + 14, far)]),
        together(&[(&rle(GOSPER_GUN), 0, 0), (&returning, far + 14, far)]),
        together(&[(&rle(GOSPER_GUN), 0, 0), (&rle(LWSS), -far, 3)]),
        together(&[(&rle(BLINKER_PUFFER), 0, 0), (&block, -far, 3)]),
        together(&[(&rle(SPACE_RAKE), 0, 0), (&block, far, 3)]),
    ] {
        let fate = lab.classify_within(&start, Limits::default().with_work(1 << 18));
        assert!(!fate.proven && [Kind::Growing, Kind::Unknown].contains(&fate.kind));
    }
}

#[test]
fn two_puffers_that_draw_apart_are_no_single_engine() {
    let (mut lab, puffer) = (Lab::new(LIFE), rle(BLINKER_PUFFER));
    let start = together(&[(&puffer, 0, 0), (&puffer.transformed(Transform::FLIP_X), 60, 0)]);
    let fate = lab.classify(&start);
    assert_eq!((fate.kind, fate.proven, fate.growth_exponent), (Kind::Growing, true, Some(1.0)));
}

#[test]
fn a_stretcher_is_a_puffer_and_not_a_gun_at_its_other_end() {
    // In W2 each cell gives birth to the one below and to its left, and stays.
    let fate = Lab::new("W2").classify(&rle("o!"));
    assert_eq!((proven(&fate), fate.emits), ((Kind::Puffer, 0, 1, (-1, 1)), None));
}

#[test]
fn the_switch_engine_gets_its_label_in_catagolue() {
    let mut lab = Lab::new(LIFE);
    let fate = lab.classify(&rle(SWITCH_ENGINE));
    let label = lab.classifier.growth_label(&fate, &Budget::default()).unwrap();
    assert_eq!(label.unwrap(), "yl144_1_16_afb5f3db909e60548f086e22ee3353ac");
}

#[test]
fn a_gun_made_by_a_distant_collision_is_dated_without_running_its_stream_back() {
    // Eight gliders that make a Gosper gun, each with its place and the way that it comes from.
    let gliders = [
        ("o$obo$2o!", 16, 0, 1, -1),
        ("o$obo$2o!", 35, 1, 1, -1),
        ("obo$b2o$bo!", 0, 3, -1, -1),
        ("o$b2o$2o!", 13, 3, -1, -1),
        ("2o$b2o$o!", 10, 8, -1, 1),
        ("2o$obo$o!", 32, 8, 1, 1),
        ("3o$o$bo!", 44, 9, 1, 1),
        ("bo$b2o$obo!", 26, 11, -1, 1),
    ];
    let from = |far: i64| {
        let moved =
            gliders.map(|(text, x, y, a, b)| rle(text).translated(x + a * far, y + b * far));
        proven(&Lab::new(LIFE).classify(&together(&moved.each_ref().map(|cells| (cells, 0, 0)))))
    };
    let (kind, near, period, _) = from(10);
    assert_eq!((kind, period), (Kind::Gun, 30));
    // A glider takes four generations for each further cell.
    assert_eq!(from(10 + 10_000_000_000), (Kind::Gun, near + 40_000_000_000, 30, (0, 0)));
}

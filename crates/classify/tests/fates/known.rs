//! Published results, from the OEIS and LifeWiki.

use ca_classify::{Kind, Limits};
use ca_pattern::Cells;
use ca_stepper::Budget;
use num_bigint::BigUint;

use crate::support::*;

const A110910: [u64; 106] = [
    1, 2, 2, 2, 3, 8, 13, 15, 49, 22, 17, 17, 16, 26, 29, 41, 34, 25, 21, 26, 21, 21, 36, 31, 29,
    95, 25, 29, 34, 38, 105, 150, 61, 582, 43, 58, 92, 108, 263, 277, 50, 212, 59, 53, 57, 99, 55,
    170, 196, 812, 105, 54, 53, 85, 59, 81, 0, 418, 63, 63, 314, 117, 118, 170, 236, 104, 125, 263,
    454, 510, 104, 0, 0, 181, 321, 0, 423, 648, 0, 221, 521, 375, 0, 627, 654, 0, 0, 0, 0, 484,
    841, 0, 0, 0, 0, 408, 0, 375, 0, 1040, 0, 676, 0, 0, 633, 0,
];
const A152389: [u64; 63] = [
    0, 1, 1, 0, 2, 6, 12, 14, 48, 20, 2, 15, 15, 24, 28, 40, 32, 24, 20, 25, 20, 19, 35, 30, 28,
    93, 24, 28, 33, 36, 103, 148, 60, 580, 42, 57, 91, 106, 262, 276, 49, 209, 57, 52, 56, 97, 54,
    168, 194, 811, 103, 52, 52, 83, 57, 79, 246, 416, 62, 62, 312, 115, 116,
];
/// From n = 1.
const A061342: [u64; 87] = [
    1, 1, 2, 1, 2, 1, 1, 1, 2, 15, 2, 1, 2, 1, 1, 2, 1, 1, 1, 1, 2, 1, 1, 1, 2, 1, 1, 1, 2, 2, 2,
    1, 2, 1, 1, 1, 2, 1, 1, 1, 3, 2, 1, 1, 2, 1, 2, 2, 1, 2, 2, 1, 2, 2, 2, 2, 2, 1, 1, 2, 2, 2, 2,
    1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 2, 2, 2, 2,
];

#[test]
fn rows_of_cells_give_the_three_sequences() {
    let mut lab = Lab::new(LIFE);
    let row = |length: i64| (0..length).map(|x| (x, 0)).collect::<Cells>();
    let fates: Vec<_> = (0..=105).map(|length| proven(&lab.classify(&row(length)))).collect();
    let distinct = |&(kind, preperiod, period, _): &(Kind, u64, u64, _)| match kind {
        Kind::Escaping => 0,
        _ => preperiod + period,
    };
    assert_eq!(fates.iter().map(distinct).collect::<Vec<_>>(), A110910);
    assert_eq!(fates[..63].iter().map(|fate| fate.1).collect::<Vec<_>>(), A152389);
    assert_eq!(fates[1..=87].iter().map(|fate| fate.2).collect::<Vec<_>>(), A061342);
}

#[test]
fn classic_objects_are_what_they_are() {
    let pulsar = Cells::from_apgcode("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", 2).unwrap();
    for (rule, cells, kind, period, shift, name) in [
        (LIFE, rle(BLOCK), Kind::StillLife, 1, (0, 0), Some("block")),
        (LIFE, rle("2o$obo$bo!"), Kind::StillLife, 1, (0, 0), Some("boat")),
        (LIFE, rle("3o!"), Kind::Oscillator, 2, (0, 0), Some("blinker")),
        (LIFE, rle("b3o$3o!"), Kind::Oscillator, 2, (0, 0), Some("toad")),
        (LIFE, pulsar, Kind::Oscillator, 3, (0, 0), Some("pulsar")),
        (LIFE, rle(PENTADECATHLON), Kind::Oscillator, 15, (0, 0), Some("pentadecathlon")),
        (LIFE, rle(GLIDER), Kind::Spaceship, 4, (1, 1), Some("glider")),
        (LIFE, rle(LWSS), Kind::Spaceship, 4, (2, 0), Some("lightweight spaceship")),
        ("B2/S", rle("b2o$o2bo!"), Kind::Spaceship, 1, (0, -1), Some("moon")),
        ("B012345678/S", rle("o!"), Kind::Oscillator, 2, (0, 0), None),
        ("B0123478/S01234678", rle("3o!"), Kind::Oscillator, 2, (0, 0), Some("blinker")),
        ("B2/S/C3", rle("2A$2B!"), Kind::Spaceship, 1, (0, -1), None),
    ] {
        let fate = Lab::new(rule).classify(&cells);
        assert_eq!((proven(&fate), fate.name), ((kind, 0, period, shift), name), "{rule}");
    }
}

#[test]
fn methuselahs_settle_when_they_are_known_to() {
    let mut lab = Lab::new(LIFE);
    assert_eq!(proven(&lab.classify(&rle("6bo$2o$bo3b3o!"))), (Kind::Extinct, 130, 1, (0, 0)));
    for (pattern, generation, population, gliders) in [
        ("b2o$2o$bo!", 1103, Some(116_u32), 6),
        ("bo$3bo$2o2b3o!", 5206, Some(633), 13),
        // Lidka, found by Andrzej Okrasinski and David Bell.
        ("bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!", 29055, None, 28),
    ] {
        let fate = lab.classify(&rle(pattern));
        assert_eq!(proven(&fate), (Kind::Escaping, generation, 2, (0, 0)));
        assert!(population.is_none_or(|cells| fate.pattern.population() == cells.into()));
        assert_eq!(fate.objects.unwrap().count("xq4_153"), gliders);
    }
}

#[test]
fn a_fate_past_the_limit_is_unknown_and_one_at_it_is_found() {
    let (mut lab, r_pentomino) = (Lab::new(LIFE), rle("b2o$2o$bo!"));
    for limit in [0, 1, 100, 1000, 1102] {
        let fate = lab.classify_within(&r_pentomino, Limits::default().with_generations(limit));
        assert_eq!(
            (fate.kind, fate.proven, fate.generations),
            (Kind::Unknown, false, limit.into())
        );
    }
    let fate = lab.classify_within(&r_pentomino, Limits::default().with_generations(1103));
    assert_eq!(fate.preperiod, Some(1103));
}

#[test]
fn a_soup_in_maze_grows_quadratically_but_not_provably() {
    let fate = Lab::new("B3/S12345").classify(&soup(&mut fastrand::Rng::with_seed(1), 16));
    assert_eq!((fate.kind, fate.proven, fate.period), (Kind::Growing, false, None));
    assert!((fate.growth_exponent.unwrap() - 2.0).abs() < 0.15, "{:?}", fate.growth_exponent);
}

#[test]
fn still_lifes_carry_over_from_life_to_maze_to_life_without_death() {
    let diagonal = |length: i64| (0..length).map(|at| (at, at)).collect::<Cells>();
    let barge = |length: i64, width: i64| {
        let along = (0..length).flat_map(|i| (0..width).map(move |j| (i + j, i - j)));
        along.collect::<Cells>()
    };
    let of_life = [BLOCK, "2o$obo$bo!", "2o$obo$2bo$2b2o!"].map(rle);
    let of_maze = (2..8).flat_map(|length| [diagonal(length), barge(length, 2), barge(length, 5)]);
    let mut labs = ["B3/S12345", "B3/S012345678"].map(Lab::new);
    for cells in of_life.into_iter().chain(of_maze) {
        for lab in &mut labs {
            assert_eq!(proven(&lab.classify(&cells)), (Kind::StillLife, 0, 1, (0, 0)));
        }
    }
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..40 {
        let fate =
            labs[1].classify_within(&soup(&mut random, 4), Limits::default().with_work(5000));
        assert!(![Kind::Oscillator, Kind::Spaceship, Kind::Escaping].contains(&fate.kind));
    }
}

#[test]
fn a_claimed_period_is_checked_and_reduced() {
    let mut lab = Lab::new(LIFE);
    let mut check = |pattern: &str, period: BigUint| {
        let pattern = rle(pattern).into();
        lab.classifier.check_period(&pattern, false, &period, &Budget::default()).unwrap()
    };
    let huge = BigUint::from(3_u8) << 100;
    assert_eq!(proven(&check(GLIDER, huge)), (Kind::Spaceship, 0, 4, (1, 1)));
    assert_eq!(proven(&check(PENTADECATHLON, 3150_u32.into())), (Kind::Oscillator, 0, 15, (0, 0)));
    assert_eq!(check(PENTADECATHLON, 20_u32.into()).kind, Kind::Unknown);
    assert_eq!(check("2o$o!", 4_u32.into()).kind, Kind::Unknown);
}

#[test]
fn separate_oscillators_get_the_least_common_multiple_without_running_that_long() {
    // In B36/S125 a bar of 2 by 4n cells oscillates, as a cell does in Wolfram's rule 90.
    let mut lab = Lab::new("B36/S125");
    let bar = |n: i64| (0..4 * n).flat_map(|x| [(x, 0), (x, 1)]).collect::<Cells>();
    let (mut all, mut expected) = (Cells::default(), 1_u64);
    for n in [3, 5, 6, 8, 9] {
        let mut cells = bar(n);
        let is_back = |_: &u64| {
            cells = lab.run(&cells, 0, 1);
            cells == bar(n)
        };
        expected = num_integer::lcm(expected, (1..).find(is_back).unwrap());
        all = together(&[(&all, 0, 0), (&bar(n), 200 * n, 0)]);
    }
    let fate = lab.classify(&all);
    assert_eq!(proven(&fate), (Kind::Oscillator, 0, expected, (0, 0)));
    assert!(fate.generations < (expected / 4).into());
}

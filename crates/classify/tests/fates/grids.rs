//! Bounded grids.

use std::collections::HashMap;

use ca_classify::{Kind, Limits};
use ca_pattern::Transform;
use ca_stepper::reference_step;

use crate::support::*;

#[test]
fn a_glider_on_a_torus_is_a_spaceship_and_the_grid_recurs_later() {
    for (grid, recurs) in [("T8,8", 32_u64), ("T8,10", 160), ("T1000000,999999", 3_999_996_000_000)]
    {
        // It starts across the seam.
        let mut lab = Lab::new(&format!("B3/S23:{grid}"));
        let corner = lab.rule.grid().columns().unwrap().end - 1;
        let across = rle(GLIDER).translated(corner, 0);
        let wrapped = across.iter().filter_map(|at| lab.rule.grid().resolve(at.x, at.y)).collect();
        let fate = lab.classify(&wrapped);
        assert_eq!(proven(&fate), (Kind::Spaceship, 0, 4, (1, 1)));
        assert_eq!((fate.grid_period, fate.name), (Some(recurs.into()), Some("glider")));
        assert_eq!(fate.objects.unwrap().count("xq4_153"), 1);
    }
}

#[test]
fn soups_on_every_grid_recur_when_a_table_of_all_generations_says() {
    let grids = ["P9,8", "T9,8", "T8+3,9", "T9,8-2", "K9*,8", "K8,10*+1", "C9,8", "S9", "T2,9"];
    let rules = ["B3/S23", "B36/S125", "B017/S1", "B2/S/C3"];
    for (index, grid) in grids.iter().enumerate() {
        for rule in [rules[0], rules[1 + index % 3]] {
            let mut lab = Lab::new(&format!("{rule}:{grid}"));
            for seed in 0..6 {
                let soup = soup(&mut fastrand::Rng::with_seed(seed), 7);
                let start = soup.iter().filter(|at| lab.rule.grid().contains(at.x, at.y)).collect();
                let fate = lab.classify(&start);
                let (mut cells, mut seen) = (start, HashMap::new());
                let repeat = (0_u64..).find_map(|generation| {
                    let odd = generation % 2 == 1 && lab.rule.alternates() && !cells.is_empty();
                    let first = seen.insert((cells.clone(), odd), generation);
                    cells = reference_step(&lab.rule, &cells, odd);
                    first.map(|first| (first, (generation - first).into()))
                });
                assert_eq!(fate.preperiod.zip(fate.grid_period), repeat, "{} {seed}", lab.rule);
            }
        }
    }
}

#[test]
fn a_limit_on_generations_is_kept_on_a_finite_grid() {
    let (mut lab, limits) = (Lab::new("B3/S23:T200,200"), Limits::default().with_generations(301));
    let fate = lab.classify_within(&rle("b2o$2o$bo!"), limits);
    assert_eq!((fate.kind, fate.generations), (Kind::Unknown, 301_u32.into()));
}

#[test]
fn blinkers_opposite_each_other_do_not_make_a_spaceship() {
    let start = together(&[(&rle("3o!"), -6, -4), (&rle("o$o$o!"), 3, 3)]);
    assert_eq!(
        proven(&Lab::new("B3/S23:T16,16").classify(&start)),
        (Kind::Oscillator, 0, 2, (0, 0))
    );
}

#[test]
fn ships_escape_along_a_tube() {
    let mut lab = Lab::new("B3/S23:T0,20");
    let fate = lab.classify(&rle(GLIDER));
    assert_eq!((proven(&fate), fate.grid_period), ((Kind::Spaceship, 0, 4, (1, 1)), None));
    let leftward = rle(LWSS).transformed(Transform::FLIP_X);
    let fate =
        lab.classify(&together(&[(&rle(GLIDER), 20, 0), (&leftward, -20, 0), (&rle(BLOCK), 0, 0)]));
    assert_eq!(proven(&fate), (Kind::Escaping, 0, 1, (0, 0)));
    assert_eq!(fate.objects.unwrap().count("xq4_153"), 1);
}

#[test]
fn what_exists_only_on_the_grid_has_no_apgcode() {
    // A stripe right round the torus, and a block well away from it.
    let mut lab = Lab::new("B/S23:T12,12");
    let fate = lab.classify(&together(&[(&rle("12o!"), -6, -4), (&rle(BLOCK), 0, 2)]));
    assert_eq!((proven(&fate).0, fate.apgcode), (Kind::StillLife, None));
    let objects = fate.objects.unwrap();
    assert_eq!((objects.count("ov_s12"), objects.count("xs4_33"), objects.total()), (1, 1, 2));
}

#[test]
fn a_glider_between_reflectors_is_part_of_their_oscillator() {
    let start = rle("2bo4bo$2ob4ob2o$2bo4bo$16bo$17b2o$16b2o59$87bo4bo$85b2ob4ob2o$87bo4bo!");
    let on_plane = Lab::new(LIFE).classify(&start).apgcode.unwrap();
    assert!(on_plane.starts_with("xp540_"));
    for rule in ["B3/S23:P400,400", "B3/S23:T400,400"] {
        let objects = Lab::new(rule).classify(&start).objects.unwrap();
        assert_eq!((objects.count(&on_plane), objects.total()), (1, 1), "{rule}");
    }
}

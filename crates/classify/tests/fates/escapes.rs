//! Ships that meet, and ships that only just do not.

use ca_classify::Kind;
use ca_pattern::Transform;

use crate::support::*;

/// Found by Josh Ball. It moves one cell leftward in seven generations.
const LOAFER: &str = "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!";

#[test]
fn a_glider_on_every_lane_past_a_target_is_judged_rightly() {
    let mut lab = Lab::new(LIFE);
    let oncoming = rle(GLIDER).transformed(Transform::ROTATE_180);
    let crossing = rle(LWSS).transformed(Transform::FLIP_X);
    for target in [rle(BLOCK), rle("3o!"), rle(PENTADECATHLON), oncoming, crossing] {
        let (mut misses, mut hits) = (0, 0);
        let is_moving = proven(&lab.classify(&target)).3;
        for lane in -14..=14 {
            // The glider reaches (60, 60) at generation 240, and so does the target.
            let (x, y) = (60 - 60 * is_moving.0 + lane, 60 - 60 * is_moving.1);
            let start = together(&[(&rle(GLIDER), 0, 0), (&target, x, y)]);
            let fate = lab.classify(&start);
            assert_holds(&lab, &start, &fate);
            *(if fate.preperiod == Some(0) { &mut misses } else { &mut hits }) += 1;
        }
        assert!(misses > 0 && hits > 0, "{misses} misses and {hits} hits");
    }
}

#[test]
fn gliders_in_single_file_never_meet() {
    let (glider, block) = (rle(GLIDER), rle(BLOCK));
    let file = together(&[(&glider, 0, 0), (&glider, 5, 5), (&glider, 100, 100)]);
    let mut lab = Lab::new(LIFE);
    assert_eq!(proven(&lab.classify(&file)), (Kind::Spaceship, 0, 4, (1, 1)));
    let fate = lab.classify(&together(&[(&file, 0, 0), (&block, -20, -20)]));
    assert_eq!(proven(&fate), (Kind::Escaping, 0, 1, (0, 0)));
    assert_eq!(fate.objects.unwrap().count("xq4_153"), 3);
}

#[test]
fn a_fast_ship_meets_a_slow_one_only_from_behind() {
    let (mut lab, slow) = (Lab::new(LIFE), rle(LOAFER));
    let fast = rle(LWSS).transformed(Transform::FLIP_X);
    let ahead = together(&[(&slow, 0, 0), (&fast, -1000, 2)]);
    assert_eq!(proven(&lab.classify(&ahead)), (Kind::Escaping, 0, 1, (0, 0)));
    let behind = together(&[(&slow, 0, 0), (&fast, 1000, 2)]);
    let fate = lab.classify(&behind);
    assert!(fate.preperiod > Some(2700));
    assert_holds(&lab, &behind, &fate);
}

#[test]
fn a_collision_a_billion_cells_away_is_the_near_one_delayed() {
    let mut lab = Lab::new(LIFE);
    let mut fate = |distance: i64, lane: i64| {
        let start = together(&[(&rle(GLIDER), 0, 0), (&rle(BLOCK), distance + lane, distance)]);
        let fate = lab.classify(&start);
        (proven(&fate), fate.objects)
    };
    for lane in [0, 3, 6, 7] {
        let (mut expected, far) = (fate(20, lane), fate(1_000_000_020, lane));
        expected.0.1 += if expected.0.1 > 0 { 4_000_000_000 } else { 0 };
        assert_eq!(far, expected);
    }
}

#[test]
fn two_blocks_far_apart_are_two_blocks() {
    let start = together(&[(&rle(BLOCK), 0, 0), (&rle(BLOCK), 1 << 50, 1 << 40)]);
    let fate = Lab::new(LIFE).classify(&start);
    assert_eq!(proven(&fate), (Kind::StillLife, 0, 1, (0, 0)));
    assert_eq!((fate.apgcode, fate.objects.unwrap().count("xs4_33")), (None, 2));
}

#[test]
fn a_glider_between_reflectors_is_no_escape() {
    // The period-60 shuttle: a glider that two pentadecathlons send back and forth.
    let mut lab = Lab::new(LIFE);
    let shuttle = rle("2bo4bo$2ob4ob2o$2bo4bo$16bo$17b2o8bo4bo$16b2o7b2ob4ob2o$27bo4bo!");
    let fate = lab.classify(&shuttle);
    assert_holds(&lab, &shuttle, &fate);
    assert_eq!(proven(&fate), (Kind::Oscillator, 0, 60, (0, 0)));
}

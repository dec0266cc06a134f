//! Runs that only HashLife can finish, and how they stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ca_pattern::{Cells, Pattern, Point, Tree, TreeBuilder};
use ca_rule::Rule;
use ca_stepper::{
    Budget, EngineKind, LoadError, Options, Stepper, Stop, Universe, Viewport, displacement,
};
use num_bigint::{BigInt, BigUint};

use crate::hashlife::{advance, capped, cells};

const GLIDER: &str = ".o. ..o ooo";
const R_PENTOMINO: &str = ".oo oo. .o.";
/// Bill Gosper's glider gun.
const GUN: &str = "
    ........................o...........
    ......................o.o...........
    ............oo......oo............oo
    ...........o...o....oo............oo
    oo........o.....o...oo..............
    oo........o...o.oo....o.o...........
    ..........o.....o.......o...........
    ...........o...o....................
    ............oo......................";

fn picture(rows: &str) -> Cells {
    let live = |(y, row): (i64, &'_ str)| -> Vec<_> {
        (0..).zip(row.chars()).filter(|&(_, cell)| cell == 'o').map(|(x, _)| (x, y)).collect()
    };
    (0..).zip(rows.split_whitespace()).flat_map(live).collect()
}

fn life(engine: EngineKind, pattern: impl Into<Pattern>) -> Universe {
    capped(&Rule::life(), engine, usize::MAX).universe(&pattern.into(), BigUint::ZERO).unwrap()
}

fn power(exponent: u32) -> BigUint {
    BigUint::from(1_u32) << exponent
}

/// A fixed soup of half density.
fn dense_soup(side: i64) -> Cells {
    let mut state = 1_u64;
    let mut is_live = move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        state >> 63 == 1
    };
    (0..side * side).map(|at| (at % side, at / side)).filter(|_| is_live()).collect()
}

/// A square of this level with the same 8x8 cells all over.
fn tiling(leaf: u64, level: u32) -> Pattern {
    let mut builder = TreeBuilder::default();
    let leaf = builder.leaf(&[leaf]);
    let levels = Tree::LEAF_LEVEL + 1..=level;
    let root = levels.fold(leaf, |square, level| builder.branch(level, [square; 4]));
    builder.finish(root).into()
}

#[test]
fn a_glider_is_in_place_after_any_number_of_generations() {
    for engine in [EngineKind::HashLife, EngineKind::Auto] {
        for periods in [power(98), power(98) - 1_u32, BigUint::from(3_u32).pow(2000)] {
            let mut universe = life(engine, picture(GLIDER));
            advance(&mut universe, &periods * 4_u32);
            let moved = displacement(&picture(GLIDER).into(), &universe.pattern());
            assert_eq!(moved, Some(Point::new(periods.clone(), periods.clone())));
            assert_eq!(universe.bounds().unwrap().x, periods.into());
        }
    }
}

#[test]
fn a_gun_adds_five_cells_in_each_period() {
    let periods = BigUint::from(10_u32).pow(30);
    let mut universe = life(EngineKind::Auto, picture(GUN));
    advance(&mut universe, &periods * 30_u32);
    assert_eq!(universe.population(), periods * 5_u32 + 36_u32);
    assert_eq!(universe.engine(), EngineKind::HashLife);
}

#[test]
fn one_long_jump_keeps_within_a_tiny_memory() {
    let run = |cap| {
        let stepper = capped(&Rule::life(), EngineKind::HashLife, cap);
        let mut universe = stepper.universe(&picture(R_PENTOMINO).into(), BigUint::ZERO).unwrap();
        advance(&mut universe, power(40));
        assert_eq!(universe.population(), 116_u32.into());
        universe
    };
    let (free, capped) = (run(usize::MAX), run(130_000));
    assert_eq!(cells(&capped), cells(&free));
    assert!(free.work() * 20 > 130_000, "every result, at 20 bytes, fits the limit");
}

#[test]
fn a_tree_that_cannot_fit_is_refused_or_stops_whole() {
    let stepper = capped(&"B2/S".parse().unwrap(), EngineKind::HashLife, 60_000);
    let too_large = stepper.universe(&dense_soup(600).into(), BigUint::ZERO);
    assert_eq!(too_large.err(), Some(LoadError::Memory));

    let soup = dense_soup(16).into();
    let mut universe = stepper.universe(&soup, BigUint::ZERO).unwrap();
    assert_eq!(universe.advance(&power(20), &Budget::default()), Err(Stop::Memory));
    assert!(universe.generation() > 50_u32.into());
    let mut tiles =
        Stepper::new(stepper.rule(), Options::default()).universe(&soup, BigUint::ZERO).unwrap();
    advance(&mut tiles, universe.generation());
    assert_eq!(cells(&universe), cells(&tiles));
}

#[test]
fn a_run_that_is_stopped_again_and_again_still_arrives() {
    let (soup, target) = (dense_soup(100), BigUint::from(1500_u32));
    let mut tiles = life(EngineKind::Tiles, soup.clone());
    advance(&mut tiles, target.clone());
    for engine in [EngineKind::HashLife, EngineKind::Auto] {
        let mut universe = life(engine, soup.clone());
        let soon = || Budget::default().with_deadline(Instant::now() + Duration::from_micros(300));
        while let Err(stop) = universe.advance(&(&target - universe.generation()), &soon()) {
            assert_eq!(stop, Stop::Timeout);
        }
        assert_eq!(cells(&universe), cells(&tiles));
    }
}

#[test]
fn an_interrupt_keeps_the_generations_so_far() {
    let flag = Arc::new(AtomicBool::new(false));
    let raise = Arc::clone(&flag);
    let budget = Budget::default().with_cancel(flag);
    let budget = budget.with_progress(move |share| raise.store(share > 0.0, Ordering::Relaxed));
    let mut universe = life(EngineKind::HashLife, picture(GUN));
    assert_eq!(universe.advance(&power(60), &budget), Err(Stop::Interrupted));
    assert!(universe.generation() > BigUint::ZERO);
    let mut tiles = life(EngineKind::Tiles, picture(GUN));
    advance(&mut tiles, universe.generation());
    assert_eq!(cells(&universe), cells(&tiles));
}

#[test]
fn a_huge_tree_is_never_flattened() {
    let blinkers = tiling(0b111 << 17, 100);
    let mut universe = life(EngineKind::Auto, blinkers.clone());
    advance(&mut universe, 1001_u32);
    assert_eq!(universe.population(), power(2 * 97) * 3_u32);
    assert_eq!(displacement(&blinkers, &universe.pattern()), None);
    advance(&mut universe, 1_u32);
    assert_eq!(displacement(&blinkers, &universe.pattern()), Some(Point::default()));
    assert_eq!(displacement(&blinkers, &tiling(0b111 << 28, 100)), Some(Point::new(3, 1)));

    // Three cells in 64 are 11.95 in 255.
    let frame = universe.draw(&Viewport::fitting(&universe.bounds().unwrap(), 16, 16));
    assert_eq!((frame.width, frame.pixels), (16, vec![12; 256]));
}

#[test]
fn the_farthest_cells_show_in_a_fitted_view() {
    let mut universe = life(EngineKind::HashLife, picture(R_PENTOMINO));
    for _ in 0..20 {
        let generations = universe.generation() * 6_u32 + 2000_u32;
        advance(&mut universe, generations);
        let frame = universe.draw(&Viewport::fitting(&universe.bounds().unwrap(), 50, 50));
        let rows: Vec<_> = frame.pixels.chunks(frame.width as usize).collect();
        // Each edge has a glider, which rounding may move by a pixel.
        let shows = |pixels: &[u8]| pixels.iter().any(|&pixel| pixel > 0);
        assert!(rows[..2].iter().any(|row| shows(row)));
        assert!(rows[rows.len() - 2..].iter().any(|row| shows(row)));
        assert!(rows.iter().any(|row| shows(&row[..2])));
        assert!(rows.iter().any(|row| shows(&row[row.len() - 2..])));
    }
    let corner = Point::new(BigInt::from(power(300)), 0);
    let far = universe.draw(&Viewport { corner, width: 3, height: 3, shrink: 200 });
    assert_eq!(far.pixels, [0; 9]);
}

#[test]
fn rules_and_grids_that_hashlife_cannot_run_go_to_tiles() {
    for rule in ["B3/S23:T20,20", "R2,C0,S6-9,B7-8"] {
        let stepper = capped(&rule.parse().unwrap(), EngineKind::HashLife, usize::MAX);
        let universe = stepper.universe(&picture(GLIDER).into(), BigUint::ZERO).unwrap();
        assert_eq!(universe.engine(), EngineKind::Tiles);
    }
}

#[test]
fn auto_gives_the_same_cells_in_many_small_calls() {
    let [mut auto, mut whole] =
        [EngineKind::Auto, EngineKind::Tiles].map(|e| life(e, picture(GUN)));
    for _ in 0..300 {
        advance(&mut auto, 50_u32);
    }
    advance(&mut whole, 15_000_u32);
    assert_eq!(cells(&auto), cells(&whole));
}

/// A field keeps its ships, so it is the oracle for a universe that lets them leave.
#[test]
fn ships_that_leave_the_tiles_change_nothing() {
    let glider = "bo$2bo$3o!";
    let lightweight = "o2bo$4bo$o3bo$b4o!";
    let scenes: [&[(&str, i64, i64)]; 4] = [
        &[("bo$3bo$2o2b3o!", 0, 0)],
        // Each ship is caught by the next, long after it has left.
        &[(glider, 300, 0), (lightweight, -1900, 2502), ("b2o$2o$bo!", -500, -500)],
        &[(glider, 0, 0), ("2o$2o!", 1500, 1502), ("bo$3bo$2o2b3o!", -900, 900)],
        &[(glider, 200, 200), ("3o$o$bo!", 2400, 2403), ("b2o$2o$bo!", -400, -400)],
    ];
    for scene in scenes {
        let mut builder = ca_pattern::CellsBuilder::default();
        for &(rle, x, y) in scene {
            builder.add_cells(&ca_pattern::Cells::from_rle(rle).unwrap(), x, y);
        }
        let (cells, stepper) = (
            builder.finish(),
            crate::tiles::stepper(&crate::samples::rule("B3/S23"), EngineKind::Tiles, None, 1),
        );
        let mut field = stepper.field();
        field.load(&cells, 0).unwrap();
        let mut universe = stepper.universe(&cells.into(), 0_u32.into()).unwrap();
        for step in [3001, 2, 4000, 1, 6000_u32] {
            field.advance(step.into(), &Budget::default()).unwrap();
            universe.advance(&step.into(), &Budget::default()).unwrap();
            assert!(universe.pattern().to_cells().unwrap() == field.cells(), "{scene:?}");
            assert_eq!(universe.population(), field.population().into());
        }
    }
}

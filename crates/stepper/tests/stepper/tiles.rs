//! The tile engine against the reference stepper.

use ca_pattern::{Cells, Pattern, Point};
use ca_rule::Rule;
use ca_stepper::{Budget, EngineKind, Options, SimdLevel, Stepper, Viewport, reference_step};
use proptest::prelude::*;

use crate::samples::{self, rule, seeded, soup};

pub fn stepper(
    rule: &Rule,
    engine: EngineKind,
    simd: Option<SimdLevel>,
    threads: usize,
) -> Stepper {
    let mut options = Options::default();
    (options.engine, options.simd, options.threads) = (engine, simd, threads);
    Stepper::new(rule, options)
}

fn assert_follows_reference(rule: &Rule, cells: Cells, start: u32, steps: &[u32]) {
    let pattern = Pattern::from(cells);
    let universe =
        |engine, simd| stepper(rule, engine, simd, 1).universe(&pattern, start.into()).unwrap();
    let mut reference = universe(EngineKind::Reference, None);
    let mut tiles: Vec<_> = SimdLevel::available()
        .into_iter()
        .map(|level| universe(EngineKind::Tiles, Some(level)))
        .collect();
    for &step in steps {
        reference.advance(&step.into(), &Budget::default()).unwrap();
        let expected = reference.pattern().to_cells().unwrap();
        for tiles in &mut tiles {
            tiles.advance(&step.into(), &Budget::default()).unwrap();
            assert!(
                tiles.pattern().to_cells().unwrap() == expected,
                "{rule} at {}",
                reference.generation()
            );
            assert_eq!(
                (tiles.population(), tiles.bounds()),
                (reference.population(), reference.bounds())
            );
        }
    }
    for shrink in [0, 2] {
        let viewport = Viewport { corner: Point::new(-37, -29), width: 70, height: 50, shrink };
        assert_eq!(tiles[0].draw(&viewport), reference.draw(&viewport));
    }
}

/// Lone ships and tiny seeds cross every edge and corner of a tile, at every offset.
#[test]
fn small_patterns_cross_tiles() {
    for (text, rle) in [
        ("B3/S23", "bo$2bo$3o!"),
        ("B3/S23", "o2bo$4bo$o3bo$b4o!"),
        ("B2/S", "b2o$o2bo!"),
        ("B1/S", "o!"),
        ("B03/S23", "o!"),
    ] {
        let (rule, generations) = (rule(text), if text == "B1/S" { 9 } else { 61 });
        let mut field = stepper(&rule, EngineKind::Tiles, None, 1).field();
        for transform in ca_pattern::Transform::SQUARE {
            let start = Cells::from_rle(rle).unwrap().transformed(transform);
            let end = (0..generations)
                .fold(start.clone(), |cells, at| reference_step(&rule, &cells, at % 2 == 1));
            for (dx, dy) in (0..56 * 8).map(|index| (index % 56, (index + index / 56 * 3) % 56)) {
                field.load(&start.translated(dx, dy), 0).unwrap();
                field.advance(generations, &Budget::default()).unwrap();
                assert!(field.cells() == end.translated(dx, dy), "{text} {rle} at {dx}, {dy}");
            }
        }
    }
}

fn steps(longest: u32) -> impl Strategy<Value = Vec<u32>> {
    prop::collection::vec(prop_oneof![1..5_u32, 1..=longest], 1..6)
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn two_state_rules_on_every_grid(text in samples::two_state_rule(), grid in samples::grid(), seed: u64, start in 0..2_u32, steps in steps(20)) {
        let rule = rule(&(text + &grid));
        assert_follows_reference(&rule, soup(&rule, seed, 10), start, &steps);
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn generations_rules_on_every_grid(text in samples::generations_rule(), grid in samples::grid(), seed: u64, steps in steps(16)) {
        let rule = rule(&(text + &grid));
        assert_follows_reference(&rule, soup(&rule, seed, 10), 0, &steps);
    }

    #[test]
    fn ranged_rules(text in samples::ranged_rule(5), grid in prop_oneof![Just(String::new()), samples::flat_grid()], seed: u64) {
        let rule = rule(&(text + &grid));
        assert_follows_reference(&rule, soup(&rule, seed, 14), 0, &[1, 2, 1]);
    }

    /// Long enough for tiles to sleep, be freed and be woken, with uneven steps between.
    #[test]
    fn sleeping_tiles_wake(text in prop::sample::select(&["B3/S23", "B36/S125", "B2-a/S12", "B0123478/S01234678", "B01245/S0125"]), grid in samples::grid(), seed: u64, steps in steps(90)) {
        let rule = rule(&(text.to_owned() + &grid));
        let mut expected = soup(&rule, seed, 6);
        let mut field = stepper(&rule, EngineKind::Tiles, None, 1).field();
        field.load(&expected, 0).unwrap();
        for step in steps {
            for generation in field.generation()..field.generation() + u64::from(step) {
                expected = reference_step(&rule, &expected, generation % 2 == 1);
            }
            field.advance(step.into(), &Budget::default()).unwrap();
            prop_assert!(field.cells() == expected);
        }
    }
}

/// Tiles and HashLife, also from an origin that is out of step with any blocks or triangles.
fn assert_engines_follow_reference(plain: &Rule, grid: &str, seed: u64, start: u32, steps: &[u32]) {
    let rule = plain.on_grid(grid).unwrap_or_else(|_| plain.clone());
    let cells = soup(&rule, seed, 10);
    assert_follows_reference(&rule, cells.clone(), start, steps);
    let total: u32 = steps.iter().sum();
    let expected = (start..start + total).fold(cells.clone(), |cells, generation| {
        reference_step(&rule, &cells, generation % 2 == 1)
    });
    let moved = Pattern::from(cells.translated(-3, -2)).translated(&Point::new(3, 2));
    for engine in [EngineKind::Tiles, EngineKind::HashLife] {
        let mut universe = stepper(&rule, engine, None, 1).universe(&moved, start.into()).unwrap();
        universe.advance(&total.into(), &Budget::default()).unwrap();
        assert!(universe.pattern().to_cells().unwrap() == expected, "{rule} on {engine:?}");
    }
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn marked_alternating_and_margolus_rules(text in samples::other_narrow_rule(), grid in samples::grid(), seed: u64, start in 0..2_u32, steps in steps(12)) {
        assert_engines_follow_reference(&rule(&text), &grid, seed, start, &steps);
    }

    #[test]
    fn weighted_rules(text in samples::weighted_rule(), grid in samples::grid(), seed: u64, start in 0..2_u32, steps in prop::collection::vec(1..3_u32, 1..3)) {
        assert_engines_follow_reference(&rule(&text), &grid, seed, start, &steps);
    }

    #[test]
    fn rule_tables(grid in samples::grid(), seed: u64, steps in steps(12)) {
        let rule = Rule::from_rule_file("Sample", &samples::rule_table(seed)).unwrap();
        assert_engines_follow_reference(&rule, &grid, seed, 0, &steps);
    }

    #[test]
    fn a_turned_pattern_evolves_alike(text in prop_oneof![samples::other_narrow_rule(), samples::weighted_rule()], seed: u64, odd: bool) {
        for rule in [rule(&text), Rule::from_rule_file("Sample", &samples::rule_table(seed)).unwrap()] {
            let cells = soup(&rule, seed, 8);
            let next = reference_step(&rule, &cells, odd);
            for matrix in rule.symmetries() {
                let (dx, dy) = rule.symmetry_offset(matrix);
                let turn = |cells: &Cells| cells.transformed(ca_pattern::Transform::from_matrix(matrix)).translated(dx, dy);
                assert!(reference_step(&rule, &turn(&cells), odd) == turn(&next), "{rule} {matrix:?}");
            }
        }
    }
}

//! HashLife against the other engines, on random rules and patterns.

use ca_pattern::{Cells, Pattern, Point};
use ca_rule::Rule;
use ca_stepper::{
    Budget, EngineKind, Options, SimdLevel, Stepper, Universe, Viewport, displacement,
};
use num_bigint::BigUint;
use proptest::prelude::*;

use crate::samples::{self, rule, seeded, soup};
use crate::tiles::stepper;

pub fn capped(rule: &Rule, engine: EngineKind, max_memory: usize) -> Stepper {
    let mut options = Options::default();
    (options.engine, options.max_memory) = (engine, max_memory);
    Stepper::new(rule, options)
}

pub fn advance(universe: &mut Universe, generations: impl Into<BigUint>) {
    universe.advance(&generations.into(), &Budget::default()).unwrap();
}

pub fn cells(universe: &Universe) -> Cells {
    universe.pattern().to_cells().unwrap()
}

fn rules() -> impl Strategy<Value = Rule> {
    prop_oneof![2 => samples::two_state_rule(), 1 => samples::generations_rule()]
        .prop_map(|text| rule(&text))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn agrees_with_the_reference(
        rule in rules(),
        seed: u64,
        start in 0..2_u32,
        steps in prop::collection::vec(0..14_u32, 1..4),
        simd in prop::sample::select(SimdLevel::available()),
    ) {
        let pattern = Pattern::from(soup(&rule, seed, 10));
        let [mut ours, mut reference] = [EngineKind::HashLife, EngineKind::Reference].map(|engine| {
            stepper(&rule, engine, Some(simd), 1).universe(&pattern, start.into()).unwrap()
        });
        prop_assert_eq!(ours.engine(), EngineKind::HashLife);
        for step in steps {
            advance(&mut ours, step);
            advance(&mut reference, step);
            prop_assert_eq!(cells(&ours), cells(&reference));
            prop_assert_eq!(ours.generation(), reference.generation());
            prop_assert_eq!(ours.population(), reference.population());
            prop_assert_eq!(ours.bounds(), reference.bounds());
        }
    }

    #[test]
    fn collecting_garbage_changes_nothing(
        rule in rules(),
        seed: u64,
        start in 0..2_u32,
        steps in prop::collection::vec(0..70_u32, 1..4),
    ) {
        let pattern = Pattern::from(soup(&rule, seed, 10));
        let cap = 100_000 + 200_000 * rule.planes();
        let [mut ours, mut tiles] = [(EngineKind::HashLife, cap), (EngineKind::Tiles, usize::MAX)]
            .map(|(engine, cap)| capped(&rule, engine, cap).universe(&pattern, start.into()).unwrap());
        for step in steps {
            advance(&mut ours, step);
            advance(&mut tiles, step);
            prop_assert_eq!(cells(&ours), cells(&tiles));
        }
    }

    #[test]
    fn draws_what_the_reference_draws(
        seed: u64,
        (x, y) in (-120..60_i64, -120..60_i64),
        (width, height, shrink) in (0..90_u32, 0..90_u32, 0..4_u32),
    ) {
        let rule = rule("B2/S/C256");
        let soup = soup(&rule, seed, 40);
        let viewport = Viewport { corner: Point::new(x, y), width, height, shrink };
        let [ours, reference] = [EngineKind::HashLife, EngineKind::Reference].map(|engine| {
            let universe = capped(&rule, engine, usize::MAX).universe(&soup.clone().into(), BigUint::ZERO);
            universe.unwrap().draw(&viewport)
        });
        prop_assert_eq!(ours, reference);
    }

    #[test]
    fn displacement_is_exact(
        seed: u64,
        (dx, dy) in (-200..200_i64, -200..200_i64),
        scale in 0..7_u32,
        changed: prop::sample::Index,
    ) {
        let soup = soup(&rule("B2/S/C256"), seed, 20);
        let (dx, dy) = (dx << scale, dy << scale);
        let moved = soup.translated(dx, dy);
        let found = displacement(&soup.clone().into(), &moved.clone().into());
        prop_assert_eq!(found, Some(Point::new(dx, dy)));
        let mut other: Vec<_> = moved.iter().collect();
        let cell = changed.get_mut(&mut other);
        cell.state = cell.state % 255 + 1;
        prop_assert_eq!(displacement(&soup.into(), &Cells::from_iter(other).into()), None);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    /// The soups are large, since a short jump stays on one thread.
    #[test]
    fn threads_change_nothing(
        rule in rules(),
        seed: u64,
        start in 0..2_u32,
        steps in prop::collection::vec(30..130_u32, 1..3),
        is_capped: bool,
    ) {
        let pattern = Pattern::from(soup(&rule, seed, 400));
        let mut options = Options::default();
        (options.engine, options.threads) = (EngineKind::HashLife, 2);
        if is_capped {
            options.max_memory = 1_000_000 + 1_000_000 * rule.planes();
        }
        let steppers = [Stepper::new(&rule, options), capped(&rule, EngineKind::Tiles, usize::MAX)];
        let [mut ours, mut tiles] = steppers.map(|it| it.universe(&pattern, start.into()).unwrap());
        for step in steps {
            advance(&mut ours, step);
            advance(&mut tiles, step);
            prop_assert!(cells(&ours) == cells(&tiles));
        }
    }
}

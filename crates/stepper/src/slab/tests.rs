//! Slabs against the reference stepper, and the tile engine's use of them against a plain field.

use ca_pattern::{Cell, Cells, Pattern};
use ca_rule::Rule;

use super::{Layout, Plan};
use crate::engine::Engine;
use crate::kernel::tests::sample_rules;
use crate::tiles::Tiles;
use crate::{Budget, Options, SimdLevel, Stepper, reference_step};

fn soup(states: u16, width: i64, height: i64) -> Cells {
    let mut random = fastrand::Rng::with_seed(5);
    let mut cell = |at: i64| {
        let states = if random.u8(..4) == 0 { states } else { 2 };
        Cell { x: at % width - 70, y: at / width - 9, state: random.u16(..states) as u8 }
    };
    (0..width * height).map(&mut cell).collect()
}

fn generating_levels() -> impl Iterator<Item = SimdLevel> {
    SimdLevel::available().into_iter().filter(|&level| level != SimdLevel::Portable)
}

#[test]
fn every_level_and_thread_count_follows_the_reference() {
    let marked = [("LifeHistory", 7), ("LifeHistory", 3), ("B36/S23Super", 7), ("LifeSuper", 3)];
    let marked = marked.map(|(text, states)| (text.parse().unwrap(), states));
    let plain = sample_rules().into_iter().map(|rule| (rule.clone(), rule.states()));
    let sizes = [(5, 1), (1600, 3), (90, 70), (1100, 2)].into_iter().cycle();
    for ((rule, states), (width, height)) in plain.chain(marked).zip(sizes) {
        let start = soup(states, width, height);
        let end = (0..19).fold(start.clone(), |cells, _| reference_step(&rule, &cells, false));
        for (level, threads) in generating_levels().flat_map(|it| [(it, 1), (it, 3)]) {
            let options = Options { simd: Some(level), threads, ..Options::default() };
            let stepper = Stepper::new(&rule, options);
            let Some(bounds) = start.bounds() else { continue };
            let wiring = stepper.kernels().unwrap().wiring(&rule, start.max_state()).unwrap();
            let layout = Layout::around(bounds, 0, wiring.planes(), &stepper).unwrap();
            let room = layout.room_around(bounds) as usize;
            let plan = Plan { stepper: &stepper, wiring, layout, room, busy: f64::MAX };
            let mut slab = plan.make(&start).unwrap();
            assert!(slab.cells() == start, "{rule} {level:?} {threads}");
            [1, 16, 2].into_iter().for_each(|generations| slab.pass(generations, false, true));
            assert!(slab.cells() == end, "{rule} {level:?} {threads}");
            assert_eq!((slab.population(), slab.bounds()), (end.population(), end.bounds()));
        }
    }
}

/// Checks each step against a field, and says after which of them a slab held the cells.
fn uses_slab(rule: &str, side: i64, options: Options, steps: &[u32]) -> Vec<bool> {
    let rule: Rule = rule.parse().unwrap();
    let stepper = Stepper::new(&rule, options);
    let start = soup(rule.states(), side, side);
    let mut field = Stepper::new(&rule, Options::default()).field();
    field.load(&start, 0).unwrap();
    let mut tiles = Tiles::new(&stepper, &Pattern::from(start), 0_u32.into()).unwrap();
    let step = |&generations: &u32| {
        field.advance(generations.into(), &Budget::default()).unwrap();
        tiles.advance_to(&field.generation().into(), &Budget::default()).unwrap();
        assert!(tiles.pattern().to_cells().unwrap() == field.cells(), "{rule} {generations}");
        assert_eq!(tiles.population(), field.population().into());
        tiles.has_slab()
    };
    steps.iter().map(step).collect()
}

#[test]
fn tiles_use_a_slab_only_while_it_pays() {
    let check = |rule, side, max_memory, steps: &[u32], expected: &[bool]| {
        for level in generating_levels() {
            let options =
                Options { simd: Some(level), threads: 2, max_memory, ..Options::default() };
            assert_eq!(uses_slab(rule, side, options, steps), expected, "{rule} {side} {level:?}");
        }
    };
    // It outgrows several slabs at the speed of light.
    check("B12/S1", 1000, usize::MAX, &[50, 233], &[true, true]);
    // It grows into one.
    check("B12/S1", 500, usize::MAX, &[20, 800], &[false, true]);
    // It freezes.
    check("B3/S012345678", 1000, usize::MAX, &[16, 200], &[true, false]);
    // It is watched.
    check("B3/S23", 1000, usize::MAX, &[3, 1, 1], &[true, false, false]);
    check("B3/S23", 1000, 1 << 20, &[20], &[false]);
}

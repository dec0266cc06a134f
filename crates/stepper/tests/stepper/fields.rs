//! What the tile engine promises beyond the right cells: threads, sleep, cycles and limits.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use ca_pattern::{Cells, Pattern, Point};
use ca_rule::Rule;
use ca_stepper::{
    BoardError, Budget, EngineKind, Field, LoadError, Options, Stepper, Stop, reference_step,
    step_board,
};
use num_bigint::BigUint;
use proptest::prelude::*;

use crate::samples::{self, rule, seeded, soup};
use crate::tiles::stepper;

fn glider() -> Cells {
    [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].into_iter().collect()
}

fn advanced(rule: &Rule, cells: &Cells, generations: u64, threads: usize) -> Field {
    let mut field = stepper(rule, EngineKind::Tiles, None, threads).field();
    field.load(cells, 0).unwrap();
    field.advance(generations, &Budget::default()).unwrap();
    field
}

/// Enough scattered soups to be shared among threads.
fn scattered(rule: &Rule, seed: u64) -> Cells {
    let patch = soup(&rule.unbounded(), seed, 9);
    let places = (0..400).map(|index| (index % 20 * 61 - 600, index / 20 * 59 - 600));
    let copies = places.flat_map(|(dx, dy)| patch.translated(dx, dy).iter().collect::<Vec<_>>());
    copies.filter(|cell| cell.state == 1 && rule.grid().contains(cell.x, cell.y)).collect()
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn threads_change_nothing(
        text in prop_oneof![samples::two_state_rule(), samples::generations_rule(), samples::ranged_rule(3)],
        grid in prop::sample::select(&["", ":T1100+7,1000", ":K1000*,1100", ":P1100,1100"]),
        seed: u64,
        threads in 2..6_usize,
    ) {
        let rule = rule(&(text + grid));
        let cells = scattered(&rule, seed);
        prop_assert!(advanced(&rule, &cells, 23, threads).cells() == advanced(&rule, &cells, 23, 1).cells());
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn skipping_cycles_lands_where_stepping_does(text in samples::two_state_rule(), kind in "[PTKC]", side in 2..7, seed: u64, extra in 0..50_u64) {
        let rule = rule(&format!("{text}:{kind}{side},{}", side + 1));
        let cells = soup(&rule, seed, 8);
        let mut stepped = advanced(&rule, &cells, extra, 1);
        (0..20).for_each(|_| stepped.advance(1000, &Budget::default()).unwrap());
        prop_assert!(advanced(&rule, &cells, 20_000 + extra, 1).cells() == stepped.cells());
    }

    #[test]
    fn a_board_is_a_bounded_plane(text in samples::two_state_rule(), width in 1..12_usize, height in 1..12_usize, seed: u64) {
        let (rule, plane) = (rule(&text), rule(&format!("{text}:P{width},{height}")));
        prop_assume!(!rule.has_b0());
        let (columns, rows) = (plane.grid().columns().unwrap(), plane.grid().rows().unwrap());
        let board = |cells: &Cells| -> Vec<Vec<u8>> { rows.clone().map(|y| columns.clone().map(|x| cells.get(x, y)).collect()).collect() };
        let cells = soup(&plane, seed, 12);
        let mut actual = board(&cells);
        step_board(&rule, &mut actual).unwrap();
        prop_assert_eq!(actual, board(&reference_step(&plane, &cells, false)));
    }
}

#[test]
fn a_board_holds_true_cells_under_b0() {
    let mut board = [[1, 0, 0, 0]];
    step_board(&rule("B0/S"), &mut board).unwrap();
    assert_eq!(board, [[0, 0, 1, 1]]);
}

#[test]
fn a_bad_board_is_left_alone() {
    let mut board = vec![vec![1, 1, 1], vec![0, 2, 0]];
    assert_eq!(
        step_board(&Rule::life(), &mut board),
        Err(BoardError::Value { row: 1, column: 1, value: 2 })
    );
    assert_eq!(board, [[1, 1, 1], [0, 2, 0]]);
    board[1].clear();
    assert_eq!(
        step_board(&Rule::life(), &mut board),
        Err(BoardError::Ragged { row: 1, length: 0, width: 3 })
    );
    assert!(matches!(step_board(&rule("B2/S/3"), &mut board), Err(BoardError::Rule(_))));
}

#[test]
fn blinkers_cost_nothing() {
    for grid in ["", ":T9000,9000", ":K9000*,9000"] {
        let rule = rule(&format!("B3/S23{grid}"));
        let blinkers =
            (0..3000).map(|index| (-100 - index / 3 * 4, -100 - index % 3 - index / 3 % 2 * 9));
        let both = blinkers.chain(glider().iter().map(|cell| (cell.x, cell.y))).collect();
        let extra =
            advanced(&rule, &both, 2000, 1).work() - advanced(&rule, &glider(), 2000, 1).work();
        assert!(extra < 1000, "{grid}: {extra} visits to the 72 tiles of blinkers");
    }
}

#[test]
fn memory_follows_the_live_area() {
    for text in ["B3/S23", "B3/S23:T2000000000,2000000000"] {
        let far_apart = glider()
            .iter()
            .flat_map(|cell| [(cell.x, cell.y), (cell.x + 999_990_000, cell.y)])
            .collect();
        let field = advanced(&rule(text), &far_apart, 200_000, 1);
        assert_eq!(field.population(), 10);
        assert!(field.memory() < 200_000, "{text}: {} bytes", field.memory());
    }
}

#[test]
fn a_cycling_torus_reaches_any_generation() {
    // The glider is home every 32 generations, so this is one period of its own past home.
    let generations = (BigUint::from(1_u32) << 100) + 4_u32;
    let mut universe = stepper(&rule("B3/S23:T8,8"), EngineKind::Tiles, None, 1)
        .universe(&glider().into(), BigUint::ZERO)
        .unwrap();
    universe.advance(&generations, &Budget::default()).unwrap();
    assert_eq!(universe.generation(), generations);
    assert_eq!(universe.pattern().to_cells().unwrap(), glider().translated(1, 1));
}

#[test]
fn stopping_leaves_a_whole_generation() {
    let seeds = rule("B2/S");
    let flag = Arc::new(AtomicBool::new(false));
    let raise = flag.clone();
    let cancelling = Budget::default()
        .with_cancel(flag)
        .with_progress(move |_| raise.store(true, Ordering::Relaxed));
    for (max_memory, budget, stop) in
        [(300_000, Budget::default(), Stop::Memory), (usize::MAX, cancelling, Stop::Interrupted)]
    {
        let mut options = Options::default();
        options.max_memory = max_memory;
        let mut field = Stepper::new(&seeds, options).field();
        field.load(&glider(), 0).unwrap();
        assert_eq!(field.advance(1 << 40, &budget), Err(stop));
        assert!(field.generation() > 100 && field.memory() <= max_memory);
        assert!(field.cells() == advanced(&seeds, &glider(), field.generation(), 1).cells());
    }
}

#[test]
fn a_pattern_must_suit_its_rule() {
    let load =
        |text, pattern: Pattern| Stepper::new(&rule(text), Options::default()).check(&pattern);
    let dying: Cells = [ca_pattern::Cell { x: 0, y: 0, state: 3 }].into_iter().collect();
    assert_eq!(load("B2/S/3", dying.into()), Err(LoadError::State { state: 3, states: 3 }));
    let placed = |x, y| Pattern::from(glider()).translated(&Point::new(x, y));
    assert_eq!(load("B3/S23:T4,4", placed(-1, -2)), Ok(()));
    assert!(matches!(load("B3/S23:T4,4", placed(0, -2)), Err(LoadError::OutsideGrid { .. })));
    assert!(matches!(load("B3/S23:T0,4", placed(900, -3)), Err(LoadError::OutsideGrid { .. })));
}

/// Each cell of this rule sums 40,000 weights that lie on no lines.
#[test]
fn one_slow_generation_stops_when_told_and_leaves_the_field_whole() {
    let mut random = fastrand::Rng::with_seed(1);
    let weights: String = (0..201 * 201).map(|_| random.digit(8)).collect();
    let rule = rule(&format!("R100,C2,S1-9,B1-9,NW{weights}"));
    let cells: ca_pattern::Cells = (0..3000).map(|y| (0, 50 * y)).collect();
    let mut field = stepper(&rule, EngineKind::Tiles, None, 1).field();
    field.load(&cells, 0).unwrap();
    let soon = std::time::Instant::now() + std::time::Duration::from_millis(300);
    let outcome = field.advance(1, &Budget::default().with_deadline(soon));
    assert_eq!((outcome, field.generation()), (Err(ca_stepper::Stop::Timeout), 0));
    assert!(field.cells() == cells);
}

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use ca_classify::Kind;
use ca_pattern::{Cell, Cells};
use ca_rule::{Counts, Neighbourhood, Rule, Table};
use ca_stepper::{Budget, reference_step};
use ca_sweep::{Comparison, Options, RuleRange, Space, Speed, Sweep, Theorem, consequences};
use proptest::prelude::*;

use crate::{evolution, picture, recurrence, rule, seeded, square};

fn explained(text: &str) -> Vec<String> {
    let line = |it: ca_sweep::Consequence| format!("{}: {}", it.theorem.id(), it.because);
    consequences(&rule(text)).into_iter().map(line).collect()
}

fn theorems(rule: &Rule) -> Vec<Theorem> {
    consequences(rule).into_iter().map(|it| it.theorem).collect()
}

#[test]
fn classic_theorems_name_their_transitions() {
    for (rule, expected) in [
        ("B1/S1", "grows: B1"),
        ("B1e2a/S", "grows: B1e and B2a"),
        ("B1/S3V", "grows: B1"),
        ("B45/S23", "stays_in_box: no B1, B2 or B3"),
        ("B3-i/S23", "stays_in_box: no B1, B2ac or B3i"),
        ("B3-a/S23", "stays_in_diamond: no B1, B2ae or B3a"),
        ("B3/S23H", "stays_in_box: no B1 or B2"),
        ("B2/S1V", "stays_in_box: no B1"),
        ("B3/S5678", "no_still_lifes: no S0, S1, S2, S3 or S4"),
        ("B3/S23", "speed_limit: no B1, B2, S4 or S5"),
        ("B3/S12345", "speed_limit: no B1 or B2"),
        ("B0/S8", "live_background: B0 and S8"),
        ("B0/S2H", "flashing_background: B0, and no S6"),
    ] {
        assert!(explained(rule).contains(&expected.into()), "{rule}: {:?}", explained(rule));
    }
}

#[test]
fn classic_rules_have_their_theorems() {
    let limit = |orthogonal, diagonal| Theorem::SpeedLimit {
        orthogonal: Speed { cells: 1, generations: orthogonal },
        diagonal: Speed { cells: 1, generations: diagonal },
    };
    for (text, expected) in [
        ("B3/S23", vec![limit(2, 4)]),
        ("B3678/S34678", vec![limit(2, 3), Theorem::SelfComplementary]),
        ("B2/S", vec![limit(1, 2), Theorem::NoSurvivals]),
        ("B2/S345/4", vec![limit(1, 2), Theorem::LeastPeriod(4)]),
        ("B3/S012345678", vec![Theorem::NoDeaths]),
        ("B3/S01234", vec![Theorem::NoSpaceships]),
        ("B1357/S1357", vec![Theorem::Grows, Theorem::Linear]),
        ("W30", vec![Theorem::Grows, Theorem::NoDeaths]),
        ("B0123478/S01234678", vec![Theorem::LiveBackground, limit(2, 4)]),
        ("B/S2:T8,8", vec![Theorem::AlwaysRecurs, Theorem::NoBirths]),
        ("R2,C2,S5-9,B11-12", vec![Theorem::StaysInBox]),
    ] {
        assert_eq!(theorems(&rule(text)), expected, "{text}");
    }
}

fn live(cells: &Cells) -> BTreeSet<(i64, i64)> {
    cells.iter().filter(|cell| cell.state == 1).map(|cell| (cell.x, cell.y)).collect()
}

/// The least and greatest distances of the cells along a normal.
fn extent(cells: &Cells, (a, b): (i64, i64)) -> Option<(i64, i64)> {
    let distances = cells.iter().map(|cell| a * cell.x + b * cell.y);
    distances.clone().min().zip(distances.max())
}

fn is_within(limit: Speed, cells: i64, period: u32) -> bool {
    cells.unsigned_abs() * u64::from(limit.generations) <= u64::from(limit.cells * period)
}

/// Whether a motion is allowed. Speeds along neither kind of line have the orthogonal limit.
fn allows(theorem: Theorem, period: u32, dx: i64, dy: i64) -> bool {
    match theorem {
        Theorem::SpeedLimit { diagonal, .. } if dx.abs() == dy.abs() => {
            is_within(diagonal, dx, period)
        }
        Theorem::SpeedLimit { orthogonal, .. } => {
            is_within(orthogonal, dx.abs().max(dy.abs()), period)
        }
        Theorem::Grows => false,
        Theorem::NeverRests => (dx, dy) != (0, 0),
        Theorem::NoDeaths | Theorem::NoBirths => (period, dx, dy) == (1, 0, 0),
        Theorem::NoStillLifes | Theorem::NoSurvivals => (period, dx, dy) != (1, 0, 0),
        Theorem::StaysInBox | Theorem::StaysInDiamond | Theorem::NoSpaceships => (dx, dy) == (0, 0),
        Theorem::LeastPeriod(least) => (dx, dy) != (0, 0) || period == 1 || period >= least.into(),
        Theorem::FlashingBackground => period.is_multiple_of(2),
        _ => true,
    }
}

fn holds_in(theorem: Theorem, rule: &Rule, generations: &[Cells]) -> bool {
    let steps = || generations.iter().zip(&generations[1..]);
    let confined = |normals: [(i64, i64); 2]| {
        steps().all(|(now, next)| {
            let both = |normal| extent(now, normal).zip(extent(next, normal));
            normals
                .into_iter()
                .filter_map(both)
                .all(|(now, next)| now.0 <= next.0 && next.1 <= now.1)
        })
    };
    let span = |cells: &Cells| cells.bounds().map_or(0, |it| it.width + it.height);
    let last = &generations[generations.len() - 1];
    let motion = recurrence(rule, generations).filter(|_| !last.is_empty());
    motion.is_none_or(|(_, period, dx, dy)| allows(theorem, period, dx, dy))
        && match theorem {
            Theorem::Grows => span(last) >= generations.len() as i64,
            Theorem::StaysInBox => confined([(1, 0), (0, 1)]),
            Theorem::StaysInDiamond => confined([(1, 1), (1, -1)]),
            Theorem::NoDeaths => steps().all(|(now, next)| live(now).is_subset(&live(next))),
            Theorem::NoBirths => steps().all(|(now, next)| live(next).is_subset(&live(now))),
            Theorem::NoSurvivals => steps().all(|(now, next)| live(now).is_disjoint(&live(next))),
            Theorem::NeverRests | Theorem::NeverDiesOut | Theorem::NoSpaceships => {
                !live(last).is_empty()
            }
            Theorem::Linear => {
                let alone =
                    |cell: Cell| live(&reference_step(rule, &Cells::from_iter([cell]), false));
                let parts = generations[0].iter().map(alone);
                parts.fold(BTreeSet::new(), |sum, part| &sum ^ &part) == live(&generations[1])
            }
            _ => true,
        }
}

/// Bits that are mostly clear, mostly set or neither, since theorems need extremes.
fn lopsided() -> impl Strategy<Value = u128> {
    (any::<[u128; 3]>(), 0..7).prop_map(|([a, b, c], bias)| match bias {
        0 => 0,
        1 => a & b & c,
        2 => a & b,
        3 => a,
        4 => a | b,
        5 => a | b | c,
        _ => u128::MAX,
    })
}

fn any_rule() -> impl Strategy<Value = Rule> {
    let around = [Neighbourhood::Moore, Neighbourhood::Hexagonal, Neighbourhood::VonNeumann];
    let tables = (lopsided(), lopsided(), 0..6_usize).prop_map(move |(birth, survival, family)| {
        let side = |index: usize| if index & Table::CENTRE == 0 { birth } else { survival };
        match family {
            0..3 => Table::from_counts(
                Counts { birth: birth as u16, survival: survival as u16 },
                around[family],
            ),
            3 | 4 => Table::from_classes(birth & ((1 << 51) - 2) | survival << 51),
            _ => Table::from_fn(|index| side(index) >> (index % 127) & 1 == 1),
        }
    });
    let decaying = (tables, 2..5).prop_map(|(table, states)| {
        let text = Rule::from(table).to_string();
        let (body, suffix) = text.split_at(text.trim_end_matches(['H', 'V']).len());
        format!("{body}/{states}{suffix}").parse().unwrap_or(table.into())
    });
    let ranged = (0..13_u32, 0..13_u32, 1..12_u32, 0..3_u32, 2..4, "[MNC]").prop_map(
        |(s, more, b, extra, states, shape)| {
            let (s, last_s, last_b) = (s / 2 * (s % 2), (s + more).min(12), (b + extra).min(12));
            rule(&format!("R2,C{states},S{s}-{last_s},B{b}-{last_b},N{shape}"))
        },
    );
    prop_oneof![6 => decaying, 1 => ranged]
}

fn on_grid(plane: &Rule, grid: &str) -> Rule {
    format!("{plane}{grid}").parse().unwrap_or_else(|_| plane.clone())
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn theorems_hold_in_simulation(
        plane in any_rule(), grid in "(:T7,7|:P7,7|:K7,7|:S7)?", patterns: [[u64; 2]; 2],
    ) {
        let bounded = on_grid(&plane, &grid);
        for theorem in theorems(&bounded) {
            let rule = if theorem.needs_plane() { &plane } else { &bounded };
            for bits in [patterns[0][0] | 1, patterns[1][0] & patterns[1][1] | 1] {
                let generations = evolution(rule, &square(bits, 3), false, 4);
                prop_assert!(holds_in(theorem, rule, &generations), "{theorem:?} in {rule}");
            }
        }
    }
}

/// Random patterns are seldom ships or oscillators, so this takes them from sweeps.
#[test]
fn theorems_allow_every_object_that_sweeps_find() {
    let (mut ships, mut options) = (0, Options::default());
    options.generations = 8;
    options.kinds = vec![Kind::Spaceship, Kind::Oscillator];
    for (cells, range) in [
        (".oo/oo./.o.", RuleRange::whole(Space::LifeLike)),
        ("ooo/.o.", RuleRange::without_b0(Space::Isotropic)),
    ] {
        let mut seen = BTreeSet::new();
        let sweep = Sweep::new(&picture(cells), range, options.clone()).unwrap();
        let mut groups = 0;
        sweep.run(&Budget::default(), |group| {
            let cycle = group.cycle.unwrap();
            if seen.insert((cycle.period, cycle.dx.abs(), cycle.dy.abs())) {
                ships += usize::from(group.kind == Kind::Spaceship);
                for rule in [group.range.min_rule(), group.range.max_rule()] {
                    let allowed = |&it: &Theorem| allows(it, cycle.period, cycle.dx, cycle.dy);
                    assert!(theorems(&rule).iter().all(allowed), "{rule}: {cycle:?}");
                }
            }
            groups += 1;
            if groups < 10_000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    }
    assert!(ships >= 10, "{ships}");
}

#[test]
fn still_lifes_carry_over_as_published() {
    let carry = |first, second| Comparison::new(&rule(first), &rule(second)).still_lifes_carry;
    assert_eq!(carry("B3/S23", "B3/S12345"), [true, false]);
    assert_eq!(carry("B3/S012345678", "B3/S12345"), [false, true]);
    assert_eq!(carry("B3/S23", "B36/S23"), [false, true]);
    assert_eq!(carry("B3/S23", "B3/S23/5"), [true, true]);
    assert_eq!(carry("B3/S23", "B3/S23:T8,8"), [false, false]);
    // A ring of eight is overcrowded, so no still life of Life has a use for B8.
    assert_eq!(carry("B3/S23", "B38/S23"), [true, true]);
    assert_eq!(carry("R2,C2,S5-9,B7-8", "R2,C2,S4-9,B7"), [true, false]);
}

#[test]
fn differences_are_named_in_the_notation_of_both() {
    let only = |first, second| {
        Comparison::new(&rule(first), &rule(second)).only.map(|both| both.map(|it| it.join(" ")))
    };
    assert_eq!(only("B36/S23", "B3/S123").unwrap(), ["B6", "S1"]);
    assert_eq!(only("B3/S23", "B3/S2-i34q").unwrap(), ["S2i", "S4q"]);
    assert_eq!(only("R2,C2,S5-9,B7-8", "R2,C2,S2-8,B7").unwrap(), ["B8 S9", "S2-4"]);
    assert_eq!(only("R2,C2,S5-9,B7-8", "B3/S23"), None);
    assert!(Comparison::new(&rule("B3/S23"), &rule("B0123478/S01234678")).are_reversals);
}

#[test]
fn carried_still_lifes_are_stable_in_the_other_rule() {
    let rules =
        ["B3/S23", "B38/S23", "B37/S23", "B3/S238", "B3/S2", "B3/S12345", "B36/S125", "B2/S34H"]
            .map(rule);
    let is_still = |rule: &Rule, cells: &Cells| reference_step(rule, cells, false) == *cells;
    let squares: Vec<_> = (1..1 << 9).map(|bits| square(bits, 3)).collect();
    for from in &rules {
        let stills: Vec<_> = squares.iter().filter(|cells| is_still(from, cells)).collect();
        for to in rules.iter().filter(|to| Comparison::new(from, to).still_lifes_carry[0]) {
            assert!(stills.iter().all(|cells| is_still(to, cells)), "{from} to {to}");
        }
    }
}

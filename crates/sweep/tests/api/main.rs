//! The crate against plain simulation, through its public interface.

mod consequences;
mod sweeps;

use ca_pattern::Cells;
use ca_rule::Rule;
use ca_stepper::reference_step;
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

/// Cells from rows of `o` and `.`, separated by `/`.
fn picture(rows: &str) -> Cells {
    let row = |(y, row): (usize, &str)| {
        row.match_indices('o').map(|(x, _)| (x as i64, y as i64)).collect::<Vec<_>>()
    };
    rows.split('/').enumerate().flat_map(row).collect()
}

/// The low bits of a number as a square.
fn square(bits: u64, side: i64) -> Cells {
    (0..side * side).filter(|at| bits >> at & 1 == 1).map(|at| (at % side, at / side)).collect()
}

/// Generations 0 to `last`, by the reference stepper.
fn evolution(rule: &Rule, cells: &Cells, odd: bool, last: u32) -> Vec<Cells> {
    let mut generations = vec![cells.clone()];
    for now in 0..last as usize {
        generations.push(reference_step(rule, &generations[now], odd ^ (now % 2 == 1)));
    }
    generations
}

/// The preperiod, period and displacement of the first recurrence.
fn recurrence(rule: &Rule, generations: &[Cells]) -> Option<(u32, u32, i64, i64)> {
    let pictures: Vec<_> = generations.iter().map(Cells::at_origin).collect();
    (0..generations.len()).find_map(|now| {
        let Some(to) = generations[now].bounds() else { return Some((now as u32, 1, 0, 0)) };
        let comparable = |then: &usize| !rule.alternates() || (now - then).is_multiple_of(2);
        let then = (0..now).filter(comparable).find(|&then| pictures[then] == pictures[now])?;
        let from = generations[then].bounds()?;
        Some((then as u32, (now - then) as u32, to.x - from.x, to.y - from.y))
    })
}

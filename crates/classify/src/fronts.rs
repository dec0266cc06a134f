//! Rules under which the edges of every pattern advance at the speed of light.
//!
//! A cell just outside an edge sees only that edge. Beyond the edge's first cell, B1c always gives
//! a birth, and so does one of B1e and B2a. If that holds on all four sides, then no part of a
//! pattern can ever be periodic alone, and the population has no bound.

use ca_pattern::Transform;
use ca_rule::{Rule, Table};

/// Whether there is always a birth above the top edge of a pattern of live cells, where the plane is
/// seen through `view`. False for a rule that is not made of births and survivals.
pub fn edge_always_advances(rule: &Rule, view: Transform) -> bool {
    ends_that_advance(rule, view).contains(&true)
}

/// Whether every pattern of live cells grows for ever.
///
/// Dying cells can shield the back of a ship, so with them an edge must also keep both its ends.
pub(crate) fn everything_grows(rule: &Rule) -> bool {
    let grows = |view| match rule.states() {
        2 => edge_always_advances(rule, view),
        _ => ends_that_advance(rule, view) == [true; 2],
    };
    !rule.grid().is_bounded() && Transform::SQUARE.into_iter().all(grows)
}

/// For each end of the top edge, whether a cell is always born above it or above and beyond it.
fn ends_that_advance(rule: &Rule, view: Transform) -> [bool; 2] {
    let Some(tables) = rule.stored_tables() else {
        return [rule.ranged().is_some_and(|ranged| ranged.holds(false, 1)); 2];
    };
    // The cells below, given by their columns.
    let is_born = |table: &Table, columns: &[i64]| {
        let square = (-1..=1_i8).flat_map(|dy| (-1..=1_i8).map(move |dx| (dx, dy)));
        let below = square.filter(|&(dx, dy)| {
            let (x, y) = view.apply(dx.into(), dy.into());
            y == 1 && columns.contains(&x)
        });
        table.get(below.map(|(dx, dy)| Table::bit(dx, dy)).sum())
    };
    [-1, 1].map(|side| {
        tables.iter().all(|table| {
            is_born(table, &[side]) || is_born(table, &[0]) && is_born(table, &[0, side])
        })
    })
}

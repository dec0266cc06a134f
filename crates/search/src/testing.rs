//! What the tests share.

use ca_rule::{Counts, Neighbourhood, Table};

/// Totalistic, hexagonal, von Neumann, isotropic and asymmetric rules in turn.
pub fn random_table(number: usize, random: &mut fastrand::Rng) -> Table {
    let mut counts = |neighbourhood| {
        let (birth, survival) = (random.u16(..512), random.u16(..512) | random.u16(..8));
        Table::from_counts(Counts { birth, survival }, neighbourhood)
    };
    match number % 6 {
        0 | 1 => counts(Neighbourhood::Moore),
        2 => counts(Neighbourhood::Hexagonal),
        3 => counts(Neighbourhood::VonNeumann),
        4 => Table::from_classes(random.u128(..)),
        _ => Table::from_fn(|_| random.bool()),
    }
}

/// The rule without births on fewer than two cells, under which few patterns would stay small.
pub fn tamed(table: Table) -> Table {
    Table::from_fn(|index| {
        table.get(index) && (index & Table::CENTRE != 0 || index.count_ones() > 1)
    })
}

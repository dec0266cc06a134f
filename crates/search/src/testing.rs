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

/// A rule in which a pair of cells gives birth beside it and little else happens, so that small
/// patterns often move.
#[cfg(feature = "sat")]
pub fn with_ships(random: &mut fastrand::Rng) -> Table {
    let rarely = Table::from_classes(random.u128(..) & random.u128(..) & random.u128(..));
    let pairs = *"B2ae/S".parse::<ca_rule::Rule>().unwrap().table().unwrap();
    tamed(Table::from_fn(|index| rarely.get(index) || pairs.get(index)))
}

/// A B0 rule under which sparse patterns follow these tables in turn.
#[cfg(feature = "sat")]
pub fn flashing_between(even: Table, odd: Table) -> Table {
    Table::from_fn(
        |index| if index.count_ones() < 5 { !even.get(index) } else { odd.get(index ^ 511) },
    )
}

pub fn with_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

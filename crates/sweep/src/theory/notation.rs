//! Names for sets of 3×3 pictures, in the notation that a rule is written in.

use ca_rule::{IsotropicClass, Neighbourhood, Table};

#[derive(Clone, Copy)]
pub(super) enum Notation {
    Counts(Neighbourhood),
    Hensel,
}

impl Notation {
    /// The simplest notation that can write all these tables, unless that is MAP.
    pub fn of(tables: &[&Table]) -> Option<Self> {
        [Neighbourhood::Moore, Neighbourhood::Hexagonal, Neighbourhood::VonNeumann]
            .into_iter()
            .find(|&around| tables.iter().all(|table| table.counts(around).is_some()))
            .map(Self::Counts)
            .or(tables.iter().all(|table| table.classes().is_some()).then_some(Self::Hensel))
    }

    /// The transitions that have any of the chosen indices, such as `B2ai` and `S3`.
    pub fn names(self, is_chosen: impl Fn(usize) -> bool) -> Vec<String> {
        let around = match self {
            Self::Counts(around) => around,
            Self::Hensel => Neighbourhood::Moore,
        };
        let name = |(side, centre, count): (char, usize, u32)| {
            let indices = (0..Table::LEN)
                .filter(|&index| index & Table::CENTRE == centre && around.count(index) == count);
            let letters = |indices: &mut dyn Iterator<Item = usize>| {
                let mut letters: Vec<_> =
                    indices.map(|it| IsotropicClass::of(it).letter()).collect();
                letters.sort_unstable();
                letters.dedup();
                letters
            };
            let chosen = letters(&mut indices.clone().filter(|&index| is_chosen(index)));
            let is_whole = matches!(self, Self::Counts(_)) || chosen == letters(&mut { indices });
            let letters: String = chosen.iter().flatten().filter(|_| !is_whole).collect();
            (!chosen.is_empty()).then(|| format!("{side}{count}{letters}"))
        };
        [('B', 0), ('S', Table::CENTRE)]
            .into_iter()
            .flat_map(|(side, centre)| (0..=8).map(move |count| (side, centre, count)))
            .filter_map(name)
            .collect()
    }
}

/// Items in prose: `a`, `a or b`, `a, b or c`.
pub(super) fn list(names: &[String], conjunction: &str) -> String {
    match names.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
        None => String::new(),
    }
}

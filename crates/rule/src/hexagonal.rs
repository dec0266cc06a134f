//! Isotropic hexagonal rules, whose letters are a benzene ring's: ortho, meta and para.

use crate::{Neighbourhood, Table};

/// A number of live neighbours, and how they lie if there is more than one way.
pub type Class = (u32, Option<char>);

/// The neighbours clockwise from north.
pub const RING: [(i8, i8); 6] = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)];

pub fn letters(count: u32) -> Vec<Option<char>> {
    if (2..=4).contains(&count) { "omp".chars().map(Some).collect() } else { vec![None] }
}

/// The class of a [`Table`] index.
pub fn class(index: usize) -> Class {
    let alive = RING.map(|(dx, dy)| index & Table::bit(dx, dy) != 0);
    let count = Neighbourhood::Hexagonal.count(index);
    let repeats_after = |turn: usize| (0..6).all(|cell| alive[cell] == alive[(cell + turn) % 6]);
    let arcs = (0..6).filter(|&cell| alive[cell] && !alive[(cell + 1) % 6]).count();
    let letter = match arcs {
        1 => 'o',
        _ if repeats_after(2) || repeats_after(3) => 'p',
        _ => 'm',
    };
    (count, (2..=4).contains(&count).then_some(letter))
}

/// The birth terms, the survival terms and the suffix, if the table is of this kind.
pub fn sides(table: &Table) -> Option<(String, String, &'static str)> {
    let side = |centre: usize| {
        let pictures = || (0..Table::LEN).filter(|index| index & Table::CENTRE == centre);
        let chosen: Vec<Class> = pictures().filter(|&index| table.get(index)).map(class).collect();
        let term = |count: u32| {
            let mut letters = letters(count);
            let all = letters.len();
            letters.retain(|&letter| chosen.contains(&(count, letter)));
            match letters.len() {
                0 => String::new(),
                kept if kept == all => count.to_string(),
                _ => format!("{count}{}", letters.iter().flatten().collect::<String>()),
            }
        };
        (pictures().all(|index| table.get(index) == chosen.contains(&class(index))))
            .then(|| (0..=6).map(term).collect())
    };
    Some((side(0)?, side(Table::CENTRE)?, "H"))
}

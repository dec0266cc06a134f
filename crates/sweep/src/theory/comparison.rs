//! How two rules differ, and what carries over from one to the other.

use std::collections::BTreeSet;

use ca_rule::{Ranged, Rule, Table};

use super::conditions::side;
use super::notation::Notation;

/// What follows from the transitions of two rules. Each pair has the first rule's entry first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// The transitions that only this rule has, unless their neighbourhoods cannot be compared.
    pub only: Option<[Vec<String>; 2]>,
    /// Whether it is proven that every still life of this rule is one of the other.
    pub still_lifes_carry: [bool; 2],
    /// Whether a pattern evolves alike in both for as long as it uses none of those transitions.
    pub agree_otherwise: bool,
    /// Whether each is the other's black/white reversal.
    pub are_reversals: bool,
}

impl Comparison {
    /// Compares two rules.
    pub fn new(first: &Rule, second: &Rule) -> Self {
        let only = only_in(first, second).zip(only_in(second, first)).map(Into::into);
        let background = |rule: &Rule| (rule.has_b0(), rule.alternates());
        let same_cells = first.grid() == second.grid() && first.states() == second.states();
        Self {
            agree_otherwise: only.is_some()
                && same_cells
                && background(first) == background(second),
            only,
            still_lifes_carry: [still_lifes_carry(first, second), still_lifes_carry(second, first)],
            are_reversals: same_cells
                && first.states() == 2
                && first.table().is_some_and(|table| second.table() == Some(&table.reversed())),
        }
    }
}

/// Both conditions, if they count the same cells.
fn same_outline<'a>(rule: &'a Rule, other: &'a Rule) -> Option<(&'a Ranged, &'a Ranged)> {
    let both = rule.ranged().zip(other.ranged());
    both.filter(|(one, other)| (one.range(), one.shape()) == (other.range(), other.shape()))
}

fn only_in(rule: &Rule, other: &Rule) -> Option<Vec<String>> {
    if let Some((ranged, other)) = same_outline(rule, other) {
        return Some([false, true].map(|alive| counts_only_in(ranged, other, alive)).concat());
    }
    let (table, other) = rule.table().zip(other.table())?;
    let is_own = |index| table.get(index) && !other.get(index);
    Some(match Notation::of(&[table, other]) {
        Some(notation) => notation.names(is_own),
        None => [("birth", 0), ("survival", Table::CENTRE)]
            .into_iter()
            .filter_map(|(side, centre)| {
                let own = (0..Table::LEN).filter(|&it| it & Table::CENTRE == centre && is_own(it));
                let pictures = own.count();
                (pictures > 0).then(|| format!("{side} in {pictures} of 256 arrangements"))
            })
            .collect(),
    })
}

/// Runs of counts, such as `B34-36`.
fn counts_only_in(ranged: &Ranged, other: &Ranged, alive: bool) -> Vec<String> {
    // The answer changes only where an interval of either rule starts or ends.
    let intervals = side(ranged, alive).iter().chain(side(other, alive));
    let cuts: BTreeSet<_> = intervals.flat_map(|it| [*it.start(), it.end() + 1]).collect();
    let letter = if alive { 'S' } else { 'B' };
    (cuts.iter().zip(cuts.iter().skip(1)))
        .filter(|&(&low, _)| ranged.holds(alive, low) && !other.holds(alive, low))
        .map(|(low, end)| match end - low {
            1 => format!("{letter}{low}"),
            _ => format!("{letter}{low}-{}", end - 1),
        })
        .collect()
}

/// A still life has no dying cells, so the number of states plays no part.
fn still_lifes_carry(from: &Rule, to: &Rule) -> bool {
    if from.grid() != to.grid() || from.alternates() || to.alternates() {
        return false;
    }
    if let Some((from, to)) = same_outline(from, to) {
        return counts_only_in(to, from, false).is_empty()
            && counts_only_in(from, to, true).is_empty();
    }
    let (Some([from_table, _]), Some([to_table, _])) = (from.stored_tables(), to.stored_tables())
    else {
        return false;
    };
    // A grid's edge allows pictures that the plane does not.
    let may_occur = |index| match from.grid().is_bounded() {
        true => is_stable(&from_table, index),
        false => has_stable_surroundings(&from_table, index),
    };
    (0..Table::LEN).all(|index| is_stable(&to_table, index) || !may_occur(index))
}

fn is_stable(table: &Table, index: usize) -> bool {
    table.get(index) == (index & Table::CENTRE != 0)
}

/// Whether some 5×5 square around the picture keeps all nine of its cells stable.
fn has_stable_surroundings(table: &Table, index: usize) -> bool {
    // Rows have five bits, of which the middle three are judged.
    let is_row_stable = |above: usize, row: usize, below: usize| {
        let picture = |x: usize| (above >> x & 7) << 6 | (row >> x & 7) << 3 | below >> x & 7;
        (0..3).all(|x| is_stable(table, picture(x)))
    };
    (0..64).any(|ends: usize| {
        let [top, middle, bottom] = [2, 1, 0].map(|row| {
            (ends >> (2 * row) & 2) << 3 | (index >> (3 * row) & 7) << 1 | ends >> (2 * row) & 1
        });
        is_row_stable(top, middle, bottom)
            && (0..32).any(|above| is_row_stable(above, top, middle))
            && (0..32).any(|below| is_row_stable(middle, bottom, below))
    })
}

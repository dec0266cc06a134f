//! When a dead cell is born, as a function of a sum over its live neighbours.

use ca_rule::{Neighbourhood, Ranged, Rule, Table, Transition};

use crate::cells::Offset;

/// The view of a rule by which islands are divided without running each division.
pub(super) enum Births<'a> {
    /// From an even and from an odd generation.
    Tables([Table; 2]),
    Ranged(&'a Ranged),
}

impl<'a> Births<'a> {
    /// `None` for a rule that is not made of births and survivals.
    pub fn of(rule: &'a Rule) -> Option<Self> {
        match rule.transition() {
            Transition::Tables(tables) => Some(Self::Tables(tables)),
            Transition::Ranged(ranged) => Some(Self::Ranged(ranged)),
            _ => None,
        }
    }

    /// Whether a dead cell is born, given the sum over its live neighbours.
    pub fn gives_birth(&self, sum: u32, odd: bool) -> bool {
        match self {
            Self::Tables(tables) => tables[usize::from(odd)].get(sum as usize),
            Self::Ranged(ranged) => ranged.holds(false, sum),
        }
    }

    /// Whether some of these live neighbours alone would give birth.
    pub fn is_overpopulated(&self, sum: u32, odd: bool) -> bool {
        let is_part = |part: u32| matches!(self, Self::Ranged(_)) || part & !sum == 0;
        (1..sum).any(|part| is_part(part) && self.gives_birth(part, odd))
    }
}

/// The offsets at which cells touch, and what each adds to the sum that [`Births`] takes.
///
/// Cells that meet at a corner touch under a von Neumann rule too, as under the same rule spelled
/// with Hensel's letters. They add nothing, and without that view no neighbour does.
pub(super) fn neighbours(rule: &Rule) -> Vec<(Offset, u32)> {
    let read: Vec<Offset> = rule.neighbours().into_iter().map(Offset::from).collect();
    let mut touching: Vec<(Offset, u32)> = match Births::of(rule) {
        Some(Births::Ranged(_)) => return read.into_iter().map(|offset| (offset, 1)).collect(),
        Some(Births::Tables(_)) => {
            read.iter().map(|&[dx, dy]| ([dx, dy], Table::bit(dx as i8, dy as i8) as u32)).collect()
        }
        None => read.iter().flat_map(|&[dx, dy]| [([dx, dy], 0), ([-dx, -dy], 0)]).collect(),
    };
    if rule.table().is_some_and(|table| table.neighbourhood() == Neighbourhood::VonNeumann) {
        touching.extend([[-1, -1], [1, -1], [-1, 1], [1, 1]].map(|corner| (corner, 0)));
    }
    touching.sort_unstable();
    touching.dedup();
    touching
}

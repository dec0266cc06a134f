//! History, Super and Investigator rules, whose extra states annotate a two-state pattern.

use crate::Table;

/// A family of rules that adds annotation states to an underlying two-state rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Markings {
    /// Seven states, as in `LifeHistory`.
    History,
    /// Twenty-six states, as in `LifeSuper`.
    Super,
    /// Twenty-one states, as in `StateInvestigator`. Those from 2 on act on their neighbours.
    Investigator,
}

impl Markings {
    /// The state that is never born and kills its live neighbours, so that it is no mere marking.
    pub const BOUNDARY_STATE: u8 = 6;

    /// Splits `LifeHistory:T8,8` into `Life:T8,8` and its markings, if it has any.
    pub fn strip(rule: &str) -> Option<(String, Self)> {
        let (name, grid) = rule.split_at(rule.find(':').unwrap_or(rule.len()));
        [Self::History, Self::Super, Self::Investigator].into_iter().find_map(|markings| {
            let name = name.trim_end();
            let start = name.len().checked_sub(markings.name().len())?;
            let (base, suffix) = name.split_at_checked(start)?;
            (!base.is_empty() && suffix.eq_ignore_ascii_case(markings.name()))
                .then(|| (format!("{base}{grid}"), markings))
        })
    }

    /// The suffix that it adds to a rule.
    pub fn name(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
        }
    }

    /// The number of states, dead included.
    pub fn states(self) -> u16 {
        match self {
            Self::History => 7,
            Self::Super => 26,
            Self::Investigator => 21,
        }
    }

    /// Whether a cell in this state is alive in the underlying rule. Investigator's states cannot
    /// be reduced to two, so all of them count.
    pub fn is_alive(self, state: u8) -> bool {
        if self == Self::Investigator { state != 0 } else { state % 2 == 1 }
    }

    /// Whether the table sees a neighbour in this state as alive, from a cell in state `own`.
    pub fn looks_alive(self, state: u8, own: u8) -> bool {
        match state {
            _ if self != Self::Investigator => state % 2 == 1,
            17 | 19 => own == 0,
            18 | 20 => own == 1,
            _ => matches!(state, 1 | 2 | 4 | 6 | 8 | 10 | 12 | 15 | 16),
        }
    }

    pub(crate) fn next_cell(self, table: &Table, around: impl Fn(i64, i64) -> u8) -> u8 {
        let own = around(0, 0);
        let offsets = Table::offsets(table.neighbourhood().mask());
        let near: Vec<u8> = offsets.map(|(dx, dy)| around(dx, dy)).collect();
        let holds = table.get(Table::index(|dx, dy| self.looks_alive(around(dx, dy), own)));
        match self {
            Self::Investigator => investigated(own, &near, holds),
            // History is the first seven states of Super.
            Self::History | Self::Super => labelled(own, &near, holds),
        }
    }

    /// All that matters of these neighbours, apart from which of them look alive.
    pub(crate) fn summary(self, near: impl Iterator<Item = u8>) -> u32 {
        let present = near.fold(0_u32, |present, state| present | 1 << state);
        let sees = |states: &[u8]| u32::from(states.iter().any(|state| present >> state & 1 == 1));
        if self == Self::Investigator {
            return sees(&KILLERS) | sees(&PARENTS) << 1 | sees(&CATALYSTS) << 2 | sees(&[1]) << 3;
        }
        let mut trailless = present & 0xAAAA_A000;
        if trailless.count_ones() > 1 {
            trailless = 1;
        }
        let parents = if sees(&[1, 5]) == 1 { 2 } else { present & 0x0A88 | trailless };
        parents | present & (1 << 6 | 1 << 14 | 1 << 18 | 1 << 20 | 1 << 22)
    }
}

/// Investigator's states that kill a live neighbour, that make a dead one live, and that allow a
/// birth only beside a cell in state 1.
const KILLERS: [u8; 6] = [2, 3, 6, 7, 14, 16];
const PARENTS: [u8; 5] = [8, 9, 12, 13, 14];
const CATALYSTS: [u8; 2] = [15, 16];

fn labelled(own: u8, near: &[u8], holds: bool) -> u8 {
    let is_bounded = near.contains(&Markings::BOUNDARY_STATE);
    let sees = |state: u8| near.contains(&state);
    let sees_life = near.iter().any(|state| state % 2 == 1);
    match own {
        7 | 8 | 13.. if is_bounded => 0,
        _ if own % 2 == 1 && holds && !is_bounded => own,
        5 => 4,
        1 | 3 | 7 | 9 | 11 => own + 1,
        _ if own % 2 == 1 => 0,
        6 => 6,
        4 | 8 if holds => own - 1,
        _ if holds => newborn(near),
        14 => 0,
        16 if sees_life || sees(14) => 14,
        18 if sees(22) => 22,
        20 if sees(18) => 18,
        22 if sees(20) => 20,
        24 if sees_life || sees(14) || sees(18) => 18,
        _ => own,
    }
}

/// A birth takes after its parents, if they agree.
fn newborn(near: &[u8]) -> u8 {
    let mut parents: Vec<u8> = near.iter().copied().filter(|state| state % 2 == 1).collect();
    parents.sort_unstable();
    parents.dedup();
    match parents[..] {
        [only @ (9..)] | [3, only @ (13..)] | [7, only @ (9 | 11)] => only,
        [_, ..] if parents.iter().all(|state| matches!(state, 7 | 13..)) => 13,
        _ => 1,
    }
}

fn investigated(own: u8, near: &[u8], holds: bool) -> u8 {
    let sees = |states: &[u8]| near.iter().any(|state| states.contains(state));
    match own {
        6 | 10 | 12 | 19 => own + 1,
        7 | 11 | 13 | 20 => own - 1,
        2.. => own,
        1 if sees(&KILLERS) => 0,
        0 if sees(&PARENTS) => 1,
        0 if sees(&CATALYSTS) && !sees(&[1]) => 0,
        _ => holds.into(),
    }
}

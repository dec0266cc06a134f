//! The canonical and Catagolue spellings of a rule.

use std::fmt::{self, Write};
use std::ops::RangeInclusive;

use crate::{
    Family, IsotropicClass, Neighbourhood, Ranged, Rule, Shape, Table, Weighted, hexagonal,
};

pub(crate) const BASE64: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The simplest notation that can express the rule, in a form that Golly reads.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let body = match &self.family {
            Family::Table(table) => spell_table(table, self.states),
            Family::Ranged(ranged) => spell_ranged(ranged, self.states),
            Family::Weighted(weighted) => spell_weighted(weighted, self.states),
            Family::Alternating(tables) => {
                tables.map(|table| spell_table(&table, self.states)).join("|")
            }
            Family::Margolus(margolus) => {
                format!("M{}", margolus.0.map(|block| block.to_string()).join(","))
            }
            Family::Marked(table, markings) => match Self::life().table() == Some(table) {
                true => format!("Life{}", markings.name()),
                false => format!("{}{}", spell_table(table, 2), markings.name()),
            },
            Family::File(file) => file.name.clone(),
        };
        f.pad(&format!("{body}{}", self.grid))
    }
}

impl Rule {
    /// The name under which Catagolue files the rule, if it has one. The grid is no part of it.
    pub fn catagolue_name(&self) -> Option<String> {
        let states = if self.states > 2 { format!("g{}", self.states) } else { String::new() };
        match &self.family {
            Family::Table(table) => {
                let (birth, survival, suffix) = sides(table).or_else(|| hexagonal::sides(table))?;
                Some(format!("{states}b{birth}s{survival}{}", suffix.to_lowercase()))
            }
            Family::Ranged(ranged) if ranged.shape() == Shape::Square => {
                let range = ranged.range();
                Some(match limits(ranged) {
                    Some([b0, b1, s0, s1]) => format!("{states}r{range}b{b0}t{b1}s{s0}t{s1}"),
                    None => {
                        let zero = if ranged.holds(true, 0) { "z" } else { "" };
                        let [birth, survival] = [false, true].map(|alive| mask(ranged, alive));
                        format!("{states}r{range}b{birth}s{survival}{zero}")
                    }
                })
            }
            _ => None,
        }
    }

    /// Text that two rules share only if they behave alike, grid included.
    ///
    /// It is the rule's spelling, except that a rule table gives all of its transitions in place
    /// of its name. That can be long: hash it to store it.
    pub fn fingerprint(&self) -> String {
        match &self.family {
            Family::File(file) => format!("{}{}", file.section(), self.grid),
            _ => self.to_string(),
        }
    }
}

/// The counts from 1 as the bits of a hexadecimal number.
fn mask(ranged: &Ranged, alive: bool) -> String {
    let digit = |place: u32| {
        let bits = (0..4).map(|bit| u32::from(ranged.holds(alive, 4 * place + bit + 1)) << bit);
        char::from_digit(bits.sum(), 16)
    };
    (0..ranged.range() * (ranged.range() + 1)).rev().filter_map(digit).collect()
}

fn spell_weighted(weighted: &Weighted, states: u16) -> String {
    let (range, shape) = &weighted.stencil.written;
    format!("R{range},C{states},S{},B{},N{shape}", list(&weighted.survival), list(&weighted.birth))
}

fn spell_table(table: &Table, states: u16) -> String {
    let decay = if states > 2 { format!("/{states}") } else { String::new() };
    match (sides(table), table.wolfram_number()) {
        (Some((birth, survival, suffix)), _) => format!("B{birth}/S{survival}{decay}{suffix}"),
        (None, Some(number)) if states == 2 => format!("W{number}"),
        // Always the long form: Golly's engines disagree about the short hexagonal one.
        _ => format!("MAP{}{decay}", base64(table)),
    }
}

/// The birth conditions, the survival conditions and the neighbourhood's suffix.
fn sides(table: &Table) -> Option<(String, String, &'static str)> {
    for neighbourhood in [Neighbourhood::Moore, Neighbourhood::Hexagonal, Neighbourhood::VonNeumann]
    {
        if let Some(counts) = table.counts(neighbourhood) {
            return Some((digits(counts.birth), digits(counts.survival), neighbourhood.suffix()));
        }
    }
    let classes = table.classes()?;
    Some((hensel(classes, false), hensel(classes, true), ""))
}

fn digits(counts: u16) -> String {
    (0..=8).filter(|count| counts >> count & 1 == 1).map(|count| char::from(b'0' + count)).collect()
}

fn hensel(classes: u128, survival: bool) -> String {
    let mut text = String::new();
    for count in 0..=8 {
        let (present, absent): (Vec<_>, Vec<_>) = IsotropicClass::with_count(survival, count)
            .partition(|class| classes >> class.number() & 1 == 1);
        if present.is_empty() {
            continue;
        }
        let _ = write!(text, "{count}");
        if absent.len() + 1 < present.len() && !absent.is_empty() {
            text.push('-');
            text.extend(absent.iter().filter_map(|class| class.letter()));
        } else if !absent.is_empty() {
            text.extend(present.iter().filter_map(|class| class.letter()));
        }
    }
    text
}

fn base64(table: &Table) -> String {
    let bit = |index| usize::from(index < Table::LEN && table.get(index));
    (0..Table::LEN)
        .step_by(6)
        .map(|first| (first..first + 6).fold(0, |digit, index| digit << 1 | bit(index)))
        .map(|digit| char::from(BASE64.as_bytes()[digit]))
        .collect()
}

/// The birth and survival limits with the centre counted, if each side is one interval.
fn limits(ranged: &Ranged) -> Option<[u32; 4]> {
    match (ranged.birth(), ranged.survival()) {
        ([birth], []) => Some([*birth.start(), *birth.end(), 0, 0]),
        ([birth], [survival]) => {
            Some([*birth.start(), *birth.end(), survival.start() + 1, survival.end() + 1])
        }
        _ => None,
    }
}

fn spell_ranged(ranged: &Ranged, states: u16) -> String {
    let (range, shape) = (ranged.range(), ranged.shape().letter());
    // Golly 5 refuses M1 with S0..0, so no survivals are written as an empty list.
    if let Some([b0, b1, s0, s1]) = limits(ranged).filter(|_| !ranged.survival().is_empty()) {
        let states = if states == 2 { 0 } else { states };
        return format!("R{range},C{states},M1,S{s0}..{s1},B{b0}..{b1},N{shape}");
    }
    let shape = if ranged.shape() == Shape::Square { String::new() } else { format!(",N{shape}") };
    format!("R{range},C{states},S{},B{}{shape}", list(ranged.survival()), list(ranged.birth()))
}

fn list(intervals: &[RangeInclusive<u32>]) -> String {
    let spell = |counts: &RangeInclusive<u32>| match (counts.start(), counts.end()) {
        (low, high) if low == high => low.to_string(),
        (low, high) => format!("{low}-{high}"),
    };
    intervals.iter().map(spell).collect::<Vec<_>>().join(",")
}

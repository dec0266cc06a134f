//! Rules as the page shows and switches them.

use std::ops::Range;

use ca_rule::{CellShape, IsotropicClass, Rule, Table};
use ca_workbench::{Error, Preset, Result, rule_source};
use serde::Deserialize;
use serde_json::{Value, json};

use super::palette;

/// Births or survivals with one count of neighbours.
#[derive(Deserialize)]
pub struct Toggle {
    survival: bool,
    count: u8,
    /// Hensel's letter, to switch only that arrangement of them.
    letter: Option<char>,
}

impl Toggle {
    /// A count that holds for only some of its letters is switched on.
    pub fn apply(&self, rule: &Rule) -> Result<Rule> {
        let plain = rule.without_markings();
        let table = plain.table().and_then(|table| self.of_count(table).or(self.of_classes(table)));
        let Some(table) = table else {
            return Err(Error::input(format!("{rule} has no such count of neighbours")));
        };
        if table.get(0) && rule.states() > 2 {
            return Err(Error::input("a rule with more than two states cannot have B0"));
        }
        let plain = plain.with_table(table);
        // Markings and B0 do not go together, and were refused above for their states.
        Ok(rule.markings().and_then(|markings| plain.with_markings(markings)).unwrap_or(plain))
    }

    fn of_count(&self, table: &Table) -> Option<Table> {
        let shape = table.neighbourhood();
        let is_count = self.letter.is_none() && u32::from(self.count) <= shape.size();
        let mut counts = table.counts(shape).filter(|_| is_count)?;
        *(if self.survival { &mut counts.survival } else { &mut counts.birth }) ^= 1 << self.count;
        Some(Table::from_counts(counts, shape))
    }

    fn of_classes(&self, table: &Table) -> Option<Table> {
        let is_meant = |class: &IsotropicClass| {
            (class.is_survival(), class.count()) == (self.survival, self.count.into())
                && self.letter.is_none_or(|letter| class.letter() == Some(letter))
        };
        let meant: u128 = IsotropicClass::all().filter(is_meant).map(|it| 1 << it.number()).sum();
        let classes = table.classes().filter(|_| meant != 0)?;
        Some(Table::from_classes(if classes & meant == meant {
            classes & !meant
        } else {
            classes | meant
        }))
    }
}

/// Each isotropic transition, with one of its arrangements as nine cells in reading order.
pub fn transitions() -> Value {
    let describe = |class: IsotropicClass| {
        let index = (0..Table::LEN).find(|&index| IsotropicClass::of(index) == class).unwrap_or(0);
        let cells: Vec<_> =
            (0..9).map(|at| index & Table::bit(at % 3 - 1, at / 3 - 1) != 0).collect();
        let (survival, count, letter) = (class.is_survival(), class.count(), class.letter());
        json!({ "survival": survival, "count": count, "letter": letter, "cells": cells })
    };
    IsotropicClass::all().map(describe).collect()
}

/// Its spelling if that is enough, or else its whole file.
pub fn portable(rule: &Rule) -> String {
    if Preset::lacks_table(rule) { rule_source(rule) } else { rule.to_string() }
}

/// Whether its triangles point the other way than on the plane, as on some bounded grids.
pub fn is_inverted(rule: &Rule) -> bool {
    rule.points_up(0, 0)
}

pub fn shape(rule: &Rule) -> &'static str {
    match rule.cell_shape() {
        CellShape::Hexagon => "hexagon",
        CellShape::Triangle if is_inverted(rule) => "invertedTriangle",
        CellShape::Triangle => "triangle",
        _ => "square",
    }
}

pub fn describe(rule: &Rule) -> Value {
    let plain = rule.without_markings();
    let counts = plain.table().and_then(|table| {
        let shape = table.neighbourhood();
        let counts = table.counts(shape)?;
        Some(json!({ "birth": counts.birth, "survival": counts.survival, "most": shape.size() }))
    });
    let transitions = plain.table().and_then(Table::classes).map(|classes| {
        IsotropicClass::all().map(|class| classes >> class.number() & 1 == 1).collect::<Value>()
    });
    let ends = |span: Option<Range<i64>>| span.map(|span| [span.start, span.end]);
    json!({
        "text": rule.to_string(),
        "unbounded": rule.unbounded().to_string(),
        "counts": counts,
        "transitions": transitions,
        "columns": ends(rule.grid().columns()),
        "rows": ends(rule.grid().rows()),
        "hasBlocks": !rule.allows_shift(1, 1),
        "shape": shape(rule),
        "colours": palette::of_states(rule),
        "densities": palette::of_densities(rule),
        "stateNames": (0..rule.states()).map(|state| rule.state_name(state as u8)).collect::<Value>(),
    })
}

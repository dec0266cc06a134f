//! History and Super patterns, whose trails and labels are no part of their fate.

use std::collections::HashMap;
use std::fmt::Write;

use ca_rule::{Markings, Rule};

use crate::{Error, Input, Result};

/// The states that act: dead, alive, and the boundary.
pub(super) const ACTING: [u8; 3] = [0, 1, Markings::BOUNDARY_STATE];
/// The order in which a rule tree reads the cells.
const TREE_ORDER: [(i64, i64); 9] =
    [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];

/// The same live cells and boundaries under a rule that leaves no trails, if this one does.
pub(super) fn without_trails(input: &Input) -> Result<Option<Input>> {
    let rule = &input.rule;
    if !rule.has_trails() {
        return Ok(None);
    }
    let mut plain = input.clone();
    plain.pattern = input.pattern.map_states(|state| acting_state(rule, state));
    plain.rule = rule.without_markings();
    if plain.pattern.max_state() > 1 {
        let tree = Rule::from_rule_file("Boundaries", &rule_file(rule)).map_err(Error::input)?;
        plain.rule = tree.on_grid(&rule.grid().to_string()).map_err(Error::input)?;
    }
    Ok(Some(plain))
}

/// The index in [`ACTING`].
fn acting_state(rule: &Rule, state: u8) -> u8 {
    if state == Markings::BOUNDARY_STATE { 2 } else { rule.is_alive(state).into() }
}

fn rule_file(rule: &Rule) -> String {
    let mut nodes = HashMap::new();
    let mut lines = String::new();
    add_node(rule, &mut Vec::new(), &mut nodes, &mut lines);
    let count = nodes.len();
    format!("@RULE Boundaries\n@TREE\nnum_states=3\nnum_neighbors=8\nnum_nodes={count}\n{lines}")
}

/// The number of the node that follows these cells, or after all nine the next state.
fn add_node(
    rule: &Rule,
    read: &mut Vec<u8>,
    nodes: &mut HashMap<[usize; 4], usize>,
    lines: &mut String,
) -> usize {
    if read.len() == TREE_ORDER.len() {
        let around =
            |dx, dy| TREE_ORDER.iter().position(|&at| at == (dx, dy)).map_or(0, |at| read[at]);
        return acting_state(rule, rule.next_cell((0, 0), false, around)).into();
    }
    let level = TREE_ORDER.len() - read.len();
    let [dead, alive, boundary] = ACTING.map(|state| {
        read.push(state);
        let child = add_node(rule, read, nodes, lines);
        read.pop();
        child
    });
    let next = nodes.len();
    *nodes.entry([level, dead, alive, boundary]).or_insert_with(|| {
        writeln!(lines, "{level} {dead} {alive} {boundary}").expect("a string takes any text");
        next
    })
}

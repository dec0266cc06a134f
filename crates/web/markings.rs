//! The trails and labels of History and Super rules, which are no part of an object.

use ca_pattern::Pattern;
use ca_rule::{Markings, Rule};
use ca_workbench::{Input, Result};

/// The cells that are alive, each in its own state.
pub fn live(pattern: &Pattern, rule: &Rule) -> Pattern {
    pattern.map_states(|state| if rule.is_alive(state) { state } else { 0 })
}

/// The live cells under the plain rule, if it has markings and they change nothing.
pub fn unmarked(input: &Input) -> Option<Input> {
    let Input { rule, pattern, .. } = input;
    (rule.has_trails() && !pattern.has_state(Markings::BOUNDARY_STATE)).then(|| {
        let mut plain = input.with_pattern(pattern.map_states(|it| rule.is_alive(it).into()));
        plain.rule = rule.without_markings();
        plain
    })
}

/// Gives a pattern other live cells. Those that stay keep their markings, and so do dead ones.
pub fn with_live(pattern: &Pattern, cells: &Pattern, rule: &Rule) -> Result<Pattern> {
    let former = live(pattern, rule);
    Ok((&(&(pattern - &former)? + cells)? + &(&former & cells)?)?)
}

/// One pattern laid over another. A trail or a label hides no live cell.
pub fn overlaid(under: &Pattern, over: &Pattern, rule: &Rule) -> Result<Pattern> {
    let both = (under + over)?;
    if !rule.has_trails() {
        return Ok(both);
    }
    Ok((&both + &(&live(under, rule) + &live(over, rule))?)?)
}

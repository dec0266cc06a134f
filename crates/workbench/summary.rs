//! The figures that describe one generation.

use ca_pattern::{Bounds, Pattern};
use ca_rule::Rule;
use ca_stepper::{Stop, Universe};
use num_bigint::BigUint;
use serde::Serialize;

use crate::{Input, json};

/// One generation in figures. It serialises as a line of `ca run --json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The rule.
    #[serde(serialize_with = "json::as_string")]
    pub rule: Rule,
    /// The generation.
    #[serde(serialize_with = "json::as_integer")]
    pub generation: BigUint,
    /// The number of cells that are not dead, nor mere markings.
    #[serde(serialize_with = "json::as_integer")]
    pub population: BigUint,
    /// The smallest box around the cells that are not in state 0, if there are any.
    #[serde(serialize_with = "json::as_bounds")]
    pub bounds: Option<Bounds>,
    /// What ended a run here, short of its goal: `timeout`, `memory` or `interrupted`.
    #[serde(serialize_with = "json::as_cause", skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stop>,
}

impl Summary {
    /// The generation that a universe under this rule has reached.
    pub fn of_universe(universe: &Universe, rule: &Rule) -> Self {
        Self {
            rule: rule.clone(),
            generation: universe.generation(),
            population: population(universe, rule),
            bounds: universe.bounds(),
            stopped: None,
        }
    }

    /// A pattern as it was read.
    pub fn of_input(input: &Input) -> Self {
        Self {
            rule: input.rule.clone(),
            generation: input.generation.clone(),
            population: live_cells(&input.pattern, &input.rule),
            bounds: input.pattern.bounds(),
            stopped: None,
        }
    }
}

/// The cells that the rule counts as alive: all but those in state 0 and the markings of a History
/// or Super rule.
pub fn population(universe: &Universe, rule: &Rule) -> BigUint {
    if rule.is_alive(2) || rule.markings().is_none() {
        return universe.population();
    }
    live_cells(&universe.pattern(), rule)
}

fn live_cells(pattern: &Pattern, rule: &Rule) -> BigUint {
    match rule.markings() {
        Some(_) => pattern.map_states(|state| rule.is_alive(state).into()).population(),
        None => pattern.population(),
    }
}

//! The rules that can be searched.

use ca_pattern::Transform;
use ca_rule::{Rule, Table};

use crate::Error;

/// The rule's stored tables for even and odd generations, if it has two states, range 1 and the
/// whole plane.
pub(crate) fn tables(rule: &Rule) -> Result<[Table; 2], Error> {
    let tables = rule.stored_tables().ok_or_else(|| match rule.ranged() {
        Some(_) => refuse(rule, "its range is more than 1"),
        None => Error::Family { rule: rule.to_string(), family: rule.family_name() },
    })?;
    if rule.states() > 2 {
        Err(refuse(rule, "it has more than two states"))
    } else if *rule != rule.unbounded() {
        Err(refuse(rule, "its grid is bounded; leave out the suffix to search the plane"))
    } else {
        Ok(tables)
    }
}

pub(crate) fn refuse(rule: &Rule, reason: &'static str) -> Error {
    Error::Rule { rule: rule.to_string(), reason }
}

/// The rotations and reflections under which two patterns are one object, the identity first.
pub(crate) fn symmetries(rule: &Rule) -> Vec<Transform> {
    rule.symmetries().into_iter().map(Transform::from_matrix).collect()
}

//! Whether a claim holds, and if not how.

use ca_pattern::Cells;
use serde::Serialize;
use serde_json::Value;

use super::claim::{Claim, FATE, STATE};
use super::observe::Observation;

/// How a claim stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// Everything is as expected.
    Holds,
    /// Something is not.
    Fails,
    /// Nothing is expected yet.
    Unrecorded,
    /// Nothing is amiss, but the pattern's fate was not found within `max_gens`.
    Undecided,
}

/// A field whose value is not the expected one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The field's name in the rule file.
    pub field: &'static str,
    /// What the file says, or null if it has not been recorded.
    pub expected: Value,
    /// What is so, or null if the field does not apply.
    pub actual: Value,
}

/// The outcome of one claim, as `ca check --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The rule file.
    pub file: String,
    /// The line on which the claim starts.
    pub line: usize,
    /// The claim's name, or else its pattern's.
    pub name: String,
    /// How it stands.
    pub status: Status,
    /// Whether the actual values rest on an exact argument.
    pub proven: bool,
    /// What an update would change.
    pub differences: Vec<Difference>,
    /// What the claim has for `cells`, with the corner of its box at (0, 0).
    #[serde(skip)]
    pub expected_cells: Option<Cells>,
    /// The same for the real cells, unless they are many and nothing is expected of them.
    #[serde(skip)]
    pub actual_cells: Option<Cells>,
}

impl Verdict {
    pub(super) fn new(file: &str, claim: &Claim, seen: &Observation) -> Self {
        let undecided =
            seen.get("kind") == "unknown" && claim.expects("kind") != Some(seen.get("kind"));
        // A part of the claim that expects nothing, or nothing that applies, gets every field.
        let is_blank = |fields: &[&str]| {
            fields.iter().all(|field| claim.expects(field).is_none() || seen.get(field).is_null())
        };
        let fate = FATE.map(|field| (field, is_blank(&FATE) && !is_trivial(field, seen)));
        let state = STATE.map(|field| (field, is_blank(&STATE) && claim.gens.is_some()));
        let difference = |(field, is_wanted): (&'static str, bool)| {
            let expected = claim.expects(field).or(is_wanted.then_some(&Value::Null))?;
            let (expected, actual) = (expected.clone(), seen.get(field).clone());
            (expected != actual).then_some(Difference { field, expected, actual })
        };
        let fields = fate.into_iter().filter(|_| !undecided).chain(state);
        let differences: Vec<_> = fields.filter_map(difference).collect();
        let status = if differences.iter().any(|difference| !difference.expected.is_null()) {
            Status::Fails
        } else if !differences.is_empty() {
            Status::Unrecorded
        } else if undecided {
            Status::Undecided
        } else {
            Status::Holds
        };
        Self {
            file: file.to_owned(),
            line: claim.line,
            name: claim.name.clone(),
            status,
            proven: seen.get("proven") != false,
            differences,
            expected_cells: claim.cells.clone(),
            actual_cells: seen.cells.clone(),
        }
    }

    /// Whether an update would change the claim.
    pub fn needs_update(&self) -> bool {
        !self.differences.is_empty()
    }
}

/// Whether a field says no more than the kind does.
fn is_trivial(field: &str, seen: &Observation) -> bool {
    match field {
        "dx" | "dy" => seen.get("dx") == 0 && seen.get("dy") == 0,
        "period" => seen.get("kind") == "still_life" || seen.get("kind") == "extinct",
        "apgcode" => seen.get("kind") == "extinct",
        _ => false,
    }
}

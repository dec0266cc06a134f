//! Why an enumeration or a search gave no complete answer.

use ca_stepper::Stop;

/// Why an enumeration or a search gave no complete answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The method does not apply to the rule.
    #[error("{rule} cannot be searched: {reason}")]
    #[non_exhaustive]
    Rule {
        /// Its canonical spelling.
        rule: String,
        /// What stands in the way.
        reason: &'static str,
    },
    /// The rule is not one of births and survivals.
    #[error("{rule} cannot be searched: it is {family}, and only birth/survival rules can be")]
    #[non_exhaustive]
    Family {
        /// Its canonical spelling.
        rule: String,
        /// What it is, such as "a Margolus rule".
        family: &'static str,
    },
    /// The question is contradictory or out of range.
    #[error("{0}")]
    Question(String),
    /// The search would have more cells, over all its generations, than can be handled.
    #[error("the box is too large: a search covers at most {0} cells in all its generations")]
    TooLarge(u64),
    /// The budget ran out. What was reported until then is right, but there may be more.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The solver's answer failed its independent check, which is a bug.
    #[error("internal error: {0}")]
    Unconfirmed(String),
}

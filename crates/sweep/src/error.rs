//! Why a sweep cannot start.

use crate::Options;
use crate::frame::MAX_SIDE;

/// A range, pattern or option that cannot be swept.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SweepError {
    /// An end of the range lies outside the space.
    #[error("{rule} cannot bound a sweep: {reason}")]
    ForeignRule {
        /// The rule's spelling.
        rule: String,
        /// What sets it apart.
        reason: &'static str,
    },
    /// An end of the range is not made of births and survivals.
    #[error("{rule} cannot bound a sweep: it is {family}, and only B/S rules can be swept")]
    ForeignFamily {
        /// The rule's spelling.
        rule: String,
        /// Its [`family_name`](ca_rule::Rule::family_name).
        family: &'static str,
    },
    /// No rule lies between the two ends.
    #[error("the range is empty: the minimum rule has {missing}, which the maximum rule lacks")]
    EmptyRange {
        /// The offending transitions.
        missing: String,
    },
    /// The pattern has dying or marked cells.
    #[error("the pattern has a cell in state {0}, but swept rules have only two states")]
    State(u8),
    /// The pattern's box is too large.
    #[error("the pattern is {width}x{height}, but a sweep takes at most {MAX_SIDE}x{MAX_SIDE}")]
    TooLarge {
        /// The number of columns.
        width: i64,
        /// The number of rows.
        height: i64,
    },
    /// Too many generations were asked for.
    #[error("a sweep runs at most {} generations", Options::MAX_GENERATIONS)]
    TooLong,
}

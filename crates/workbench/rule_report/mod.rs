//! The description of a rule.

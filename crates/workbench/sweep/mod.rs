//! A pattern across a range of rules, as reports.

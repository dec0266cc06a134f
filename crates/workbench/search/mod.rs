//! Enumerations and searches, as reports.

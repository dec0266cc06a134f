//! What a pattern is or becomes, as a report.

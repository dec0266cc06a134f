//! The claims in a rule file, and their verdicts.

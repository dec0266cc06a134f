//! `ca sweep`, `ca rule` and `ca check`.

mod claims;
mod groups;
mod rules;

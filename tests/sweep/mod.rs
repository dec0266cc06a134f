//! `ca sweep`, `ca rule` and `ca check`.

//! `ca render` and `ca view`.

//! `ca classify`.

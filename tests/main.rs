//! End-to-end tests of the `ca` command, in one binary so that they link once.

mod census;
mod classify;
mod hashlife;
mod render;
mod search;
mod support;
mod sweep;
#[cfg(feature = "serve")]
mod web;

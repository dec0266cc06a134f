//! End-to-end tests of the `ca` command, in one binary so that they link once.

mod builtin;
mod census;
mod classify;
mod formats;
mod hashlife;
mod input;
mod readme;
mod render;
mod run;
mod search;
mod support;
mod sweep;
mod usage;
#[cfg(feature = "serve")]
mod web;

//! End-to-end tests of the `ca` command, in one binary so that they link once.

mod building;
mod builtin;
mod census;
mod classify;
mod formats;
mod hashlife;
mod imports;
mod input;
mod readme;
mod released;
mod render;
mod run;
mod search;
mod support;
mod sweep;
mod usage;
#[cfg(feature = "serve")]
mod web;

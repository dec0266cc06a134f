//! Patterns as values: set operations, placing, turning, cropping, tiling, find and replace.
//!
//! Flat cells stay flat while they fit, and a tree is never expanded.

mod find;
mod flat;
mod place;
mod sets;

pub use find::{Match, Needle};

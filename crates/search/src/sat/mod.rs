//! Searching a box, as a satisfiability problem.
//!
//! A [`Search`] becomes a `Formula` over one variable for each cell of each generation, by way of
//! `periodic` or `parent`. `solve` finds its solutions, `hunt` turns them into distinct objects,
//! and `confirm` checks each with code that shares nothing with the rest.

mod anchor;
mod area;
mod confirm;
mod formula;
mod hunt;
mod layer;
mod parent;
mod periodic;
mod request;
mod solve;
mod sums;
mod symmetry;
#[cfg(test)]
mod tests;

pub use request::{Find, Objective, Search};
pub use symmetry::Symmetry;

//! Searching a box, as a satisfiability problem.
//!
//! A [`Search`] becomes a `Formula` over one variable for each cell of each generation, by way of
//! `periodic`, `parent` or `completion`. `solve` finds its solutions, and `hunt` turns them into
//! distinct objects and has each confirmed.

mod anchor;
mod area;
mod completion;
mod formula;
mod hunt;
mod layer;
mod parent;
mod periodic;
mod request;
mod solve;
mod sums;
mod template;
#[cfg(test)]
mod tests;

pub use request::{Objective, Search};
pub use template::{Template, TemplateError};

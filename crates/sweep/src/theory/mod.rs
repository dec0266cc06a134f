//! What follows from transitions alone, with no simulation.

mod comparison;
mod conditions;
mod consequences;
mod notation;
mod theorem;

pub use comparison::Comparison;
pub use consequences::{Consequence, consequences};
pub use theorem::{Speed, Theorem};

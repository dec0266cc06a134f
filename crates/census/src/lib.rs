//! Soup search for any cellular-automaton rule.

mod file;
mod recipe;
mod soup;
mod soup_set;
mod symmetry;
mod tally;

pub use file::FileError;
pub use recipe::{GridTooSmall, Mismatch, Recipe};
pub use soup::{random_field, soup};
pub use soup_set::{SoupSet, shard};
pub use symmetry::{Symmetry, UnknownSymmetry};
pub use tally::{Find, LongLived, MergeError, Tally};

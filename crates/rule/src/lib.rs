//! Cellular-automaton rules and grids: parsing, spelling and transitions.
//!
//! A [`Rule`] is plain data, valid by construction. Rules that behave alike are equal and have
//! one spelling, however they were written.
//!
//! ```
//! use ca_rule::Rule;
//!
//! let maze: Rule = "12345/3:t64".parse()?;
//! assert_eq!(maze.to_string(), "B3/S12345:T64,64");
//! assert_eq!("B39/S23".parse::<Rule>().unwrap_err().offset(), 2);
//! # Ok::<(), ca_rule::RuleError>(())
//! ```

mod error;
mod grid;
mod hensel;
mod markings;
mod neighbourhood;
mod parse;
mod ranged;
mod rule;
mod spell;
mod table;

pub use error::{RuleError, RuleErrorKind};
pub use grid::{Grid, Topology};
pub use hensel::IsotropicClass;
pub use markings::Markings;
pub use neighbourhood::Neighbourhood;
pub use ranged::{Ranged, Shape};
use rule::Condition;
pub use rule::Rule;
pub use table::{Counts, Table};

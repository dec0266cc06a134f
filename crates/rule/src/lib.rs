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

mod appearance;
mod diagram;
mod error;
mod exchange;
mod file;
mod grid;
mod hensel;
mod hexagonal;
mod margolus;
mod markings;
mod neighbourhood;
mod parse;
mod ranged;
mod rule;
mod spell;
mod table;
mod transition;
mod weighted;

pub use diagram::{Diagram, Level};
pub use error::{RuleError, RuleErrorKind, RuleFileError};
pub use grid::{Grid, Topology};
pub use hensel::IsotropicClass;
pub use margolus::Margolus;
pub use markings::Markings;
pub use neighbourhood::CellShape;
pub use neighbourhood::{Neighbourhood, SQUARE_SYMMETRIES};
pub use ranged::{Ranged, Shape};
use rule::Family;
pub use rule::Rule;
pub use table::{Counts, Table};
pub use transition::Transition;
pub use weighted::{Thresholds, Weighted};

//! Finding objects in a cellular automaton.
//!
//! An [`Enumeration`] counts or lists every still life up to a population. A [`RowSearch`] finds
//! the spaceships of a width. With the feature `sat`, a `Search` finds the still lifes, oscillators,
//! spaceships or parents in a box, or fills in a template. Each can prove that there are none.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use ca_rule::Rule;
//! use ca_search::Enumeration;
//! use ca_stepper::Budget;
//!
//! let mut apgcodes = Vec::new();
//! Enumeration::new(&Rule::life(), 5).listed(true).run(&Budget::default(), |size| {
//!     apgcodes.extend(size.apgcodes);
//!     ControlFlow::Continue(())
//! })?;
//! assert_eq!(apgcodes, ["xs4_33", "xs4_252", "xs5_253"]);
//! # Ok::<(), ca_search::Error>(())
//! ```

mod confirm;
mod enumerate;
mod error;
mod rows;
#[cfg(feature = "sat")]
mod sat;
mod scope;
mod symmetry;
#[cfg(test)]
mod testing;

pub use confirm::Find;
pub use enumerate::{Enumeration, StillLifes};
pub use error::Error;
pub use rows::{Ending, RowSearch, ShipQuestion, ShipSymmetry, Snapshot, Status, Step};
#[cfg(feature = "sat")]
pub use sat::{Objective, Search, Template, TemplateError};
pub use symmetry::Symmetry;

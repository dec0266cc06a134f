//! Finding objects in a cellular automaton.
//!
//! An [`Enumeration`] counts or lists every still life up to a population. With the feature `sat`,
//! a `Search` finds the still lifes, oscillators, spaceships or parents in a box, or proves that
//! there are none.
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

mod enumerate;
mod error;
#[cfg(feature = "sat")]
mod sat;
mod scope;
#[cfg(test)]
mod testing;

pub use enumerate::{Enumeration, StillLifes};
pub use error::Error;
#[cfg(feature = "sat")]
pub use sat::{Find, Objective, Search, Symmetry};

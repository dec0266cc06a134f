//! What one pattern does under every rule at once, and what follows from a rule's transitions.
//!
//! A [`Sweep`] evolves a pattern under a whole [`RuleRange`], and branches on a transition only
//! when the evolution first uses it. Each leaf is a [`Group`], and the groups partition the range.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use ca_pattern::Cells;
//! use ca_stepper::Budget;
//! use ca_sweep::{Options, RuleRange, Space, Sweep};
//!
//! let glider: Cells = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].into_iter().collect();
//! let mut options = Options::default();
//! options.generations = 4;
//! let sweep = Sweep::new(&glider, RuleRange::without_b0(Space::LifeLike), options)?;
//! let mut gliding = Vec::new();
//! let summary = sweep.run(&Budget::default(), |group| {
//!     if group.cycle.is_some_and(|cycle| cycle.apgcode == "xq4_153" && cycle.preperiod == 0) {
//!         gliding.push(group.range.to_string());
//!     }
//!     ControlFlow::Continue(())
//! });
//! assert_eq!(summary.rules(), 131_072);
//! assert_eq!(gliding, ["B3/S23 to B3678/S0235678"]);
//! # Ok::<(), ca_sweep::SweepError>(())
//! ```

mod error;
mod explorer;
mod frame;
mod fronts;
mod group;
mod history;
mod kernel;
mod options;
mod range;
mod space;
mod sweep;
mod theory;

pub use error::SweepError;
pub use group::{Cycle, Group, Summary};
pub use options::Options;
pub use range::RuleRange;
pub use space::Space;
pub use sweep::Sweep;
pub use theory::{Comparison, Consequence, Speed, Theorem, consequences};

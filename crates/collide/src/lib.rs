//! Lists the distinct collisions of two or three objects.
//!
//! Objects *interact* at a generation if the next one is not what each would become alone. A
//! collision is a way to place them such that they interact, and never have before: its ships come
//! from infinity. It is known by its cells at the first interaction, up to the rule's symmetries, so
//! starts that differ only in timing or orientation are one collision.
//!
//! ```
//! use ca_collide::{Collider, Periodic};
//! use ca_pattern::Cells;
//! use ca_stepper::{Budget, Options, Stepper};
//!
//! let (stepper, budget) = (Stepper::new(&ca_rule::Rule::life(), Options::default()), Budget::default());
//! let glider = Periodic::new(&stepper, &Cells::from_apgcode("xq4_153", 2)?, false, &budget)?;
//! let collider = Collider::new(&stepper, vec![glider.clone(), glider])?;
//! assert_eq!(collider.starts(&budget).count(), 71);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod collider;
mod course;
mod error;
mod lattice;
mod periodic;
mod probe;
mod seed;
mod stages;

pub use collider::{Collider, Start};
pub use error::Error;
pub use periodic::Periodic;
pub use stages::stages;

//! Taking patterns apart, and colliding them.
//!
//! ```
//! use ca_stepper::{Budget, Options};
//! use ca_workbench::Resolver;
//!
//! let input = Resolver::new().pattern("glider + block.at(9,9)")?;
//! let objects = ca_workbench::building::objects(&input, Options::default(), &Budget::default())?;
//! assert_eq!(objects[1].name, Some("block"));
//! # Ok::<(), ca_workbench::Error>(())
//! ```

mod collisions;
mod objects;
mod synthesis;

pub use collisions::{CollideRequest, CollideSummary, CollisionReport};
pub use objects::{ObjectReport, objects};
pub use synthesis::{SynthesisReport, stages};

//! Cellular-automaton engines: SIMD tiles and HashLife behind one interface.
//!
//! A [`Stepper`] is a rule made ready to run. It makes [`Universe`]s, which advance within a
//! [`Budget`].
//!
//! ```
//! use ca_pattern::Cells;
//! use ca_rule::Rule;
//! use ca_stepper::{Budget, Options, Stepper};
//!
//! let r_pentomino: Cells = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)].into_iter().collect();
//! let stepper = Stepper::new(&Rule::life(), Options::default());
//! let mut universe = stepper.universe(&r_pentomino.into(), 0_u32.into())?;
//! universe.advance(&1103_u32.into(), &Budget::default())?;
//! assert_eq!(universe.population(), 116_u32.into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod auto;
mod board;
mod budget;
mod engine;
mod factors;
mod hashlife;
mod kernel;
mod load;
mod options;
mod pages;
mod reference;
mod slab;
mod stepper;
mod tiles;
mod universe;
mod viewport;

pub use board::{BoardError, step_board};
pub use budget::{Budget, Reservation, Stop};
pub use factors::prime_factors;
pub use hashlife::displacement;
pub use kernel::{BlockKernel, Lanes, Vector};
pub use load::LoadError;
pub use options::{EngineKind, Options, SimdLevel};
pub use reference::reference_step;
pub use stepper::Stepper;
pub use tiles::Field;
pub use universe::Universe;
pub use viewport::{Frame, Viewport};

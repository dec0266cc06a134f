//! Objects: how settled patterns divide into them, and what they are called.

mod apgcode;
mod births;
mod catalogue;
mod islands;
mod names;
mod object;
mod partition;
mod placed;
mod rewind;
mod separation;
mod stability;
mod unvisited;
mod unwrap;

pub use apgcode::canonical_apgcode;
pub use catalogue::Catalogue;
pub use object::{Object, ObjectCounts};
pub use placed::PlacedObject;
pub use rewind::RewindError;
pub use stability::Stability;

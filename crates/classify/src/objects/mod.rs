//! Objects: how settled patterns divide into them, and what they are called.

mod apgcode;
mod catalogue;
mod islands;
mod names;
mod object;
mod partition;
mod stability;
mod unwrap;

pub use apgcode::canonical_apgcode;
pub use catalogue::Catalogue;
pub use object::{Object, ObjectCounts};
pub use stability::Stability;

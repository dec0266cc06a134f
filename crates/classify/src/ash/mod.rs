//! Settled patterns: periodic bodies, and the proof that they leave each other alone.
//!
//! Two sets of cells are in *contact* when some cell has neighbours in both. Sets that are not in
//! contact evolve as each would alone. So a pattern is settled if it splits into bodies that are
//! each periodic, and the union of the bodies steps as predicted at every generation at which two
//! of them may be in contact. Bodies of one velocity that could touch are joined into one, and
//! bodies of different velocities are near for only finitely many generations.

mod body;
mod encounters;
mod finder;
mod lineage;
mod orbit;
mod settled;
mod sleepers;

pub(crate) use body::Body;
pub(crate) use encounters::Outlook;
pub(crate) use finder::{Finder, Survey};
pub(crate) use lineage::{Families, Kinship, Lineage};
pub(crate) use orbit::Orbit;
pub(crate) use settled::Ash;

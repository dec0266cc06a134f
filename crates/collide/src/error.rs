//! Why collisions cannot be listed.

use ca_stepper::{LoadError, Stop};

/// Why collisions cannot be listed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Ships come from infinity, which a bounded grid lacks.
    #[error("collisions need the unbounded plane")]
    Bounded,
    /// The cells do not recur from their first generation on.
    #[error("it is no still life, oscillator or spaceship")]
    NotPeriodic,
    /// An object's phases would take too much memory.
    #[error("its period and population are too large to collide")]
    TooLarge,
    /// There are not two or three objects, each with some cells.
    #[error("a collision takes two or three objects, none of them empty")]
    Count,
    /// In every orientation, all have one velocity.
    #[error("these objects never meet, since none moves relative to another")]
    NeverMeet,
    /// The cells do not suit the rule.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// The budget ended the work.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

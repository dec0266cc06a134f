//! The kinds of fate, and their names.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// What a pattern becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// Nothing lives.
    Extinct,
    /// It never changes.
    StillLife,
    /// It recurs in place.
    Oscillator,
    /// The whole recurs displaced.
    Spaceship,
    /// A periodic core, perhaps empty, and spaceships that never again meet it or each other.
    Escaping,
    /// A stationary engine that emits spaceships.
    Gun,
    /// A moving engine that leaves debris.
    Puffer,
    /// A moving engine that leaves only spaceships.
    Rake,
    /// It keeps growing in another way.
    Growing,
    /// A limit was reached first.
    Unknown,
}

/// The text is not the name of a [`Kind`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the kinds are {}", Kind::ALL.iter().map(|kind| kind.as_str()).collect::<Vec<_>>().join(", "))]
#[non_exhaustive]
pub struct UnknownKind;

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Extinct,
        Self::StillLife,
        Self::Oscillator,
        Self::Spaceship,
        Self::Escaping,
        Self::Gun,
        Self::Puffer,
        Self::Rake,
        Self::Growing,
        Self::Unknown,
    ];

    /// The kind of a pattern that is not empty and recurs as a whole.
    pub fn of_recurrence(has_period_one: bool, moves: bool) -> Self {
        match (moves, has_period_one) {
            (true, _) => Self::Spaceship,
            (false, true) => Self::StillLife,
            (false, false) => Self::Oscillator,
        }
    }

    /// Whether the whole pattern comes back.
    pub fn recurs(self) -> bool {
        self <= Self::Spaceship
    }

    /// The name in reports, such as `still_life`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Extinct => "extinct",
            Self::StillLife => "still_life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Escaping => "escaping",
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Rake => "rake",
            Self::Growing => "growing",
            Self::Unknown => "unknown",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Case does not matter, and a hyphen or a space may stand for the underscore.
impl FromStr for Kind {
    type Err = UnknownKind;

    fn from_str(text: &str) -> Result<Self, UnknownKind> {
        let name = text.trim().to_ascii_lowercase().replace(['-', ' '], "_");
        Self::ALL.iter().copied().find(|kind| kind.as_str() == name).ok_or(UnknownKind)
    }
}

//! The statements that can follow from a rule's transitions.

use std::fmt;

/// A speed, as a fraction of one cell per generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed {
    /// The cells travelled along an axis.
    pub cells: u32,
    /// The generations that this takes.
    pub generations: u32,
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.cells, self.generations) {
            (1, 1) => write!(f, "c"),
            (cells, 1) => write!(f, "{cells}c"),
            (1, generations) => write!(f, "c/{generations}"),
            (cells, generations) => write!(f, "{cells}c/{generations}"),
        }
    }
}

/// A statement about every finite pattern that has a live cell. It displays as a clause.
///
/// Under B0, cells are the difference from the background.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theorem {
    /// Empty space is alive from generation 1 on.
    LiveBackground,
    /// Empty space is alive in odd generations.
    FlashingBackground,
    /// The grid has finitely many cells.
    AlwaysRecurs,
    /// The box of a pattern without dying cells gets wider or taller in every generation.
    Grows,
    /// One edge of a pattern without dying cells advances in every generation.
    NeverRests,
    /// No cell is born outside the pattern's box.
    StaysInBox,
    /// No cell is born outside the diamond around the pattern.
    StaysInDiamond,
    /// No spaceship is faster than this.
    SpeedLimit {
        /// The limit along a row or a column.
        orthogonal: Speed,
        /// The limit along a diagonal.
        diagonal: Speed,
    },
    /// A live cell stays alive.
    NoDeaths,
    /// A dead cell stays dead.
    NoBirths,
    /// A live cell is not alive in the next generation.
    NoSurvivals,
    /// Nothing is stable.
    NoStillLifes,
    /// Some cell is always alive.
    NeverDiesOut,
    /// Nothing recurs displaced.
    NoSpaceships,
    /// No oscillator has a shorter period than this.
    LeastPeriod(u16),
    /// The rule is its own black/white reversal.
    SelfComplementary,
    /// Evolution commutes with the exclusive or of patterns.
    Linear,
}

impl Theorem {
    /// A stable name in snake case.
    pub fn id(self) -> &'static str {
        match self {
            Self::LiveBackground => "live_background",
            Self::FlashingBackground => "flashing_background",
            Self::AlwaysRecurs => "always_recurs",
            Self::Grows => "grows",
            Self::NeverRests => "never_rests",
            Self::StaysInBox => "stays_in_box",
            Self::StaysInDiamond => "stays_in_diamond",
            Self::SpeedLimit { .. } => "speed_limit",
            Self::NoDeaths => "no_deaths",
            Self::NoBirths => "no_births",
            Self::NoSurvivals => "no_survivals",
            Self::NoStillLifes => "no_still_lifes",
            Self::NeverDiesOut => "never_dies_out",
            Self::NoSpaceships => "no_spaceships",
            Self::LeastPeriod(_) => "least_period",
            Self::SelfComplementary => "self_complementary",
            Self::Linear => "linear",
        }
    }

    /// Whether its argument needs a pattern's edge, and so the unbounded plane.
    pub fn needs_plane(self) -> bool {
        matches!(
            self,
            Self::Grows
                | Self::NeverRests
                | Self::StaysInBox
                | Self::StaysInDiamond
                | Self::SpeedLimit { .. }
                | Self::NoStillLifes
                | Self::NeverDiesOut
                | Self::NoSpaceships
        )
    }

    /// Why it holds, in words that suit any notation.
    pub(super) fn reason(self) -> &'static str {
        match self {
            Self::LiveBackground => "empty space is born and then survives",
            Self::FlashingBackground => "empty space is born and then dies",
            Self::AlwaysRecurs => "the grid is finite",
            Self::Grows | Self::NeverRests => "there is always a birth beyond the edge",
            Self::StaysInBox => "no birth is possible beyond a straight edge",
            Self::StaysInDiamond => "no birth is possible beyond a diagonal edge",
            Self::SpeedLimit { .. } => "births beyond an edge need too many cells behind it",
            Self::NoDeaths => "every survival condition holds",
            Self::NoBirths => "no birth condition holds",
            Self::NoSurvivals => "no survival condition holds",
            Self::NoStillLifes => "a pattern's corner cell cannot survive",
            Self::NeverDiesOut => "one edge can never retreat",
            Self::NoSpaceships => "no edge can ever retreat",
            Self::LeastPeriod(_) => "a cell that changes must pass through every state",
            Self::SelfComplementary => "the rule is its own reversal",
            Self::Linear => "a cell's next state is the parity of some cells around it",
        }
    }
}

impl fmt::Display for Theorem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::LiveBackground => {
                "the background is alive, so cells here are the holes in it"
            }
            Self::FlashingBackground => {
                "the background flashes, so periods are even, and cells here are what differs from it"
            }
            Self::AlwaysRecurs => "every pattern dies or becomes periodic in the end",
            Self::Grows => "every pattern of live cells grows for ever",
            Self::NeverRests => "no pattern of live cells dies, stays still or oscillates",
            Self::StaysInBox => {
                "nothing leaves its bounding box, so there are no spaceships and everything settles"
            }
            Self::StaysInDiamond => {
                "nothing leaves its bounding diamond, so there are no spaceships and everything settles"
            }
            Self::SpeedLimit { orthogonal, diagonal } => {
                return write!(
                    f,
                    "no spaceship is faster than {orthogonal} orthogonally or {diagonal} diagonally"
                );
            }
            Self::NoDeaths => "no live cell ever dies, so nothing oscillates or moves",
            Self::NoBirths => "no cell is ever born, so every pattern dies or becomes a still life",
            Self::NoSurvivals => "no cell lives two generations running, so there are no still lifes",
            Self::NoStillLifes => "there are no still lifes",
            Self::NeverDiesOut => "no pattern with a live cell ever dies out",
            Self::NoSpaceships => "there are no spaceships, and no pattern with a live cell dies out",
            Self::LeastPeriod(period) => {
                return write!(f, "no oscillator has a period below {period}");
            }
            Self::SelfComplementary => "holes in a live field behave as live cells in a dead one",
            Self::Linear => "patterns add: the exclusive or of two evolves as that of their evolutions",
        })
    }
}

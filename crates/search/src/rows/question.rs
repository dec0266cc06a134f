//! Which ships are sought.

use std::fmt;

use ca_pattern::Transform;
use ca_rule::Rule;

use crate::{Error, Symmetry, scope};

/// How the two sides of a ship are related. The axis runs along the middle of its width.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ShipSymmetry {
    /// None is required.
    #[default]
    None,
    /// They mirror each other: about a column if the width is odd, and between two if it is even.
    Mirror,
    /// They mirror each other about a column that stays empty.
    Gutter,
    /// After half a period the ship is its own mirror image.
    Glide,
}

impl ShipSymmetry {
    /// Reads `gutter`, `glide` or the name of a [`Symmetry`] that can travel this way.
    pub fn parse(name: &str, (dx, dy): (i32, i32)) -> Result<Self, Error> {
        let symmetry = match name.trim().to_ascii_lowercase().as_str() {
            "gutter" => return Ok(Self::Gutter),
            "glide" => return Ok(Self::Glide),
            _ => name.parse().map_err(|_| {
                let known = "C1, flip-x, flip-y, diagonal, antidiagonal, gutter and glide";
                Error::Question(format!("a ship has no symmetry {name:?}; there are {known}"))
            })?,
        };
        match symmetry {
            Symmetry::None => Ok(Self::None),
            _ if symmetry.allows_shift(dx.into(), dy.into()) => Ok(Self::Mirror),
            _ => Err(Error::Question(format!(
                "nothing with the symmetry {symmetry} can move by ({dx}, {dy})"
            ))),
        }
    }
}

/// A question for a [`RowSearch`](crate::RowSearch). It displays as a noun phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShipQuestion {
    /// A two-state rule of range 1.
    pub rule: Rule,
    /// The most lines along the direction of travel that all phases together may take: columns,
    /// rows or diagonals.
    pub width: u32,
    /// The least period.
    pub period: u32,
    /// How far the ship moves in that time: orthogonally or diagonally.
    pub displacement: (i32, i32),
    /// The symmetry that it must have.
    pub symmetry: ShipSymmetry,
    /// Search only part I of N, counting from 0.
    pub shard: (u64, u64),
}

impl ShipQuestion {
    /// The most columns that are searched. With a mirror, a ship can be twice as wide.
    pub const MAX_COLUMNS: u32 = 24;
    /// The longest period.
    pub const MAX_PERIOD: u32 = 256;

    /// Asks for a ship with no symmetry, in one piece of work.
    pub fn new(rule: &Rule, width: u32, period: u32, displacement: (i32, i32)) -> Self {
        let symmetry = ShipSymmetry::None;
        Self { rule: rule.clone(), width, period, displacement, symmetry, shard: (0, 1) }
    }

    pub(super) fn is_diagonal(&self) -> bool {
        self.displacement.0 != 0 && self.displacement.1 != 0
    }

    /// The cells travelled in a period.
    pub(super) fn shift(&self) -> u32 {
        self.displacement.0.unsigned_abs().max(self.displacement.1.unsigned_abs())
    }

    /// The width, less one if the axis cannot run along the middle of that.
    pub(super) fn usable_width(&self) -> u32 {
        let must_be_odd = match (self.symmetry, self.is_diagonal()) {
            (ShipSymmetry::Gutter, _) | (ShipSymmetry::Mirror, true) => true,
            (ShipSymmetry::Glide, true) => self.shift().is_multiple_of(2),
            _ => return self.width,
        };
        self.width.saturating_sub(u32::from((self.width % 2 == 1) != must_be_odd))
    }

    /// The number of bits in a row.
    pub(super) fn columns(&self) -> u32 {
        match self.symmetry {
            ShipSymmetry::Mirror => self.usable_width().div_ceil(2),
            ShipSymmetry::Gutter => self.usable_width() / 2,
            ShipSymmetry::None | ShipSymmetry::Glide => self.usable_width(),
        }
    }

    /// The rule's symmetries that keep the displacement, the identity first.
    pub(super) fn transforms(&self) -> Vec<Transform> {
        let (dx, dy) = (self.displacement.0.into(), self.displacement.1.into());
        let mut transforms = scope::symmetries(&self.rule);
        transforms.retain(|transform| transform.apply(dx, dy) == (dx, dy));
        transforms
    }

    /// Whether the rule respects the square's mirror in the line of travel.
    pub(super) fn has_mirror(&self) -> bool {
        self.transforms().iter().any(|transform| Transform::SQUARE[1..].contains(transform))
    }

    /// Whether there is plainly no such ship: none outruns light, or a flashing background.
    pub(super) fn is_hopeless(&self) -> bool {
        let is_out_of_step = self.rule.alternates() && self.period % 2 == 1;
        self.shift() > self.period || self.columns() == 0 || is_out_of_step
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        scope::tables(&self.rule)?;
        let Self { ref rule, width, period, displacement: (dx, dy), symmetry, shard } = *self;
        let glides = symmetry == ShipSymmetry::Glide;
        let fault = if width == 0 {
            "a width is at least 1".to_owned()
        } else if !(1..=Self::MAX_PERIOD).contains(&period) {
            format!("the period must be from 1 to {}, not {period}", Self::MAX_PERIOD)
        } else if (dx, dy) == (0, 0) {
            "a search by width is for spaceships, so it needs a displacement".to_owned()
        } else if self.is_diagonal() && dx.unsigned_abs() != dy.unsigned_abs() {
            format!("({dx}, {dy}) is neither orthogonal nor diagonal; search a box instead")
        } else if self.columns() > Self::MAX_COLUMNS {
            let most = Self::MAX_COLUMNS;
            format!("the width is at most {most}, or {} with a mirror, not {width}", 2 * most)
        } else if symmetry != ShipSymmetry::None && !self.has_mirror() {
            format!("{rule} has no mirror symmetry along ({dx}, {dy})")
        } else if glides && (period % 2 == 1 || !self.is_diagonal() && self.shift() % 2 == 1) {
            format!(
                "nothing with glide symmetry can move by ({dx}, {dy}) in period {period}: give the \
                 whole period, in which the ship is mirrored twice"
            )
        } else if glides && rule.alternates() && period % 4 != 0 {
            format!("{rule} flashes, so glide symmetry needs a period that 4 divides")
        } else if shard.0 >= shard.1 {
            format!("there is no shard {}/{}: shards count from 0", shard.0, shard.1)
        } else {
            return Ok(());
        };
        Err(Error::Question(fault))
    }
}

impl fmt::Display for ShipQuestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rule, width, period, displacement: (dx, dy), .. } = self;
        write!(f, "spaceship of width at most {width} that moves ({dx}, {dy}) in period {period}")?;
        write!(f, " in {rule}")?;
        let parity = if self.usable_width() % 2 == 1 { "odd" } else { "even" };
        match self.symmetry {
            ShipSymmetry::None => Ok(()),
            ShipSymmetry::Mirror => write!(f, ", with {parity} mirror symmetry"),
            ShipSymmetry::Gutter => write!(f, ", with a gutter"),
            ShipSymmetry::Glide => write!(f, ", with {parity} glide symmetry"),
        }?;
        match self.shard {
            (_, 1) => Ok(()),
            (index, count) => write!(f, ", in shard {index}/{count}"),
        }
    }
}

//! A pattern of any size, anywhere on the plane.

use std::borrow::Cow;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use crate::{Bounds, Cells, Point};

/// A pattern does not fit in [`Cells`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TooLarge {
    /// A coordinate is past [`Cells::COORDINATE_LIMIT`].
    #[error("the pattern has coordinates beyond 2^60")]
    Coordinates,
}

/// What files and engines exchange: cells whose coordinates and number may pass 64 bits.
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    origin: Point,
    cells: Cells,
}

impl Pattern {
    /// The number of cells that are not dead.
    pub fn population(&self) -> BigUint {
        self.cells.population().into()
    }

    /// The smallest box around the cells.
    pub fn bounds(&self) -> Option<Bounds> {
        Some(self.cells.bounds()?.at(&self.origin))
    }

    /// The highest state present, or 0 if there is none.
    pub fn max_state(&self) -> u8 {
        self.cells.max_state()
    }

    /// The same pattern, moved. This costs nothing.
    pub fn translated(mut self, by: &Point) -> Self {
        self.origin.x += &by.x;
        self.origin.y += &by.y;
        self
    }

    /// The cells one by one, and the point that their coordinates count from.
    pub fn flatten(&self) -> Result<(Point, Cow<'_, Cells>), TooLarge> {
        Ok((self.origin.clone(), Cow::Borrowed(&self.cells)))
    }

    /// The cells one by one, at their true coordinates.
    pub fn to_cells(&self) -> Result<Cells, TooLarge> {
        let (origin, cells) = self.flatten()?;
        let Some(local) = cells.bounds() else { return Ok(Cells::default()) };
        let shift = |origin: &BigInt, low: i64, high: i64| {
            let limit = -Cells::COORDINATE_LIMIT..=Cells::COORDINATE_LIMIT;
            let fits = |end: i64| (origin + end).to_i64().is_some_and(|end| limit.contains(&end));
            origin.to_i64().filter(|_| fits(low) && fits(high)).ok_or(TooLarge::Coordinates)
        };
        let dx = shift(&origin.x, local.x, local.right() - 1)?;
        let dy = shift(&origin.y, local.y, local.bottom() - 1)?;
        Ok(if (dx, dy) == (0, 0) { cells.into_owned() } else { cells.translated(dx, dy) })
    }
}

impl From<Cells> for Pattern {
    fn from(cells: Cells) -> Self {
        Self { origin: Point::default(), cells }
    }
}

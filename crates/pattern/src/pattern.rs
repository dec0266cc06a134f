//! A pattern of any size, anywhere on the plane.

use std::borrow::Cow;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use crate::limits::{MAX_LEVEL, MAX_MATCHES, MAX_NODES, MAX_WORDS};
use crate::{Bounds, Cells, Point, Tree, TreeBuilder, Word, planes};

/// A pattern does not fit in [`Cells`], or passes another of the [`limits`](crate::limits).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TooLarge {
    /// A coordinate is past [`Cells::COORDINATE_LIMIT`].
    #[error("the pattern has coordinates beyond 2^60")]
    Coordinates,
    /// The cells, of which there are this many, need more than [`MAX_WORDS`].
    #[error("the pattern has {0} cells, too many to hold one by one")]
    Population(BigUint),
    /// A tree would pass [`MAX_NODES`] or [`MAX_LEVEL`].
    #[error("the result needs a tree of over {MAX_NODES} nodes or 2^{MAX_LEVEL} cells across")]
    Tree,
    /// A search has more than [`MAX_MATCHES`] results.
    #[error("the pattern is found in more than {MAX_MATCHES} places")]
    Matches,
}

/// What files and engines exchange: cells whose coordinates and number may pass 64 bits.
///
/// It holds either [`Cells`] or a [`Tree`], and stays what it is until asked for the other.
#[derive(Clone, Debug)]
pub struct Pattern {
    pub(crate) origin: Point,
    pub(crate) body: Body,
}

#[derive(Clone, Debug)]
pub(crate) enum Body {
    Flat(Cells),
    Tree(Tree),
}

impl Pattern {
    /// Whether every cell is dead.
    pub fn is_empty(&self) -> bool {
        match &self.body {
            Body::Flat(cells) => cells.is_empty(),
            Body::Tree(tree) => tree.root() == Tree::EMPTY,
        }
    }

    /// Whether it is held as a tree, so that [`to_tree`](Self::to_tree) costs nothing.
    pub fn is_tree(&self) -> bool {
        matches!(self.body, Body::Tree(_))
    }

    /// The number of cells that are not dead.
    pub fn population(&self) -> BigUint {
        match &self.body {
            Body::Flat(cells) => cells.population().into(),
            Body::Tree(tree) => tree.population(),
        }
    }

    /// The smallest box around the cells.
    pub fn bounds(&self) -> Option<Bounds> {
        match &self.body {
            Body::Flat(cells) => Some(cells.bounds()?.at(&self.origin)),
            Body::Tree(tree) => tree.bounds().map(|local| Bounds {
                x: local.x + &self.origin.x,
                y: local.y + &self.origin.y,
                ..local
            }),
        }
    }

    /// The highest state present, or 0 if there is none.
    pub fn max_state(&self) -> u8 {
        match &self.body {
            Body::Flat(cells) => cells.max_state(),
            Body::Tree(tree) => {
                tree.leaves().flat_map(planes::states).map(|(state, _)| state).max().unwrap_or(0)
            }
        }
    }

    /// Whether some cell is in this state. The plane always has dead cells.
    pub fn has_state(&self, state: u8) -> bool {
        let holds = |cells: &[u64]| planes::states(cells).any(|(found, _)| found == state);
        match &self.body {
            _ if state == 0 => true,
            Body::Flat(cells) => cells.segments().any(|segment| holds(&segment.planes())),
            Body::Tree(tree) => tree.leaves().any(holds),
        }
    }

    /// The same pattern with `map` applied to each state but 0.
    pub fn map_states(&self, map: impl Fn(u8) -> u8) -> Self {
        let body = match &self.body {
            Body::Flat(cells) => Body::Flat(cells.map_states(map)),
            Body::Tree(tree) => {
                let mut builder = TreeBuilder::default();
                let root =
                    builder.copy(tree, |builder, leaf| builder.leaf(&planes::map(leaf, &map)));
                Body::Tree(builder.finish(root))
            }
        };
        Self { origin: self.origin.clone(), body }
    }

    /// The same pattern, moved. This costs nothing.
    pub fn translated(mut self, by: &Point) -> Self {
        self.origin.x += &by.x;
        self.origin.y += &by.y;
        self
    }

    /// The least memory that [`to_tree`](Self::to_tree) takes, in bytes.
    pub fn bytes_to_build_tree(&self) -> u64 {
        match &self.body {
            Body::Flat(cells) => Tree::bytes_to_build(cells),
            Body::Tree(_) => 0,
        }
    }

    /// The memory that [`flatten`](Self::flatten) takes, in bytes: none if it is flat already, or
    /// has so many cells that it is refused.
    pub fn bytes_to_flatten(&self) -> u64 {
        let Body::Tree(tree) = &self.body else { return 0 };
        let words = tree.words();
        if words > MAX_WORDS as u64 { 0 } else { words * size_of::<Word>() as u64 }
    }

    /// The cells as a tree, and where its top-left corner lies.
    pub fn to_tree(&self) -> (Point, Cow<'_, Tree>) {
        match &self.body {
            Body::Flat(cells) => {
                let (corner, tree) = Tree::from_cells(cells);
                (self.locate(corner), Cow::Owned(tree))
            }
            Body::Tree(tree) => (self.origin.clone(), Cow::Borrowed(tree)),
        }
    }

    /// The cells one by one, and the point that their coordinates count from.
    ///
    /// A tree is counted first, so a refusal is quick.
    pub fn flatten(&self) -> Result<(Point, Cow<'_, Cells>), TooLarge> {
        match &self.body {
            Body::Flat(cells) => Ok((self.origin.clone(), Cow::Borrowed(cells))),
            Body::Tree(tree) => {
                let (corner, cells) = tree.to_cells()?;
                Ok((self.locate(corner), Cow::Owned(cells)))
            }
        }
    }

    /// The cells one by one, at their true coordinates.
    pub fn to_cells(&self) -> Result<Cells, TooLarge> {
        let (origin, cells) = self.flatten()?;
        let (dx, dy) = narrow_shift(&cells, &origin)?;
        Ok(if (dx, dy) == (0, 0) { cells.into_owned() } else { cells.translated(dx, dy) })
    }

    fn locate(&self, local: Point) -> Point {
        Point { x: local.x + &self.origin.x, y: local.y + &self.origin.y }
    }
}

/// The cells moved by any amount that leaves them within their limit.
pub(crate) fn shifted(cells: &Cells, by: &Point) -> Result<Cells, TooLarge> {
    narrow_shift(cells, by).map(|(dx, dy)| cells.translated(dx, dy))
}

fn narrow_shift(cells: &Cells, by: &Point) -> Result<(i64, i64), TooLarge> {
    let Some(local) = cells.bounds() else { return Ok((0, 0)) };
    let shift = |by: &BigInt, low: i64, high: i64| {
        let limit = -Cells::COORDINATE_LIMIT..=Cells::COORDINATE_LIMIT;
        let fits = |end: i64| (by + end).to_i64().is_some_and(|end| limit.contains(&end));
        by.to_i64().filter(|_| fits(low) && fits(high)).ok_or(TooLarge::Coordinates)
    };
    Ok((shift(&by.x, local.x, local.right() - 1)?, shift(&by.y, local.y, local.bottom() - 1)?))
}

impl Default for Pattern {
    fn default() -> Self {
        Cells::default().into()
    }
}

impl From<Cells> for Pattern {
    fn from(cells: Cells) -> Self {
        Self { origin: Point::default(), body: Body::Flat(cells) }
    }
}

/// The tree's top-left corner is at (0, 0).
impl From<Tree> for Pattern {
    fn from(tree: Tree) -> Self {
        Self { origin: Point::default(), body: Body::Tree(tree) }
    }
}

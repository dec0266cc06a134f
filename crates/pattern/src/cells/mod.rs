//! A flat set of cells.
//!
//! Each row is cut into segments of 64 cells, and each segment into one word per bit of the
//! state. Only non-zero words are kept, sorted by row, column and plane. So memory follows the
//! live cells, equal sets are equal vectors, and files and engines move 64 cells at a time.

mod builder;

pub use builder::CellsBuilder;

use crate::planes::{self, Planes};
use crate::{Rect, Transform};

/// One cell that is not dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: i64,
    /// The row.
    pub y: i64,
    /// 1 is alive; higher states are dying or marked.
    pub state: u8,
}

/// One bit of the states of 64 cells in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word {
    pub(crate) y: i64,
    /// The first column, a multiple of 64, plus the plane.
    pub(crate) x_and_plane: i64,
    pub(crate) bits: u64,
}

impl Word {
    /// The first column, a multiple of 64.
    #[inline]
    pub fn x(&self) -> i64 {
        self.x_and_plane & !63
    }

    /// The row.
    #[inline]
    pub fn y(&self) -> i64 {
        self.y
    }

    /// Which bit of the state: always 0 with two states.
    #[inline]
    pub fn plane(&self) -> usize {
        (self.x_and_plane & 7) as usize
    }

    /// Bit i is the cell in column `x + i`. Never zero.
    #[inline]
    pub fn bits(&self) -> u64 {
        self.bits
    }
}

/// The whole states of 64 cells in a row, not all dead.
#[derive(Clone, Copy, Debug)]
pub struct Segment<'a>(&'a [Word]);

impl Segment<'_> {
    /// The first column, a multiple of 64.
    #[inline]
    pub fn x(&self) -> i64 {
        self.0[0].x()
    }

    /// The row.
    #[inline]
    pub fn y(&self) -> i64 {
        self.0[0].y
    }

    /// Bit i is set if the cell in column `x + i` is not dead.
    #[inline]
    pub fn occupied(&self) -> u64 {
        self.0.iter().fold(0, |bits, word| bits | word.bits)
    }

    /// The state of the cell in column `x + offset`.
    #[inline]
    pub fn state(&self, offset: u32) -> u8 {
        self.0
            .iter()
            .fold(0, |state, word| state | ((word.bits >> offset & 1) as u8) << word.plane())
    }

    #[inline]
    pub(crate) fn planes(&self) -> Planes {
        let mut planes = Planes::default();
        self.0.iter().for_each(|word| planes[word.plane()] = word.bits);
        planes
    }
}

/// A finite set of cells with states. Coordinates stay within [`Cells::COORDINATE_LIMIT`].
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cells {
    pub(crate) words: Vec<Word>,
}

impl Cells {
    /// The greatest magnitude of a coordinate, which leaves room to add and transform them.
    pub const COORDINATE_LIMIT: i64 = 1 << 60;

    /// Whether every cell is dead.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The number of cells that are not dead.
    pub fn population(&self) -> u64 {
        self.segments().map(|segment| u64::from(segment.occupied().count_ones())).sum()
    }

    /// The smallest box around the cells.
    pub fn bounds(&self) -> Option<Rect> {
        let (y, last_y) = (self.words.first()?.y, self.words.last()?.y);
        let (mut x, mut right) = (i64::MAX, i64::MIN);
        for word in &self.words {
            x = x.min(word.x() + i64::from(word.bits.trailing_zeros()));
            right = right.max(word.x() + 64 - i64::from(word.bits.leading_zeros()));
        }
        Some(Rect { x, y, width: right - x, height: last_y - y + 1 })
    }

    /// The state of one cell.
    pub fn get(&self, x: i64, y: i64) -> u8 {
        let rest =
            &self.words[self.words.partition_point(|word| (word.y, word.x()) < (y, x & !63))..];
        let planes = rest.iter().take_while(|word| (word.y, word.x()) == (y, x & !63)).count();
        Segment(&rest[..planes]).state((x & 63) as u32)
    }

    /// The highest state present, or 0 if there is none.
    pub fn max_state(&self) -> u8 {
        if self.words.iter().all(|word| word.plane() == 0) {
            return u8::from(!self.is_empty());
        }
        let highest = |segment: Segment| {
            let mut candidates = u64::MAX;
            for word in segment.0.iter().rev() {
                if candidates & word.bits != 0 {
                    candidates &= word.bits;
                }
            }
            segment.state(candidates.trailing_zeros())
        };
        self.segments().map(highest).max().unwrap_or(0)
    }

    /// The same cells with `map` applied to each state but 0.
    pub fn map_states(&self, map: impl Fn(u8) -> u8) -> Self {
        let mut builder = CellsBuilder::default();
        for segment in self.segments() {
            builder.add_planes(segment.x(), segment.y(), &planes::map(&segment.planes(), &map));
        }
        builder.finish()
    }

    /// The non-zero words, by row, column and plane.
    pub fn words(&self) -> &[Word] {
        &self.words
    }

    /// The occupied segments, in reading order.
    pub fn segments(&self) -> impl Iterator<Item = Segment<'_>> + Clone {
        self.words.chunk_by(|a, b| a.y == b.y && a.x() == b.x()).map(Segment)
    }

    /// The cells that are not dead, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + Clone {
        self.segments().flat_map(|segment| {
            let mut left = segment.occupied();
            std::iter::from_fn(move || {
                let offset = (left != 0).then(|| left.trailing_zeros())?;
                left &= left - 1;
                let x = segment.x() + i64::from(offset);
                Some(Cell { x, y: segment.y(), state: segment.state(offset) })
            })
        })
    }

    /// The same cells, moved.
    pub fn translated(&self, dx: i64, dy: i64) -> Self {
        let mut builder = CellsBuilder::default();
        builder.add_cells(self, dx, dy);
        builder.finish()
    }

    /// The same cells with the top-left corner of their box at (0, 0).
    pub fn at_origin(&self) -> Self {
        self.bounds().map_or_else(Self::default, |bounds| self.translated(-bounds.x, -bounds.y))
    }

    /// The same cells, rotated or reflected about (0, 0).
    pub fn transformed(&self, transform: Transform) -> Self {
        let moved = |cell: Cell| {
            let (x, y) = transform.apply(cell.x, cell.y);
            Cell { x, y, ..cell }
        };
        self.iter().map(moved).collect()
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut builder = CellsBuilder::default();
        cells.into_iter().for_each(|cell| builder.add(cell.x, cell.y, cell.state));
        builder.finish()
    }
}

/// Live cells at these (x, y) positions.
impl FromIterator<(i64, i64)> for Cells {
    fn from_iter<I: IntoIterator<Item = (i64, i64)>>(positions: I) -> Self {
        positions.into_iter().map(|(x, y)| Cell { x, y, state: 1 }).collect()
    }
}

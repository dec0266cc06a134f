//! Where a tile lies among the others, and where its cells lie within it.

use ca_pattern::Rect;

use super::block;
use crate::Vector;

/// A tile's column and row among the tiles.
pub type Key = (i64, i64);

/// Which of the 3×3 tiles around one are concerned by some of its cells: bit i is [`OFFSETS`]`[i]`.
pub type Reach = u16;

/// The 3×3 tiles around one, in reading order.
pub const OFFSETS: [Key; 9] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// A tile's own place in [`OFFSETS`].
pub const OWN: usize = 4;

/// The order of the words in a plane.
#[derive(Clone, Copy)]
pub enum Layout {
    /// As the kernel takes them: see [`block`].
    Block,
    /// Row after row.
    Rows,
}

/// A tile's measurements.
#[derive(Clone, Copy)]
pub struct Geometry {
    pub layout: Layout,
    /// Cells along each side.
    pub side: i64,
    /// The most generations that one visit advances.
    pub stride: u32,
    /// How many cells beyond the tile such a visit depends on.
    pub margin: i64,
    pub planes: usize,
    pub vectors_per_plane: usize,
    /// Roughly what a visit costs, next to one in Life.
    pub cost: u64,
    pub scratch_bytes: usize,
}

impl Geometry {
    pub fn vectors(&self) -> usize {
        self.planes * self.vectors_per_plane
    }

    /// Where a cell is stored: the word among the tile's, the bit, and how many cells of its row
    /// the word holds from there on.
    #[inline]
    fn locate(&self, plane: usize, x: i64, y: i64) -> (usize, u32, i64) {
        let (word, bit, count) = match self.layout {
            Layout::Block => block::locate(x, y),
            Layout::Rows => ((y * self.side + x) as usize / 64, x as u32 % 64, 64 - x % 64),
        };
        (plane * self.vectors_per_plane * 4 + word, bit, count)
    }

    /// How many cells from this column on [`Geometry::read`] and [`Geometry::set`] cover.
    #[inline]
    pub fn span(&self, x: i64) -> i64 {
        self.locate(0, x, 0).2
    }

    #[inline]
    pub fn read(&self, tile: &[Vector], plane: usize, x: i64, y: i64) -> u64 {
        let (word, bit, _) = self.locate(plane, x, y);
        tile[word / 4].0[word % 4] >> bit
    }

    /// Sets the cells given by `bits`, which must lie within the span.
    #[inline]
    pub fn set(&self, tile: &mut [Vector], plane: usize, (x, y): (i64, i64), bits: u64) {
        let (word, bit, _) = self.locate(plane, x, y);
        tile[word / 4].0[word % 4] |= bits << bit;
    }

    /// The cells that are not dead, from this one to the end of its span.
    #[inline]
    pub fn occupied(&self, tile: &[Vector], x: i64, y: i64) -> u64 {
        (0..self.planes).fold(0, |bits, plane| bits | self.read(tile, plane, x, y))
    }

    /// The first column of each span.
    pub fn columns(&self) -> impl Iterator<Item = i64> + use<> {
        (0..self.side).step_by(64)
    }

    /// The box around a tile's cells, counted from its corner.
    pub fn bounds(&self, tile: &[Vector]) -> Option<Rect> {
        let spans = (0..self.side).flat_map(|y| self.columns().map(move |x| (x, y)));
        spans.filter_map(|(x, y)| span_bounds(x, y, self.occupied(tile, x, y))).reduce(Rect::union)
    }
}

/// The box around the set bits of a word that starts at (x, y).
#[inline]
pub fn span_bounds(x: i64, y: i64, bits: u64) -> Option<Rect> {
    let (first, end) = (i64::from(bits.trailing_zeros()), i64::from(64 - bits.leading_zeros()));
    (bits != 0).then_some(Rect { x: x + first, y, width: end - first, height: 1 })
}

/// The bits from `start` up to `end`, of those that a word has.
#[inline]
pub fn bit_range(start: i64, end: i64) -> u64 {
    let below = |bit: i64| ((1_u128 << bit.clamp(0, 64)) - 1) as u64;
    below(end) & !below(start)
}

pub fn is_blank(tile: &[Vector]) -> bool {
    tile.chunks(4)
        .all(|part| part.iter().flat_map(|vector| vector.0).fold(0, |any, word| any | word) == 0)
}

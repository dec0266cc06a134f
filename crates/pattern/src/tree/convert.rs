//! Between flat cells and trees.

use num_bigint::BigInt;

use super::{Tree, TreeBuilder};
use crate::limits::MAX_WORDS;
use crate::planes::Planes;
use crate::{Cells, CellsBuilder, Point, TooLarge, Word};

/// A node, and its row and column among the squares of its level.
type Placed = (i64, i64, u32);

impl Tree {
    /// A tree of these cells, and where its corner lies among them.
    pub(crate) fn from_cells(cells: &Cells) -> (Point, Self) {
        let Some(bounds) = cells.bounds() else { return Default::default() };
        let (left, top) = (bounds.x & !63, bounds.y & !7);
        let mut builder = TreeBuilder::default();
        let mut squares = leaves(cells, left, top, &mut builder);
        let mut level = Self::LEAF_LEVEL;
        while !matches!(squares[..], [(0, 0, _)]) {
            level += 1;
            let parent = |&(row, column, _): &Placed| (row >> 1, column >> 1);
            squares.sort_by_key(parent);
            let join = |family: &[Placed]| {
                let mut children = [Self::EMPTY; 4];
                for &(row, column, node) in family {
                    children[(2 * (row & 1) + (column & 1)) as usize] = node;
                }
                let (row, column) = parent(&family[0]);
                (row, column, builder.branch(level, children))
            };
            squares = squares.chunk_by(|a, b| parent(a) == parent(b)).map(join).collect();
        }
        (Point::new(left, top), builder.finish(squares[0].2))
    }

    /// The least memory that [`Tree::from_cells`] takes: in each band, a leaf for each eight
    /// columns that its fullest row touches.
    pub(crate) fn bytes_to_build(cells: &Cells) -> u64 {
        let touched = |word: &Word| word.bits().to_le_bytes().iter().filter(|&&it| it != 0).count();
        let in_row = |row: &[Word]| -> usize {
            let segments = row.chunk_by(|a, b| a.x() == b.x());
            segments.filter_map(|planes| planes.iter().map(touched).max()).sum()
        };
        let bands = cells.words().chunk_by(|a, b| a.y() >> 3 == b.y() >> 3);
        let leaves =
            bands.filter_map(|band| band.chunk_by(|a, b| a.y() == b.y()).map(in_row).max());
        leaves.sum::<usize>() as u64 * size_of::<Placed>() as u64
    }

    /// The most words that its cells take one by one.
    pub(crate) fn words(&self) -> u64 {
        let planes = self.leaves().map(<[u64]>::len).max().unwrap_or(0);
        self.segments().saturating_mul(planes as u64)
    }

    /// The cells one by one, and the point of the tree that their coordinates count from.
    pub(crate) fn to_cells(&self) -> Result<(Point, Cells), TooLarge> {
        let Some(bounds) = self.bounds() else { return Ok(Default::default()) };
        let words = self.words();
        if words > MAX_WORDS as u64 {
            return Err(TooLarge::Population(self.population()));
        }
        if bounds.width.max(bounds.height) > (Cells::COORDINATE_LIMIT as u64 - 64).into() {
            return Err(TooLarge::Coordinates);
        }
        let origin = Point { x: bounds.x >> 6 << 6, y: bounds.y };
        // Each cell ends within 2^60 of the origin, so coordinates may wrap on the way there.
        let corner = |origin: &BigInt| origin.iter_u64_digits().next().unwrap_or(0).wrapping_neg();
        let mut cells = CellsBuilder::with_capacity(words as usize);
        let mut strips =
            vec![(self.level(), corner(&origin.y), vec![(corner(&origin.x), self.root())])];
        while let Some((level, y, strip)) = strips.pop() {
            if level == Self::LEAF_LEVEL {
                self.expand_leaves(&strip, y, &mut cells);
                continue;
            }
            let half = 1_u64.checked_shl(level - 1).unwrap_or(0);
            for (west, y) in [(2, y.wrapping_add(half)), (0, y)] {
                let pair = |&(x, node): &(u64, u32)| {
                    let children = self.children(node);
                    [(x, children[west]), (x.wrapping_add(half), children[west + 1])]
                };
                let next: Vec<_> =
                    strip.iter().flat_map(pair).filter(|&(_, node)| node != Self::EMPTY).collect();
                if !next.is_empty() {
                    strips.push((level - 1, y, next));
                }
            }
        }
        Ok((origin, cells.finish()))
    }

    /// Adds a row of leaves, each with its column, in reading order.
    fn expand_leaves(&self, strip: &[(u64, u32)], y: u64, cells: &mut CellsBuilder) {
        for row in 0..8 {
            for segment in strip.chunk_by(|a, b| a.0 >> 6 == b.0 >> 6) {
                let mut planes = Planes::default();
                for &(x, leaf) in segment {
                    for (plane, bits) in planes.iter_mut().zip(self.leaf(leaf)) {
                        *plane |= (bits >> (8 * row) & 0xff) << (x & 63);
                    }
                }
                cells.add_planes(segment[0].0 as i64 & !63, y.wrapping_add(row) as i64, &planes);
            }
        }
    }
}

/// The leaves of these cells in reading order, counted from the corner (`left`, `top`).
fn leaves(cells: &Cells, left: i64, top: i64, builder: &mut TreeBuilder) -> Vec<Placed> {
    let mut placed = Vec::new();
    let mut band: Vec<Word> = Vec::new();
    for words in cells.words().chunk_by(|a, b| a.y() >> 3 == b.y() >> 3) {
        words.clone_into(&mut band);
        band.sort_by_key(Word::x);
        for block in band.chunk_by(|a, b| a.x() == b.x()) {
            let (row, first_column) = ((block[0].y() - top) >> 3, (block[0].x() - left) >> 3);
            let occupied = block.iter().fold(0, |all, word| all | word.bits());
            for column in (0..8).filter(|column| occupied >> (8 * column) & 0xff != 0) {
                let mut leaf = Planes::default();
                for word in block {
                    leaf[word.plane()] |=
                        (word.bits() >> (8 * column) & 0xff) << (8 * (word.y() & 7));
                }
                placed.push((row, first_column + column, builder.leaf(&leaf)));
            }
        }
    }
    placed
}

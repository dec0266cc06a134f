//! Moves a tree's cells within its squares, to fit another tree's or a file's.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::{Tree, TreeBuilder};
use crate::Point;
use crate::limits::{MAX_LEVEL, MAX_NODES};
use crate::planes::Planes;

impl Tree {
    /// The same cells in the smallest branch that has its centre at `centre`, or `None` if that
    /// passes the limits.
    pub(crate) fn centred_on(&self, centre: &Point) -> Option<Self> {
        let Some(bounds) = self.bounds() else { return Some(Self::default()) };
        let ends = [
            &bounds.x - &centre.x,
            &bounds.y - &centre.y,
            bounds.x + BigInt::from(bounds.width) - 1 - &centre.x,
            bounds.y + BigInt::from(bounds.height) - 1 - &centre.y,
        ];
        let bits = ends.map(|end| if end < BigInt::ZERO { (!end).bits() } else { end.bits() });
        let level = bits.into_iter().fold(Self::LEAF_LEVEL.into(), u64::max) + 1;
        let level = u32::try_from(level).ok().filter(|&level| level <= MAX_LEVEL)?;

        let half = BigInt::from(1) << (level - 1);
        let corner = Point { x: &centre.x - &half, y: &centre.y - half };
        let mut builder = TreeBuilder::default();
        let root = builder.window(self, corner, level)?;
        Some(builder.finish(root))
    }
}

impl TreeBuilder {
    /// Adds the square of side 2^level that has its corner at this point of `tree`. Returns `None`
    /// if that takes too many nodes.
    pub(super) fn window(&mut self, tree: &Tree, corner: Point, level: u32) -> Option<u32> {
        let mut root = self.copy(tree, Self::leaf);
        for level in tree.level() + 1..=level {
            root = self.branch(level, [root, 0, 0, 0]);
        }
        // The plane is tiled with squares, and the tree is the one at (0, 0).
        let top = level.max(tree.level());
        let (column, row) = (&corner.x >> top, &corner.y >> top);
        let is_tree = |at: u8| &column + at % 2 == BigInt::ZERO && &row + at / 2 == BigInt::ZERO;
        let mut around = [0, 1, 2, 3].map(|at| if is_tree(at) { root } else { Tree::EMPTY });
        let aligned = (&corner.x | &corner.y).trailing_zeros().unwrap_or(u64::MAX);
        let mut shift = Shift { builder: self, corner, aligned, known: FxHashMap::default() };
        for level in (level..top).rev() {
            around = shift.quarters(level, around, 0);
        }
        shift.window(level, around)
    }
}

struct Shift<'a> {
    builder: &'a mut TreeBuilder,
    /// A window of side 2^level lies at this corner, modulo its side, among four squares of its size.
    corner: Point,
    /// Up to this level, a window is the first of those squares.
    aligned: u64,
    known: FxHashMap<[u32; 4], u32>,
}

impl Shift<'_> {
    fn window(&mut self, level: u32, around: [u32; 4]) -> Option<u32> {
        if u64::from(level) <= self.aligned || around == [Tree::EMPTY; 4] {
            return Some(around[0]);
        }
        if let Some(&known) = self.known.get(&around) {
            return Some(known);
        }
        if self.known.len() > MAX_NODES {
            return None;
        }
        let window = if level == Tree::LEAF_LEVEL {
            self.leaf(around)
        } else {
            let mut children = [Tree::EMPTY; 4];
            for (quarter, child) in children.iter_mut().enumerate() {
                *child = self.window(level - 1, self.quarters(level - 1, around, quarter))?;
            }
            self.builder.branch(level, children)
        };
        self.known.insert(around, window);
        Some(window)
    }

    /// The four squares of this level that lie around one quarter of a window.
    fn quarters(&self, level: u32, around: [u32; 4], quarter: usize) -> [u32; 4] {
        let left = usize::from(self.corner.x.bit(level.into())) + quarter % 2;
        let top = usize::from(self.corner.y.bit(level.into())) + quarter / 2;
        [0, 1, 2, 3].map(|at| {
            let (x, y) = (left + at % 2, top + at / 2);
            self.builder.tree.children(around[y / 2 * 2 + x / 2])[y % 2 * 2 + x % 2]
        })
    }

    #[inline(never)]
    fn leaf(&mut self, around: [u32; 4]) -> u32 {
        let offset = |at: &BigInt| (0..3).map(|bit| usize::from(at.bit(bit)) << bit).sum::<usize>();
        let (left, top) = (offset(&self.corner.x), offset(&self.corner.y));
        let leaves = around.map(|leaf| self.builder.tree.leaf(leaf));
        let mut planes = Planes::default();
        let count = leaves.iter().map(|leaf| leaf.len()).max().unwrap_or(0);
        for (index, plane) in planes[..count].iter_mut().enumerate() {
            let rows = leaves.map(|leaf| leaf.get(index).unwrap_or(&0).to_le_bytes());
            *plane = u64::from_le_bytes(std::array::from_fn(|row| {
                let (west, row) = ((top + row) / 8 * 2, (top + row) % 8);
                (u16::from_le_bytes([rows[west][row], rows[west + 1][row]]) >> left) as u8
            }));
        }
        self.builder.leaf(&planes)
    }
}

//! Set operations, cropping and turning, node by node.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::{Node, Tree, TreeBuilder};
use crate::limits::{MAX_LEVEL, MAX_NODES};
use crate::planes::Planes;
use crate::{Point, SetOperation, Transform};

/// A tree, and where its corner lies.
type Placed<'a> = (&'a Point, &'a Tree);

impl Tree {
    /// The two combined, and where the corner lies, or `None` if that passes the limits.
    ///
    /// The larger tree keeps its squares, so only the smaller is cut anew.
    pub(crate) fn combine(
        left: Placed,
        operation: SetOperation,
        right: Placed,
    ) -> Option<(Point, Self)> {
        let boxed = |(corner, tree): Placed| {
            let bounds = tree.bounds()?;
            let first = [&corner.x + bounds.x, &corner.y + bounds.y];
            let sides = [bounds.width, bounds.height].map(BigInt::from);
            Some(([0, 1].map(|axis| &first[axis] + &sides[axis] - 1_u8), first))
        };
        let ((left_last, left_first), (right_last, right_first)) = (boxed(left)?, boxed(right)?);
        let (grid, larger) = if left.1.root() >= right.1.root() { left } else { right };
        let align = |axis: usize, grid: &BigInt| -> BigInt {
            let first = (&left_first[axis]).min(&right_first[axis]);
            ((first - grid) >> larger.level() << larger.level()) + grid
        };
        let corner = Point { x: align(0, &grid.x), y: align(1, &grid.y) };
        let last = |axis: usize| (&left_last[axis]).max(&right_last[axis]);
        let extent = BigInt::max(last(0) - &corner.x, last(1) - &corner.y);
        let level = u32::try_from(extent.bits()).ok()?.max(larger.level());
        if level > MAX_LEVEL + 1 {
            return None;
        }

        let mut builder = TreeBuilder::default();
        let mut cut = |(at, tree): Placed| {
            builder.window(tree, Point { x: &corner.x - &at.x, y: &corner.y - &at.y }, level)
        };
        let (left, right) = (cut(left)?, cut(right)?);
        let mut merge = Merge { builder, operation, known: FxHashMap::default() };
        let root = merge.nodes(level, left, right)?;
        Some(trimmed(merge.builder, root, corner))
    }

    /// The cells from the corner `low` up to, but without, the column and row `high`.
    pub(crate) fn crop(&self, low: [BigInt; 2], high: [BigInt; 2]) -> Self {
        let side = BigInt::from(1) << self.level();
        let first = low.map(|edge| edge.max(BigInt::ZERO));
        let last = high.map(|edge| edge.min(side.clone()) - 1);
        if first[0] > last[0] || first[1] > last[1] {
            return Self::default();
        }
        let builder = TreeBuilder::default();
        let mut crop = Crop { tree: self, first, last, builder, known: FxHashMap::default() };
        let root = crop.node(self.root(), [[true; 2]; 2]);
        crop.builder.finish(root)
    }

    /// The same square under one of its eight symmetries.
    pub(crate) fn turned(&self, transform: Transform) -> Self {
        // Where each of side x side parts goes. Doubled coordinates count from the centre.
        let target = |side: i64, part: i64| {
            let (x, y) = transform.apply(part % side * 2 + 1 - side, part / side * 2 + 1 - side);
            ((y + side) / 2 * side + (x + side) / 2) as usize
        };
        let bits: [usize; 64] = std::array::from_fn(|bit| target(8, bit as i64));
        let turn = |word: u64| (0..64).fold(0, |all, bit| all | (word >> bit & 1) << bits[bit]);
        let mut builder = TreeBuilder::default();
        let mut images: Vec<u32> = Vec::with_capacity(self.entries.len());
        for node in self.nodes() {
            images.push(match node {
                Node::Empty => Self::EMPTY,
                Node::Leaf(leaf) => builder.leaf(&map_words(leaf, turn)),
                Node::Branch { level, children } => {
                    let mut turned = [Self::EMPTY; 4];
                    for (quarter, child) in (0..).zip(children) {
                        turned[target(2, quarter)] = images[child as usize];
                    }
                    builder.branch(level, turned)
                }
            });
        }
        builder.finish(images[self.root() as usize])
    }
}

fn map_words(leaf: &[u64], map: impl Fn(u64) -> u64) -> Planes {
    std::array::from_fn(|plane| leaf.get(plane).map_or(0, |&word| map(word)))
}

/// The smallest square under `root` that has all its cells, and where that lies.
fn trimmed(builder: TreeBuilder, mut root: u32, mut corner: Point) -> (Point, Tree) {
    while let Node::Branch { level, children } = builder.tree.node(root) {
        let mut live = (0..4).filter(|&quarter| children[quarter] != Tree::EMPTY);
        let (Some(quarter), None) = (live.next(), live.next()) else { break };
        corner.x += BigInt::from(quarter % 2) << (level - 1);
        corner.y += BigInt::from(quarter / 2) << (level - 1);
        root = children[quarter];
    }
    (corner, builder.finish(root))
}

struct Merge {
    builder: TreeBuilder,
    operation: SetOperation,
    known: FxHashMap<(u32, u32), u32>,
}

impl Merge {
    fn nodes(&mut self, level: u32, left: u32, right: u32) -> Option<u32> {
        if right == Tree::EMPTY {
            return Some(if self.operation.keeps_left(0) == 0 { Tree::EMPTY } else { left });
        }
        if left == Tree::EMPTY {
            return Some(if self.operation.keeps_right(0) == 0 { Tree::EMPTY } else { right });
        }
        if let Some(&known) = self.known.get(&(left, right)) {
            return Some(known);
        }
        if self.known.len() > MAX_NODES {
            return None;
        }
        let merged = if level == Tree::LEAF_LEVEL {
            self.leaves(left, right)
        } else {
            let mut children = self.builder.tree.children(left);
            for (child, other) in children.iter_mut().zip(self.builder.tree.children(right)) {
                *child = self.nodes(level - 1, *child, other)?;
            }
            self.builder.branch(level, children)
        };
        self.known.insert((left, right), merged);
        Some(merged)
    }

    #[inline(never)]
    fn leaves(&mut self, left: u32, right: u32) -> u32 {
        let tree = &self.builder.tree;
        let planes = self.operation.apply(tree.leaf(left), tree.leaf(right));
        self.builder.leaf(&planes)
    }
}

/// For each axis, whether the first and the last line that is kept run through a node. A line's
/// place within any square that it crosses is the low bits of its coordinate.
type Cuts = [[bool; 2]; 2];

struct Crop<'a> {
    tree: &'a Tree,
    first: [BigInt; 2],
    last: [BigInt; 2],
    builder: TreeBuilder,
    known: FxHashMap<(u32, Cuts), u32>,
}

impl Crop<'_> {
    fn node(&mut self, node: u32, cuts: Cuts) -> u32 {
        if let Some(&known) = self.known.get(&(node, cuts)) {
            return known;
        }
        let cropped = match self.tree.node(node) {
            Node::Empty => return Tree::EMPTY,
            Node::Leaf(leaf) => self.leaf(leaf, cuts),
            Node::Branch { level, mut children } => {
                for (quarter, child) in children.iter_mut().enumerate() {
                    let across = self.half(0, level, quarter % 2 == 1, cuts);
                    *child = match across.zip(self.half(1, level, quarter / 2 == 1, cuts)) {
                        Some((across, down)) => self.node(*child, [across, down]),
                        None => Tree::EMPTY,
                    };
                }
                self.builder.branch(level, children)
            }
        };
        self.known.insert((node, cuts), cropped);
        cropped
    }

    /// The cuts through one half of a square, or `None` if that half lies outside.
    fn half(&self, axis: usize, level: u32, is_far: bool, cuts: Cuts) -> Option<[bool; 2]> {
        let [first, last] = [&self.first, &self.last].map(|it| it[axis].bit((level - 1).into()));
        let [cuts_first, cuts_last] = cuts[axis];
        let is_outside = if is_far { cuts_last && !last } else { cuts_first && first };
        (!is_outside).then_some([cuts_first && first == is_far, cuts_last && last == is_far])
    }

    #[inline(never)]
    fn leaf(&mut self, leaf: &[u64], cuts: Cuts) -> u32 {
        let low_bits = |edge: &BigInt| edge.iter_u32_digits().next().unwrap_or(0) % 8;
        let [columns, rows] = [0, 1].map(|axis| {
            let first = if cuts[axis][0] { low_bits(&self.first[axis]) } else { 0 };
            first..=if cuts[axis][1] { low_bits(&self.last[axis]) } else { 7 }
        });
        let row = columns.fold(0_u64, |all, column| all | 1 << column);
        let inside = rows.fold(0, |all, y| all | row << (8 * y));
        self.builder.leaf(&map_words(leaf, |word| word & inside))
    }
}

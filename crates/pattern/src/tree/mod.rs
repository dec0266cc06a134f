//! A quadtree in which equal squares are stored once.
//!
//! Children come before their parents, so each measure is one pass over the nodes, however many
//! cells they stand for.

mod algebra;
mod builder;
mod convert;
mod measure;
mod shift;

pub use builder::TreeBuilder;

/// One square of a [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node<'a> {
    /// A dead square of any size. Only [`Tree::EMPTY`] is this.
    Empty,
    /// 8x8 cells, as one word per bit of the state, up to the last word that is not zero. The cell
    /// in column x of row y is bit `8 * y + x`.
    Leaf(&'a [u64]),
    /// Four squares of the level below, not all empty.
    Branch {
        /// The side is 2^level.
        level: u32,
        /// The indices of the north-west, north-east, south-west and south-east quarters.
        children: [u32; 4],
    },
}

/// A node as stored. A leaf's first two `links` are the range of its words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Entry {
    level: u32,
    links: [u32; 4],
}

/// A square of cells with its top-left corner at (0, 0). [`TreeBuilder`] makes one.
///
/// Nodes are numbered from 0 to [`root`](Self::root). Each is part of the root, and no two are equal.
#[derive(Clone, Debug)]
pub struct Tree {
    entries: Vec<Entry>,
    words: Vec<u64>,
}

impl Default for Tree {
    fn default() -> Self {
        Self { entries: vec![Entry::default()], words: Vec::new() }
    }
}

impl Tree {
    /// The index of the dead square of every level.
    pub const EMPTY: u32 = 0;
    /// The level of a leaf.
    pub const LEAF_LEVEL: u32 = 3;

    /// The index of the whole square, which is the last node.
    pub fn root(&self) -> u32 {
        self.entries.len() as u32 - 1
    }

    /// The side is 2^level. An empty tree has the level of a leaf.
    pub fn level(&self) -> u32 {
        self.entries[self.root() as usize].level.max(Self::LEAF_LEVEL)
    }

    /// The node with this index.
    #[inline]
    pub fn node(&self, index: u32) -> Node<'_> {
        let Entry { level, links } = self.entries[index as usize];
        match level {
            0 => Node::Empty,
            Self::LEAF_LEVEL => Node::Leaf(&self.words[links[0] as usize..links[1] as usize]),
            _ => Node::Branch { level, children: links },
        }
    }

    /// Every node in order of index, so children come before their parents.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node<'_>> {
        (0..self.entries.len() as u32).map(|index| self.node(index))
    }

    pub(crate) fn leaves(&self) -> impl Iterator<Item = &[u64]> {
        self.nodes().filter_map(|node| if let Node::Leaf(leaf) = node { Some(leaf) } else { None })
    }

    /// The quarters of a branch or of an empty square.
    fn children(&self, index: u32) -> [u32; 4] {
        self.entries[index as usize].links
    }

    /// The words of a leaf or of an empty square.
    fn leaf(&self, index: u32) -> &[u64] {
        if let Node::Leaf(leaf) = self.node(index) { leaf } else { &[] }
    }
}

//! Builds a tree from the leaves up.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{Entry, Node, Tree};

/// Builds a [`Tree`]. Equal squares get the same index, and dead ones [`Tree::EMPTY`].
#[derive(Clone, Debug, Default)]
pub struct TreeBuilder {
    pub(super) tree: Tree,
    known: HashTable<u32>,
}

impl TreeBuilder {
    /// Adds 8x8 cells, laid out as in [`Node::Leaf`], in at most eight words.
    pub fn leaf(&mut self, planes: &[u64]) -> u32 {
        assert!(planes.len() <= 8, "a state has eight bits");
        match planes.iter().rposition(|&plane| plane != 0) {
            Some(last) => self.intern(Node::Leaf(&planes[..=last])),
            None => Tree::EMPTY,
        }
    }

    /// Adds a square of side 2^level from its north-west, north-east, south-west and south-east
    /// quarters.
    ///
    /// # Panics
    /// If a child is neither empty nor a node of the level below.
    pub fn branch(&mut self, level: u32, children: [u32; 4]) -> u32 {
        let fits =
            |child| child == Tree::EMPTY || self.tree.entries[child as usize].level + 1 == level;
        assert!(children.into_iter().all(fits), "children belong to the level below");
        match children == [Tree::EMPTY; 4] {
            true => Tree::EMPTY,
            false => self.intern(Node::Branch { level, children }),
        }
    }

    /// The tree under this node. Other nodes are dropped, so indices may change.
    pub fn finish(self, root: u32) -> Tree {
        let mut tree = self.tree;
        drop(self.known);
        tree.entries.truncate(root as usize + 1);
        // First 1 for each node that is used, then its new index.
        let mut places = vec![0; tree.entries.len()];
        places[root as usize] = 1;
        for (index, entry) in tree.entries.iter().enumerate().rev() {
            if places[index] == 1 && entry.level > Tree::LEAF_LEVEL {
                entry.links.iter().for_each(|&child| places[child as usize] = 1);
            }
        }
        places[Tree::EMPTY as usize] = Tree::EMPTY;
        let mut kept = 1;
        for index in 1..places.len() {
            if places[index] == 0 {
                continue;
            }
            let mut entry = tree.entries[index];
            if entry.level > Tree::LEAF_LEVEL {
                entry.links = entry.links.map(|child| places[child as usize]);
            }
            tree.entries[kept] = entry;
            places[index] = kept as u32;
            kept += 1;
        }
        tree.entries.truncate(kept);
        tree
    }

    /// Adds every node of `tree` with its leaves replaced, and returns the root.
    pub(crate) fn copy(&mut self, tree: &Tree, leaf: impl Fn(&mut Self, &[u64]) -> u32) -> u32 {
        let mut copies: Vec<u32> = Vec::with_capacity(tree.entries.len());
        for node in tree.nodes() {
            copies.push(match node {
                Node::Empty => Tree::EMPTY,
                Node::Leaf(planes) => leaf(self, planes),
                Node::Branch { level, children } => {
                    self.branch(level, children.map(|child| copies[child as usize]))
                }
            });
        }
        copies[tree.root() as usize]
    }

    #[inline]
    fn intern(&mut self, node: Node) -> u32 {
        let tree = &mut self.tree;
        let hash = FxBuildHasher.hash_one(node);
        if let Some(&index) = self.known.find(hash, |&index| tree.node(index) == node) {
            return index;
        }
        let narrow = |count: usize| u32::try_from(count).expect("a tree has 32-bit indices");
        let entry = match node {
            Node::Empty => return Tree::EMPTY,
            Node::Branch { level, children } => Entry { level, links: children },
            Node::Leaf(planes) => {
                let start = narrow(tree.words.len());
                tree.words.extend_from_slice(planes);
                Entry { level: Tree::LEAF_LEVEL, links: [start, narrow(tree.words.len()), 0, 0] }
            }
        };
        let index = narrow(tree.entries.len());
        tree.entries.push(entry);
        self.known.insert_unique(hash, index, |&index| FxBuildHasher.hash_one(tree.node(index)));
        index
    }
}

//! Between a store and the trees that patterns hold.

use ca_pattern::{Node, Tree, TreeBuilder};

use super::marks::Marks;
use super::squares::Squares;
use super::store::{Count, LEAF, Store};
use super::{EMPTY, Id, LEAF_LEVEL, Quad, leaf};
use crate::Stop;

impl Store {
    /// Adds a tree as the top-left part of a square of this level, which is above a leaf's.
    pub fn import(&mut self, tree: &Tree, level: u32) -> Result<Id, Stop> {
        let mut count = Count { nodes: level as usize, leaves: 1 };
        for node in tree.nodes() {
            match node {
                Node::Branch { level: LEAF_LEVEL, .. } => count.leaves += 1,
                Node::Branch { .. } => count.nodes += 1,
                _ => {}
            }
        }
        self.reserve(count, &mut [])?;
        let mut ids = Vec::with_capacity(tree.nodes().len());
        for node in tree.nodes() {
            match node {
                Node::Branch { level: LEAF_LEVEL, children } => {
                    self.import_leaf(tree, children, &mut ids)
                }
                Node::Branch { children, .. } => {
                    self.add_nodes(&[children.map(|child| ids[child as usize])], &mut ids)
                }
                _ => ids.push(EMPTY),
            }
        }
        if tree.level() < LEAF_LEVEL {
            self.import_leaf(tree, [tree.root(), Tree::EMPTY, Tree::EMPTY, Tree::EMPTY], &mut ids);
        }
        for _ in tree.level().max(LEAF_LEVEL)..level {
            self.add_nodes(&[[ids[ids.len() - 1], EMPTY, EMPTY, EMPTY]], &mut ids);
        }
        Ok(ids[ids.len() - 1])
    }

    fn import_leaf(&mut self, tree: &Tree, quarters: Quad, ids: &mut Vec<Id>) {
        let mut cells = [leaf::Plane::default(); 8];
        for (plane, cells) in cells[..self.planes].iter_mut().enumerate() {
            *cells = leaf::from_quarters(quarters.map(|quarter| word(tree, quarter, plane)));
        }
        self.add_leaves(&cells[..self.planes], ids);
    }

    /// The square as a tree.
    pub fn export(&self, root: Id) -> Tree {
        let mut marks = Marks::new(self.used);
        marks.mark(self, root);
        marks.finish();
        let mut builder = TreeBuilder::default();
        let copy_leaf = |leaf: usize| (self.export_leaf(leaf as Id, &mut builder), LEAF_LEVEL);
        let leaves: Vec<_> = marks.leaves.places().map(copy_leaf).collect();
        // Each marked node's copy, with its level.
        let mut nodes = Vec::with_capacity(marks.count.nodes);
        nodes.push((Tree::EMPTY, 0));
        for node in marks.nodes.places().skip(1) {
            let parts = self.children(node as Id).map(|child| {
                let copies = if child & LEAF == 0 { &nodes } else { &leaves };
                copies[(marks.moved(child) & !LEAF) as usize]
            });
            let level = parts.iter().fold(0, |level, part| level.max(part.1 + 1));
            nodes.push((builder.branch(level, parts.map(|part| part.0)), level));
        }
        builder.finish(nodes[nodes.len() - 1].0)
    }

    fn export_leaf(&self, id: Id, builder: &mut TreeBuilder) -> u32 {
        let mut quarters = [[0; 8]; 4];
        for (plane, cells) in self.leaf(id).iter().enumerate() {
            for (words, word) in quarters.iter_mut().zip(leaf::quarters(cells)) {
                words[plane] = word;
            }
        }
        let children = quarters.map(|words| builder.leaf(&words[..self.planes]));
        builder.branch(LEAF_LEVEL, children)
    }
}

/// One plane of a tree's leaf.
pub fn word(tree: &Tree, leaf: u32, plane: usize) -> u64 {
    match tree.node(leaf) {
        Node::Leaf(words) => words.get(plane).copied().unwrap_or(0),
        _ => 0,
    }
}

/// The quarters of a tree's branch.
pub fn quarters(tree: &Tree, branch: u32) -> Quad {
    match tree.node(branch) {
        Node::Branch { children, .. } => children,
        _ => [Tree::EMPTY; 4],
    }
}

//! What a jump needs of the squares that are known: a whole store, or one thread's share in it.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use super::index::{self, Probe};
use super::leaf::{self, Block, Plane};
use super::store::{LEAF, Node, PENDING, Step, Store, UNKNOWN, hash};
use super::{Id, Quad, each};

pub trait Squares {
    /// Whether other threads compute results at the same time.
    const IS_SHARED: bool;

    fn planes(&self) -> usize;

    fn children(&self, node: Id) -> Quad;

    /// Starts to bring a node into the cache.
    fn prefetch(&self, node: Id);

    /// One plane of the 32x32 cells that four leaves make.
    fn block(&self, leaves: Quad, plane: usize) -> Block;

    fn result(&self, node: Id, step: Step) -> Id;

    /// See [`Store::idleness`].
    fn idleness(&self) -> &[AtomicU8];

    /// Notes that these nodes' results are wanted now.
    #[inline]
    fn touch(&self, nodes: &[Id]) {
        if !self.idleness().is_empty() {
            let marks = nodes.iter().filter_map(|&node| self.idleness().get(node as usize));
            marks.for_each(|idleness| idleness.store(0, Relaxed));
        }
    }

    /// Makes a result pending if it is unknown, and says whether it did.
    fn claim(&mut self, node: Id, step: Step) -> bool;

    /// Gives a pending result its value.
    fn settle(&mut self, node: Id, step: Step, result: Id);

    /// Appends the ids of the nodes with these children. There must be room for them all.
    fn add_nodes(&mut self, quads: &[Quad], ids: &mut Vec<Id>);

    /// Appends the ids of these leaves, each of `planes` items. There must be room for them all.
    fn add_leaves(&mut self, cells: &[Plane], ids: &mut Vec<Id>);

    #[inline]
    fn grandchildren(&self, children: Quad) -> [Quad; 4] {
        each(children, |child| self.children(child))
    }
}

impl Store {
    /// The id of the node with these children. There must be room for it.
    pub fn add_node(&mut self, children: Quad) -> Id {
        let mut ids = Vec::with_capacity(1);
        self.add_nodes(&[children], &mut ids);
        ids[0]
    }
}

impl Squares for Store {
    const IS_SHARED: bool = false;

    #[inline]
    fn planes(&self) -> usize {
        self.planes
    }

    #[inline]
    fn children(&self, node: Id) -> Quad {
        self.nodes[node as usize].children
    }

    #[inline]
    fn prefetch(&self, node: Id) {
        index::prefetch(&self.nodes, node as usize);
    }

    #[inline]
    fn block(&self, leaves: Quad, plane: usize) -> Block {
        let at = |leaf: Id| &self.leaves[(leaf & !LEAF) as usize * self.planes + plane];
        leaf::join(each(leaves, at))
    }

    #[inline]
    fn result(&self, node: Id, step: Step) -> Id {
        match step {
            Step::Full => self.nodes[node as usize].result,
            Step::Partial => !self.partials[node as usize],
        }
    }

    #[inline]
    fn idleness(&self) -> &[AtomicU8] {
        &self.idleness
    }

    #[inline]
    fn claim(&mut self, node: Id, step: Step) -> bool {
        let is_unknown = self.result(node, step) == UNKNOWN;
        if is_unknown {
            self.set_result(node, step, PENDING);
        }
        is_unknown
    }

    #[inline]
    fn settle(&mut self, node: Id, step: Step, result: Id) {
        self.set_result(node, step, result);
    }

    /// One loop prefetches the buckets, the next the nodes that those name, and the last compares.
    /// So the cache misses of a batch overlap.
    #[inline]
    fn add_nodes(&mut self, quads: &[Quad], ids: &mut Vec<Id>) {
        let (nodes, buckets) = (&mut *self.nodes, &mut *self.node_index);
        let mut used = self.used.nodes;
        self.probes.clear();
        self.probes.extend(quads.iter().map(|&quad| Probe::new(buckets, hash(quad))));
        let start = ids.len();
        ids.extend(self.probes.iter().map(|probe| {
            let guess = probe.guess(buckets);
            index::prefetch(nodes, guess as usize);
            guess
        }));
        for ((&children, probe), id) in quads.iter().zip(&self.probes).zip(&mut ids[start..]) {
            let is_wanted = |id: Id| nodes[id as usize].children == children;
            if is_wanted(*id) {
                continue;
            }
            *id = probe.find_or_add(buckets, used as Id, is_wanted).unwrap_or_else(|| {
                nodes[used] = Node { children, result: UNKNOWN };
                used += 1;
                used as Id - 1
            });
        }
        self.used.nodes = used;
    }

    #[inline]
    fn add_leaves(&mut self, cells: &[Plane], ids: &mut Vec<Id>) {
        let (leaves, buckets, planes) = (&mut *self.leaves, &mut *self.leaf_index, self.planes);
        let each = cells.chunks(planes);
        self.probes.clear();
        self.probes.extend(each.clone().map(|leaf| Probe::new(buckets, leaf::hash(leaf))));
        for probe in &self.probes {
            index::prefetch(leaves, (probe.guess(buckets) & !LEAF) as usize * planes);
        }
        for (leaf, probe) in each.zip(&self.probes) {
            let fresh = self.used.leaves as Id | LEAF;
            let is_wanted = |id: Id| leaf::equal(leaf, &leaves[(id & !LEAF) as usize * planes..]);
            ids.push(probe.find_or_add(buckets, fresh, is_wanted).unwrap_or_else(|| {
                leaves[self.used.leaves * planes..][..planes].copy_from_slice(leaf);
                self.used.leaves += 1;
                fresh
            }));
        }
    }
}

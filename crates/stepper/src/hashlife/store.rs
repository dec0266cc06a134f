//! Every square that is known, each stored once and named by a 32-bit id.
//!
//! Nodes of all levels share one array, in which children come before their parents. Leaves have
//! another. Threads leave gaps in both, which look like the empty square and are in no index.

use std::sync::atomic::AtomicU8;

use bytemuck::{Pod, Zeroable};

use super::index::{self, Bucket, Probe, mix};
use super::leaf::{self, Plane};
use super::{EMPTY, Id, Quad};
use crate::Stop;
use crate::pages::{HUGE_PAGE, Pages};

/// Set in the id of a leaf, so that four leaves never look like four nodes.
pub const LEAF: Id = 1 << 31;
/// A result that has not been computed.
pub const UNKNOWN: Id = Id::MAX;
/// A result that the jump in progress is about to compute.
pub const PENDING: Id = Id::MAX - 1;

/// How far a result is advanced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A quarter of the node's side, which is as far as its middle can be foreseen.
    Full,
    /// The length of the current jump, modulo a full step.
    Partial,
}

/// A square of 32 cells a side or more.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Node {
    pub children: Quad,
    /// The middle of the square, half as wide, after a full step.
    pub result: Id,
}

impl Node {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.children == [EMPTY; 4]
    }
}

/// A number of nodes and a number of leaves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Count {
    pub nodes: usize,
    pub leaves: usize,
}

impl Count {
    /// Whether these and so many more fit the room.
    #[inline]
    pub fn fits(self, more: Self, room: Self) -> bool {
        self.nodes + more.nodes <= room.nodes && self.leaves + more.leaves <= room.leaves
    }
}

pub struct Store {
    pub nodes: Pages<Node>,
    /// `planes` items for each leaf.
    pub leaves: Pages<Plane>,
    pub planes: usize,
    pub used: Count,
    pub room: Count,
    /// Whether to collect garbage when next out of room, even if there is memory to grow into.
    pub is_stale: bool,
    /// The complement of each node's partial result. Few have one, so most is never written.
    pub partials: Pages<Id>,
    /// The nodes that have one.
    pub with_partials: Vec<Id>,
    /// For each node that has outlived a collection, how many it has since its result was wanted.
    pub idleness: Vec<AtomicU8>,
    max_bytes: usize,
    pub node_index: Pages<Bucket>,
    pub leaf_index: Pages<Bucket>,
    pub probes: Vec<Probe>,
}

impl Store {
    const MAX_ITEMS: usize = (PENDING & !LEAF) as usize;

    /// A store that holds just the empty square.
    pub fn new(planes: usize, max_bytes: usize) -> Result<Self, Stop> {
        // Each of the four arrays may leave a huge page nearly unused.
        let huge_pages = max_bytes >= 64 * HUGE_PAGE;
        let mut store = Self {
            nodes: Pages::new(1, huge_pages)?,
            leaves: Pages::new(planes, huge_pages)?,
            planes,
            used: Count { nodes: 1, leaves: 1 },
            partials: Pages::new(1, false)?,
            with_partials: Vec::new(),
            room: Count { nodes: 1, leaves: 1 },
            is_stale: false,
            idleness: Vec::new(),
            max_bytes: max_bytes - if huge_pages { 4 * HUGE_PAGE } else { 0 },
            node_index: Pages::new(1, huge_pages)?,
            leaf_index: Pages::new(1, huge_pages)?,
            probes: Vec::new(),
        };
        store.set_result(EMPTY, Step::Partial, EMPTY);
        store.reindex();
        Ok(store)
    }

    #[inline]
    pub fn set_result(&mut self, node: Id, step: Step, result: Id) {
        match step {
            Step::Full => self.nodes[node as usize].result = result,
            Step::Partial => {
                let old = !std::mem::replace(&mut self.partials[node as usize], !result);
                if old == UNKNOWN && node != EMPTY {
                    self.with_partials.push(node);
                }
            }
        }
    }

    #[inline]
    pub fn leaf(&self, leaf: Id) -> &[Plane] {
        &self.leaves[(leaf & !LEAF) as usize * self.planes..][..self.planes]
    }

    /// Removes the partial results, and returns them with their nodes.
    pub fn take_partials(&mut self) -> Vec<(Id, Id)> {
        let take = |node: Id| (node, !std::mem::take(&mut self.partials[node as usize]));
        self.with_partials.drain(..).map(take).filter(|&(_, result)| result != UNKNOWN).collect()
    }

    #[inline]
    pub fn has_room(&self, more: Count) -> bool {
        self.used.fits(more, self.room)
    }

    /// Makes room for this many more, if the memory limit allows. Ids stay valid.
    pub fn grow(&mut self, more: Count) -> Result<(), Stop> {
        let needed =
            Count { nodes: self.used.nodes + more.nodes, leaves: self.used.leaves + more.leaves };
        // The whole index is rebuilt each time, so a small gain is not worth having.
        for eighths in [32, 12, 10, 9] {
            let grown = |needed: usize, room: usize| match needed <= room {
                true => room,
                false if needed > 1 << 15 => needed * eighths.min(12) / 8,
                false => needed * eighths / 8,
            };
            let room = Count {
                nodes: grown(needed.nodes, self.room.nodes),
                leaves: grown(needed.leaves, self.room.leaves),
            };
            if self.allows(room) && self.set_room(room).is_ok() {
                return Ok(());
            }
        }
        Err(Stop::Memory)
    }

    /// Divides the memory between nodes and leaves like `demand`, once the arrays were compacted.
    pub fn repartition(&mut self, demand: Count) {
        let spare = self.bytes(self.room).saturating_sub(self.bytes(self.used));
        let share = spare as f64 / self.bytes(demand) as f64;
        let room = Count {
            nodes: self.used.nodes + (demand.nodes as f64 * share) as usize,
            leaves: self.used.leaves + (demand.leaves as f64 * share) as usize,
        };
        if self.allows(room) {
            // If the system refuses, the old division serves.
            let _ = self.set_room(room);
        }
    }

    /// Rebuilds both indices from the arrays.
    pub fn reindex(&mut self) {
        self.node_index.fill(Bucket::zeroed());
        self.leaf_index.fill(Bucket::zeroed());
        self.index_nodes();
        self.index_leaves();
    }

    /// The memory that this many squares take, with their part of the indices.
    pub fn bytes(&self, count: Count) -> usize {
        let entry = size_of::<Bucket>().div_ceil(Bucket::LOAD);
        let node = size_of::<Node>() + 2 * size_of::<Id>() + entry;
        let leaf = self.planes * size_of::<Plane>() + entry;
        count.nodes.saturating_mul(node).saturating_add(count.leaves.saturating_mul(leaf))
    }

    fn allows(&self, room: Count) -> bool {
        room.nodes.max(room.leaves) <= Self::MAX_ITEMS && self.bytes(room) <= self.max_bytes
    }

    /// On failure the store is valid, with its old room or less.
    fn set_room(&mut self, room: Count) -> Result<(), Stop> {
        let old = self.room;
        self.room = Count { nodes: old.nodes.min(room.nodes), leaves: old.leaves.min(room.leaves) };
        if room.nodes != old.nodes {
            let partials = Pages::new(room.nodes, false)?;
            let before = std::mem::replace(&mut self.partials, partials);
            for &node in self.with_partials.iter().chain(&[EMPTY]) {
                self.partials[node as usize] = before[node as usize];
            }
            self.nodes.resize(room.nodes, self.used.nodes)?;
            self.node_index.reset(room.nodes.div_ceil(Bucket::LOAD))?;
            self.index_nodes();
            self.room.nodes = room.nodes;
        }
        if room.leaves != old.leaves {
            self.leaves.resize(room.leaves * self.planes, self.used.leaves * self.planes)?;
            self.leaf_index.reset(room.leaves.div_ceil(Bucket::LOAD))?;
            self.index_leaves();
            self.room.leaves = room.leaves;
        }
        Ok(())
    }

    fn index_nodes(&mut self) {
        let nodes = self.nodes[..self.used.nodes].iter().zip(0..);
        let nodes = nodes.filter(|&(node, id)| !node.is_empty() || id == EMPTY);
        index::fill(&mut self.node_index, nodes.map(|(node, id)| (hash(node.children), id)));
    }

    fn index_leaves(&mut self) {
        let empty = &self.leaves[..self.planes];
        let ids = std::iter::once(EMPTY).chain(LEAF + 1..);
        let leaves = self.leaves.chunks(self.planes).take(self.used.leaves).zip(ids);
        let leaves = leaves.filter(|&(cells, id)| !leaf::equal(cells, empty) || id == EMPTY);
        index::fill(&mut self.leaf_index, leaves.map(|(cells, id)| (leaf::hash(cells), id)));
    }
}

#[inline]
pub fn hash(quad: Quad) -> u64 {
    let [north, south] = bytemuck::cast(quad);
    mix(north, south)
}

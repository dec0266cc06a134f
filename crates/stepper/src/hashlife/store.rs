//! Every square that is known, each stored once and named by a 32-bit id.
//!
//! Nodes of all levels share one array, in which children come before their parents. Leaves have
//! another. Squares are added in batches: one loop prefetches their buckets in the index, the next
//! the squares that those name, and the last compares. So the cache misses of a batch overlap.

use bytemuck::{Pod, Zeroable};

use super::index::{self, Bucket, Probe, mix};
use super::leaf::{self, Plane};
use super::pages::{HUGE_PAGE, Pages};
use super::{EMPTY, Id, Quad, each};
use crate::Stop;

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

/// A number of nodes and a number of leaves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Count {
    pub nodes: usize,
    pub leaves: usize,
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
    partials: Pages<Id>,
    /// The nodes that have one.
    with_partials: Vec<Id>,
    max_bytes: usize,
    node_index: Pages<Bucket>,
    leaf_index: Pages<Bucket>,
    probes: Vec<Probe>,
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
    pub fn children(&self, node: Id) -> Quad {
        self.nodes[node as usize].children
    }

    #[inline]
    pub fn grandchildren(&self, children: Quad) -> [Quad; 4] {
        each(children, |child| self.children(child))
    }

    #[inline]
    pub fn result(&self, node: Id, step: Step) -> Id {
        match step {
            Step::Full => self.nodes[node as usize].result,
            Step::Partial => !self.partials[node as usize],
        }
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

    /// One plane of the 32x32 cells that four leaves make.
    #[inline]
    pub fn block(&self, leaves: Quad, plane: usize) -> leaf::Block {
        let at = |leaf: Id| &self.leaves[(leaf & !LEAF) as usize * self.planes + plane];
        leaf::join(each(leaves, at))
    }

    /// The id of the node with these children. There must be room for it.
    pub fn add_node(&mut self, children: Quad) -> Id {
        let mut ids = Vec::with_capacity(1);
        self.add_nodes(&[children], &mut ids);
        ids[0]
    }

    /// Appends the ids of the nodes with these children. There must be room for them all.
    #[inline]
    pub fn add_nodes(&mut self, quads: &[Quad], ids: &mut Vec<Id>) {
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

    /// Appends the ids of these leaves, each of `planes` items. There must be room for them all.
    #[inline]
    pub fn add_leaves(&mut self, cells: &[Plane], ids: &mut Vec<Id>) {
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

    /// Removes the partial results, and returns them with their nodes.
    pub fn take_partials(&mut self) -> Vec<(Id, Id)> {
        let take = |node: Id| (node, !std::mem::take(&mut self.partials[node as usize]));
        self.with_partials.drain(..).map(take).filter(|&(_, result)| result != UNKNOWN).collect()
    }

    #[inline]
    pub fn has_room(&self, more: Count) -> bool {
        self.used.nodes + more.nodes <= self.room.nodes
            && self.used.leaves + more.leaves <= self.room.leaves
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
        let hashes = self.nodes[..self.used.nodes].iter().map(|node| hash(node.children));
        index::fill(&mut self.node_index, hashes.zip(0..));
    }

    fn index_leaves(&mut self) {
        let hashes = self.leaves.chunks(self.planes).take(self.used.leaves).map(leaf::hash);
        index::fill(&mut self.leaf_index, hashes.zip(std::iter::once(EMPTY).chain(LEAF + 1..)));
    }
}

#[inline]
fn hash(quad: Quad) -> u64 {
    let [north, south] = bytemuck::cast(quad);
    mix(north, south)
}

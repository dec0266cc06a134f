//! A store that several threads add to at once. It neither grows nor collects meanwhile.
//!
//! Each thread takes ids in runs. What it leaves of a run stays blank, and is in no index.

use std::array::from_fn;
use std::ops::Range;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU32, AtomicU64, AtomicUsize};

use super::index::{self, Probe, SharedBucket};
use super::leaf::{self, Block, Plane};
use super::squares::Squares;
use super::store::{Count, LEAF, PENDING, Step, Store, UNKNOWN, hash};
use super::{Id, Quad, each};

/// The ids in a run.
const RUN: usize = 64;
/// The most ids that one task takes and leaves blank. It adds two batches, and each may drop one
/// run and begin another.
pub const SLACK: Count = Count { nodes: 4 * RUN, leaves: RUN };

/// Four children and a result.
type SharedNode = [AtomicU32; 5];
type SharedPlane = [AtomicU64; 4];

pub struct Shared<'a> {
    nodes: &'a [SharedNode],
    leaves: &'a [SharedPlane],
    partials: &'a [AtomicU32],
    idleness: &'a [AtomicU8],
    node_index: &'a [SharedBucket],
    leaf_index: &'a [SharedBucket],
    planes: usize,
    room: Count,
    used: Used,
}

/// On cache lines of its own, since every thread writes it.
#[repr(align(128))]
struct Used {
    nodes: AtomicUsize,
    leaves: AtomicUsize,
}

impl Store {
    /// Lends the store to some work, which returns the nodes that it gave partial results.
    pub fn share(&mut self, work: impl FnOnce(&Shared) -> Vec<Id>) {
        let shared = Shared {
            nodes: self.nodes.as_atomics().as_chunks().0,
            leaves: self.leaves.as_atomics().as_chunks().0,
            partials: self.partials.as_atomics(),
            idleness: &self.idleness,
            node_index: self.node_index.as_atomics(),
            leaf_index: self.leaf_index.as_atomics(),
            planes: self.planes,
            room: self.room,
            used: Used { nodes: self.used.nodes.into(), leaves: self.used.leaves.into() },
        };
        self.with_partials.extend(work(&shared));
        self.used = shared.used();
    }
}

impl Shared<'_> {
    fn used(&self) -> Count {
        Count { nodes: self.used.nodes.load(Relaxed), leaves: self.used.leaves.load(Relaxed) }
    }

    pub fn has_room(&self, more: Count) -> bool {
        self.used().fits(more, self.room)
    }

    #[inline]
    fn children(&self, node: Id) -> Quad {
        let node = &self.nodes[node as usize];
        from_fn(|child| node[child].load(Relaxed))
    }

    #[inline]
    fn plane(&self, leaf: Id, plane: usize) -> Plane {
        let words = &self.leaves[(leaf & !LEAF) as usize * self.planes + plane];
        bytemuck::cast::<[u64; 4], _>(from_fn(|word| words[word].load(Relaxed)))
    }

    /// Where a result is kept, and the bits that are inverted there.
    #[inline]
    fn slot(&self, node: Id, step: Step) -> (&AtomicU32, Id) {
        match step {
            Step::Full => (&self.nodes[node as usize][4], 0),
            Step::Partial => (&self.partials[node as usize], Id::MAX),
        }
    }
}

/// One thread's access to a shared store.
pub struct Share<'a> {
    shared: &'a Shared<'a>,
    free_nodes: Range<usize>,
    free_leaves: Range<usize>,
    with_partials: Vec<Id>,
    probes: Vec<Probe>,
}

impl<'a> Share<'a> {
    pub fn new(shared: &'a Shared) -> Self {
        let (with_partials, probes) = Default::default();
        Self { shared, free_nodes: 0..0, free_leaves: 0..0, with_partials, probes }
    }

    /// The nodes that it gave partial results.
    pub fn finish(self) -> Vec<Id> {
        let Shared { nodes, leaves, planes, .. } = *self.shared;
        blank_nodes(&nodes[self.free_nodes]);
        let unused = &leaves[self.free_leaves.start * planes..self.free_leaves.end * planes];
        unused.as_flattened().iter().for_each(|word| word.store(0, Relaxed));
        self.with_partials
    }
}

fn next_run(used: &AtomicUsize) -> Range<usize> {
    let start = used.fetch_add(RUN, Relaxed);
    start..start + RUN
}

fn blank_nodes(nodes: &[SharedNode]) {
    nodes.as_flattened().iter().for_each(|word| word.store(0, Relaxed));
}

impl Squares for Share<'_> {
    const IS_SHARED: bool = true;

    #[inline]
    fn idleness(&self) -> &[AtomicU8] {
        self.shared.idleness
    }

    #[inline]
    fn planes(&self) -> usize {
        self.shared.planes
    }

    #[inline]
    fn children(&self, node: Id) -> Quad {
        self.shared.children(node)
    }

    #[inline]
    fn prefetch(&self, node: Id) {
        index::prefetch(self.shared.nodes, node as usize);
    }

    #[inline]
    fn block(&self, leaves: Quad, plane: usize) -> Block {
        leaf::join(each(leaves, |leaf| self.shared.plane(leaf, plane)).each_ref())
    }

    #[inline]
    fn result(&self, node: Id, step: Step) -> Id {
        let (slot, inverted) = self.shared.slot(node, step);
        slot.load(Acquire) ^ inverted
    }

    #[inline]
    fn claim(&mut self, node: Id, step: Step) -> bool {
        let (slot, inverted) = self.shared.slot(node, step);
        let (unknown, pending) = (UNKNOWN ^ inverted, PENDING ^ inverted);
        let is_won = slot.load(Relaxed) == unknown
            && slot.compare_exchange(unknown, pending, AcqRel, Relaxed).is_ok();
        if is_won && step == Step::Partial {
            self.with_partials.push(node);
        }
        is_won
    }

    #[inline]
    fn settle(&mut self, node: Id, step: Step, result: Id) {
        let (slot, inverted) = self.shared.slot(node, step);
        slot.store(result ^ inverted, Release);
    }

    #[inline]
    fn add_nodes(&mut self, quads: &[Quad], ids: &mut Vec<Id>) {
        let shared @ &Shared { nodes, node_index: buckets, .. } = self.shared;
        let free = &mut self.free_nodes;
        self.probes.clear();
        self.probes.extend(quads.iter().map(|&quad| Probe::new(buckets, hash(quad))));
        let start = ids.len();
        ids.extend(self.probes.iter().map(|probe| {
            let guess = probe.guess_shared(buckets);
            index::prefetch(nodes, guess as usize);
            guess
        }));
        for ((&children, probe), id) in quads.iter().zip(&self.probes).zip(&mut ids[start..]) {
            let is_wanted = |id: Id| shared.children(id) == children;
            if is_wanted(*id) {
                continue;
            }
            *id = probe.find_or_add_shared(buckets, is_wanted, || {
                // Children must come before their parents, which a fresh run makes sure of.
                let comes_later = |child: Id| child & LEAF == 0 && child as usize > free.start;
                if free.start == free.end || children.into_iter().any(comes_later) {
                    blank_nodes(&nodes[std::mem::replace(free, next_run(&shared.used.nodes))]);
                }
                let words = children.into_iter().chain([UNKNOWN]);
                nodes[free.start].iter().zip(words).for_each(|(to, word)| to.store(word, Relaxed));
                free.start += 1;
                free.start as Id - 1
            });
        }
    }

    #[inline]
    fn add_leaves(&mut self, cells: &[Plane], ids: &mut Vec<Id>) {
        let shared @ &Shared { leaves, leaf_index: buckets, planes, .. } = self.shared;
        let (each, free) = (cells.chunks(planes), &mut self.free_leaves);
        self.probes.clear();
        self.probes.extend(each.clone().map(|leaf| Probe::new(buckets, leaf::hash(leaf))));
        for probe in &self.probes {
            index::prefetch(leaves, (probe.guess_shared(buckets) & !LEAF) as usize * planes);
        }
        for (leaf, probe) in each.zip(&self.probes) {
            let is_wanted =
                |id: Id| (0..planes).all(|at| leaf::equal(&leaf[at..], &[shared.plane(id, at)]));
            ids.push(probe.find_or_add_shared(buckets, is_wanted, || {
                if free.start == free.end {
                    *free = next_run(&shared.used.leaves);
                }
                for (to, &plane) in leaves[free.start * planes..].iter().zip(leaf) {
                    let words: [u64; 4] = bytemuck::cast(plane);
                    to.iter().zip(words).for_each(|(to, word)| to.store(word, Relaxed));
                }
                free.start += 1;
                (free.start as Id - 1) | LEAF
            }));
        }
    }
}

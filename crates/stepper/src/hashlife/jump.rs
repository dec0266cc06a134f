//! Computes the middle of a square any number of generations later.
//!
//! A node's result comes in two halves of time. The first advances nine overlapping squares of the
//! level below; their results make four more, which the second advances. A jump of n generations
//! needs just two results of a node, whatever n is: the [`Step::Full`] one, and the
//! [`Step::Partial`] one, which gives the first half what is left over and the second a full step
//! or nothing.
//!
//! The usual recursion waits for one cache miss after another. Here each task takes a batch of
//! nodes of one level through the same stage, so that their misses overlap. Every id in use lies on
//! one stack, which lets garbage be collected between any two tasks, and makes depth no concern.

use std::ops::Range;

use num_bigint::BigUint;

use super::leaf::{self, Plane};
use super::squares::Squares;
use super::store::{Count, PENDING, Step, Store, UNKNOWN};
use super::{BLOCK_LEVEL, Id, Quad, each, middle};
use crate::{BlockKernel, Vector};

const BATCH: usize = 64;
/// The most that one task adds.
pub const TASK_ROOM: Count = Count { nodes: 5 * BATCH, leaves: 4 * BATCH };

/// Distinct nodes of one level that all await the same kind of result.
#[derive(Clone)]
struct Batch {
    level: u32,
    step: Step,
    /// Their places on the stack.
    nodes: Range<usize>,
}

/// A `usize` is the place on the stack of the squares that the stage before left for the batch.
enum Task {
    /// Among threads: nodes not yet claimed, and the places of those that were put off.
    Claim(Batch, Range<usize>),
    /// Among threads: nodes that another has claimed.
    Repeat(Batch),
    FirstHalf(Batch),
    SecondHalf(Batch, usize),
    Join(Batch, usize),
}

/// How many results have been computed.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub all: u64,
    pub partial: u64,
    /// Those that another thread had already started on.
    pub repeated: u64,
}

/// One thread's state in a jump, on cache lines of its own.
#[repr(align(128))]
pub struct Jumper {
    kernel: BlockKernel,
    /// What the partial results in the store mean: the jump's length and whether it starts odd.
    length: BigUint,
    odd: bool,
    pub work: Work,
    tasks: Vec<Task>,
    pub stack: Vec<Id>,
    quads: Vec<Quad>,
    found: Vec<Id>,
    blocks: Vec<Vector>,
    cells: Vec<Plane>,
}

impl Jumper {
    /// The kernel is for blocks of 32x32.
    pub fn new(kernel: BlockKernel) -> Self {
        Self {
            kernel,
            length: BigUint::ZERO,
            odd: false,
            work: Work::default(),
            tasks: Vec::new(),
            stack: Vec::new(),
            quads: Vec::new(),
            found: Vec::new(),
            blocks: Vec::new(),
            cells: Vec::new(),
        }
    }

    pub fn is_aimed_at(&self, length: (&BigUint, bool)) -> bool {
        (&self.length, self.odd) == length
    }

    pub fn aim_at(&mut self, (length, odd): (&BigUint, bool)) {
        (self.length, self.odd) = (length.clone(), odd);
    }

    /// Sets out to compute the root's partial result.
    pub fn begin(&mut self, store: &mut Store, root: Id, level: u32) {
        self.stack.push(root);
        self.schedule(store, level, Step::Partial, 0);
    }

    /// The same, for tasks that will be performed on a shared store.
    pub fn begin_shared(&mut self, root: Id, level: u32) {
        self.stack.extend([root; 2]);
        self.tasks.push(Task::Claim(Batch { level, step: Step::Partial, nodes: 1..2 }, 1..1));
    }

    pub fn is_done(&self) -> bool {
        self.tasks.is_empty()
    }

    /// Drops whatever is under way, and returns the root's id.
    pub fn end(&mut self, store: &mut Store) -> Id {
        let root = self.stack[0];
        self.tasks.clear();
        for node in self.stack.drain(..) {
            for step in [Step::Full, Step::Partial] {
                if store.result(node, step) == PENDING {
                    store.set_result(node, step, UNKNOWN);
                }
            }
        }
        root
    }

    /// Performs the next task, for which there must be [`TASK_ROOM`].
    pub fn perform(&mut self, store: &mut impl Squares) {
        match self.tasks.pop() {
            Some(Task::Claim(batch, put_off)) => self.claim(store, batch, put_off),
            Some(Task::Repeat(batch)) => self.repeat(store, batch),
            Some(Task::FirstHalf(mut batch)) => {
                if batch.nodes.len() > BATCH {
                    let nodes = batch.nodes.start + BATCH..batch.nodes.end;
                    batch.nodes.end = nodes.start;
                    self.tasks.push(Task::FirstHalf(Batch { nodes, ..batch }));
                }
                match batch.level {
                    BLOCK_LEVEL => self.advance_blocks(store, &batch),
                    _ => self.first_half(store, batch),
                }
            }
            Some(Task::SecondHalf(batch, start)) => self.second_half(store, batch, start),
            Some(Task::Join(batch, start)) => self.join(store, &batch, start),
            None => {}
        }
    }

    /// Starts on some nodes that no other thread has claimed, and puts off those that one has.
    fn claim(&mut self, store: &mut impl Squares, mut rest: Batch, mut put_off: Range<usize>) {
        let (level, step) = (rest.level, rest.step);
        self.found.clear();
        // Half is left for the other thread, unless that would make the batches too small.
        let most = rest.nodes.len().div_ceil(2).clamp(BATCH / 4, BATCH);
        while self.found.len() < most
            && let Some(place) = rest.nodes.next()
        {
            let node = self.stack[place];
            if store.claim(node, step) {
                self.found.push(node);
            } else {
                self.stack[put_off.end] = node;
                put_off.end += 1;
            }
        }
        let nodes = put_off.end..put_off.end + self.found.len();
        self.stack[nodes.clone()].copy_from_slice(&self.found);
        if !rest.nodes.is_empty() {
            self.tasks.push(Task::Claim(rest, put_off));
        } else if !put_off.is_empty() {
            self.tasks.push(Task::Repeat(Batch { level, step, nodes: put_off }));
        }
        if !nodes.is_empty() {
            self.tasks.push(Task::FirstHalf(Batch { level, step, nodes }));
        }
    }

    /// Starts on some nodes that another thread has claimed, but not yet finished.
    fn repeat(&mut self, store: &impl Squares, Batch { level, step, nodes }: Batch) {
        let is_pending = |&node: &Id| store.result(node, step) >= PENDING;
        self.found.clear();
        self.found.extend(self.stack[nodes.clone()].iter().copied().filter(is_pending));
        self.found.sort_unstable();
        self.found.dedup();
        let (start, end) = (nodes.start, nodes.start + self.found.len());
        self.stack[start..end].copy_from_slice(&self.found);
        // The other thread goes from the front, so this one goes from the back.
        let middle = end - self.found.len().min(BATCH);
        if start < middle {
            self.tasks.push(Task::Repeat(Batch { level, step, nodes: start..middle }));
        }
        if middle < end {
            self.work.repeated += (end - middle) as u64;
            self.tasks.push(Task::FirstHalf(Batch { level, step, nodes: middle..end }));
        }
    }

    /// The steps of a batch's two halves.
    fn halves(&self, batch: &Batch) -> (Step, Option<Step>) {
        let half_bit = u64::from(batch.level) - 3;
        match batch.step {
            Step::Full => (Step::Full, Some(Step::Full)),
            Step::Partial if self.length.trailing_zeros() == Some(half_bit) => (Step::Full, None),
            Step::Partial => (Step::Partial, self.length.bit(half_bit).then_some(Step::Full)),
        }
    }

    /// Leaves nine squares on the stack for each node: first every node's four corners, and then
    /// every node's north, west, middle, east and south.
    fn first_half(&mut self, store: &mut impl Squares, batch: Batch) {
        let start = self.stack.len();
        for place in batch.nodes.clone() {
            let corners = store.children(self.stack[place]);
            corners.into_iter().for_each(|corner| store.prefetch(corner));
            self.stack.extend_from_slice(&corners);
        }
        self.quads.clear();
        for &corners in self.stack[start..].as_chunks::<4>().0 {
            let [nw, ne, sw, se] = store.grandchildren(corners);
            let across = |west: Quad, east: Quad| [west[1], east[0], west[3], east[2]];
            let down = |north: Quad, south: Quad| [north[2], north[3], south[0], south[1]];
            self.quads.extend_from_slice(&[
                across(nw, ne),
                down(nw, sw),
                middle([nw, ne, sw, se]),
                down(ne, se),
                across(sw, se),
            ]);
        }
        store.add_nodes(&self.quads, &mut self.stack);
        let (level, (step, _)) = (batch.level - 1, self.halves(&batch));
        self.tasks.push(Task::SecondHalf(batch, start));
        self.schedule(store, level, step, start);
    }

    /// Replaces each node's nine squares with the four that their results make.
    fn second_half(&mut self, store: &mut impl Squares, batch: Batch, start: usize) {
        let (first, second) = self.halves(&batch);
        let result = |node: Id| store.result(node, first);
        let (corners, sides) = self.stack[start..].split_at(4 * batch.nodes.len());
        self.quads.clear();
        for (corners, sides) in corners.as_chunks::<4>().0.iter().zip(sides.as_chunks::<5>().0) {
            let [nw, ne, sw, se] = each(*corners, result);
            let [n, w, mid, e] = each([sides[0], sides[1], sides[2], sides[3]], result);
            let s = result(sides[4]);
            self.quads.extend([[nw, n, w, mid], [n, ne, mid, e], [w, mid, sw, s], [mid, e, s, se]]);
        }
        self.stack.truncate(start);
        let level = batch.level - 1;
        if let Some(step) = second {
            store.add_nodes(&self.quads, &mut self.stack);
            self.tasks.push(Task::Join(batch, start));
            return self.schedule(store, level, step, start);
        }
        // No time is left to pass, so the result's quarters are the middles of the four.
        self.found.clear();
        if level == BLOCK_LEVEL {
            self.add_centres(store, 0, false);
        } else {
            for quad in &mut self.quads {
                *quad = middle(store.grandchildren(*quad));
            }
            store.add_nodes(&self.quads, &mut self.found);
        }
        self.quads.clear();
        self.quads.extend(self.found.as_chunks::<4>().0);
        self.found.clear();
        store.add_nodes(&self.quads, &mut self.found);
        self.record(store, &batch);
    }

    /// Makes each node's result from the results of its four squares.
    fn join(&mut self, store: &mut impl Squares, batch: &Batch, start: usize) {
        let result = |node: Id| store.result(node, Step::Full);
        let squares = self.stack[start..][..4 * batch.nodes.len()].as_chunks::<4>().0;
        self.quads.clear();
        self.quads.extend(squares.iter().map(|&squares| each(squares, result)));
        self.stack.truncate(start);
        self.found.clear();
        store.add_nodes(&self.quads, &mut self.found);
        self.record(store, batch);
    }

    fn advance_blocks(&mut self, store: &mut impl Squares, batch: &Batch) {
        const FULL: u32 = 1 << (BLOCK_LEVEL - 2);
        let (generations, odd) = match batch.step {
            Step::Full => (FULL, false),
            Step::Partial => (self.length.iter_u32_digits().next().unwrap_or(0) % FULL, self.odd),
        };
        self.quads.clear();
        self.quads.extend(self.stack[batch.nodes.clone()].iter().map(|&node| store.children(node)));
        self.found.clear();
        self.add_centres(store, generations, odd);
        self.record(store, batch);
    }

    /// Advances the blocks in `quads`, and appends the leaves at their centres to `found`.
    fn add_centres(&mut self, store: &mut impl Squares, generations: u32, odd: bool) {
        self.blocks.clear();
        for &leaves in &self.quads {
            for plane in 0..store.planes() {
                self.blocks.extend(bytemuck::cast::<_, [Vector; 4]>(store.block(leaves, plane)));
            }
        }
        if generations > 0 {
            for block in self.blocks.chunks_mut(4 * store.planes()) {
                self.kernel.advance_middle(block, generations, odd);
            }
        }
        let planes = self.blocks.as_chunks::<4>().0.iter();
        self.cells.clear();
        self.cells.extend(planes.map(|plane| leaf::centre(bytemuck::cast_ref(plane))));
        store.add_leaves(&self.cells, &mut self.found);
    }

    /// Gives the batch the results in `found`.
    fn record(&mut self, store: &mut impl Squares, batch: &Batch) {
        let nodes = &self.stack[batch.nodes.clone()];
        for (&node, &result) in nodes.iter().zip(&self.found) {
            store.settle(node, batch.step, result);
        }
        self.work.all += nodes.len() as u64;
        self.work.partial += if batch.step == Step::Partial { nodes.len() as u64 } else { 0 };
    }

    /// Queues those nodes on the stack from `start` that lack this result, each once if the store is
    /// not shared.
    fn schedule<S: Squares>(&mut self, store: &mut S, level: u32, step: Step, start: usize) {
        let end = self.stack.len();
        store.touch(&self.stack[start..]);
        for first in (start..end).step_by(64) {
            // No predictor can guess which results are known, so this loop has no branch.
            let nodes = self.stack[first..end.min(first + 64)].iter().rev();
            let is_unknown = |node: Id| store.result(node, step) >= PENDING;
            let mut unknown = nodes.fold(0, |bits, &node| 2 * bits + u64::from(is_unknown(node)));
            while unknown != 0 {
                let node = self.stack[first + unknown.trailing_zeros() as usize];
                unknown &= unknown - 1;
                if S::IS_SHARED || store.claim(node, step) {
                    self.stack.push(node);
                }
            }
        }
        if self.stack.len() > end {
            let batch = Batch { level, step, nodes: end..self.stack.len() };
            self.tasks.push(match S::IS_SHARED {
                true => Task::Claim(batch, end..end),
                false => Task::FirstHalf(batch),
            });
        }
    }
}

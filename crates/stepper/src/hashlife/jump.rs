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

use super::index::prefetch;
use super::leaf::{self, Plane};
use super::store::{Count, PENDING, Step, Store, UNKNOWN};
use super::{BLOCK_LEVEL, Id, Quad, each, middle};
use crate::{BlockKernel, Budget, Stop, Vector};

const BATCH: usize = 64;
/// The most that one task adds.
const TASK_ROOM: Count = Count { nodes: 5 * BATCH, leaves: 4 * BATCH };
/// Nodes between two looks at the budget.
const CHECK_INTERVAL: u64 = 2048;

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
    FirstHalf(Batch),
    SecondHalf(Batch, usize),
    Join(Batch, usize),
}

pub struct Jumper {
    kernel: BlockKernel,
    /// What the partial results in the store mean: the jump's length and whether it starts odd.
    length: BigUint,
    odd: bool,
    /// How many results have been computed, and how many of them were partial.
    pub work: u64,
    pub partial_work: u64,
    tasks: Vec<Task>,
    stack: Vec<Id>,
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
            work: 0,
            partial_work: 0,
            tasks: Vec::new(),
            stack: Vec::new(),
            quads: Vec::new(),
            found: Vec::new(),
            blocks: Vec::new(),
            cells: Vec::new(),
        }
    }

    /// The middle of `root` after `length` generations: at least 1, and less than a full step.
    ///
    /// Full steps start from even generations, so `odd` is only for jumps too short to have any.
    /// `root` gets a new id if garbage is collected. After a stop, the results so far remain known.
    pub fn jump(
        &mut self,
        store: &mut Store,
        (root, level): (&mut Id, u32),
        (length, odd): (&BigUint, bool),
        budget: &Budget,
    ) -> Result<Id, Stop> {
        if (&self.length, self.odd) != (length, odd) {
            store.take_partials();
            (self.length, self.odd) = (length.clone(), odd);
        }
        self.stack.push(*root);
        self.schedule(store, level, Step::Partial, 0);
        let outcome = self.run(store, budget);
        *root = self.stack[0];
        if outcome.is_err() {
            self.abandon(store);
        }
        self.stack.clear();
        outcome.map(|()| store.result(*root, Step::Partial))
    }

    fn run(&mut self, store: &mut Store, budget: &Budget) -> Result<(), Stop> {
        let mut next_check = self.work + CHECK_INTERVAL;
        while !self.tasks.is_empty() {
            if self.work >= next_check {
                budget.check()?;
                next_check = self.work + CHECK_INTERVAL;
            }
            store.reserve(TASK_ROOM, &mut self.stack)?;
            match self.tasks.pop() {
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
        Ok(())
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
    fn first_half(&mut self, store: &mut Store, batch: Batch) {
        let start = self.stack.len();
        for place in batch.nodes.clone() {
            let corners = store.children(self.stack[place]);
            corners.into_iter().for_each(|corner| prefetch(&store.nodes, corner as usize));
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
    fn second_half(&mut self, store: &mut Store, batch: Batch, start: usize) {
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
    fn join(&mut self, store: &mut Store, batch: &Batch, start: usize) {
        let result = |node: Id| store.result(node, Step::Full);
        let squares = self.stack[start..][..4 * batch.nodes.len()].as_chunks::<4>().0;
        self.quads.clear();
        self.quads.extend(squares.iter().map(|&squares| each(squares, result)));
        self.stack.truncate(start);
        self.found.clear();
        store.add_nodes(&self.quads, &mut self.found);
        self.record(store, batch);
    }

    fn advance_blocks(&mut self, store: &mut Store, batch: &Batch) {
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
    fn add_centres(&mut self, store: &mut Store, generations: u32, odd: bool) {
        self.blocks.clear();
        for &leaves in &self.quads {
            for plane in 0..store.planes {
                self.blocks.extend(bytemuck::cast::<_, [Vector; 4]>(store.block(leaves, plane)));
            }
        }
        if generations > 0 {
            for block in self.blocks.chunks_mut(4 * store.planes) {
                self.kernel.advance(block, generations, odd);
            }
        }
        let planes = self.blocks.as_chunks::<4>().0.iter();
        self.cells.clear();
        self.cells.extend(planes.map(|plane| leaf::centre(bytemuck::cast_ref(plane))));
        store.add_leaves(&self.cells, &mut self.found);
    }

    /// Gives the batch the results in `found`.
    fn record(&mut self, store: &mut Store, batch: &Batch) {
        let nodes = &self.stack[batch.nodes.clone()];
        for (&node, &result) in nodes.iter().zip(&self.found) {
            store.set_result(node, batch.step, result);
        }
        self.work += nodes.len() as u64;
        self.partial_work += if batch.step == Step::Partial { nodes.len() as u64 } else { 0 };
    }

    /// Queues those nodes on the stack from `start` that lack this result, each once.
    fn schedule(&mut self, store: &mut Store, level: u32, step: Step, start: usize) {
        let end = self.stack.len();
        for first in (start..end).step_by(64) {
            // No predictor can guess which results are known, so this loop has no branch.
            let nodes = self.stack[first..end.min(first + 64)].iter().rev();
            let is_unknown = |node: Id| store.result(node, step) == UNKNOWN;
            let mut unknown = nodes.fold(0, |bits, &node| 2 * bits + u64::from(is_unknown(node)));
            while unknown != 0 {
                let node = self.stack[first + unknown.trailing_zeros() as usize];
                unknown &= unknown - 1;
                if store.result(node, step) == UNKNOWN {
                    store.set_result(node, step, PENDING);
                    self.stack.push(node);
                }
            }
        }
        if self.stack.len() > end {
            self.tasks.push(Task::FirstHalf(Batch { level, step, nodes: end..self.stack.len() }));
        }
    }

    fn abandon(&mut self, store: &mut Store) {
        self.tasks.clear();
        for &node in &self.stack {
            for step in [Step::Full, Step::Partial] {
                if store.result(node, step) == PENDING {
                    store.set_result(node, step, UNKNOWN);
                }
            }
        }
    }
}

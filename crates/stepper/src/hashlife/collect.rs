//! Garbage collection: marks what is worth keeping and slides it to the front of the arrays.

use super::store::{Count, LEAF, Node, PENDING, Step, Store, UNKNOWN};
use super::{EMPTY, Id};
use crate::Stop;

impl Store {
    /// Makes room for this many more squares, by growing if it may and otherwise by collecting.
    ///
    /// `roots` and their results are kept, and given their new ids, whether or not this succeeds.
    /// Any other id is then void.
    #[inline]
    pub fn reserve(&mut self, more: Count, roots: &mut [Id]) -> Result<(), Stop> {
        if self.has_room(more) {
            return Ok(());
        }
        self.grow(more).or_else(|_| self.collect(more, roots))
    }

    #[cold]
    fn collect(&mut self, more: Count, roots: &mut [Id]) -> Result<(), Stop> {
        let before = self.used;
        let mut marks = Marks::new(before);
        for &root in &*roots {
            marks.mark(self, root);
            if root & LEAF == 0 {
                marks.mark_results(self, root);
            }
        }
        // Other results can be computed again, so they stay only while most memory is still freed.
        let quota = self.bytes(before) / 2;
        for node in 0..before.nodes {
            if marks.nodes.has(node) && self.bytes(marks.count) < quota {
                marks.mark_results(self, node as Id);
            }
        }
        marks.nodes.count_ranks();
        marks.leaves.count_ranks();
        self.compact(&marks);
        roots.iter_mut().for_each(|root| *root = marks.moved(*root));
        self.reindex();

        // With less free than this, the time would all go into collecting.
        let slack = |used: usize, more: usize| more + used / 8;
        let wanted = Count {
            nodes: slack(self.used.nodes, more.nodes),
            leaves: slack(self.used.leaves, more.leaves),
        };
        let demand = Count {
            nodes: before.nodes - self.used.nodes + wanted.nodes,
            leaves: before.leaves - self.used.leaves + wanted.leaves,
        };
        if !self.has_room(demand.scaled(3, 4)) {
            self.repartition(demand);
        }
        if self.has_room(wanted) { Ok(()) } else { self.grow(wanted) }
    }

    fn compact(&mut self, marks: &Marks) {
        self.partials.clear();
        for (new, old) in marks.nodes.places().enumerate() {
            let Node { children, results } = self.nodes[old];
            let children = children.map(|child| marks.moved(child));
            let results = results.map(|result| match result {
                UNKNOWN | PENDING => result,
                _ if marks.has(result) => marks.moved(result),
                _ => UNKNOWN,
            });
            if new != EMPTY as usize && results[Step::Partial as usize] < PENDING {
                self.partials.push(new as Id);
            }
            self.nodes[new] = Node { children, results };
        }
        let planes = self.planes;
        for (new, old) in marks.leaves.places().enumerate() {
            self.leaves.copy_within(old * planes..(old + 1) * planes, new * planes);
        }
        self.used = marks.count;
    }
}

impl Count {
    fn scaled(self, times: usize, over: usize) -> Self {
        Self { nodes: self.nodes * times / over, leaves: self.leaves * times / over }
    }
}

/// The squares that survive a collection.
struct Marks {
    nodes: Bits,
    leaves: Bits,
    count: Count,
    unvisited: Vec<Id>,
}

impl Marks {
    fn new(of: Count) -> Self {
        let (mut nodes, mut leaves) = (Bits::new(of.nodes), Bits::new(of.leaves));
        nodes.insert(EMPTY as usize);
        leaves.insert(EMPTY as usize);
        Self { nodes, leaves, count: Count { nodes: 1, leaves: 1 }, unvisited: Vec::new() }
    }

    /// Marks a square and all within it.
    fn mark(&mut self, store: &Store, square: Id) {
        self.unvisited.push(square);
        while let Some(id) = self.unvisited.pop() {
            if id & LEAF != 0 {
                self.count.leaves += usize::from(self.leaves.insert((id & !LEAF) as usize));
            } else if self.nodes.insert(id as usize) {
                self.count.nodes += 1;
                self.unvisited.extend(store.children(id));
            }
        }
    }

    fn mark_results(&mut self, store: &Store, node: Id) {
        for result in store.nodes[node as usize].results {
            if result < PENDING {
                self.mark(store, result);
            }
        }
    }

    fn has(&self, id: Id) -> bool {
        if id & LEAF == 0 { &self.nodes } else { &self.leaves }.has((id & !LEAF) as usize)
    }

    /// The id that a marked square has after compaction.
    fn moved(&self, id: Id) -> Id {
        let bits = if id & LEAF == 0 { &self.nodes } else { &self.leaves };
        bits.rank((id & !LEAF) as usize) | id & LEAF
    }
}

/// A set of places that can tell how many of its members come before one.
struct Bits {
    words: Vec<u64>,
    /// The members before each word.
    ranks: Vec<u32>,
}

impl Bits {
    fn new(len: usize) -> Self {
        Self { words: vec![0; len.div_ceil(64)], ranks: Vec::new() }
    }

    fn has(&self, place: usize) -> bool {
        self.words[place / 64] >> (place % 64) & 1 != 0
    }

    /// Whether the place is new.
    fn insert(&mut self, place: usize) -> bool {
        let is_new = !self.has(place);
        self.words[place / 64] |= 1 << (place % 64);
        is_new
    }

    fn places(&self) -> impl Iterator<Item = usize> {
        (0..64 * self.words.len()).filter(|&place| self.has(place))
    }

    fn count_ranks(&mut self) {
        let add =
            |sum: &mut u32, word: &u64| Some(std::mem::replace(sum, *sum + word.count_ones()));
        self.ranks = self.words.iter().scan(0, add).collect();
    }

    fn rank(&self, place: usize) -> u32 {
        self.ranks[place / 64] + (self.words[place / 64] & ((1 << (place % 64)) - 1)).count_ones()
    }
}

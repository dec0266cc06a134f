//! A set of squares that holds all that lie within them, at a bit for each square of the store.

use std::iter::successors;

use super::squares::Squares;
use super::store::{Count, LEAF, PENDING, Step, Store};
use super::{EMPTY, Id};

pub struct Marks {
    pub nodes: Bits,
    pub leaves: Bits,
    pub count: Count,
    unvisited: Vec<Id>,
}

impl Marks {
    pub fn new(of: Count) -> Self {
        let (mut nodes, mut leaves) = (Bits::new(of.nodes), Bits::new(of.leaves));
        nodes.insert(EMPTY as usize);
        leaves.insert(EMPTY as usize);
        Self { nodes, leaves, count: Count { nodes: 1, leaves: 1 }, unvisited: Vec::new() }
    }

    /// Marks a square and all within it.
    #[inline]
    pub fn mark(&mut self, store: &Store, square: Id) {
        self.mark_alone(square);
        while let Some(node) = self.unvisited.pop() {
            store.children(node).into_iter().for_each(|child| self.mark_alone(child));
        }
    }

    #[inline]
    fn mark_alone(&mut self, id: Id) {
        if id & LEAF != 0 {
            self.count.leaves += usize::from(self.leaves.insert((id & !LEAF) as usize));
        } else if self.nodes.insert(id as usize) {
            self.count.nodes += 1;
            self.unvisited.push(id);
        }
    }

    #[inline]
    pub fn mark_results(&mut self, store: &Store, node: Id) {
        for result in [Step::Full, Step::Partial].map(|step| store.result(node, step)) {
            if result < PENDING {
                self.mark(store, result);
            }
        }
    }

    #[inline]
    pub fn has(&self, id: Id) -> bool {
        if id & LEAF == 0 { &self.nodes } else { &self.leaves }.has((id & !LEAF) as usize)
    }

    /// Ends the marking.
    pub fn finish(&mut self) {
        self.nodes.count_ranks();
        self.leaves.count_ranks();
    }

    /// The id that a marked square would have if there were no others. Marking must be finished.
    #[inline]
    pub fn moved(&self, id: Id) -> Id {
        let bits = if id & LEAF == 0 { &self.nodes } else { &self.leaves };
        bits.rank((id & !LEAF) as usize) | id & LEAF
    }
}

/// A set of places that can tell how many of its members come before one.
pub struct Bits {
    words: Vec<u64>,
    /// The members before each word.
    ranks: Vec<u32>,
}

impl Bits {
    fn new(len: usize) -> Self {
        Self { words: vec![0; len.div_ceil(64)], ranks: Vec::new() }
    }

    #[inline]
    fn has(&self, place: usize) -> bool {
        self.words[place / 64] >> (place % 64) & 1 != 0
    }

    /// Whether the place is new.
    #[inline]
    fn insert(&mut self, place: usize) -> bool {
        let is_new = !self.has(place);
        self.words[place / 64] |= 1 << (place % 64);
        is_new
    }

    pub fn places(&self) -> impl Iterator<Item = usize> {
        let bits = |word: u64| successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        self.words.iter().enumerate().flat_map(move |(index, &word)| {
            let rests = bits(word).take_while(|&rest| rest != 0);
            rests.map(move |rest| 64 * index + rest.trailing_zeros() as usize)
        })
    }

    fn count_ranks(&mut self) {
        let add =
            |sum: &mut u32, word: &u64| Some(std::mem::replace(sum, *sum + word.count_ones()));
        self.ranks = self.words.iter().scan(0, add).collect();
    }

    #[inline]
    fn rank(&self, place: usize) -> u32 {
        self.ranks[place / 64] + (self.words[place / 64] & ((1 << (place % 64)) - 1)).count_ones()
    }
}

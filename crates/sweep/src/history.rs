//! The generations on the way to the present one: a stack that can be searched by hash.

use crate::frame::{Frame, Layout};

/// Larger pictures are not kept, nor any once the store is full: they can be computed again.
const MOST_WORDS_IN_PICTURE: usize = 1 << 10;
const MOST_WORDS_IN_STORE: usize = 1 << 20;
const BUCKET_BITS: u32 = 10;

struct Record {
    layout: Layout,
    hash: u64,
    /// Where its strips start in the store, or would have.
    start: usize,
    kept: bool,
    /// The latest earlier generation in the same bucket.
    earlier: Option<u32>,
}

pub(crate) struct History {
    records: Vec<Record>,
    store: Vec<u64>,
    /// The latest generation in each bucket.
    latest: Vec<Option<u32>>,
}

fn bucket(hash: u64) -> usize {
    (hash >> (64 - BUCKET_BITS)) as usize
}

impl History {
    pub fn new() -> Self {
        Self { records: Vec::new(), store: Vec::new(), latest: vec![None; 1 << BUCKET_BITS] }
    }

    /// The number of generations recorded, which is also the number of the next.
    pub fn len(&self) -> u32 {
        self.records.len() as u32
    }

    pub fn push(&mut self, frame: &Frame, hash: u64) {
        let (start, strips, generation) = (self.store.len(), frame.strips(), self.len());
        let kept = strips.len() <= MOST_WORDS_IN_PICTURE && start < MOST_WORDS_IN_STORE;
        if kept {
            self.store.extend_from_slice(strips);
        }
        let earlier = self.latest[bucket(hash)].replace(generation);
        self.records.push(Record { layout: frame.layout, hash, start, kept, earlier });
    }

    /// Forgets all but the first `len` generations.
    pub fn truncate(&mut self, len: u32) {
        for record in self.records.drain(len as usize..).rev() {
            self.latest[bucket(record.hash)] = record.earlier;
            self.store.truncate(record.start);
        }
    }

    /// The generations that may have the same picture as a frame with this hash.
    pub fn suspects(&self, hash: u64) -> impl Iterator<Item = u32> {
        let record = |generation: u32| &self.records[generation as usize];
        std::iter::successors(self.latest[bucket(hash)], move |&later| record(later).earlier)
            .filter(move |&generation| record(generation).hash == hash)
    }

    pub fn layout(&self, generation: u32) -> Layout {
        self.records[generation as usize].layout
    }

    /// The strips of a generation, if they were kept.
    pub fn strips(&self, generation: u32) -> Option<&[u64]> {
        let record = &self.records[generation as usize];
        record.kept.then(|| &self.store[record.start..][..record.layout.len()])
    }
}

//! A hash index from contents to ids, built to be probed in batches.
//!
//! A bucket is one cache line: twelve ids, each with a byte of its hash. So a search reads one
//! line that the caller has prefetched, and then nearly always just the item that it wants. A full
//! bucket spills into the next. Nothing is ever removed: the index is rebuilt instead.

#![allow(unsafe_code)]

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use bytemuck::{Pod, Zeroable};

pub use crate::pages::prefetch;

use super::Id;
use crate::pages::Atomics;

const SLOTS: usize = 12;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Bucket {
    head: Head,
    ids: [Id; SLOTS],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(16))]
struct Head {
    /// Zero in a free slot.
    tags: [u8; SLOTS],
    len: u8,
    padding: [u8; 3],
}

/// A [`Bucket`] that several threads use. The second word of its head is also its lock.
#[repr(C, align(64))]
pub struct SharedBucket {
    head: [AtomicU64; 2],
    ids: [AtomicU32; SLOTS],
}

// SAFETY: it consists of atomic integers, without padding.
unsafe impl Atomics for SharedBucket {}

impl SharedBucket {
    /// In place of the second word, while a thread adds an item.
    const LOCKED: u64 = u64::MAX;

    /// The second word is read first, so the slots that it counts have their tags and ids.
    #[inline]
    fn head(&self) -> [u64; 2] {
        let second = self.head[1].load(Acquire);
        [self.head[0].load(Acquire), second]
    }
}

impl Bucket {
    /// How many items a bucket holds on average when the index counts as full.
    pub const LOAD: usize = 10;
}

/// Bit i is set if slot i of a [`Head`] has the tag, which is given in all four bytes.
///
/// The head comes as words, since one put together in memory would stall the load that follows.
#[inline]
fn matches(head: [u64; 2], tag: u32) -> u32 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE2.
    unsafe {
        use std::arch::x86_64::*;
        let tags = _mm_set_epi64x(head[1] as i64, head[0] as i64);
        let equal = _mm_cmpeq_epi8(tags, _mm_set1_epi32(tag as i32));
        _mm_movemask_epi8(equal) as u32 & ((1 << SLOTS) - 1)
    }
    #[cfg(not(target_arch = "x86_64"))]
    {
        let Head { tags, .. } = bytemuck::cast(head);
        (0..SLOTS).fold(0, |bits, slot| bits | u32::from(tags[slot] == tag as u8) << slot)
    }
}

/// Where the search for an item starts, and the tag that it looks for.
#[derive(Clone, Copy, Default)]
pub struct Probe {
    bucket: u32,
    tag: u32,
}

impl Probe {
    /// Also starts to fetch the bucket.
    #[inline]
    pub fn new<B>(buckets: &[B], hash: u64) -> Self {
        let bucket = ((hash >> 32) * buckets.len() as u64) >> 32;
        prefetch(buckets, bucket as usize);
        Self { bucket: bucket as u32, tag: u32::from(hash as u8).max(1) * 0x0101_0101 }
    }

    /// An id that is nearly always the item's if the index has it, found without a branch.
    #[inline]
    pub fn guess(self, buckets: &[Bucket]) -> Id {
        let bucket = &buckets[self.bucket as usize];
        let matches = matches(bytemuck::cast(bucket.head), self.tag);
        bucket.ids[(matches | 1 << (SLOTS - 1)).trailing_zeros() as usize]
    }

    /// The id that `is_wanted` accepts. If there is none, adds `fresh` and returns `None`.
    #[inline]
    pub fn find_or_add(
        self,
        buckets: &mut [Bucket],
        fresh: Id,
        is_wanted: impl Fn(Id) -> bool,
    ) -> Option<Id> {
        let mut place = self.bucket as usize;
        loop {
            let bucket = &mut buckets[place];
            let mut matches = matches(bytemuck::cast(bucket.head), self.tag);
            while matches != 0 {
                let id = bucket.ids[matches.trailing_zeros() as usize];
                if is_wanted(id) {
                    return Some(id);
                }
                matches &= matches - 1;
            }
            let slot = bucket.head.len as usize;
            if slot < SLOTS {
                (bucket.head.tags[slot], bucket.ids[slot]) = (self.tag as u8, fresh);
                bucket.head.len += 1;
                return None;
            }
            place = if place + 1 == buckets.len() { 0 } else { place + 1 };
        }
    }

    /// As [`Probe::guess`]. Whatever id it finds, the item is there to be read.
    #[inline]
    pub fn guess_shared(self, buckets: &[SharedBucket]) -> Id {
        let bucket = &buckets[self.bucket as usize];
        let matches = matches(bucket.head(), self.tag);
        bucket.ids[(matches | 1 << (SLOTS - 1)).trailing_zeros() as usize].load(Acquire)
    }

    /// The id that `is_wanted` accepts, or else that of the item which `store` then stores.
    #[inline]
    pub fn find_or_add_shared(
        self,
        buckets: &[SharedBucket],
        is_wanted: impl Fn(Id) -> bool,
        store: impl FnOnce() -> Id,
    ) -> Id {
        let mut place = self.bucket as usize;
        loop {
            let bucket = &buckets[place];
            let words = bucket.head();
            if words[1] == SharedBucket::LOCKED {
                std::thread::yield_now();
                continue;
            }
            let mut matches = matches(words, self.tag);
            while matches != 0 {
                let id = bucket.ids[matches.trailing_zeros() as usize].load(Acquire);
                if is_wanted(id) {
                    return id;
                }
                matches &= matches - 1;
            }
            let slot = bytemuck::cast::<_, Head>(words).len as usize;
            if slot == SLOTS {
                place = if place + 1 == buckets.len() { 0 } else { place + 1 };
                continue;
            }
            // This fails if an item has come since the search, which must then be made again.
            let lock = &bucket.head[1];
            if lock.compare_exchange_weak(words[1], SharedBucket::LOCKED, Acquire, Relaxed).is_ok()
            {
                let id = store();
                bucket.ids[slot].store(id, Release);
                let added = u128::from(self.tag as u8) << (8 * slot) | 1 << (8 * SLOTS);
                let head = u128::from_le(bytemuck::cast(words)) + added;
                let [first, second] = bytemuck::cast(head.to_le());
                bucket.head[0].store(first, Release);
                lock.store(second, Release);
                return id;
            }
        }
    }

    #[inline]
    fn add(self, buckets: &mut [Bucket], id: Id) {
        self.find_or_add(buckets, id, |_| false);
    }
}

/// Fills empty buckets with distinct items, given as hashes and ids.
pub fn fill(buckets: &mut [Bucket], items: impl Iterator<Item = (u64, Id)>) {
    // Each item waits here while its bucket is fetched.
    let mut waiting = [None; 32];
    for (place, (hash, id)) in items.enumerate() {
        let entry = (Probe::new(buckets, hash), id);
        if let Some((probe, id)) = waiting[place % 32].replace(entry) {
            probe.add(buckets, id);
        }
    }
    waiting.into_iter().flatten().for_each(|(probe, id)| probe.add(buckets, id));
}

/// Mixes two words into one.
#[inline]
pub fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
    product as u64 ^ (product >> 64) as u64
}

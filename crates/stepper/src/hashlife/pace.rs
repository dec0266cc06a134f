//! How long each jump of a run is.
//!
//! One jump would do, but an interrupted jump leaves the universe where it began, and shows no
//! progress. Jumps that keep doubling cover the same squares of space and time, and so cost little
//! more.

use num_bigint::BigUint;

/// A jump that computes fewer results than this is too short to be worth seeing.
const TRIVIAL_WORK: u64 = 1 << 14;
/// One that computes more takes long enough to be missed if it is lost.
const HEAVY_WORK: u64 = 1 << 23;

/// Fewer nodes than this take too little memory to matter.
const WORTH_COLLECTING: usize = 1 << 18;

pub struct Pace {
    /// A jump is 2^`bits` generations and less than as much again.
    bits: u64,
    last_work: u64,
    is_growing: bool,
}

impl Default for Pace {
    fn default() -> Self {
        Self { bits: 8, last_work: 0, is_growing: false }
    }
}

impl Pace {
    /// The next jump. It takes the odd part first, so that later ones are in phase with each other.
    pub fn length(&self, remaining: &BigUint) -> BigUint {
        match remaining.bits() > self.bits + 1 {
            true => remaining - (((remaining >> self.bits) - 1_u32) << self.bits),
            false => remaining.clone(),
        }
    }

    /// Learns from a jump that was made.
    pub fn record(&mut self, length: &BigUint, work: u64) {
        let old_bits = self.bits;
        self.is_growing = false;
        if length.bits() <= self.bits {
            return;
        }
        let longer_is_cheaper = work < self.last_work / 2;
        if work < TRIVIAL_WORK {
            self.bits += (self.bits / 4).max(3);
        } else if work < HEAVY_WORK || longer_is_cheaper {
            self.bits += 1;
        }
        (self.last_work, self.is_growing) = (work, self.bits > old_bits);
    }

    /// Whether collecting garbage is better than making room for the next jump, given the nodes
    /// that the store holds and has room for.
    ///
    /// When each jump is longer than all before and yet adds little, it is built from the results
    /// of the last few, and the older ones are not needed again.
    pub fn has_outgrown_its_past(&self, nodes: usize, room: usize) -> bool {
        let work = self.last_work as usize;
        self.is_growing && nodes > WORTH_COLLECTING.max(16 * work) && nodes + work + work / 4 > room
    }

    /// Makes jumps shorter than one that ran out of memory. False if none can be.
    pub fn shorten(&mut self, failed: &BigUint) -> bool {
        self.bits = failed.bits().saturating_sub(3);
        failed.bits() > 1
    }
}

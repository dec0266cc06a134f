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

/// Fewer results than this take too little memory to collect before the limit demands it.
const WORTH_COLLECTING: u64 = 1 << 18;

pub struct Pace {
    /// A jump is 2^`bits` generations and less than as much again.
    bits: u64,
    /// The bits in the last jump's length.
    last_bits: u64,
    /// If that jump was longer than the one before, its work for each doubling.
    doubling_work: Option<u64>,
}

impl Default for Pace {
    fn default() -> Self {
        Self { bits: 5, last_bits: 0, doubling_work: None }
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

    /// Learns from a jump: how many results it computed, and how many of them were partial.
    pub fn record(&mut self, length: &BigUint, work: u64, partial_work: u64) {
        self.doubling_work = work.checked_div(length.bits().saturating_sub(self.last_bits));
        self.last_bits = length.bits();
        if length.bits() <= self.bits {
            return;
        }
        // Full results are needed however the run is cut. Partial ones are the price of a cut.
        let is_cut_too_fine = partial_work > work / 32;
        if work < TRIVIAL_WORK {
            self.bits += (self.bits / 4).max(3);
        } else if work < HEAVY_WORK || is_cut_too_fine {
            self.bits += 1;
        }
    }

    /// Whether most of this many results are unlikely to be needed again.
    ///
    /// While each doubling adds a little, it is built from the last few. If it adds next to nothing,
    /// the pattern has come round to its past, which is then needed.
    pub fn has_outgrown(&self, results: u64) -> bool {
        let is_little = |work| (results / 128..results / 16).contains(&work);
        results > WORTH_COLLECTING && self.doubling_work.is_some_and(is_little)
    }

    /// Makes jumps shorter than one that ran out of memory. False if none can be.
    pub fn shorten(&mut self, failed: &BigUint) -> bool {
        self.bits = failed.bits().saturating_sub(3);
        failed.bits() > 1
    }
}

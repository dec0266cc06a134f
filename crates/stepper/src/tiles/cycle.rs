//! Notices when a whole field returns to an earlier state, by Brent's method.

use rustc_hash::FxHashMap;

use super::geometry::{Key, is_blank};
use super::set::TileSet;
use super::store::Store;
use crate::Vector;

/// Compares each state, exactly, with one saved at ever longer intervals.
pub struct CycleWatch {
    saved: Option<FxHashMap<Key, Box<[Vector]>>>,
    since_saved: u64,
    interval: u64,
}

impl CycleWatch {
    /// Shorter runs than this are not worth a copy.
    pub const FIRST_INTERVAL: u64 = 1024;

    pub fn new() -> Self {
        Self { saved: None, since_saved: 0, interval: Self::FIRST_INTERVAL }
    }

    /// Call after each step. Gives an even number of generations after which the state recurs.
    pub fn observe(&mut self, store: &Store, active: &TileSet, generations: u32) -> Option<u64> {
        self.since_saved += u64::from(generations);
        if !self.since_saved.is_multiple_of(2) {
            return None;
        }
        if let Some(saved) = &self.saved {
            let matches = |key, tile: &[Vector]| {
                saved.get(&key).map_or_else(|| is_blank(tile), |saved| **saved == *tile)
            };
            // The active tiles come first, as they are the likeliest to differ.
            if active.iter().all(|tile| matches(store.places[tile].key, store.present.tile(tile)))
                && store.iter().all(|(key, tile)| matches(key, tile))
                && saved.keys().all(|key| store.numbers.contains_key(key))
            {
                return Some(self.since_saved);
            }
        }
        if self.since_saved >= self.interval {
            (self.saved, self.since_saved, self.interval) = (None, 0, 2 * self.interval);
            if store.bytes() <= store.max_memory / 2 {
                let live = store.iter().filter(|(_, tile)| !is_blank(tile));
                self.saved = Some(live.map(|(key, tile)| (key, tile.into())).collect());
            }
        }
        None
    }
}

//! The spaceships that have been taken out of an arena, and are put back if anything comes near.
//!
//! Two patterns evolve independently while two empty rows or columns lie between them. A ship is
//! set aside only while it is beyond the box of all other cells and not approaching it, and while
//! the same holds between it and each other such ship. A fence is drawn between the cells and
//! the ships, with room for a whole step. When a change crosses it, that is checked again, so a ship
//! is back before it could matter.

use std::sync::Arc;

use ca_pattern::{Cells, Rect};

use super::Overflow;
use super::arena::Arena;
use super::bitmap::ROOM;
use super::stepping::STRIDE;
use super::track::Track;
use crate::soup_classifier::Code;

/// The empty rows or columns that keep two patterns independent.
const INDEPENDENT: i64 = 2;
/// The same, if one of them grows at light speed until the next step.
const SAFE: i64 = INDEPENDENT + STRIDE as i64;

/// A pattern that recurs displaced, with the corner of its first phase's picture at (0, 0).
pub struct Ship {
    /// One period. Each is at its true place.
    pub phases: Vec<Cells>,
    /// It holds every phase, and its scale is the period.
    pub track: Track,
    pub objects: Vec<Code>,
}

struct Departed {
    ship: Arc<Ship>,
    corner: [i64; 2],
    since: u64,
    track: Track,
}

impl Departed {
    /// Its cells at this generation, and how far to move them.
    fn at(&self, generation: u64) -> (&Cells, i64, i64) {
        let (age, period) = ((generation - self.since) as i64, self.track.scale);
        let [dx, dy] =
            [0, 1].map(|axis| self.corner[axis] + age / period * self.track.velocity[axis]);
        (&self.ship.phases[(age % period) as usize], dx, dy)
    }
}

#[derive(Default)]
pub struct Fleet {
    departed: Vec<Departed>,
}

impl Fleet {
    pub fn clear(&mut self) {
        self.departed.clear();
    }

    pub fn len(&self) -> usize {
        self.departed.len()
    }

    pub fn objects(&self) -> impl Iterator<Item = &Code> {
        self.departed.iter().flat_map(|departed| &departed.ship.objects)
    }

    /// Each ship's cells at this generation, and how far to move them.
    pub fn cells(&self, generation: u64) -> impl Iterator<Item = (&Cells, i64, i64)> {
        self.departed.iter().map(move |departed| departed.at(generation))
    }

    /// Moves them all, as the arena's cells have been moved.
    pub fn shift(&mut self, by: [i64; 2]) {
        for Departed { ship, corner, since, track } in &mut self.departed {
            *corner = [0, 1].map(|axis| corner[axis] + by[axis]);
            *track = ship.track.starting(*corner, *since);
        }
    }

    /// Takes the ship if it will meet none of the others, and says so.
    pub fn admit(&mut self, ship: Arc<Ship>, corner: [i64; 2], generation: u64) -> bool {
        let track = ship.track.starting(corner, generation);
        let parted = |other: &Departed| track.has_parted(&other.track, generation, INDEPENDENT);
        let is_clear = self.departed.iter().all(parted);
        self.departed.extend(is_clear.then_some(Departed {
            ship,
            corner,
            since: generation,
            track,
        }));
        is_clear
    }

    /// Puts back each ship that the arena's cells, all within `bounds`, could now meet, and says if
    /// there was any. Then it fences off the others.
    pub fn restore_threatened(
        &mut self,
        arena: &mut Arena,
        mut bounds: Rect,
        generation: u64,
    ) -> Result<bool, Overflow> {
        let (before, mut fence, mut index) = (self.departed.len(), ROOM, 0);
        while let Some(departed) = self.departed.get(index) {
            if let Some(narrower) = departed.track.fence_off(bounds, fence, generation, SAFE) {
                (fence, index) = (narrower, index + 1);
                continue;
            }
            let (cells, dx, dy) = departed.at(generation);
            bounds = arena.add(cells, dx, dy)?.map_or(bounds, |area| bounds.union(area));
            self.departed.swap_remove(index);
            (fence, index) = (ROOM, 0);
        }
        arena.set_fence(fence);
        Ok(self.departed.len() < before)
    }
}

//! Where a small pattern is tried out on its own.

use ca_pattern::{Cells, Rect};
use ca_stepper::Stepper;

use super::arena::Arena;
use super::bitmap::{Bitmap, CENTRE, fits};
use super::stepping::Stepping;

/// The pattern's (0, 0) lies at [`CENTRE`].
pub struct Trial {
    arena: Arena,
    stepping: Stepping,
    bounds: Option<Rect>,
    odd: bool,
}

impl Trial {
    pub fn new(stepper: &Stepper) -> Self {
        let (arena, stepping) = (Arena::new(stepper), Stepping::new(stepper));
        Self { arena, stepping, bounds: None, odd: false }
    }

    /// Starts from an even generation.
    pub fn start(&mut self, cells: &Cells) {
        self.arena.clear();
        (self.bounds, self.odd) = (self.arena.add(cells, CENTRE.0, CENTRE.1).ok().flatten(), false);
    }

    /// Returns the next generation's box, unless it is empty or has left the room.
    pub fn step(&mut self) -> Option<Rect> {
        self.stepping.step_once(&mut self.arena, self.bounds, self.odd).ok()?;
        (self.bounds, self.odd) = (self.arena.cells.trim(), !self.odd);
        self.bounds
    }

    /// The same after a whole step of the arena, unless nothing has changed.
    pub fn leap(&mut self) -> Option<Rect> {
        self.bounds.filter(|&bounds| fits(bounds))?;
        self.stepping.step(std::slice::from_mut(&mut self.arena));
        self.bounds = self.arena.cells.trim();
        self.bounds.filter(|_| !self.arena.is_asleep())
    }

    pub fn bitmap(&self) -> &Bitmap {
        &self.arena.cells
    }

    /// The cells, placed as those at the start were.
    pub fn cells(&self) -> Cells {
        self.arena.cells.cells().translated(-CENTRE.0, -CENTRE.1)
    }
}

//! Moving a pattern to another rule or place.

use ca_pattern::Point;
use ca_stepper::Stepper;
use num_bigint::BigInt;

use super::Input;

impl Input {
    /// The same pattern under the stepper's rule.
    ///
    /// Cells in states that the rule lacks die, with a note. A pattern that is off the grid is
    /// centred, and may still be too large for it.
    pub fn adapted_to(mut self, stepper: &Stepper) -> Self {
        self.rule = stepper.rule().clone();
        let is_state = |state: u8| u16::from(state) < stepper.rule().states();
        if !is_state(self.pattern.max_state()) {
            let before = self.pattern.population();
            self.pattern = self.pattern.map_states(|state| if is_state(state) { state } else { 0 });
            let lost = before - self.pattern.population();
            let cells = if lost.bits() == 1 { "cell" } else { "cells" };
            self.notes.push(format!("{lost} {cells} died, in states that {} lacks", self.rule));
        }
        match stepper.check(&self.pattern) {
            Ok(()) => self,
            Err(_) => self.centred_on(&Point::default()),
        }
    }

    /// The same pattern, moved so that the middle of its box is this cell.
    pub fn centred_on(mut self, centre: &Point) -> Self {
        if let Some(bounds) = self.pattern.bounds() {
            let x = &centre.x - bounds.x - BigInt::from(bounds.width >> 1);
            let y = &centre.y - bounds.y - BigInt::from(bounds.height >> 1);
            self.pattern = self.pattern.translated(&Point { x, y });
        }
        self
    }
}

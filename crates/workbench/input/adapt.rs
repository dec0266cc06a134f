//! Moving a pattern to another rule or place.

use ca_pattern::Point;
use ca_rule::{Markings, Rule};
use ca_stepper::Stepper;
use num_bigint::BigInt;

use super::Input;

impl Input {
    /// The same pattern under the stepper's rule.
    ///
    /// Cells in states that the rule lacks die, with a note, though a marked cell that is alive only
    /// loses its marking. A pattern that is off the grid is centred, and may still be too large.
    pub fn adapted_to(mut self, stepper: &Stepper) -> Self {
        self.drop_markings_unknown_to(stepper.rule());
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

    /// A rule table is taken to number its states as the pattern does.
    fn drop_markings_unknown_to(&mut self, rule: &Rule) {
        let Some(own) = self.rule.markings().filter(|_| !rule.is_from_file()) else { return };
        let shared = match (own, rule.markings()) {
            (own, Some(other)) if own == other => return,
            (Markings::History | Markings::Super, Some(Markings::History | Markings::Super)) => {
                Markings::History.states()
            }
            _ => 2,
        };
        let is_shared = |state: u8| u16::from(state) < shared;
        if !is_shared(self.pattern.max_state()) {
            let plain = |state| if is_shared(state) { state } else { own.is_alive(state).into() };
            self.pattern = self.pattern.map_states(plain);
            self.notes.push(format!("the markings that {rule} lacks are dropped"));
        }
    }

    /// The same pattern, moved so that the middle of its box is this cell.
    pub fn centred_on(mut self, centre: &Point) -> Self {
        if let Some(bounds) = self.pattern.bounds() {
            let x = &centre.x - bounds.x - BigInt::from(bounds.width >> 1);
            let y = &centre.y - bounds.y - BigInt::from(bounds.height >> 1);
            // In a rule of blocks or triangles an odd shift would make it another pattern.
            let step = i32::from(self.rule.spatial_period() > 1) + 1;
            let shift = Point { x: x / step * step, y: y / step * step };
            self.pattern = self.pattern.translated(&shift);
        }
        self
    }
}

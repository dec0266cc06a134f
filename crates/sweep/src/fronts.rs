//! Arguments that a pattern never recurs, from the edges of its box.
//!
//! A cell just outside an edge sees only three cells of that edge. So while the edge advances at
//! the speed of light it is a one-dimensional automaton, decided by B1c, B1e, B2a, B2c and B3i
//! whatever goes on behind it.

use crate::RuleRange;
use crate::frame::Frame;

/// The births beyond an edge that every rule of a range has, in both parities.
#[derive(Clone, Copy)]
pub(crate) struct Fronts {
    b1c: bool,
    b1e: bool,
    b2a: bool,
    b3i: bool,
    alternates: bool,
}

impl Fronts {
    pub fn new(range: &RuleRange) -> Self {
        let live = range.view(false).live & range.view(true).live;
        let alphabet = range.space().alphabet();
        let [b1c, b1e, b2a, b3i] =
            [0b001, 0b010, 0b011, 0b111].map(|edge| live & alphabet.bit(edge) != 0);
        Self { b1c, b1e, b2a, b3i, alternates: range.alternates() }
    }

    /// Whether every edge of every pattern advances for ever.
    ///
    /// Beyond an edge's first cell, B1c always gives a birth, and so does one of B1e and B2a. No
    /// part can fly off alone either, so the population has no bound.
    pub fn always_advance(self) -> bool {
        self.b1c || self.b1e && self.b2a
    }

    /// Whether two edges of this frame advance for ever, so that it never recurs.
    ///
    /// Opposite edges stretch the box. Adjacent ones could only belong to a ship moving diagonally
    /// at the speed of light, which takes B1c in every generation.
    pub fn diverge(self, frame: &Frame) -> bool {
        let (width, height) = (frame.layout.width, frame.layout.height);
        let row = |y| self.is_immortal((0..width).map(|x| frame.get(x, y)));
        let column = |x| self.is_immortal((0..height).map(|y| frame.get(x, y)));
        (self.b1e || self.b2a) && {
            let edges = [row(0), row(height - 1), column(0), column(width - 1)];
            edges.into_iter().filter(|&advances| advances).count() >= 2
        }
    }

    /// Whether an edge has cells that are copied outward for ever.
    ///
    /// B2a with B3i copies any two adjacent cells. A gap of two never closes without B1c, so B1e
    /// alone copies a cell between such gaps, and B2a alone a pair. With B1c every edge advances
    /// anyway, unless it acts in one parity only.
    fn is_immortal(self, edge: impl Iterator<Item = bool>) -> bool {
        let mut recent = 0_u32;
        edge.chain([false; 2]).any(|alive| {
            recent = recent << 1 | u32::from(alive);
            let isolated = self.b1e && recent & 0b1_1111 == 0b0_0100
                || self.b2a && recent & 0b11_1111 == 0b00_1100;
            self.b2a && self.b3i && recent & 0b11 == 0b11 || isolated && !self.alternates
        })
    }
}

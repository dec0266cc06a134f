//! The fixed parts of every circuit: counting neighbours, and the decay of states.
//!
//! They are written once against [`Logic`], and so serve as SIMD code, as truth tables for
//! synthesis, and as a recipe for machine code.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// The most bits that a state has.
pub const MAX_PLANES: usize = 8;

/// A two-input gate. Each gives 0 for two zeros, so that no circuit needs a constant 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    And,
    Or,
    Xor,
    /// The first input and not the second.
    AndNot,
}

/// Something that can evaluate or record gates on values of type `B`.
pub trait Logic<B> {
    fn gate(&mut self, op: Op, a: B, b: B) -> B;
}

/// Evaluates gates at once.
pub struct Direct;

impl<B> Logic<B> for Direct
where
    B: BitAnd<Output = B> + BitOr<Output = B> + BitXor<Output = B> + Not<Output = B>,
{
    #[inline(always)]
    fn gate(&mut self, op: Op, a: B, b: B) -> B {
        match op {
            Op::And => a & b,
            Op::Or => a | b,
            Op::Xor => a ^ b,
            Op::AndNot => a & !b,
        }
    }
}

/// The sum of three bits: its ones and its twos.
#[inline(always)]
pub fn full_add<B: Copy>(logic: &mut impl Logic<B>, a: B, b: B, c: B) -> [B; 2] {
    let sum = RowSums::new(logic, a, c, b);
    [sum.ones, sum.twos]
}

/// Three cells side by side and their sums, which serve three rows of the next generation.
#[derive(Clone, Copy)]
pub struct RowSums<B> {
    cells: [B; 3],
    /// The sum without the middle cell.
    outer_ones: B,
    outer_twos: B,
    ones: B,
    twos: B,
}

impl<B: Copy> RowSums<B> {
    #[inline(always)]
    pub fn new(logic: &mut impl Logic<B>, west: B, middle: B, east: B) -> Self {
        let outer_ones = logic.gate(Op::Xor, west, east);
        let outer_twos = logic.gate(Op::And, west, east);
        let ones = logic.gate(Op::Xor, outer_ones, middle);
        let carry = logic.gate(Op::And, outer_ones, middle);
        let twos = logic.gate(Op::Or, outer_twos, carry);
        Self { cells: [west, middle, east], outer_ones, outer_twos, ones, twos }
    }

    /// The ones and the twos of all three cells.
    pub fn total(self) -> [B; 2] {
        [self.ones, self.twos]
    }

    pub fn map(self, mut change: impl FnMut(B) -> B) -> Self {
        let [outer_ones, outer_twos, ones, twos] =
            [self.outer_ones, self.outer_twos, self.ones, self.twos].map(&mut change);
        Self { cells: self.cells.map(change), outer_ones, outer_twos, ones, twos }
    }
}

/// The number of [`signals`].
pub const SIGNALS: usize = 24;
/// The signals from this one on together tell the number of live neighbours.
pub const FIRST_COUNT_SIGNAL: usize = 19;
/// The signal that is the cell itself.
pub const CENTRE_SIGNAL: usize = 4;

/// The signals that an outer-totalistic rule reads, a bit for each.
pub const COUNTING: u32 = 1 << CENTRE_SIGNAL | u32::MAX << FIRST_COUNT_SIGNAL;

/// What a rule's own gates start from: the nine cells in reading order, and sums of them.
#[inline(always)]
pub fn signals<B: Copy>(
    logic: &mut impl Logic<B>,
    [above, middle, below]: [RowSums<B>; 3],
) -> [B; SIGNALS] {
    let [ones, carry] = full_add(logic, above.ones, below.ones, middle.outer_ones);
    let [pairs, fours] = full_add(logic, above.twos, below.twos, middle.outer_twos);
    let twos = logic.gate(Op::Xor, pairs, carry);
    let ([nw, n, ne], [w, c, e], [sw, s, se]) = (above.cells, middle.cells, below.cells);
    #[rustfmt::skip]
    let signals = [
        nw, n, ne, w, c, e, sw, s, se,
        above.outer_ones, above.outer_twos, above.ones, above.twos,
        below.outer_ones, below.outer_twos, below.ones, below.twos,
        middle.outer_ones, middle.outer_twos,
        // The count is ones + 2 (carry + pairs) + 4 fours.
        ones, twos, fours, carry, pairs,
    ];
    signals
}

/// The cells in state 1.
#[inline(always)]
pub fn alive<B: Copy>(logic: &mut impl Logic<B>, planes: &[B]) -> B {
    let mut alive = planes[0];
    for &plane in &planes[1..] {
        alive = logic.gate(Op::AndNot, alive, plane);
    }
    alive
}

/// [`Rule::next_state`](ca_rule::Rule::next_state) on bit planes, in place.
#[inline(always)]
pub fn next_state<B: Copy>(
    logic: &mut impl Logic<B>,
    states: u16,
    planes: &mut [B],
    alive: B,
    holds: B,
) {
    if states == 2 {
        planes[0] = holds;
        return;
    }
    // Every change adds one: a birth, a failure to survive, and each step of decay.
    let mut carry = logic.gate(Op::Xor, holds, alive);
    let mut is_last = planes[planes.len() - 1];
    for (bit, &plane) in planes.iter().enumerate() {
        if bit > 0 {
            carry = logic.gate(Op::Or, carry, plane);
        }
        if bit + 1 < planes.len() && (states - 1) >> bit & 1 == 1 {
            is_last = logic.gate(Op::And, is_last, plane);
        }
    }
    for plane in planes {
        let sum = logic.gate(Op::Xor, *plane, carry);
        carry = logic.gate(Op::And, *plane, carry);
        *plane = if states.is_power_of_two() { sum } else { logic.gate(Op::AndNot, sum, is_last) };
    }
}

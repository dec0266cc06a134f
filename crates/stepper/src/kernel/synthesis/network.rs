//! A circuit under construction, with the truth table of every wire.

use ca_rule::Table;

use super::truth::Truth;
use crate::kernel::circuit::{Circuit, FIRST_GATE, Wire, ZERO};
use crate::kernel::logic::{self, Direct, Logic, Op, RowSums};

/// A wire or its complement. Complements are folded into the gates that use them.
#[derive(Clone, Copy)]
pub struct Literal {
    pub wire: Wire,
    pub inverted: bool,
}

impl Literal {
    pub const FALSE: Self = Self::of(ZERO);

    pub const fn of(wire: Wire) -> Self {
        Self { wire, inverted: false }
    }

    pub fn flipped(self, flip: bool) -> Self {
        Self { inverted: self.inverted != flip, ..self }
    }
}

#[derive(Clone)]
pub struct Network {
    pub circuit: Circuit,
    truths: Vec<Truth>,
    /// The wires worth building on.
    pub pool: Vec<Wire>,
}

impl Network {
    /// No gates yet, and an empty pool.
    pub fn new() -> Self {
        let cell = |dx, dy| Truth::from_fn(|index| index & Table::bit(dx, dy) != 0);
        let rows =
            [-1, 0, 1].map(|dy| RowSums::new(&mut Direct, cell(-1, dy), cell(0, dy), cell(1, dy)));
        let mut truths = logic::signals(&mut Direct, rows).to_vec();
        truths.resize(FIRST_GATE, Truth::default());
        Self { circuit: Circuit::default(), truths, pool: Vec::new() }
    }

    pub fn truth(&self, literal: Literal) -> Truth {
        if literal.inverted { !self.truths[literal.wire] } else { self.truths[literal.wire] }
    }

    pub fn and(&mut self, a: Literal, b: Literal) -> Literal {
        match (a.inverted, b.inverted) {
            _ if b.wire == ZERO => {
                if b.inverted {
                    a
                } else {
                    b
                }
            }
            (false, false) => Literal::of(self.gate(Op::And, a.wire, b.wire)),
            (false, true) => Literal::of(self.gate(Op::AndNot, a.wire, b.wire)),
            (true, false) => Literal::of(self.gate(Op::AndNot, b.wire, a.wire)),
            (true, true) => Literal::of(self.gate(Op::Or, a.wire, b.wire)).flipped(true),
        }
    }

    pub fn xor(&mut self, a: Literal, b: Literal) -> Literal {
        let wire = match (a.wire, b.wire) {
            (ZERO, other) | (other, ZERO) => other,
            (a, b) => self.gate(Op::Xor, a, b),
        };
        Literal { wire, inverted: a.inverted != b.inverted }
    }

    /// The binary digits of how many of these wires are set.
    pub fn tally(&mut self, wires: &[Wire]) -> Vec<Wire> {
        let (mut column, mut digits) = (wires.to_vec(), Vec::new());
        while let Some((&first, rest)) = column.split_first() {
            let (mut digit, mut carries) = (first, Vec::new());
            for addends in rest.chunks(2) {
                let [ones, twos] = match *addends {
                    [a, b] => logic::full_add(self, digit, a, b),
                    _ => [Op::Xor, Op::And].map(|op| self.gate(op, digit, addends[0])),
                };
                digit = ones;
                carries.push(twos);
            }
            digits.push(digit);
            column = carries;
        }
        digits
    }
}

impl Logic<Wire> for Network {
    fn gate(&mut self, op: Op, a: Wire, b: Wire) -> Wire {
        self.truths.push(Direct.gate(op, self.truths[a], self.truths[b]));
        let wire = self.circuit.gate(op, a, b);
        self.pool.push(wire);
        wire
    }
}

//! A circuit under construction, with the truth table of every wire.

use ca_rule::Table;

use super::truth::Truth;
use crate::kernel::circuit::{Circuit, Literal, Wire};
use crate::kernel::logic::{self, Direct, Logic, Op, RowSums};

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
        let circuit = Circuit::new(1);
        truths.resize(circuit.first_gate, Truth::default());
        Self { circuit, truths, pool: Vec::new() }
    }

    pub fn truth(&self, literal: Literal) -> Truth {
        if literal.inverted { !self.truths[literal.wire] } else { self.truths[literal.wire] }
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

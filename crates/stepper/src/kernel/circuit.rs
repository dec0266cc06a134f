//! A rule's own gates, from the shared signals and the cell's state to its next state.

use std::sync::OnceLock;

use ca_rule::Counts;

use super::chain::Chain;
use super::logic::{COUNTING, Logic, MAX_PLANES, Op, SIGNALS};

/// Wires are numbered: the first layer's signals, the state planes, a constant zero, the signals
/// of any further layers, then each gate's output.
pub type Wire = usize;

pub const FIRST_PLANE: Wire = SIGNALS;
pub const ZERO: Wire = FIRST_PLANE + MAX_PLANES;

/// The first signal of this layer.
pub const fn first_signal(layer: usize) -> Wire {
    if layer == 0 { 0 } else { ZERO + 1 + (layer - 1) * SIGNALS }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Gate {
    pub op: Op,
    pub inputs: [Wire; 2],
}

/// One generation. A *layer* is a bit that each cell shows to its neighbours, such as being alive.
#[derive(Clone)]
pub struct Wiring {
    /// From a cell's planes to its layers.
    pub layers: Circuit,
    /// From the layers' signals and the cell's planes to its next planes.
    pub next: Circuit,
    /// Given if there are two states, and the number of live neighbours decides.
    counts: Option<Counts>,
    chain: OnceLock<Option<Chain>>,
}

impl Wiring {
    pub fn new(layers: Circuit, next: Circuit, counts: Option<Counts>) -> Self {
        Self { layers, next, counts, chain: OnceLock::new() }
    }

    /// What may stand in for the counting and for `next`, where there are ternary operations.
    pub fn chain(&self) -> Option<&Chain> {
        self.chain.get_or_init(|| Chain::find(self.counts?)).as_ref()
    }

    /// Whether it has one layer, and reads no neighbour of that but through their number.
    pub fn only_counts(&self) -> bool {
        let Self { layers, next, .. } = self;
        let mut read =
            next.gates.iter().flat_map(|gate| gate.inputs).chain(next.outputs.iter().copied());
        layers.outputs.len() == 1 && read.all(|wire| wire >= SIGNALS || COUNTING >> wire & 1 == 1)
    }

    pub fn planes(&self) -> usize {
        self.next.outputs.len()
    }
}

#[derive(Clone)]
pub struct Circuit {
    pub first_gate: Wire,
    pub gates: Vec<Gate>,
    pub outputs: Vec<Wire>,
}

impl Circuit {
    /// No gates yet, and inputs for this many layers.
    pub fn new(layers: usize) -> Self {
        Self { first_gate: first_signal(layers.max(1)), gates: Vec::new(), outputs: Vec::new() }
    }

    /// The outputs, given every input.
    pub fn evaluate<B: Copy>(&self, logic: &mut impl Logic<B>, mut wires: Vec<B>) -> Vec<B> {
        for &Gate { op, inputs: [a, b] } in &self.gates {
            wires.push(logic.gate(op, wires[a], wires[b]));
        }
        self.outputs.iter().map(|&wire| wires[wire]).collect()
    }

    /// The circuit with these outputs and only the gates that they need.
    pub fn pruned(&self, outputs: &[Wire]) -> Self {
        let mut needed = vec![false; self.first_gate + self.gates.len()];
        outputs.iter().for_each(|&wire| needed[wire] = true);
        for (index, gate) in self.gates.iter().enumerate().rev() {
            if needed[self.first_gate + index] {
                gate.inputs.iter().for_each(|&wire| needed[wire] = true);
            }
        }
        let mut pruned = Self { first_gate: self.first_gate, ..Self::new(1) };
        let mut renamed: Vec<Wire> = (0..self.first_gate).collect();
        for (&Gate { op, inputs: [a, b] }, &needed) in
            self.gates.iter().zip(&needed[self.first_gate..])
        {
            renamed.push(if needed { pruned.gate(op, renamed[a], renamed[b]) } else { ZERO });
        }
        pruned.outputs = outputs.iter().map(|&wire| renamed[wire]).collect();
        pruned
    }
}

impl Logic<Wire> for Circuit {
    fn gate(&mut self, op: Op, a: Wire, b: Wire) -> Wire {
        self.gates.push(Gate { op, inputs: [a, b] });
        self.first_gate + self.gates.len() - 1
    }
}

/// A wire or its complement. Complements are folded into the gates that use them.
#[derive(Clone, Copy, PartialEq, Eq)]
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

impl std::ops::Not for Literal {
    type Output = Self;
    fn not(self) -> Self {
        self.flipped(true)
    }
}

/// Gates on literals, for anything that records gates on wires.
pub trait Formula: Logic<Wire> {
    fn and(&mut self, a: Literal, b: Literal) -> Literal {
        match (a.inverted, b.inverted) {
            _ if a == b || b == !Literal::FALSE => a,
            _ if a == !Literal::FALSE => b,
            _ if a == !b || a.wire == ZERO || b.wire == ZERO => Literal::FALSE,
            (false, false) => Literal::of(self.gate(Op::And, a.wire, b.wire)),
            (false, true) => Literal::of(self.gate(Op::AndNot, a.wire, b.wire)),
            (true, false) => Literal::of(self.gate(Op::AndNot, b.wire, a.wire)),
            (true, true) => !Literal::of(self.gate(Op::Or, a.wire, b.wire)),
        }
    }

    fn or(&mut self, a: Literal, b: Literal) -> Literal {
        !self.and(!a, !b)
    }

    fn xor(&mut self, a: Literal, b: Literal) -> Literal {
        let wire = match (a.wire, b.wire) {
            (ZERO, other) | (other, ZERO) => other,
            (a, b) if a == b => ZERO,
            (a, b) => self.gate(Op::Xor, a, b),
        };
        Literal { wire, inverted: a.inverted != b.inverted }
    }

    fn any(&mut self, literals: &[Literal]) -> Literal {
        literals.iter().fold(Literal::FALSE, |any, &literal| self.or(any, literal))
    }

    fn all(&mut self, literals: &[Literal]) -> Literal {
        literals.iter().fold(!Literal::FALSE, |all, &literal| self.and(all, literal))
    }

    /// `then` where `choice` holds, and `otherwise` elsewhere.
    fn select(&mut self, choice: Literal, then: Literal, otherwise: Literal) -> Literal {
        if then == otherwise {
            return then;
        } else if then == !otherwise {
            return self.xor(choice, otherwise);
        } else if then.wire == ZERO {
            return self.and(!choice, otherwise.flipped(then.inverted)).flipped(then.inverted);
        } else if otherwise.wire == ZERO {
            return self.select(!choice, otherwise, then);
        }
        let (then, otherwise) = (self.and(choice, then), self.and(!choice, otherwise));
        self.or(then, otherwise)
    }
}

impl<T: Logic<Wire>> Formula for T {}

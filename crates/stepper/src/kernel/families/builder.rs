//! Puts a [`Wiring`] together from questions about a cell and its neighbours.

use ca_rule::Table;
use rustc_hash::FxHashMap;

use crate::kernel::circuit::{
    Circuit, FIRST_PLANE, Formula, Gate, Literal, Wire, Wiring, ZERO, first_signal,
};
use crate::kernel::logic::{CENTRE_SIGNAL, Logic, Op, SIGNALS};
use crate::kernel::synthesis::synthesise;

/// Room for the layers of any family.
const MAX_LAYERS: usize = 20;

/// A circuit that makes no gate twice.
struct Gates {
    circuit: Circuit,
    made: FxHashMap<Gate, Wire>,
    states: usize,
}

impl Gates {
    fn new(layers: usize, states: usize) -> Self {
        Self { circuit: Circuit::new(layers), made: FxHashMap::default(), states }
    }

    /// The literal given for the cell's own state. States that the rule lacks do not matter.
    fn by_state(&mut self, literals: &[Literal]) -> Literal {
        if literals.iter().all(|&literal| literal == literals[0]) {
            return literals[0];
        }
        let plane = (literals.len() - 1).ilog2() as usize;
        let (low, high) = literals.split_at(1 << plane);
        if low.starts_with(high) {
            return self.by_state(low);
        }
        let (low, high) = (self.by_state(low), self.by_state(high));
        self.select(Literal::of(FIRST_PLANE + plane), high, low)
    }

    fn is(&mut self, contains: &dyn Fn(u8) -> bool) -> Literal {
        let constant = |state| Literal::FALSE.flipped(contains(state as u8));
        self.by_state(&(0..self.states).map(constant).collect::<Vec<_>>())
    }
}

impl Logic<Wire> for Gates {
    fn gate(&mut self, op: Op, a: Wire, b: Wire) -> Wire {
        let gate = Gate { op, inputs: [a, b] };
        *self.made.entry(gate).or_insert_with(|| self.circuit.gate(op, a, b))
    }
}

pub struct Builder {
    layers: Gates,
    next: Gates,
}

impl Builder {
    pub fn new(states: usize) -> Self {
        Self { layers: Gates::new(1, states), next: Gates::new(MAX_LAYERS, states) }
    }

    /// Whether the cell's own state is one of these.
    pub fn is(&mut self, contains: impl Fn(u8) -> bool) -> Literal {
        self.next.is(&contains)
    }

    /// The literal given for the cell's own state.
    pub fn by_state(&mut self, literals: &[Literal]) -> Literal {
        self.next.by_state(literals)
    }

    /// The first signal of the layer of these states, which must not include 0.
    fn layer(&mut self, contains: &dyn Fn(u8) -> bool) -> Wire {
        let Literal { wire, inverted } = self.layers.is(contains);
        let outputs = &mut self.layers.circuit.outputs;
        let layer = outputs.iter().position(|&known| known == wire).unwrap_or(outputs.len());
        assert!(!inverted && layer < MAX_LAYERS);
        if layer == outputs.len() {
            outputs.push(wire);
        }
        first_signal(layer)
    }

    /// Whether any of the cells of this [`Table`] index has one of these states.
    pub fn sees(&mut self, cells: usize, contains: impl Fn(u8) -> bool) -> Literal {
        if !(0..self.next.states).any(|state| contains(state as u8)) {
            return Literal::FALSE;
        }
        let first = self.layer(&contains);
        let row = |row: usize| {
            let read = (3 * row..3 * row + 3).filter(|cell| cells >> (8 - cell) & 1 == 1);
            self.any(&read.map(|cell| Literal::of(first + cell)).collect::<Vec<_>>())
        };
        let rows = [0, 1, 2].map(row);
        self.any(&rows)
    }

    /// The table's verdict on the cells that have these states, and whether the centre has.
    pub fn holds(&mut self, table: &Table, is_live: impl Fn(u8) -> bool) -> [Literal; 2] {
        let (first, inverted) = (self.layer(&is_live), table.get(0));
        let circuit = synthesise(&Table::from_fn(|index| table.get(index) != inverted));
        let inputs = (first..first + SIGNALS).chain(SIGNALS..=ZERO).collect();
        let wire = circuit.evaluate(&mut self.next, inputs)[0];
        [Literal { wire, inverted }, Literal::of(first + CENTRE_SIGNAL)]
    }

    /// The wiring with these planes of the next state, which must keep empty space empty.
    pub fn finish(self, planes: &[Literal]) -> Wiring {
        assert!(planes.iter().all(|plane| !plane.inverted));
        let mut layers = self.layers.circuit.pruned(&self.layers.circuit.outputs);
        if layers.outputs.is_empty() {
            layers.outputs.push(ZERO);
        }
        let outputs: Vec<Wire> = planes.iter().map(|plane| plane.wire).collect();
        let roomy = self.next.circuit.pruned(&outputs);
        let mut next = Circuit::new(layers.outputs.len());
        next.outputs = roomy.evaluate(&mut next, (0..roomy.first_gate).collect());
        Wiring::new(layers, next, None)
    }
}

impl Logic<Wire> for Builder {
    fn gate(&mut self, op: Op, a: Wire, b: Wire) -> Wire {
        self.next.gate(op, a, b)
    }
}

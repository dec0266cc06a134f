//! A rule's own gates, from the shared signals and the cell's state to its next state.

use ca_rule::{Rule, Table};

use super::logic::{self, CENTRE_SIGNAL, Logic, MAX_PLANES, Op, SIGNALS};
use super::synthesis;

/// Wires are numbered: the signals, the state planes, a constant zero, then each gate's output.
pub type Wire = usize;

pub const FIRST_PLANE: Wire = SIGNALS;
pub const ZERO: Wire = FIRST_PLANE + MAX_PLANES;
pub const FIRST_GATE: Wire = ZERO + 1;

#[derive(Clone, Copy)]
pub struct Gate {
    pub op: Op,
    pub inputs: [Wire; 2],
}

#[derive(Clone, Default)]
pub struct Circuit {
    pub gates: Vec<Gate>,
    /// One wire for each plane of the next state.
    pub outputs: Vec<Wire>,
}

impl Circuit {
    pub fn new(table: &Table, rule: &Rule) -> Self {
        let mut circuit = synthesis::synthesise(table);
        let holds = circuit.outputs[0];
        let mut planes: Vec<Wire> = (FIRST_PLANE..).take(rule.planes()).collect();
        logic::next_state(&mut circuit, rule.states(), &mut planes, CENTRE_SIGNAL, holds);
        circuit.pruned(&planes)
    }

    pub fn planes(&self) -> usize {
        self.outputs.len()
    }

    /// For each wire, whether one of these outputs depends on it.
    pub fn needed_for(&self, outputs: &[Wire]) -> Vec<bool> {
        let mut needed = vec![false; FIRST_GATE + self.gates.len()];
        outputs.iter().for_each(|&wire| needed[wire] = true);
        for (index, gate) in self.gates.iter().enumerate().rev() {
            if needed[FIRST_GATE + index] {
                gate.inputs.iter().for_each(|&wire| needed[wire] = true);
            }
        }
        needed
    }

    /// The circuit with these outputs and only the gates that they need.
    pub fn pruned(&self, outputs: &[Wire]) -> Self {
        let needed = self.needed_for(outputs);
        let mut pruned = Self::default();
        let mut renamed: Vec<Wire> = (0..FIRST_GATE).collect();
        for (&Gate { op, inputs: [a, b] }, &needed) in self.gates.iter().zip(&needed[FIRST_GATE..])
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
        FIRST_GATE + self.gates.len() - 1
    }
}

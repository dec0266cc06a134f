//! Generations of a block as straight-line code, in which each value is assigned once.

use crate::kernel::circuit::{Circuit, FIRST_GATE};
use crate::kernel::logic::{self, Direct, Logic, Op, RowSums};
use crate::kernel::{Lanes, Shape};

/// The index of the operation that computes it.
pub type Value = usize;

/// The truth tables of a ternary operation's inputs, in `vpternlog`'s order.
pub const TERNARY_INPUTS: [u8; 3] = [0xF0, 0xCC, 0xAA];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Zero,
    /// Reads this vector of the block.
    Load(usize),
    /// Writes its input to this vector of the block.
    Store(usize),
    /// Reads the lane indices for [`Kind::Rotate`].
    LoadRotation {
        upward: bool,
    },
    /// With 32-bit lanes its second input holds the lane indices.
    Rotate {
        upward: bool,
    },
    /// Moves each cell one column, to a higher bit or to a lower.
    Shift {
        upward: bool,
    },
    Gate(Op),
    Ternary(u8),
}

#[derive(Clone, Copy)]
pub struct Operation {
    pub kind: Kind,
    inputs: [Value; 3],
    arity: usize,
}

impl Operation {
    fn new(kind: Kind, given: &[Value]) -> Self {
        let mut inputs = [0; 3];
        inputs[..given.len()].copy_from_slice(given);
        Self { kind, inputs, arity: given.len() }
    }

    pub fn inputs(&self) -> &[Value] {
        &self.inputs[..self.arity]
    }
}

/// Some of the operations are dead: nothing that is stored depends on them.
pub fn unroll(
    circuit: &Circuit,
    shape: Shape,
    generations: u32,
    has_ternary: bool,
) -> Vec<Operation> {
    let block = vec![None; circuit.planes() * shape.rows];
    let mut program = Program { operations: Vec::new(), has_ternary, shape, block };
    for generation in 1..=generations {
        program.generation(circuit, generation == generations);
    }
    program.operations
}

struct Program {
    operations: Vec<Operation>,
    has_ternary: bool,
    shape: Shape,
    /// The vectors of the block that an earlier generation computed, and did not store.
    block: Vec<Option<Value>>,
}

impl Program {
    fn generation(&mut self, circuit: &Circuit, is_last: bool) {
        let rows = self.shape.rows;
        let zero = self.push(Kind::Zero, &[]);
        // The block is overwritten from the top, so each row is read before the one above it is.
        let (_, last_alive) = self.load_row(rows - 1);
        let before_first = self.rotate(last_alive, true);
        let (mut planes, first_alive) = self.load_row(0);
        let (mut above, mut middle) = (self.sums(before_first), self.sums(first_alive));
        for row in 0..rows {
            let (planes_below, alive_below) = match row + 1 < rows {
                true => self.load_row(row + 1),
                false => (Vec::new(), self.rotate(first_alive, false)),
            };
            let below = self.sums(alive_below);
            let mut wires = logic::signals(self, [above, middle, below]).to_vec();
            wires.extend(planes);
            wires.resize(FIRST_GATE, zero);
            for gate in &circuit.gates {
                wires.push(self.gate(gate.op, wires[gate.inputs[0]], wires[gate.inputs[1]]));
            }
            for (plane, &wire) in circuit.outputs.iter().enumerate() {
                self.block[plane * rows + row] = Some(wires[wire]);
                if is_last {
                    self.push(Kind::Store(plane * rows + row), &[wires[wire]]);
                }
            }
            (above, middle, planes) = (middle, below, planes_below);
        }
    }

    fn push(&mut self, kind: Kind, inputs: &[Value]) -> Value {
        self.operations.push(Operation::new(kind, inputs));
        self.operations.len() - 1
    }

    /// A row's state planes, and its live cells.
    fn load_row(&mut self, row: usize) -> (Vec<Value>, Value) {
        let vectors = (row..self.block.len()).step_by(self.shape.rows);
        let planes: Vec<_> = vectors
            .map(|vector| self.block[vector].unwrap_or_else(|| self.push(Kind::Load(vector), &[])))
            .collect();
        let alive = logic::alive(self, &planes);
        (planes, alive)
    }

    fn rotate(&mut self, row: Value, upward: bool) -> Value {
        if self.shape.lanes == Lanes::Bits64 {
            return self.push(Kind::Rotate { upward }, &[row]);
        }
        let indices = self.push(Kind::LoadRotation { upward }, &[]);
        self.push(Kind::Rotate { upward }, &[row, indices])
    }

    fn sums(&mut self, row: Value) -> RowSums<Value> {
        let [west, east] = [true, false].map(|upward| self.push(Kind::Shift { upward }, &[row]));
        RowSums::new(self, west, row, east)
    }

    /// One ternary operation for the gate and the gates before it, if they have three inputs in all.
    fn fused(&self, op: Op, operands: [Value; 2], absorb: [bool; 2]) -> Option<Operation> {
        let mut leaves = Vec::new();
        let mut truth_of_leaf = |value: &Value| {
            if !leaves.contains(value) {
                leaves.push(*value);
            }
            TERNARY_INPUTS.get(leaves.iter().position(|leaf| leaf == value)?).copied()
        };
        let mut truths = [0; 2];
        for ((truth, operand), absorb) in truths.iter_mut().zip(operands).zip(absorb) {
            let operation = &self.operations[operand];
            let mut inputs =
                || operation.inputs().iter().map(&mut truth_of_leaf).collect::<Option<Vec<u8>>>();
            *truth = match operation.kind {
                _ if !absorb => truth_of_leaf(&operand)?,
                Kind::Gate(op) => inputs().map(|inputs| Direct.gate(op, inputs[0], inputs[1]))?,
                Kind::Ternary(table) => inputs()
                    .map(|inputs| apply_ternary(table, [inputs[0], inputs[1], inputs[2]]))?,
                _ => return None,
            };
        }
        leaves.resize(3, leaves[0]);
        Some(Operation::new(Kind::Ternary(Direct.gate(op, truths[0], truths[1])), &leaves))
    }
}

impl Logic<Value> for Program {
    fn gate(&mut self, op: Op, a: Value, b: Value) -> Value {
        let choices = [[true, true], [false, true], [true, false]];
        let fused = || choices.into_iter().find_map(|absorb| self.fused(op, [a, b], absorb));
        let fused = self.has_ternary.then(fused).flatten();
        self.operations.push(fused.unwrap_or(Operation::new(Kind::Gate(op), &[a, b])));
        self.operations.len() - 1
    }
}

/// `vpternlog` on eight bits.
pub fn apply_ternary(table: u8, inputs: [u8; 3]) -> u8 {
    let entry = |bit: u8| inputs.iter().fold(0, |entry, input| entry << 1 | input >> bit & 1);
    (0..8).fold(0, |result, bit| result | (table >> entry(bit) & 1) << bit)
}

//! Generations of a block as straight-line code, in which each value is assigned once.

use std::ops::{BitAnd, BitOr, Not};

use crate::SimdLevel;
use crate::kernel::chain::Chain;
use crate::kernel::circuit::{FIRST_PLANE, Wiring, ZERO};
use crate::kernel::logic::{self, Logic, Op, RowSums};
use crate::kernel::shape::{Lanes, Shape};

/// The index of the operation that computes it.
pub type Value = usize;

/// The truth tables of a ternary operation's inputs, in `vpternlog`'s order.
#[cfg(target_arch = "x86_64")]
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
    pub fn new(kind: Kind, given: &[Value]) -> Self {
        let mut inputs = [0; 3];
        inputs[..given.len()].copy_from_slice(given);
        Self { kind, inputs, arity: given.len() }
    }

    pub fn inputs(&self) -> &[Value] {
        &self.inputs[..self.arity]
    }
}

/// Some of the operations are dead: nothing that is stored depends on them. Only for AVX-512 may
/// some be ternary.
pub fn unroll(wiring: &Wiring, shape: Shape, generations: u32, level: SimdLevel) -> Vec<Operation> {
    let mut program = Program::new(wiring, shape, level);
    for generation in 1..=generations {
        program.generation(generation == generations);
    }
    program.operations
}

/// One generation of a [`ColumnKernel`](crate::kernel::ColumnKernel). It has no rotations.
pub fn unroll_column(wiring: &Wiring, rows: usize, level: SimdLevel) -> Vec<Operation> {
    let shape = Shape { lanes: Lanes::Bits64, rows };
    let mut program = Program { is_column: true, ..Program::new(wiring, shape, level) };
    program.generation(true);
    program.operations
}

struct Program<'a> {
    wiring: &'a Wiring,
    chain: Option<&'a Chain>,
    operations: Vec<Operation>,
    shape: Shape,
    /// The vectors of the block that an earlier generation computed, and did not store.
    block: Vec<Option<Value>>,
    /// Whether a cell's neighbours to the left and right are in other vectors, and not other bits.
    is_column: bool,
}

#[derive(Clone)]
struct Row {
    planes: Vec<Value>,
    /// In a column, those of the west, its own, and those of the east.
    layers: Vec<Value>,
    sums: Vec<RowSums<Value>>,
}

impl<'a> Program<'a> {
    fn new(wiring: &'a Wiring, shape: Shape, level: SimdLevel) -> Self {
        let chain = (level == SimdLevel::Avx512).then(|| wiring.chain()).flatten();
        let block = vec![None; wiring.planes() * shape.rows];
        Self { wiring, chain, operations: Vec::new(), shape, block, is_column: false }
    }

    fn generation(&mut self, is_last: bool) {
        let rows = self.shape.rows;
        let zero = self.push(Kind::Zero, &[]);
        // The block is overwritten from the top, so each row is read before the one above it is.
        let last = self.load_row(rows - 1, zero);
        let mut above = self.wrap(&last, true);
        let first = self.load_row(0, zero);
        let mut middle = first.clone();
        for row in 0..rows {
            let below = match rows - row {
                1 => self.wrap(&first, false),
                2 if self.wiring.only_counts() => last.clone(),
                _ => self.load_row(row + 1, zero),
            };
            for (plane, value) in self.next([&above, &middle, &below], zero).into_iter().enumerate()
            {
                self.block[plane * rows + row] = Some(value);
                if is_last {
                    self.push(Kind::Store(plane * rows + row), &[value]);
                }
            }
            (above, middle) = (middle, below);
        }
    }

    /// The next state planes of the middle row.
    fn next(&mut self, rows: [&Row; 3], zero: Value) -> Vec<Value> {
        if let Some(chain) = self.chain {
            let ternary = |table, inputs: [Value; 3]| self.push(Kind::Ternary(table), &inputs);
            return vec![chain.evaluate(
                rows.map(|row| row.sums[0].total()),
                rows[1].planes[0],
                ternary,
            )];
        }
        let mut wires = Vec::new();
        for layer in 0..rows[1].sums.len() {
            wires.extend(logic::signals(self, rows.map(|row| row.sums[layer])));
            if layer == 0 {
                wires.extend(&rows[1].planes);
                wires.resize(ZERO + 1, zero);
            }
        }
        self.wiring.next.evaluate(self, wires)
    }

    fn push(&mut self, kind: Kind, inputs: &[Value]) -> Value {
        self.operations.push(Operation::new(kind, inputs));
        self.operations.len() - 1
    }

    fn load_row(&mut self, row: usize, zero: Value) -> Row {
        let (planes, layers) = if self.is_column {
            let length = self.block.len();
            let [west, (planes, own), east] =
                [0, 1, 2].map(|column| self.load_cells(column * length + row, zero));
            (planes, [west.1, own, east.1].concat())
        } else {
            self.load_cells(row, zero)
        };
        Row { sums: self.sums(&layers), planes, layers }
    }

    /// Some cells' state planes, and their layers.
    fn load_cells(&mut self, first: usize, zero: Value) -> (Vec<Value>, Vec<Value>) {
        let wiring = self.wiring;
        let vectors = (first..).step_by(self.shape.rows).take(wiring.planes());
        let planes: Vec<_> = vectors
            .map(|vector| match self.block.get(vector) {
                Some(&Some(computed)) if !self.is_column => computed,
                _ => self.push(Kind::Load(vector), &[]),
            })
            .collect();
        let mut wires = vec![zero; ZERO + 1];
        wires[FIRST_PLANE..][..planes.len()].copy_from_slice(&planes);
        let layers = wiring.layers.evaluate(self, wires);
        (planes, layers)
    }

    /// The row before the first, given the last, or the row after the last, given the first.
    fn wrap(&mut self, row: &Row, upward: bool) -> Row {
        let needs_indices = self.shape.lanes == Lanes::Bits32;
        let indices = needs_indices.then(|| self.push(Kind::LoadRotation { upward }, &[]));
        let kind = if self.is_column { Kind::Shift { upward } } else { Kind::Rotate { upward } };
        let only_counts = self.wiring.only_counts();
        let mut moved = |value| self.push(kind, &[&[value], indices.as_slice()].concat());
        let layers: Vec<_> = row.layers.iter().map(|&layer| moved(layer)).collect();
        // Moving the two bits of a sum is less work than adding again.
        let sums = if only_counts { vec![row.sums[0].map(moved)] } else { self.sums(&layers) };
        Row { planes: Vec::new(), layers, sums }
    }

    fn sums(&mut self, layers: &[Value]) -> Vec<RowSums<Value>> {
        if self.is_column {
            let count = layers.len() / 3;
            let sums =
                |at| RowSums::new(self, layers[at], layers[count + at], layers[2 * count + at]);
            return (0..count).map(sums).collect();
        }
        let sums = |&row: &Value| {
            let [west, east] =
                [true, false].map(|upward| self.push(Kind::Shift { upward }, &[row]));
            RowSums::new(self, west, row, east)
        };
        layers.iter().map(sums).collect()
    }
}

impl Logic<Value> for Program<'_> {
    fn gate(&mut self, op: Op, a: Value, b: Value) -> Value {
        self.push(Kind::Gate(op), &[a, b])
    }
}

/// `vpternlog` on one word, or on a truth table.
pub fn apply_ternary<B>(table: u8, [a, b, c]: [B; 3]) -> B
where
    B: Copy + Default + BitAnd<Output = B> + BitOr<Output = B> + Not<Output = B>,
{
    let literal = |input: B, is_set: u8| if is_set == 0 { !input } else { input };
    let case = |entry: u8| literal(a, entry & 4) & literal(b, entry & 2) & literal(c, entry & 1);
    (0..8)
        .filter(|entry| table >> entry & 1 == 1)
        .fold(B::default(), |all, entry| all | case(entry))
}

//! Runs a circuit without generating code.
//!
//! The shared signals are compiled SIMD. Each of the rule's own gates is then applied to the
//! whole block at once, which spreads the cost of looking at it.

use std::cell::RefCell;

use fearless_simd::{Simd, SimdBase, dispatch, u64x4};

use super::circuit::{Circuit, FIRST_PLANE, Wiring, ZERO, first_signal};
use super::logic::{self, COUNTING, Direct, Logic, Op, RowSums};
use super::shape::{Lanes, Shape, Vector, rotate};
use crate::SimdLevel;

thread_local! {
    /// Each wire's value on each row, wire after wire.
    static WIRES: RefCell<Vec<Vector>> = const { RefCell::new(Vec::new()) };
}

pub fn run(
    wiring: &Wiring,
    shape: Shape,
    level: SimdLevel,
    block: &mut [Vector],
    generations: u32,
) {
    let Wiring { layers, next, .. } = wiring;
    let length = |circuit: &Circuit| (circuit.first_gate + circuit.gates.len()) * shape.rows;
    // Storing fewer signals is the larger part of the speed of outer-totalistic rules.
    let only_counts = wiring.only_counts();
    WIRES.with_borrow_mut(|wires| {
        wires.resize(wires.len().max(length(layers) + length(next)), Vector::ZERO);
        let (early, late) = wires.split_at_mut(length(layers));
        early[ZERO * shape.rows..][..shape.rows].fill(Vector::ZERO);
        late[ZERO * shape.rows..][..shape.rows].fill(Vector::ZERO);
        for _ in 0..generations {
            dispatch!(level.dispatch(), simd => step(simd, wiring, shape, only_counts, block, [early, late]));
        }
    });
}

#[inline(always)]
fn step<S: Simd>(
    simd: S,
    Wiring { layers, next, .. }: &Wiring,
    Shape { lanes, rows }: Shape,
    only_counts: bool,
    block: &mut [Vector],
    [early, late]: [&mut [Vector]; 2],
) {
    for wires in [&mut *early, &mut *late] {
        wires[FIRST_PLANE * rows..][..block.len()].copy_from_slice(block);
    }
    apply_gates(simd, layers, rows, early);
    for (layer, &wire) in layers.outputs.iter().enumerate() {
        let (cells, signals) =
            (&early[wire * rows..][..rows], &mut late[first_signal(layer) * rows..]);
        match only_counts {
            true => store_signals::<S, COUNTING>(simd, lanes, cells, signals),
            false => store_signals::<S, { u32::MAX }>(simd, lanes, cells, signals),
        }
    }
    apply_gates(simd, next, rows, late);
    for (plane, &wire) in block.chunks_exact_mut(rows).zip(&next.outputs) {
        plane.copy_from_slice(&late[wire * rows..][..rows]);
    }
}

#[inline(always)]
fn apply_gates<S: Simd>(simd: S, circuit: &Circuit, rows: usize, wires: &mut [Vector]) {
    for (index, gate) in circuit.gates.iter().enumerate() {
        let (earlier, output) = wires.split_at_mut((circuit.first_gate + index) * rows);
        let [a, b] = gate.inputs.map(|wire| &earlier[wire * rows..][..rows]);
        match gate.op {
            Op::And => apply(simd, Op::And, a, b, output),
            Op::Or => apply(simd, Op::Or, a, b, output),
            Op::Xor => apply(simd, Op::Xor, a, b, output),
            Op::AndNot => apply(simd, Op::AndNot, a, b, output),
        }
    }
}

#[inline(always)]
fn apply<S: Simd>(simd: S, op: Op, a: &[Vector], b: &[Vector], output: &mut [Vector]) {
    for ((output, a), b) in output.iter_mut().zip(a).zip(b) {
        output.store(Direct.gate(op, a.load(simd), b.load(simd)));
    }
}

#[inline(always)]
fn store_signals<S: Simd, const WANTED: u32>(
    simd: S,
    lanes: Lanes,
    alive: &[Vector],
    wires: &mut [Vector],
) {
    let rows = alive.len();
    let (before_first, after_last) =
        (rotate(alive[rows - 1], lanes, true), rotate(alive[0], lanes, false));
    let (mut above, mut middle) = (sums(simd, lanes, &before_first), sums(simd, lanes, &alive[0]));
    for row in 0..rows {
        let below = sums(simd, lanes, alive.get(row + 1).unwrap_or(&after_last));
        let signals = logic::signals(&mut Direct, [above, middle, below]);
        // Written out, since a loop here makes the compiler put every signal on the stack first.
        macro_rules! store {
            ($($wire:literal)*) => {
                let _: [usize; logic::SIGNALS] = [$($wire),*];
                $(if WANTED & const { 1 << $wire } != 0 {
                    wires[$wire * rows + row].store(signals[$wire]);
                })*
            };
        }
        store!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23);
        (above, middle) = (middle, below);
    }
}

#[inline(always)]
fn sums<S: Simd>(simd: S, lanes: Lanes, row: &Vector) -> RowSums<u64x4<S>> {
    let row = row.load(simd);
    let within_lanes = u64x4::splat(simd, lanes.inner_columns());
    RowSums::new(&mut Direct, (row << 1) & within_lanes, row, (row & within_lanes) >> 1)
}

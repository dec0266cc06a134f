//! Runs a circuit without generating code.
//!
//! The shared signals are compiled SIMD. Each of the rule's own gates is then applied to the
//! whole block at once, which spreads the cost of looking at it.

use std::cell::RefCell;

use fearless_simd::{Simd, SimdBase, dispatch, u64x4};

use super::circuit::{Circuit, FIRST_GATE, FIRST_PLANE, ZERO};
use super::logic::{self, CENTRE_SIGNAL, Direct, Logic, Op, RowSums};
use super::{Lanes, Shape, Vector};
use crate::SimdLevel;

thread_local! {
    /// Each wire's value on each row, wire after wire.
    static WIRES: RefCell<Vec<Vector>> = const { RefCell::new(Vec::new()) };
}

pub fn run(
    circuit: &Circuit,
    shape: Shape,
    level: SimdLevel,
    block: &mut [Vector],
    generations: u32,
) {
    WIRES.with_borrow_mut(|wires| {
        let length = (FIRST_GATE + circuit.gates.len()) * shape.rows;
        wires.resize(length.max(wires.len()), Vector::ZERO);
        wires[ZERO * shape.rows..][..shape.rows].fill(Vector::ZERO);
        let read = circuit
            .gates
            .iter()
            .flat_map(|gate| gate.inputs)
            .chain(circuit.outputs.iter().copied());
        let used = read.filter(|&wire| wire < FIRST_PLANE).fold(0, |used, wire| used | 1 << wire);
        for _ in 0..generations {
            dispatch!(level.dispatch(), simd => step(simd, circuit, shape, used, block, wires));
        }
    });
}

#[inline(always)]
fn step<S: Simd>(
    simd: S,
    circuit: &Circuit,
    shape: Shape,
    used: u32,
    block: &mut [Vector],
    wires: &mut [Vector],
) {
    let rows = shape.rows;
    if circuit.planes() > 1 {
        wires[FIRST_PLANE * rows..][..block.len()].copy_from_slice(block);
        let (alive, higher) = block.split_at_mut(rows);
        for plane in higher.chunks_exact(rows) {
            for (alive, plane) in alive.iter_mut().zip(plane) {
                alive.store(logic::alive(&mut Direct, &[alive.load(simd), plane.load(simd)]));
            }
        }
    }
    // Storing fewer signals is the larger part of the speed of outer-totalistic rules.
    const COUNTING: u32 = 1 << CENTRE_SIGNAL | u32::MAX << logic::FIRST_COUNT_SIGNAL;
    match used & !COUNTING {
        0 => store_signals::<S, COUNTING>(simd, shape.lanes, &block[..rows], wires),
        _ => store_signals::<S, { u32::MAX }>(simd, shape.lanes, &block[..rows], wires),
    }
    for (index, gate) in circuit.gates.iter().enumerate() {
        let (earlier, output) = wires.split_at_mut((FIRST_GATE + index) * rows);
        let [a, b] = gate.inputs.map(|wire| &earlier[wire * rows..][..rows]);
        match gate.op {
            Op::And => apply(simd, Op::And, a, b, output),
            Op::Or => apply(simd, Op::Or, a, b, output),
            Op::Xor => apply(simd, Op::Xor, a, b, output),
            Op::AndNot => apply(simd, Op::AndNot, a, b, output),
        }
    }
    for (plane, &wire) in block.chunks_exact_mut(rows).zip(&circuit.outputs) {
        plane.copy_from_slice(&wires[wire * rows..][..rows]);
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
    let within_lanes =
        u64x4::splat(simd, if lanes == Lanes::Bits32 { !(1 << 32) } else { u64::MAX });
    RowSums::new(&mut Direct, (row << 1) & within_lanes, row, (row & within_lanes) >> 1)
}

/// Moves every lane to the next higher one, or to the next lower.
#[inline(always)]
pub fn rotate(Vector(words): Vector, lanes: Lanes, upward: bool) -> Vector {
    Vector(std::array::from_fn(|index| {
        let (lower, own, higher) = (words[(index + 3) % 4], words[index], words[(index + 1) % 4]);
        match (lanes, upward) {
            (Lanes::Bits64, true) => lower,
            (Lanes::Bits64, false) => higher,
            (Lanes::Bits32, true) => own << 32 | lower >> 32,
            (Lanes::Bits32, false) => own >> 32 | higher << 32,
        }
    }))
}

//! Simulates the steps for AVX-512, which the processor running the tests may lack.

use super::{encode, paired};
use crate::SimdLevel;
use crate::kernel::families::decaying;
use crate::kernel::logic::{Direct, Logic, Op};
use crate::kernel::native::program::{self, Kind};
use crate::kernel::native::registers::{self, SPILL_SLOTS, Step};
use crate::kernel::shape::{Lanes, Vector, rotate};
use crate::kernel::tests::{Picture, SHAPES, sample_rules};

fn simulate(steps: &[Step], lanes: Lanes, block: &mut [Vector]) {
    let junk = Vector([0xDEAD_BEEF; 4]);
    let (mut registers, mut spills) = ([junk; 32], [junk; SPILL_SLOTS]);
    let within_lanes = if lanes == Lanes::Bits32 { !(1 << 32) } else { u64::MAX };
    for &step in steps {
        match step {
            Step::Copy { to, from } => registers[to] = registers[from],
            Step::Spill { slot, from } => spills[slot] = registers[from],
            Step::Reload { to, slot } => registers[to] = spills[slot],
            Step::Run { kind: Kind::Store(vector), inputs, .. } => {
                block[vector] = registers[inputs[0]]
            }
            Step::Run { kind, output, inputs } => {
                let [a, b, c] = inputs.map(|register| registers[register]);
                let word = |index: usize| match kind {
                    Kind::Zero | Kind::Store(_) => 0,
                    Kind::Load(vector) => block[vector].0[index],
                    Kind::LoadRotation { upward } => upward.into(),
                    Kind::Rotate { upward } if lanes == Lanes::Bits64 => {
                        rotate(a, lanes, upward).0[index]
                    }
                    Kind::Rotate { .. } => rotate(a, lanes, b.0[0] == 1).0[index],
                    Kind::Shift { upward: true } => a.0[index] << 1 & within_lanes,
                    Kind::Shift { upward: false } => (a.0[index] & within_lanes) >> 1,
                    Kind::Gate(op) => Direct.gate(op, a.0[index], b.0[index]),
                    // As in Intel's manual: the destination gives the table index's high bit.
                    Kind::Ternary(table) => (0..64).fold(0, |word, bit| {
                        let [high, middle, low] =
                            [registers[output], b, c].map(|vector| vector.0[index] >> bit & 1);
                        word | u64::from(table >> (4 * high + 2 * middle + low) & 1) << bit
                    }),
                };
                registers[output] = Vector(std::array::from_fn(word));
            }
        }
    }
}

#[test]
fn avx512_steps_follow_the_table_and_encode() {
    for rule in sample_rules() {
        let circuit = decaying(rule.table().unwrap(), rule.states());
        for (shape, generations) in SHAPES.into_iter().zip([1, 1, 2, 1]) {
            let steps = registers::allocate(
                &super::for_avx512(&program::unroll(
                    &circuit,
                    shape,
                    generations,
                    SimdLevel::Avx512,
                )),
                32,
            )
            .unwrap();
            encode::encode(&steps, shape.lanes, true).unwrap();
            let picture = Picture::random(&rule, shape);
            let mut block = picture.block(&rule, shape);
            simulate(&steps, shape.lanes, &mut block);
            assert!(
                block == picture.advanced(&rule, generations).block(&rule, shape),
                "{rule} {shape:?}"
            );
        }
    }
}

/// The bytes are GNU `as`'s for the instructions that each step stands for.
#[test]
fn every_512_bit_step_has_the_assemblers_bytes() {
    let run = |kind, output, inputs| Step::Run { kind, output, inputs };
    let cases = [
        (run(Kind::Load(9), 17, [0; 3]), "62e1fe286f4f1162e3f5403a4f1901"),
        (run(Kind::LoadRotation { upward: false }, 2, [0; 3]), "62f1fe486f5101"),
        (run(Kind::Rotate { upward: false }, 3, [17, 2, 0]), "62b2ed4836d9"),
        (run(Kind::Shift { upward: true }, 4, [3, 0, 0]), "62f1e548d4e3"),
        (run(Kind::Shift { upward: false }, 31, [3, 0, 0]), "62f1854073d301"),
        (Step::Copy { to: 5, from: 4 }, "62f1fe486fec"),
        (run(Kind::Ternary(0xE8), 5, [5, 31, 3]), "62f3854025ebe8"),
        (Step::Spill { slot: 200, from: 5 }, "62f1fe487faa00320000"),
        (Step::Reload { to: 6, slot: 200 }, "62f1fe486fb200320000"),
        (run(Kind::Gate(Op::AndNot), 7, [6, 31, 0]), "62f18540dffe"),
        (run(Kind::Gate(Op::And), 7, [7, 4, 0]), "62f1c548dbfc"),
        (run(Kind::Gate(Op::Or), 7, [7, 4, 0]), "62f1c548ebfc"),
        (run(Kind::Gate(Op::Xor), 7, [7, 4, 0]), "62f1c548effc"),
        (run(Kind::Zero, 8, [0; 3]), "6251bd48efc0"),
        (run(Kind::Store(1), 0, [7, 0, 0]), "62f1fe287f7f0162f3fd483b7f0901"),
    ];
    for (step, expected) in cases {
        let bytes = paired::encode(&[step], 8).unwrap();
        // Then `dec rsi`, a jump back, `vzeroupper` and `ret`.
        let back = (-(expected.len() as i32 / 2) - 9).swap_bytes();
        let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(hex, format!("{expected}48ffce0f85{back:08x}c5f877c3"), "{step:?}");
    }
}

//! Simulates the steps for AVX-512, which the processor running the tests may lack.

use super::program::{self, Kind};
use super::registers::{self, Step};
use super::{SPILL_SLOTS, encode, generate};
use crate::SimdLevel;
use crate::kernel::circuit::Circuit;
use crate::kernel::logic::{Direct, Logic};
use crate::kernel::tests::{Picture, SHAPES, sample_rules};
use crate::kernel::{Lanes, Vector, interpreter};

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
                        interpreter::rotate(a, lanes, upward).0[index]
                    }
                    Kind::Rotate { .. } => interpreter::rotate(a, lanes, b.0[0] == 1).0[index],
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
        let circuit = Circuit::new(rule.table().unwrap(), &rule);
        for (shape, generations) in SHAPES.into_iter().zip([1, 1, 2, 1]) {
            let steps =
                registers::allocate(&program::unroll(&circuit, shape, generations, true), true)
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

/// Code that fails its own check gives way to the interpreter, which no other test would notice.
#[test]
fn every_level_that_the_processor_has_gets_machine_code() {
    for level in SimdLevel::available().into_iter().filter(|&level| level != SimdLevel::Portable) {
        for rule in sample_rules() {
            let circuit = Circuit::new(rule.table().unwrap(), &rule);
            for shape in SHAPES {
                assert!(generate(&circuit, shape, level).is_some(), "{rule} {shape:?} {level:?}");
            }
        }
    }
}

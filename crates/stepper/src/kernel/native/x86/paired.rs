//! Instructions for a block of 64-bit lanes whose vectors are paired up in 512-bit registers.
//!
//! Each vector of a plane's first half goes with the same one of its second half. That makes a block
//! of half the rows and eight lanes, in which neighbouring rows are again adjacent vectors.

use iced_x86::Code::*;
use iced_x86::{IcedError, Instruction, MemoryOperand, Register};

use super::encode::{BLOCK, ROTATIONS, SPILLS, function};
use crate::kernel::logic::Op;
use crate::kernel::native::program::Kind;
use crate::kernel::native::registers::Step;

/// For `vpermq`: each lane from the one that holds the rows above it, and the rows below it.
pub static LANE_ROTATIONS: [[u64; 8]; 2] = [[7, 4, 5, 6, 0, 1, 2, 3], [4, 5, 6, 7, 1, 2, 3, 0]];

/// The same for two whole blocks, each in one half of the registers.
pub static TWIN_ROTATIONS: [[u64; 8]; 2] = [[3, 0, 1, 2, 7, 4, 5, 6], [1, 2, 3, 0, 5, 6, 7, 4]];

/// `pairs` is half the vectors in a plane, or for twins all those of a block. With 1, the two
/// vectors of each pair are adjacent.
pub fn encode(steps: &[Step], pairs: usize) -> Result<Vec<u8>, IcedError> {
    function(steps.iter().flat_map(|&step| instructions(step, pairs)))
}

fn instructions(step: Step, pairs: usize) -> Vec<Result<Instruction, IcedError>> {
    let zmm = |number: usize| Register::ZMM0 + number as u32;
    let ymm = |number: usize| Register::YMM0 + number as u32;
    let at = |base, slot: usize| MemoryOperand::with_base_displ(base, 64 * slot as i64);
    let half = |pair: usize, half: usize| {
        let vector = pair + (pair / pairs + half) * pairs;
        MemoryOperand::with_base_displ(BLOCK, 32 * vector as i64)
    };
    let (load, store) = (EVEX_Vmovdqu64_zmm_k1z_zmmm512, EVEX_Vmovdqu64_zmmm512_k1z_zmm);
    vec![match step {
        Step::Copy { to, from } => Instruction::with2(load, zmm(to), zmm(from)),
        Step::Spill { slot, from } => Instruction::with2(store, at(SPILLS, slot), zmm(from)),
        Step::Reload { to, slot } => Instruction::with2(load, zmm(to), at(SPILLS, slot)),
        Step::Run { kind, output, inputs } => {
            let (to, [a, b, c]) = (zmm(output), inputs.map(zmm));
            let binary = |code, a: Register, b: Register| Instruction::with3(code, to, a, b);
            match kind {
                Kind::Load(pair) if pairs == 1 => Instruction::with2(load, to, at(BLOCK, pair)),
                Kind::Store(pair) if pairs == 1 => Instruction::with2(store, at(BLOCK, pair), a),
                Kind::Load(pair) => {
                    let insert = EVEX_Vinserti64x4_zmm_k1z_zmm_ymmm256_imm8;
                    return vec![
                        Instruction::with2(
                            EVEX_Vmovdqu64_ymm_k1z_ymmm256,
                            ymm(output),
                            half(pair, 0),
                        ),
                        Instruction::with4(insert, to, to, half(pair, 1), 1),
                    ];
                }
                Kind::Store(pair) => {
                    let low = ymm(inputs[0]);
                    return vec![
                        Instruction::with2(EVEX_Vmovdqu64_ymmm256_k1z_ymm, half(pair, 0), low),
                        Instruction::with3(
                            EVEX_Vextracti64x4_ymmm256_k1z_zmm_imm8,
                            half(pair, 1),
                            a,
                            1,
                        ),
                    ];
                }
                Kind::Zero => binary(EVEX_Vpxorq_zmm_k1z_zmm_zmmm512b64, to, to),
                Kind::LoadRotation { upward } => {
                    Instruction::with2(load, to, at(ROTATIONS, usize::from(!upward)))
                }
                Kind::Rotate { .. } => binary(EVEX_Vpermq_zmm_k1z_zmm_zmmm512b64, b, a),
                Kind::Shift { upward: true } => binary(EVEX_Vpaddq_zmm_k1z_zmm_zmmm512b64, a, a),
                Kind::Shift { upward: false } => {
                    Instruction::with3(EVEX_Vpsrlq_zmm_k1z_zmmm512b64_imm8, to, a, 1)
                }
                Kind::Gate(Op::Xor) => binary(EVEX_Vpxorq_zmm_k1z_zmm_zmmm512b64, a, b),
                Kind::Gate(Op::And) => binary(EVEX_Vpandq_zmm_k1z_zmm_zmmm512b64, a, b),
                Kind::Gate(Op::Or) => binary(EVEX_Vporq_zmm_k1z_zmm_zmmm512b64, a, b),
                Kind::Gate(Op::AndNot) => binary(EVEX_Vpandnq_zmm_k1z_zmm_zmmm512b64, b, a),
                Kind::Ternary(table) => {
                    let ternary = EVEX_Vpternlogq_zmm_k1z_zmm_zmmm512b64_imm8;
                    Instruction::with4(ternary, to, b, c, u32::from(table))
                }
            }
        }
    }]
}

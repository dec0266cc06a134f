//! Writes the steps as a System V function that repeats them.
//!
//! A small block uses AVX-512 at 256 bits, for its ternary logic and its 32 registers.

use iced_x86::Code::{self, *};
use iced_x86::{Encoder, IcedError, Instruction, MemoryOperand, Register};

use crate::kernel::logic::Op;
use crate::kernel::native::program::Kind;
use crate::kernel::native::registers::Step;
use crate::kernel::shape::Lanes;

pub const BLOCK: Register = Register::RDI;
const REPEATS: Register = Register::RSI;
pub const SPILLS: Register = Register::RDX;
pub const ROTATIONS: Register = Register::RCX;

pub fn encode(steps: &[Step], lanes: Lanes, avx512: bool) -> Result<Vec<u8>, IcedError> {
    function(steps.iter().map(|&step| instruction(step, lanes, avx512)))
}

/// The instructions in a loop, as a function.
pub fn function(
    body: impl Iterator<Item = Result<Instruction, IcedError>>,
) -> Result<Vec<u8>, IcedError> {
    let repeat = [
        Instruction::with1(Dec_rm64, REPEATS),
        Instruction::with_branch(Jne_rel32_64, 0),
        Ok(Instruction::with(VEX_Vzeroupper)),
        Ok(Instruction::with(Retnq)),
    ];
    let (mut encoder, mut address) = (Encoder::try_new(64)?, 0);
    for instruction in body.chain(repeat) {
        address += encoder.encode(&instruction?, address)? as u64;
    }
    Ok(encoder.take_buffer())
}

fn instruction(step: Step, lanes: Lanes, avx512: bool) -> Result<Instruction, IcedError> {
    let pick = |vex: Code, evex: Code| if avx512 { evex } else { vex };
    let ymm = |number: usize| Register::YMM0 + number as u32;
    let at = |base, vector: usize| MemoryOperand::with_base_displ(base, 32 * vector as i64);
    let load = pick(VEX_Vmovdqu_ymm_ymmm256, EVEX_Vmovdqu64_ymm_k1z_ymmm256);
    let store = pick(VEX_Vmovdqu_ymmm256_ymm, EVEX_Vmovdqu64_ymmm256_k1z_ymm);
    let xor = pick(VEX_Vpxor_ymm_ymm_ymmm256, EVEX_Vpxorq_ymm_k1z_ymm_ymmm256b64);
    let (kind, output, [a, b, c]) = match step {
        Step::Copy { to, from } => return Instruction::with2(load, ymm(to), ymm(from)),
        Step::Spill { slot, from } => {
            return Instruction::with2(store, at(SPILLS, slot), ymm(from));
        }
        Step::Reload { to, slot } => return Instruction::with2(load, ymm(to), at(SPILLS, slot)),
        Step::Run { kind, output, inputs } => (kind, ymm(output), inputs.map(ymm)),
    };
    let binary =
        |vex, evex, a: Register, b: Register| Instruction::with3(pick(vex, evex), output, a, b);
    let immediate = |vex, evex, value: u32| Instruction::with3(pick(vex, evex), output, a, value);
    match (kind, lanes) {
        (Kind::Zero, _) => Instruction::with3(xor, output, output, output),
        (Kind::Load(vector), _) => Instruction::with2(load, output, at(BLOCK, vector)),
        (Kind::Store(vector), _) => Instruction::with2(store, at(BLOCK, vector), a),
        (Kind::LoadRotation { upward }, _) => {
            Instruction::with2(load, output, at(ROTATIONS, usize::from(!upward)))
        }
        (Kind::Rotate { .. }, Lanes::Bits32) => {
            binary(VEX_Vpermd_ymm_ymm_ymmm256, EVEX_Vpermd_ymm_k1z_ymm_ymmm256b32, b, a)
        }
        (Kind::Rotate { upward }, Lanes::Bits64) => {
            let sources = if upward { 0b10_01_00_11 } else { 0b00_11_10_01 };
            immediate(VEX_Vpermq_ymm_ymmm256_imm8, EVEX_Vpermq_ymm_k1z_ymmm256b64_imm8, sources)
        }
        // Adding a value to itself shifts it, and more ports can add than shift.
        (Kind::Shift { upward: true }, Lanes::Bits32) => {
            binary(VEX_Vpaddd_ymm_ymm_ymmm256, EVEX_Vpaddd_ymm_k1z_ymm_ymmm256b32, a, a)
        }
        (Kind::Shift { upward: true }, Lanes::Bits64) => {
            binary(VEX_Vpaddq_ymm_ymm_ymmm256, EVEX_Vpaddq_ymm_k1z_ymm_ymmm256b64, a, a)
        }
        (Kind::Shift { upward: false }, Lanes::Bits32) => {
            immediate(VEX_Vpsrld_ymm_ymm_imm8, EVEX_Vpsrld_ymm_k1z_ymmm256b32_imm8, 1)
        }
        (Kind::Shift { upward: false }, Lanes::Bits64) => {
            immediate(VEX_Vpsrlq_ymm_ymm_imm8, EVEX_Vpsrlq_ymm_k1z_ymmm256b64_imm8, 1)
        }
        (Kind::Gate(Op::Xor), _) => Instruction::with3(xor, output, a, b),
        (Kind::Gate(Op::And), _) => {
            binary(VEX_Vpand_ymm_ymm_ymmm256, EVEX_Vpandq_ymm_k1z_ymm_ymmm256b64, a, b)
        }
        (Kind::Gate(Op::Or), _) => {
            binary(VEX_Vpor_ymm_ymm_ymmm256, EVEX_Vporq_ymm_k1z_ymm_ymmm256b64, a, b)
        }
        (Kind::Gate(Op::AndNot), _) => {
            binary(VEX_Vpandn_ymm_ymm_ymmm256, EVEX_Vpandnq_ymm_k1z_ymm_ymmm256b64, b, a)
        }
        (Kind::Ternary(table), _) => Instruction::with4(
            EVEX_Vpternlogq_ymm_k1z_ymm_ymmm256b64_imm8,
            output,
            b,
            c,
            u32::from(table),
        ),
    }
}

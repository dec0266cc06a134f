//! Machine code for a circuit on one shape of block, for AVX2 or AVX-512.
//!
//! [`program`] unrolls the block, [`registers`] places its values, and [`encode`] writes the
//! instructions, with [`paired`] for 512 bits. Against the interpreter this is three to four times
//! as fast, which is what the `unsafe` call below buys.
#![allow(unsafe_code)]

mod encode;
mod paired;
mod program;
mod registers;
#[cfg(test)]
mod tests;

use std::mem::MaybeUninit;

use memmap2::{Mmap, MmapMut};

use super::circuit::Circuit;
use super::{Lanes, Shape, Vector, interpreter};
use crate::SimdLevel;

/// The registers' worth of scratch space that generated code may use.
const SPILL_SLOTS: usize = 127;

/// For `vpermd`: each 32-bit lane from the one below it, and from the one above it.
static LANE_ROTATIONS: [[u32; 8]; 2] = [[7, 0, 1, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5, 6, 7, 0]];

type Entry = unsafe extern "sysv64" fn(
    block: *mut Vector,
    repeats: u64,
    spills: *mut Slot,
    rotations: *const u8,
);

/// Room for a register of either width.
#[repr(C, align(64))]
struct Slot([Vector; 2]);

/// A block that fits in registers spends much of its time being stored and loaded, so it also gets
/// code for all the generations that such a block is used for: a HashLife leaf's, or a tile's.
fn leap_length(lanes: Lanes) -> u32 {
    if lanes == Lanes::Bits32 { 8 } else { 4 }
}

pub struct Function {
    single: Code,
    leap: Option<(Code, u32)>,
    vectors: usize,
}

struct Code {
    memory: Mmap,
    rotations: &'static [u8],
}

impl Code {
    fn new(circuit: &Circuit, shape: Shape, generations: u32, avx512: bool) -> Option<Self> {
        let steps =
            registers::allocate(&program::unroll(circuit, shape, generations, avx512), avx512)?;
        Self::map(
            &encode::encode(&steps, shape.lanes, avx512).ok()?,
            bytemuck::bytes_of(&LANE_ROTATIONS),
        )
    }

    fn paired(circuit: &Circuit, shape: Shape, generations: u32) -> Option<Self> {
        // The program cares only that there are eight lanes.
        let pairs = Shape { lanes: Lanes::Bits32, rows: shape.rows / 2 };
        let steps = registers::allocate(&program::unroll(circuit, pairs, generations, true), true)?;
        Self::map(
            &encode::encode_paired(&steps, pairs.rows).ok()?,
            bytemuck::bytes_of(&paired::LANE_ROTATIONS),
        )
    }

    fn map(bytes: &[u8], rotations: &'static [u8]) -> Option<Self> {
        let mut memory = MmapMut::map_anon(bytes.len()).ok()?;
        memory.copy_from_slice(bytes);
        Some(Self { memory: memory.make_exec().ok()?, rotations })
    }
}

/// `None` if the level has no generated code, or if that cannot be had on this system.
pub fn generate(circuit: &Circuit, shape: Shape, level: SimdLevel) -> Option<Function> {
    if level == SimdLevel::Portable || !level.is_available() {
        return None;
    }
    let avx512 = level == SimdLevel::Avx512;
    let (vectors, length) = (shape.rows * circuit.planes(), leap_length(shape.lanes));
    // Pairing vectors up costs more than it saves in one generation.
    let can_pair = avx512 && shape.lanes == Lanes::Bits64 && shape.rows.is_multiple_of(2);
    let leap = match vectors {
        _ if circuit.gates.len() > 16 => None,
        ..=4 => Code::new(circuit, shape, length, avx512),
        8..=32 if can_pair => Code::paired(circuit, shape, length),
        _ => None,
    };
    let leap = leap.map(|code| (code, length));
    let function = Function { single: Code::new(circuit, shape, 1, avx512)?, leap, vectors };

    // Microseconds buy a check on the very processor that will run it.
    let agrees = |generations| {
        let (mut expected, mut actual) = (sample_block(vectors), sample_block(vectors));
        interpreter::run(circuit, shape, SimdLevel::Portable, &mut expected, generations);
        function.call(&mut actual, generations);
        actual == expected
    };
    (agrees(2) && (function.leap.is_none() || agrees(length))).then_some(function)
}

fn sample_block(vectors: usize) -> Vec<Vector> {
    let word = |index: usize| {
        (index as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15).swap_bytes().wrapping_pow(3)
    };
    (0..vectors).map(|row| Vector(std::array::from_fn(|lane| word(4 * row + lane)))).collect()
}

impl Function {
    #[inline]
    pub fn call(&self, block: &mut [Vector], generations: u32) {
        assert_eq!(block.len(), self.vectors);
        if generations == 0 {
            return;
        }
        let (code, repeats) = match &self.leap {
            Some((leap, length)) if generations == *length => (leap, 1),
            _ => (&self.single, generations),
        };
        let mut spills = MaybeUninit::<[Slot; SPILL_SLOTS]>::uninit();
        // SAFETY: `code` holds a whole function with this signature from `encode`, using only
        // instructions that `generate` found on this processor. It loops a positive number of
        // times. It touches `vectors` vectors of the block, which was checked above, reads the two
        // rotations, and writes each of at most `SPILL_SLOTS` slots before it reads it. It changes
        // only registers that System V leaves to the caller.
        unsafe {
            let entry = std::mem::transmute::<*const u8, Entry>(code.memory.as_ptr());
            entry(
                block.as_mut_ptr(),
                repeats.into(),
                spills.as_mut_ptr().cast(),
                code.rotations.as_ptr(),
            );
        }
    }
}

//! Code for AVX2 or AVX-512. [`encode`] writes the instructions, with [`paired`] for 512 bits.

mod encode;
mod paired;
#[cfg(test)]
mod tests;

use memmap2::{Mmap, MmapMut};

use super::program::{self, Operation};
use super::{in_place, registers, ternary};
use crate::SimdLevel;
use crate::kernel::circuit::Wiring;
use crate::kernel::shape::{Lanes, Shape};

/// For `vpermd`: each 32-bit lane from the one below it, and from the one above it.
static LANE_ROTATIONS: [[u32; 8]; 2] = [[7, 0, 1, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5, 6, 7, 0]];

fn for_avx512(program: &[Operation]) -> Vec<Operation> {
    in_place::avoid_copies(ternary::fuse(program))
}

pub struct Code {
    memory: Mmap,
    rotations: &'static [u8],
}

impl Code {
    pub fn new(wiring: &Wiring, shape: Shape, generations: u32, level: SimdLevel) -> Option<Self> {
        let avx512 = level == SimdLevel::Avx512;
        let allocate = |shape| {
            let program = program::unroll(wiring, shape, generations, level);
            match avx512 {
                true => registers::allocate(&for_avx512(&program), 32),
                false => registers::allocate(&program, 16),
            }
        };
        let vectors = shape.rows * wiring.planes();
        let can_pair = avx512 && shape.lanes == Lanes::Bits64 && shape.rows.is_multiple_of(2);
        let is_small = vectors <= 4 * wiring.planes();
        let (bytes, rotations) = if can_pair && !is_small && (generations == 1 || vectors <= 48) {
            // The program cares only that there are eight lanes.
            let pairs = Shape { lanes: Lanes::Bits32, rows: shape.rows / 2 };
            (
                paired::encode(&allocate(pairs)?, pairs.rows),
                bytemuck::bytes_of(&paired::LANE_ROTATIONS),
            )
        } else if generations == 1 || is_small {
            (
                encode::encode(&allocate(shape)?, shape.lanes, avx512),
                bytemuck::bytes_of(&LANE_ROTATIONS),
            )
        } else {
            return None;
        };
        Self::of(&bytes.ok()?, rotations)
    }

    /// Code for two blocks that lie one after the other, if they are small enough to gain by it.
    pub fn twin(wiring: &Wiring, shape: Shape, generations: u32, level: SimdLevel) -> Option<Self> {
        let vectors = shape.rows * wiring.planes();
        let is_small = shape.lanes == Lanes::Bits64 && shape.rows <= 8 && vectors <= 16;
        (level == SimdLevel::Avx512 && is_small).then_some(())?;
        let program =
            program::unroll(wiring, Shape { lanes: Lanes::Bits32, ..shape }, generations, level);
        let bytes = paired::encode(&registers::allocate(&for_avx512(&program), 32)?, vectors);
        Self::of(&bytes.ok()?, bytemuck::bytes_of(&paired::TWIN_ROTATIONS))
    }

    /// Code for a column's program, in which a value is as wide as a register.
    pub fn column(program: &[Operation], level: SimdLevel) -> Option<Self> {
        let bytes = match level {
            SimdLevel::Avx512 => paired::encode(&registers::allocate(&for_avx512(program), 32)?, 1),
            _ => encode::encode(&registers::allocate(program, 16)?, Lanes::Bits64, false),
        };
        Self::of(&bytes.ok()?, &[])
    }

    fn of(bytes: &[u8], rotations: &'static [u8]) -> Option<Self> {
        let mut memory = MmapMut::map_anon(bytes.len()).ok()?;
        memory.copy_from_slice(bytes);
        Some(Self { memory: memory.make_exec().ok()?, rotations })
    }

    /// The function, and the constants that it reads.
    pub fn parts(&self) -> (&[u8], &[u8]) {
        (&self.memory, self.rotations)
    }
}

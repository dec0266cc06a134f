//! Machine code for a circuit on one shape of block.
//!
//! [`program`] unrolls the block, [`registers`] places its values, and a module for each
//! architecture writes the instructions. On x86 this is three to four times as fast as the
//! interpreter, which is what the `unsafe` call below buys.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod in_place;
#[cfg(target_arch = "aarch64")]
mod neon;
mod program;
mod registers;
#[cfg(target_arch = "x86_64")]
mod ternary;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::mem::MaybeUninit;

use super::circuit::Wiring;
use super::interpreter;
use super::logic::{Direct, Logic};
use super::shape::{Lanes, Shape, Vector};
use crate::SimdLevel;
#[cfg(target_arch = "aarch64")]
use neon::Code;
use program::{Kind, Operation, apply_ternary};
use registers::SPILL_SLOTS;
#[cfg(target_arch = "x86_64")]
use x86::Code;

/// Takes the block, the number of repeats, room for spills, and the code's constants.
#[cfg(target_arch = "x86_64")]
type Entry = unsafe extern "sysv64" fn(*mut Vector, u64, *mut Slot, *const u8);
#[cfg(target_arch = "aarch64")]
type Entry = unsafe extern "C" fn(*mut Vector, u64, *mut Slot, *const u8);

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
    /// The leap for two blocks at once.
    twin: Option<Code>,
    vectors: usize,
}

/// `None` if the level has no generated code, or if that cannot be had on this system.
pub fn generate(wiring: &Wiring, shape: Shape, level: SimdLevel) -> Option<Function> {
    if level == SimdLevel::Portable || !level.is_available() {
        return None;
    }
    let (vectors, length) = (shape.rows * wiring.planes(), leap_length(shape.lanes));
    let leap = (wiring.next.gates.len() <= 32).then(|| Code::new(wiring, shape, length, level));
    let leap = leap.flatten().map(|code| (code, length));
    #[cfg(target_arch = "x86_64")]
    let twin = leap.as_ref().and_then(|_| Code::twin(wiring, shape, length, level));
    #[cfg(target_arch = "aarch64")]
    let twin = None;
    let function = Function { single: Code::new(wiring, shape, 1, level)?, leap, twin, vectors };

    // Microseconds buy a check on the very processor that will run it.
    let agrees = |generations| {
        let mut expected = sample_block(vectors * if function.twin.is_some() { 3 } else { 1 });
        let mut actual = expected.clone();
        for block in expected.chunks_mut(vectors) {
            interpreter::run(wiring, shape, SimdLevel::Portable, block, generations);
        }
        function.call_each(&mut actual, generations);
        actual == expected
    };
    (agrees(2) && (function.leap.is_none() || agrees(length))).then_some(function)
}

/// The same for three columns of so many rows, each of [`SimdLevel::lanes`] words.
pub fn generate_column(wiring: &Wiring, rows: usize, level: SimdLevel) -> Option<Function> {
    if level == SimdLevel::Portable || !level.is_available() {
        return None;
    }
    let (program, lanes) = (program::unroll_column(wiring, rows, level), level.lanes());
    let vectors = 3 * wiring.planes() * rows * lanes / 4;
    let single = Code::column(&program, level)?;
    let function = Function { single, leap: None, twin: None, vectors };

    let mut expected = sample_block(vectors);
    let mut actual = expected.clone();
    (0..lanes)
        .for_each(|lane| evaluate(&program, bytemuck::cast_slice_mut(&mut expected), lane, lanes));
    function.call(&mut actual, 1);
    (actual == expected).then_some(function)
}

/// Runs a column's program on one word of each value.
fn evaluate(program: &[Operation], words: &mut [u64], lane: usize, lanes: usize) {
    let mut values = vec![0; program.len()];
    for (value, operation) in program.iter().enumerate() {
        values[value] = match (operation.kind, operation.inputs()) {
            (Kind::Load(at), _) => words[at * lanes + lane],
            (Kind::Store(at), &[a]) => std::mem::replace(&mut words[at * lanes + lane], values[a]),
            (Kind::Shift { upward: true }, &[a]) => values[a] << 1,
            (Kind::Shift { upward: false }, &[a]) => values[a] >> 1,
            (Kind::Gate(op), &[a, b]) => Direct.gate(op, values[a], values[b]),
            (Kind::Ternary(table), &[a, b, c]) => {
                apply_ternary(table, [a, b, c].map(|it| values[it]))
            }
            _ => 0,
        };
    }
}

fn sample_block(vectors: usize) -> Vec<Vector> {
    let mut random = fastrand::Rng::with_seed(0);
    (0..vectors).map(|_| Vector(std::array::from_fn(|_| random.u64(..)))).collect()
}

impl Function {
    #[inline(always)]
    pub fn call(&self, block: &mut [Vector], generations: u32) {
        assert_eq!(block.len(), self.vectors);
        if generations == 0 {
            return;
        }
        let (code, repeats) = match &self.leap {
            Some((leap, length)) if generations == *length => (leap, 1),
            _ => (&self.single, generations),
        };
        Self::enter(code, block, repeats);
    }

    /// [`Self::call`] for each of some blocks that lie one after another.
    #[inline]
    pub fn call_each(&self, mut blocks: &mut [Vector], generations: u32) {
        if let (Some(twin), Some((_, length))) = (&self.twin, &self.leap)
            && generations == *length
        {
            while let Some(two) = blocks.split_off_mut(..2 * self.vectors) {
                Self::enter(twin, two, 1);
            }
        }
        while !blocks.is_empty() {
            self.call(blocks.split_off_mut(..self.vectors).expect("a whole block"), generations);
        }
    }

    /// `block` must have the length that the code was made for, and `repeats` must not be 0.
    #[inline]
    fn enter(code: &Code, block: &mut [Vector], repeats: u32) {
        let mut spills = MaybeUninit::<[Slot; SPILL_SLOTS]>::uninit();
        let (function, constants) = code.parts();
        // SAFETY: `code` holds a whole function with this signature, using only
        // instructions that `generate` found on this processor. It loops a positive number of
        // times. It touches only the block, whose length both callers check, reads its
        // constants, and writes each of at most `SPILL_SLOTS` slots before it reads it. It changes
        // only registers that the calling convention allows it to.
        unsafe {
            let entry = std::mem::transmute::<*const u8, Entry>(function.as_ptr());
            entry(
                block.as_mut_ptr(),
                repeats.into(),
                spills.as_mut_ptr().cast(),
                constants.as_ptr(),
            );
        }
    }
}

//! How a block of cells lies in vectors.

use fearless_simd::{Simd, SimdBase, u64x4};

/// 256 cells of one state plane. 32-bit lane 2i is the low half of word i.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub struct Vector(pub [u64; 4]);

impl Vector {
    /// No live cells.
    pub const ZERO: Self = Self([0; 4]);

    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> u64x4<S> {
        u64x4::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub(crate) fn store<S: Simd>(&mut self, value: u64x4<S>) {
        value.store_array(&mut self.0);
    }
}

/// How a [`Vector`] is cut into rows, and so how wide a block is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lanes {
    /// Eight rows of 32 cells.
    Bits32,
    /// Four rows of 64 cells.
    Bits64,
}

impl Lanes {
    /// Masks the bit that a shift by one would carry from one row to another.
    #[inline(always)]
    pub(crate) fn inner_columns(self) -> u64 {
        if self == Self::Bits32 { !(1 << 32) } else { u64::MAX }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub lanes: Lanes,
    pub rows: usize,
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

//! Sets of 3×3 pictures, as 512-bit truth tables.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use ca_rule::Table;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Truth([u64; 8]);

impl Truth {
    pub fn from_fn(contains: impl Fn(usize) -> bool) -> Self {
        let mut words = [0; 8];
        (0..Table::LEN)
            .for_each(|index| words[index / 64] |= u64::from(contains(index)) << (index % 64));
        Self(words)
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// A hash that is linear: that of `a ^ b` is the XOR of theirs.
    pub fn linear_hash(self) -> u64 {
        self.0.iter().fold(0, |hash: u64, word| {
            let hash = hash ^ hash << 13;
            (hash ^ hash >> 7).rotate_left(29) ^ word
        })
    }

    fn zip(self, other: Self, op: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|index| op(self.0[index], other.0[index])))
    }
}

impl BitAnd for Truth {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        self.zip(other, u64::bitand)
    }
}

impl BitOr for Truth {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.zip(other, u64::bitor)
    }
}

impl BitXor for Truth {
    type Output = Self;
    fn bitxor(self, other: Self) -> Self {
        self.zip(other, u64::bitxor)
    }
}

impl Not for Truth {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0.map(u64::not))
    }
}

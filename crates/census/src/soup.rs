//! Random starting patterns that anyone can make again from a seed.

use ca_pattern::{Cells, CellsBuilder};
use sha2::{Digest, Sha256};

use crate::SoupSymmetry;

fn digest(seed: &str, index: u64) -> [u8; 32] {
    Sha256::new().chain_update(seed).chain_update(index.to_string()).finalize().into()
}

/// apgsearch's soup for the seed followed by the index, with its box's top left at (0, 0).
///
/// It may be the mirror image, which a hexagonal rule minds: see [`Recipe::soup`](crate::Recipe::soup).
pub fn soup(seed: &str, index: u64, symmetry: SoupSymmetry) -> Cells {
    let digest = digest(seed, index);
    let mut builder = CellsBuilder::with_capacity(32);
    if symmetry.is_plain() {
        for (y, pair) in (0..).zip(digest.chunks_exact(2)) {
            builder.add_bits(0, y, 0, u16::from_be_bytes([pair[0], pair[1]]).reverse_bits().into());
        }
        return builder.finish();
    }
    let (width, height) = symmetry.size();
    let words = (width as usize).div_ceil(64);
    let mut bitmap = vec![0_u64; words * height as usize];
    for bit in (0..256).filter(|bit| digest[bit / 8] << (bit % 8) & 0x80 != 0) {
        symmetry.place(bit as i64, seed, |x, y| {
            bitmap[y as usize * words + x as usize / 64] |= 1 << (x % 64);
        });
    }
    for (place, bits) in bitmap.into_iter().enumerate() {
        builder.add_bits((place % words * 64) as i64, (place / words) as i64, 0, bits);
    }
    builder.finish()
}

/// A hash of one soup of a stream and its number, by which a checkpoint knows its stream.
pub fn checksum(index: u64, cells: &Cells) -> u64 {
    let mut hash = Sha256::new().chain_update(index.to_le_bytes());
    for word in cells.words() {
        hash.update((word.x() + word.plane() as i64).to_le_bytes());
        hash.update(word.y().to_le_bytes());
        hash.update(word.bits().to_le_bytes());
    }
    let digest = hash.finalize();
    u64::from_be_bytes(std::array::from_fn(|byte| digest[byte]))
}

/// A box with its top left at (0, 0), each cell alive with probability `density`.
///
/// The same arguments give the same cells on every machine and in every version. The density is
/// rounded to a multiple of 2⁻³². It takes up to 24 bytes for each 64 cells of a row.
pub fn random_field(seed: &str, index: u64, width: u32, height: u32, density: f64) -> Cells {
    let digest = digest(seed, index);
    let mut random = SplitMix64(u64::from_be_bytes(std::array::from_fn(|byte| digest[byte])));
    let threshold = (density.clamp(0.0, 1.0) * 2_f64.powi(32)).round() as u64;
    let mut builder = CellsBuilder::default();
    for y in 0..i64::from(height) {
        for x in (0..width).step_by(64) {
            let inside = u64::MAX >> (64 - (width - x).min(64));
            builder.add_bits(x.into(), y, 0, random.biased(threshold) & inside);
        }
    }
    builder.finish()
}

/// Steele, Lea and Flood's generator. It is spelled out so that no update can change a field.
struct SplitMix64(u64);

impl SplitMix64 {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// 64 bits, each set with probability `threshold` / 2³².
    ///
    /// From the lowest binary digit up, a 1 takes the probability p to (1 + p) / 2 and a 0 to p / 2.
    fn biased(&mut self, threshold: u64) -> u64 {
        if threshold >> 32 != 0 {
            return u64::MAX;
        }
        (threshold.trailing_zeros()..32).fold(0, |bits, digit| {
            if threshold >> digit & 1 == 1 { bits | self.next() } else { bits & self.next() }
        })
    }
}
